//! Deals a study's trial lists in balance.

use std::collections::HashMap;

use deixis_engine::game::{Ending, GameId, Played, SeatEnding};
use rand::{Rng, seq::SliceRandom};

use super::{Origin, Record, design::List};

/// How many games have had each list. One that was lost counts for nothing, so its list is dealt again.
#[derive(Default)]
pub struct ListUses {
    in_cell: HashMap<Origin, usize>,
    in_all: HashMap<Option<String>, usize>,
    in_play: HashMap<GameId, Origin>,
}

impl ListUses {
    /// The least used in the cell and, among those, in the study.
    pub fn neediest<'a>(&self, lists: &'a [List], cell: &Origin, rng: &mut impl Rng) -> &'a List {
        let mut lists = Vec::from_iter(lists);
        lists.shuffle(rng);
        let uses = |list: &&List| {
            let origin = Origin { list: Some(list.name.clone()), ..cell.clone() };
            [self.in_cell.get(&origin), self.in_all.get(&origin.list)]
                .map(|uses| *uses.unwrap_or(&0))
        };
        lists.into_iter().min_by_key(uses).expect("a study with lists has at least one")
    }

    pub fn count(&mut self, record: &Record) {
        let Some(origin) = &record.settings.origin else { return };
        match record.ending {
            _ if origin.list.is_none() || record.has_stand_in() => return,
            None => _ = self.in_play.insert(record.id.clone(), origin.clone()),
            Some((Ending::Finished, _)) => {}
            Some(_) => return,
        }
        *self.in_cell.entry(origin.clone()).or_default() += 1;
        *self.in_all.entry(origin.list.clone()).or_default() += 1;
    }

    pub fn take_back(&mut self, (summary, _): &Played) {
        let origin = self.in_play.remove(&summary.game);
        if let Some(origin) = origin.filter(|_| summary.ending != SeatEnding::Finished) {
            self.in_all.entry(origin.list.clone()).and_modify(|uses| *uses -= 1);
            self.in_cell.entry(origin).and_modify(|uses| *uses -= 1);
        }
    }
}
