//! A round in the dashboard: as the listener saw it, with the model's belief after each description.

use std::sync::LazyLock;

use deixis_engine::{
    game::{Ending, Seat},
    player::Player,
};
use deixis_model::Language;
use deixis_protocol::css;
use deixis_words::{ENGLISH, Translation, Words};
use maud::{Markup, html};

use super::{Record, Round, Stimulus, is_colour};
use crate::{
    html::{bar, belief, label, percent, section, table, text, words},
    pictures::address,
};

/// More are too small to make out beside the chat.
const MOST_COLUMNS: usize = 6;

pub fn replay(record: &Record, round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
    let (deal, viewer) = (&round.deal, round.deal.viewer());
    let (size, is_group) = (deal.stimulus.size(), record.is_group());
    let columns = record.settings.columns.unwrap_or(size.div_ceil(size.div_ceil(MOST_COLUMNS)));
    let is_scored = round.messages.iter().any(|message| message.score.is_some());
    let labels = deal.labels.iter().flat_map(|labels| {
        let own = labels.columns.iter().map(|(name, value)| (name.as_str(), value));
        [("item", &labels.item)].into_iter().chain(own).filter(|(_, value)| !value.is_empty())
    });
    let content = html! {
        p.quiet {
            @if is_group {
                "The board is as " (seat_name(round, viewer)) " saw it. "
            } @else {
                "Speaker: " (who(deal.speaker)) ". Listener: "
                @if let Some(listener) = deal.listener() { (who(listener)) } @else { "nobody" } ". "
            }
            @for (name, value) in labels { (words(name)) ": " (words(value)) ". " }
            @if is_scored { "The bars are the built-in model’s belief after each description." }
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
                        @if is_group { (seat_name(round, message.seat)) ", " }
                        (label(&deal.role(message.seat)))
                        @if message.after_click {
                            ", after the "
                            @if timed_out(round) { "time ran out" } @else if is_group { "clicks" } @else { "click" }
                        }
                    }
                    @if message.text.is_empty() { i { "erased" } } @else { (words(&message.text)) }
                }
                @if let Some(score) = &message.score {
                    .belief { (shares(round, &score.belief.probabilities)) }
                }
            }
            @if timed_out(round) { p.callout { "The time ran out." } }
            @if is_group { (members(record, round, who)) }
        }
    };
    let title = match (deal.stimulus.condition(), deal.block) {
        (Some(condition), _) => format!("Round {}: {}", round.number, condition.name()),
        (None, Some(block)) => format!("Round {}: block {block}", round.number),
        (None, None) => format!("Round {}", round.number),
    };
    section(&title, content)
}

/// Three stand under their referents. Of any other number, the likeliest three are named.
fn shares(round: &Round, probabilities: &[f64]) -> Markup {
    if probabilities.len() == 3 {
        return belief(&round.deal.arrange(round.deal.viewer(), probabilities.to_vec()));
    }
    let mut named = Vec::from_iter(probabilities.iter().zip(round.deal.stimulus.referents()));
    named.sort_by(|one, other| other.0.total_cmp(one.0).then_with(|| one.1.cmp(&other.1)));
    html! {
        @for (share, id) in named.into_iter().take(3) {
            div { small { (words(&id)) } (bar(*share, percent(*share))) }
        }
    }
}

fn timed_out(round: &Round) -> bool {
    round.responses.iter().any(|response| response.choice.is_timed_out())
}

/// As English pages name a group's seats, since its players use those names in the chat.
fn seat_name(round: &Round, seat: Seat) -> String {
    static WORDS: LazyLock<Words> = LazyLock::new(|| {
        Words::new(Translation { language: Language::english(), sources: vec![ENGLISH.into()] })
    });
    match round.deal.stated() {
        Some(_) => format!("Player {}", seat.0 + 1),
        None => WORDS.get(&format!("seat-{}", seat.0 + 1)),
    }
}

/// What each seat of a group did in a round, and who had left by its end.
fn members(record: &Record, round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
    let (deal, referents) = (&round.deal, round.deal.stimulus.referents());
    let next = record.begun().find(|next| next.number > round.number).and_then(|it| it.started_at);
    let row = |seat: Seat| {
        let tenures = record.tenures[seat.0].iter();
        let left = tenures.filter(|held| held.player == Player::Nobody).find_map(|held| {
            let has_left =
                deal.absent.contains(&seat) || next.is_none_or(|at| held.started_at < at);
            held.cause.filter(|_| has_left)
        });
        let ended = record.ending.filter(|_| next.is_none()).and_then(|(ending, _)| match ending {
            Ending::Lost { seat: lost, cause } if lost == seat => Some(cause),
            _ => None,
        });
        let click = html! {
            @if let Some(response) = round.response(seat) {
                (if round.is_right(response) { "✓ " } else { "✗ " })
                @match response.choice.clicked {
                    Some(index) => bdi { (referents[index]) },
                    None if response.choice.is_timed_out() => "time ran out",
                    None => "not recorded",
                }
            } @else { "–" }
        };
        let role = if deal.absent.contains(&seat) { "–".into() } else { label(&deal.role(seat)) };
        let gone = left.or(ended).map(|cause| label(&cause)).unwrap_or_default();
        vec![text(seat_name(round, seat)), text(role), click, text(gone), who(seat)]
    };
    table(&["Seat", "Role", "Click", "Gone", "Who"], deal.seats().map(row), "")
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
