//! The reference game, in the exports and the dashboard.

use deixis_engine::game::Seat;
use deixis_model::{corpus, trials::Trial};
use deixis_protocol::css;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{
    Message, Record, Reference, Round, Stimulus,
    corpus::to_corpus,
    trials::{Filing, trials},
};
use crate::{
    html::{belief, label, section, words},
    results::{Results, Rows},
};

impl Results for Reference {
    const ROWS: Rows = Rows::Messages;
    const LEGEND: &str = include_str!("columns.md");
    const COLUMNS: &[&str] = &["Far", "Split", "Close", "Other"];
    const JUDGE: &str = "the listener";

    fn json(record: &Record, round: &Round) -> Value {
        let players: Vec<_> =
            record.seats().map(|seat| record.holder_in(seat, round.number).name()).collect();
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
        let (deal, response) = (&round.deal, round.responses.first());
        let click = response.filter(|click| click.choice.clicked.is_some());
        let mut json = json!({
            "number": round.number,
            "started_at": round.started_at,
            "players": players,
            "speaker": deal.speaker,
            "places": deal.places,
            "messages": (1..).zip(&round.messages).filter(|(_, message)| !message.text.is_empty()).map(message).collect::<Vec<_>>(),
            "click": click.map(|click| json!({ "clicked": click.choice.clicked, "made_at": click.made_at, "trace": click.trace })),
        });
        let shown = match &deal.stimulus {
            Stimulus::Colours { condition, context } => {
                [("condition", json!(condition)), ("colors", json!(context.colours()))]
            }
            Stimulus::Listed { referents, target } => {
                [("referents", json!(referents)), ("target", json!(target))]
            }
        };
        let timed_out_at = response.filter(|it| it.choice.is_timed_out()).map(|it| it.made_at);
        // An imported round may have several listeners, or a choice that is not known.
        let choices =
            round.responses.iter().map(|it| json!({ "seat": it.seat, "choice": it.choice }));
        let optional = [
            ("block", json!(deal.block)),
            ("labels", json!(deal.labels)),
            ("timed_out_at", json!(timed_out_at)),
            ("choices", json!(deal.stated().map(|_| Vec::from_iter(choices)))),
        ];
        for (key, value) in shown.into_iter().chain(optional).filter(|(_, value)| !value.is_null())
        {
            json[key] = value;
        }
        json
    }

    fn corpus(record: &Record, stand_in: bool) -> Vec<corpus::Round> {
        to_corpus(record, stand_in)
    }

    fn trials(record: &Record, filing: Filing) -> Vec<Trial> {
        trials(record, filing)
    }

    /// The round as the listener saw it, with the model's belief after each description.
    fn replay(round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
        let (deal, listener) = (&round.deal, round.deal.viewer());
        let paints = match &deal.stimulus {
            Stimulus::Colours { context, .. } => context.colours().map(css).into(),
            listed => listed.referents(),
        };
        let swatch = |index: usize| {
            let clicked =
                round.response(listener).is_some_and(|click| click.choice.clicked == Some(index));
            let is_target = index == deal.stimulus.target();
            let mark = match (is_target, clicked) {
                (true, true) => "✓ Target",
                (true, false) => "Target",
                (_, true) => "✗ Chosen",
                (_, false) => "",
            };
            html! {
                span.swatch.target[is_target].clicked[clicked] {
                    span.paint style={ "background-color:" (paints[index]) } {}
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
                .board { @for index in deal.arrange(listener, Vec::from_iter(0..paints.len())) { (swatch(index)) } }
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
        let kind = deal
            .stimulus
            .condition()
            .map_or_else(|| deal.stimulus.target_name(), |drawn| drawn.name().into());
        section(&format!("Round {}: {kind}", round.number), content)
    }
}
