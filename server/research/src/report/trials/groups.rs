//! What a study's games have to do with each other: their groups, sizes, parts and pairings.

use std::collections::{BTreeSet, HashMap};

use deixis_model::trials::{Kind, PAIRING, Trial};

use super::estimate::Source;
use crate::turns::{Turns, people};

/// Each game's. One that names no group is a group of its own.
pub fn sources(games: &[Vec<Trial>]) -> Vec<Source> {
    let mut firsts = HashMap::new();
    let source = |(game, rows): (usize, &Vec<Trial>)| match rows[0].group.as_str() {
        "" => Source { group: game, game },
        group => Source { group: *firsts.entry(group.to_owned()).or_insert(game), game },
    };
    games.iter().enumerate().map(source).collect()
}

/// The most players that one of these trials has: as many as began, unless one left at once.
pub fn size(rows: &[Trial]) -> usize {
    let trials = rows.chunk_by(|one, next| one.trial == next.trial);
    let listeners =
        |rows: &[Trial]| rows.iter().filter(|it| it.listener_kind != Kind::Nobody).count();
    1 + trials.map(listeners).max().unwrap_or(0)
}

/// In the order in which they first come.
pub fn parts(games: &[Vec<Trial>]) -> HashMap<&str, usize> {
    let mut parts = HashMap::new();
    for row in games.iter().flatten() {
        let next = parts.len();
        parts.entry(row.part.as_str()).or_insert(next);
    }
    parts
}

/// Each game's pairing, as its table gives it or else from the order of its games. A part has
/// pairings only if somebody plays in it twice with others. Numbered stages tell them apart already.
pub fn pairings(games: &[Vec<Trial>]) -> Vec<Option<usize>> {
    let (mut turns, mut changing) = (HashMap::<_, Turns>::new(), BTreeSet::new());
    let mut taken = Vec::new();
    for game in games {
        let (Trial { group, treatment, factors, part, .. }, people) = (&game[0], people(game));
        let is_pairing = !group.is_empty() && people.len() > 1 && part.parse::<u32>().is_err();
        let stated = game[0].own.iter().find(|(name, _)| name == PAIRING);
        let turn = is_pairing.then(|| {
            let inferred = turns.entry((group, part)).or_default().take(&people);
            stated.and_then(|(_, number)| number.parse().ok()).unwrap_or(inferred)
        });
        let cell = (treatment, factors, part);
        changing.extend((turn > Some(1)).then_some(cell));
        taken.push((cell, turn));
    }
    taken.into_iter().map(|(cell, turn)| turn.filter(|_| changing.contains(&cell))).collect()
}
