//! Orders a group's games, where only a table tells of them.

use std::collections::{BTreeSet, HashMap};

use deixis_model::trials::{Kind, Trial};

/// The people who are named in some trials.
pub fn people(trials: &[Trial]) -> BTreeSet<&str> {
    let seats = trials
        .iter()
        .flat_map(|row| [(&row.speaker, row.speaker_kind), (&row.listener, row.listener_kind)]);
    let people = seats.filter(|(name, kind)| *kind == Kind::Person && !name.is_empty());
    people.map(|(name, _)| name.as_str()).collect()
}

/// Each member's latest turn.
#[derive(Default)]
pub struct Turns(HashMap<String, usize>);

impl Turns {
    /// From 1: the first turn in which all of a game's people are free. Give it the games in the
    /// order in which they began.
    pub fn take(&mut self, people: &BTreeSet<&str>) -> usize {
        let turn = 1 + people.iter().filter_map(|&name| self.0.get(name)).max().unwrap_or(&0);
        self.0.extend(people.iter().map(|&name| (name.into(), turn)));
        turn
    }

    pub fn members(&self) -> usize {
        self.0.len()
    }
}
