//! The colour game, as the dashboard shows it.

use deixis_protocol::css;

use super::*;
use crate::{
    colours::{Colours, Record, Round},
    html::belief,
};

impl Shown for Colours {
    const COLUMNS: &[&str] = &["Far", "Split", "Close"];
    const JUDGE: &str = "the listener";

    /// The round as the listener saw it, with the model's belief after each description.
    fn replay(listing: &Listing, record: &Record, round: &Round) -> Markup {
        let (deal, listener) = (&round.deal, round.deal.listener());
        let who = |seat| player_link(listing, record.holder_in(seat, round.number));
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
