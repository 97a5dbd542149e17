//! The colour game, in the exports and the dashboard.

use deixis_engine::game::Seat;
use deixis_model::corpus;
use deixis_protocol::css;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{Colours, Message, Record, Round, SEATS, corpus::to_corpus};
use crate::{
    html::{belief, label, section, words},
    results::{Results, Rows},
};

impl Results for Colours {
    const ROWS: Rows = Rows::Messages;
    const LEGEND: &str = include_str!("columns.md");
    const COLUMNS: &[&str] = &["Far", "Split", "Close"];
    const JUDGE: &str = "the listener";

    fn json(record: &Record, round: &Round) -> Value {
        let players = SEATS.map(|seat| record.holder_in(seat, round.number).name());
        let message = |(number, message): (usize, &Message)| {
            let score = message.score.as_ref().map(|score| {
                json!({ "model": score.model, "scored_at": score.scored_at, "probabilities": score.belief.probabilities, "speaker_probabilities": score.belief.speaker_probabilities })
            });
            json!({
                "number": number,
                "seat": message.seat,
                "role": round.deal.role(message.seat),
                "text": message.text,
                "after_click": message.after_click,
                "sent_at": message.sent_at,
                "trace": message.trace,
                "score": score,
            })
        };
        json!({
            "number": round.number,
            "started_at": round.started_at,
            "players": players,
            "speaker": round.deal.speaker,
            "condition": round.deal.condition,
            "colors": round.deal.context.colours(),
            "places": round.deal.places,
            "messages": (1..).zip(&round.messages).filter(|(_, message)| !message.text.is_empty()).map(message).collect::<Vec<_>>(),
            "click": round.responses.first().map(|click| json!({ "clicked": click.choice.clicked, "made_at": click.made_at, "trace": click.trace })),
        })
    }

    fn corpus(record: &Record, stand_in: bool) -> Vec<corpus::Round> {
        to_corpus(record, stand_in)
    }

    /// The round as the listener saw it, with the model's belief after each description.
    fn replay(round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
        let (deal, listener) = (&round.deal, round.deal.listener());
        let swatch = |index: usize| {
            let clicked =
                round.response(listener).is_some_and(|click| click.choice.clicked == index);
            let mark = match (index, clicked) {
                (0, true) => "✓ Target",
                (0, false) => "Target",
                (_, true) => "✗ Chosen",
                (_, false) => "",
            };
            html! {
                span.swatch.target[index == 0].clicked[clicked] {
                    span.paint style={ "background-color:" (css(deal.context.colours()[index])) } {}
                    span.mark { (mark) }
                }
            }
        };
        let content = html! {
            p.quiet {
                "Speaker: " (who(deal.speaker)) ". Listener: " (who(listener)) ". "
                "The bars are the model’s belief after each description."
            }
            .replay {
                .board { @for index in deal.arrange(listener, [0, 1, 2]) { (swatch(index)) } }
                @for message in &round.messages {
                    p.line.mine[message.seat == listener] {
                        small {
                            (label(&deal.role(message.seat)))
                            @if message.after_click { ", after the click" }
                        }
                        @if message.text.is_empty() { i { "erased" } } @else { (words(&message.text)) }
                    }
                    @if let Some(score) = &message.score {
                        .belief { (belief(&deal.arrange(listener, score.belief.probabilities))) }
                    }
                }
            }
        };
        section(&format!("Round {}: {}", round.number, deal.condition.name()), content)
    }
}
