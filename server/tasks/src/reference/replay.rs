//! A round in the dashboard: as the listener saw it, with the model's belief after each description.

use deixis_engine::game::Seat;
use deixis_protocol::css;
use maud::{Markup, html};

use super::{Record, Round, Stimulus, is_colour};
use crate::{
    html::{belief, label, section, words},
    pictures::address,
};

/// More are too small to make out beside the chat.
const MOST_COLUMNS: usize = 6;

pub fn replay(record: &Record, round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
    let (deal, viewer) = (&round.deal, round.deal.viewer());
    let size = deal.stimulus.size();
    let columns = record.settings.columns.unwrap_or(size.div_ceil(size.div_ceil(MOST_COLUMNS)));
    let is_scored = round.messages.iter().any(|message| message.score.is_some());
    let labels = deal.labels.iter().flat_map(|labels| {
        let own = labels.columns.iter().map(|(name, value)| (name.as_str(), value));
        [("item", &labels.item)].into_iter().chain(own).filter(|(_, value)| !value.is_empty())
    });
    let content = html! {
        p.quiet {
            "Speaker: " (who(deal.speaker)) ". Listener: "
            @if let Some(listener) = deal.listener() { (who(listener)) } @else { "nobody" } ". "
            @for (name, value) in labels { (words(name)) ": " (words(value)) ". " }
            @if is_scored { "The bars are the model’s belief after each description." }
        }
        .replay {
            .board style={ "--across:" (columns.min(size)) } {
                @for index in deal.arrange(viewer, Vec::from_iter(0..size)) {
                    (referent(record, round, index))
                }
            }
            @for message in &round.messages {
                p.line.mine[message.seat != deal.speaker] {
                    small {
                        (label(&deal.role(message.seat)))
                        @if message.after_click { ", after the " @if timed_out(round) { "time ran out" } @else { "click" } }
                    }
                    @if message.text.is_empty() { i { "erased" } } @else { (words(&message.text)) }
                }
                @if let Some(score) = &message.score {
                    .belief { (belief(&deal.arrange(viewer, score.belief.probabilities))) }
                }
            }
            @if timed_out(round) { p.callout { "The time ran out." } }
        }
    };
    let title = match (deal.stimulus.condition(), deal.block) {
        (Some(condition), _) => format!("Round {}: {}", round.number, condition.name()),
        (None, Some(block)) => format!("Round {}: block {block}", round.number),
        (None, None) => format!("Round {}", round.number),
    };
    section(&title, content)
}

fn timed_out(round: &Round) -> bool {
    round.responses.iter().any(|response| response.choice.clicked.is_none())
}

fn referent(record: &Record, round: &Round, index: usize) -> Markup {
    let stimulus = &round.deal.stimulus;
    let is_target = index == stimulus.target();
    let clicked = round.responses.iter().any(|click| click.choice.clicked == Some(index));
    let mark = match (is_target, clicked) {
        (true, true) => "✓ Target",
        (true, false) => "Target",
        (false, true) => "✗ Chosen",
        (false, false) => "",
    };
    let paint = |colour: &str| html! { span.paint style={ "background-color:" (colour) } {} };
    let (face, id) = match stimulus {
        Stimulus::Colours { context, .. } => (paint(&css(context.colours()[index])), None),
        Stimulus::Listed { referents, .. } => {
            let id = &referents[index];
            // An imported game has only the ids of its pictures.
            let face = match record.settings.pictures.get(id) {
                Some(digest) => html! { img.paint src=(address(digest)) alt=""; },
                None if is_colour(id) => paint(id),
                None => html! { span.paint {} },
            };
            (face, Some(id))
        }
    };
    html! {
        span.swatch.target[is_target].clicked[clicked] {
            (face)
            @if let Some(id) = id { small.id { (words(id)) } }
            span.mark { (mark) }
        }
    }
}
