//! The colour game, as the dashboard shows it.

use leptos::prelude::*;

use super::*;
use crate::colours::{Colours, Message, Record, Round};

impl Shown for Colours {
    const COLUMNS: &[&str] = &["Far", "Split", "Close"];
    const JUDGE: &str = "the listener";

    /// The round as the listener saw it, with the model's belief after each description.
    fn replay(listing: &Listing, record: &Record, round: &Round) -> AnyView {
        let (deal, listener) = (&round.deal, round.deal.listener());
        let who = |seat| player_link(listing, record.holder_in(seat, round.number));
        let swatch = |index: usize| {
            let clicked =
                round.responses.first().is_some_and(|click| click.choice.clicked == index);
            let mark = match (index, clicked) {
                (0, true) => "✓ Target",
                (0, false) => "Target",
                (_, true) => "✗ Chosen",
                (_, false) => "",
            };
            view! {
                <span class="swatch" class:target={index == 0} class:clicked=clicked>
                    <span class="paint" style:background-color=deixis_app::css(deal.context.colours()[index])></span>
                    <span class="mark">{mark}</span>
                </span>
            }
        };
        let share = |share: f64| {
            let percent = format!("{:.0}%", 100.0 * share);
            view! { <div class="share"><span class="bar"><i style:width=percent.clone()></i></span><span class="figure">{percent.clone()}</span></div> }
        };
        let message = |message: &Message| {
            let late = if message.after_click { ", after the click" } else { "" };
            let said = if message.text.is_empty() {
                view! { <i>"erased"</i> }.into_any()
            } else {
                words(&message.text)
            };
            let belief = message.score.as_ref().map(|score| view! { <div class="belief">{deal.arrange(listener, score.belief.probabilities).map(share)}</div> });
            view! { <p class="line" class:mine={message.seat == listener}><small>{label(&deal.role(message.seat))}{late}</small>{said}</p>{belief} }
        };
        let content = view! {
            <p class="quiet">"Speaker: "{who(deal.speaker)}". Listener: "{who(listener)}". The bars are the model’s belief after each description."</p>
            <div class="replay">
                <div class="board">{deal.arrange(listener, [0, 1, 2]).map(swatch)}</div>
                {round.messages.iter().map(message).collect_view()}
            </div>
        };
        section(&format!("Round {}: {}", round.number, deal.condition.name()), content)
    }
}
