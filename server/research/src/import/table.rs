//! Our own table of trials, as rounds.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, ensure};
use deixis_engine::{
    game::Seat,
    names::IMPORTED,
    player::{Player, Pseudonym},
};
use deixis_model::{
    Language, text,
    trials::{Kind, Trial, Trials},
};
use deixis_tasks::reference::{Choice, Origin, Stated};

use super::{
    games::{Given, NO_REASON, round},
    warn,
};

pub fn read(path: &Path, language: Option<&Language>) -> anyhow::Result<Vec<Given>> {
    let Trials { mut rows, skipped } = Trials::read(path)?;
    skipped.iter().for_each(|row| warn(path, row));
    ensure!(!rows.is_empty(), "{} has no rows, so nothing was imported", path.display());
    count_from_one(path, &mut rows);
    let chinese = rows.iter().filter(|row| row.description.chars().any(text::is_han)).count();
    let usual = if 2 * chinese > rows.len() { Language::chinese() } else { Language::english() };
    let language = language.unwrap_or(&usual);

    // A trial has a row for each listener, and they need not be adjacent.
    let (mut trials, mut places) = (Vec::<Vec<&Trial>>::new(), HashMap::new());
    for row in &rows {
        let place = *places.entry((&row.study, &row.game, row.trial)).or_insert(trials.len());
        match trials.get_mut(place) {
            Some(rows) => rows.push(row),
            None => trials.push(vec![row]),
        }
    }
    let given = |rows: &Vec<&Trial>| {
        let Trial { game, trial, .. } = rows[0];
        let place = || format!("{}: trial {trial} of the game {game}", path.display());
        given(rows, language).with_context(place)
    };
    trials.iter().map(given).collect()
}

/// Programs often count from 0.
fn count_from_one(path: &Path, rows: &mut [Trial]) {
    type Column = (&'static str, fn(&mut Trial) -> &mut u32);
    let columns: [Column; 3] = [
        ("trial", |row| &mut row.trial),
        ("block", |row| &mut row.block),
        ("repetition", |row| &mut row.repetition),
    ];
    for (name, number) in columns {
        if rows.iter_mut().any(|row| *number(row) == 0) {
            rows.iter_mut().for_each(|row| *number(row) = number(row).saturating_add(1));
            warn(path, format!("{name} counts from 0, so 1 is added to each"));
        }
    }
}

fn given(rows: &[&Trial], language: &Language) -> anyhow::Result<Given> {
    let first = rows[0];
    ensure!(
        rows.iter().all(|row| shared(row) == shared(first)),
        "its listeners' rows differ in more than the listeners' own columns; make them agree, or \
         give each listener a game of their own"
    );
    let heard = Vec::from_iter(rows.iter().filter(|row| row.listener_kind != Kind::Nobody));
    let listeners = heard.iter().map(|row| player(row, row.listener_kind, &row.listener, 1));
    let speaker = player(first, first.speaker_kind, &first.speaker, 0);
    let players = [speaker].into_iter().chain(listeners).collect();
    let mut seated = round(first.trial, first.block, &first.context, &first.target, players)
        .map_err(anyhow::Error::msg)?;
    *seated.stated() = Stated {
        study: if first.study == IMPORTED { String::new() } else { first.study.clone() },
        group: if first.group == first.game { String::new() } else { first.group.clone() },
        origin: Origin {
            treatment: first.treatment.clone(),
            levels: first.factors.clone(),
            list: None,
        },
        part: first.part.clone(),
        repetition: Some(first.repetition),
        counts: Some([first.words, first.messages]),
        first_key_ms: first.first_key_ms,
        exclusion: first.excluded.then(|| NO_REASON.into()),
        ..Stated::default()
    };
    let labels = seated.round.deal.labels.get_or_insert_default();
    (labels.item, labels.columns) = (first.item.clone(), first.own.clone());
    if !first.description.is_empty() {
        seated.say(Seat(0), first.description.clone(), None);
    }
    for (seat, row) in (1..).zip(&heard) {
        seated.show(Seat(seat), &row.context);
        seated.choose(Seat(seat), choice(row, &first.context), row.click_ms);
    }
    if heard.is_empty() && first.timed_out {
        seated.choose(Seat(0), Some(Choice::TIMED_OUT), None);
    }
    Ok(Given { game: first.game.clone(), language: language.clone(), seated })
}

/// What all the rows of one trial have in common. Each listener may see the context in their own order.
fn shared(row: &Trial) -> Trial {
    let mut context = row.context.clone();
    context.sort();
    let (listener, listener_kind, choice, correct, timed_out, click_ms) = Default::default();
    Trial { context, listener, listener_kind, choice, correct, timed_out, click_ms, ..row.clone() }
}

/// `None` where the row does not say how the trial went.
fn choice(row: &Trial, context: &[String]) -> Option<Choice> {
    let chosen = row.choice.as_ref().or(row.correct?.then_some(&row.target));
    Some(match context.iter().position(|id| Some(id) == chosen) {
        Some(index) => Choice::of(index),
        None if row.timed_out => Choice::TIMED_OUT,
        None => Choice::UNRECORDED,
    })
}

/// Somebody with no name is a person of their own in each game.
fn player(row: &Trial, kind: Kind, name: &str, seat: usize) -> Player {
    match kind {
        Kind::Model => Player::Model(name.into()),
        Kind::Agent => Player::Agent(name.into()),
        Kind::Recording => Player::Recording,
        Kind::Person | Kind::Nobody if name.is_empty() => {
            Player::Person(Pseudonym::of(&format!("{} {} {seat}", row.study, row.game)))
        }
        Kind::Person | Kind::Nobody => Player::Person(Pseudonym(name.into())),
    }
}
