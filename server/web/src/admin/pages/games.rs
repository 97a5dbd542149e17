//! The tables of a study's games, and of their accuracy.

use std::collections::{BTreeSet, HashMap};

use deixis_engine::game::Flag;
use deixis_store::Group;
use deixis_tasks::{each_task, results::Results};

use super::*;
use crate::admin::game_row::{Accuracy, GameRow};

pub fn game_table(
    games: &[GameRow],
    flags: &[(GameId, Pseudonym, Flag)],
    when_empty: &'static str,
) -> Markup {
    let mut notes = HashMap::<_, BTreeSet<_>>::new();
    flags.iter().for_each(|(game, _, flag)| _ = notes.entry(game).or_default().insert(label(flag)));
    let rows = games.iter().map(|game @ GameRow { listing, .. }| {
        let excluded = listing.exclusion.as_ref().map(|_| "excluded".to_owned());
        let notes: Vec<_> =
            excluded.into_iter().chain(notes.remove(&listing.id).unwrap_or_default()).collect();
        vec![
            game_link(&listing.id),
            text(date(listing.created_at)),
            html! {
                (listing.assignment.as_ref().map_or(&listing.language, |assignment| &assignment.treatment))
                @if !game.leg.is_empty() { br; small { (game.leg) } }
            },
            html! {
                (label(&game.seats))
                @if game.players.len() > 2 {
                    br;
                    small {
                        "group of " (game.players.len())
                        @if game.taken < game.players.len() { ", " (game.players.len() - game.taken) " gone" }
                    }
                }
            },
            text(format!("{} of {}", game.round, game.rounds)),
            text(&game.right),
            text(game.state),
            text(notes.join(", ")),
        ]
    });
    let header = ["Game", "Started", "Treatment", "Seats", "Round", "Right", "State", "Notes"];
    table(&header, rows, when_empty)
}

/// `caveat` goes with the model's figures, if there are any.
pub fn accuracy(accuracy: &Accuracy, is_partial: bool, caveat: Option<String>) -> Markup {
    let tables = each_task!(T => accuracy_table::<T>(accuracy));
    let is_scored =
        accuracy.values().flat_map(|kinds| kinds.values()).any(|tally| tally.scored > 0);
    let remark = if tables.iter().all(Option::is_none) {
        "No round has been answered yet."
    } else if is_scored {
        "The model’s answer is the one that it finds likeliest in the same round. Excluded games do not count."
    } else {
        "Each listener counts, and has missed if their time ran out. Excluded games do not count."
    };
    let unlisted =
        is_partial.then(|| note("Games in play that are not listed count once they end."));
    let notes = [Some(note(remark)), caveat.filter(|_| is_scored).map(note), unlisted];
    section("Accuracy", joined(tables.into_iter().chain(notes).flatten()))
}

/// It has only the kinds of round that were answered, and the model only where it answered too.
fn accuracy_table<T: Results>(accuracy: &Accuracy) -> Option<Markup> {
    let groups = accuracy.iter().filter(|(group, _)| T::NAMES.contains(&&*group.task));
    let is_played = |kind: &usize| groups.clone().any(|(_, kinds)| kinds.contains_key(kind));
    let played = Vec::from_iter((0..T::COLUMNS.len()).filter(is_played));
    let mut rows = Vec::new();
    for (group, kinds) in groups {
        let tallies = played.iter().map(|kind| kinds.get(kind).copied().unwrap_or_default());
        if tallies.clone().any(|tally| tally.answered > 0) {
            let players = tallies.clone().map(|tally| percent(tally.won, tally.answered));
            rows.push([text(name(group)), text(T::JUDGE)].into_iter().chain(players).collect());
        }
        if tallies.clone().any(|tally| tally.scored > 0) {
            let model = tallies.map(|tally| percent(tally.model_right, tally.scored));
            rows.push([text(""), text("the model")].into_iter().chain(model).collect());
        }
    }
    let kinds = played.iter().map(|&kind| T::COLUMNS[kind]);
    let header = Vec::from_iter(["Players", "Answered by"].into_iter().chain(kinds));
    (!rows.is_empty()).then(|| table(&header, rows, ""))
}

fn name(Group { players, treatment, stand_in, .. }: &Group) -> String {
    let treatment = treatment.as_ref().map(|name| format!(", in treatment “{name}”"));
    let stand_in = if *stand_in { " (stand-in game)" } else { "" };
    format!("{players}{}{stand_in}", treatment.unwrap_or_default())
}

fn percent(right: usize, of: usize) -> Markup {
    if of == 0 {
        return text("–");
    }
    html! { b { (deixis_tasks::html::percent(right as f64 / of as f64)) } " " small { "of " (of) } }
}
