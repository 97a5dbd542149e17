//! Deals a study's trial lists in balance.

use std::{collections::HashMap, path::Path};

use deixis_engine::game::{Ending, GameId, Played, SeatEnding};
use rand::{Rng, seq::SliceRandom};

use super::{Origin, Record, design::List};

/// How many games have had each list. One that was lost counts for nothing, so its list is dealt again.
#[derive(Default)]
pub struct ListUses {
    in_cell: HashMap<Origin, usize>,
    in_all: HashMap<Option<String>, usize>,
    in_play: HashMap<GameId, Origin>,
    /// The lists that each group with a schedule has had.
    of_groups: HashMap<GameId, Vec<String>>,
}

impl ListUses {
    /// The least used in the cell and, among those, in the study. A group keeps to one file name
    /// from game to game, so that the lists of several parts can belong together.
    pub fn neediest<'a>(
        &self,
        lists: &'a [List],
        cell: &Origin,
        group: Option<&GameId>,
        rng: &mut impl Rng,
    ) -> &'a List {
        let had = group.and_then(|group| self.of_groups.get(group)).map_or(&[][..], Vec::as_slice);
        let mut lists = Vec::from_iter(lists);
        lists.shuffle(rng);
        let uses = |list: &&List| {
            let is_new = had
                .iter()
                .all(|name| Path::new(name).file_stem() != Path::new(&list.name).file_stem());
            let origin = Origin { list: Some(list.name.clone()), ..cell.clone() };
            let uses = [self.in_cell.get(&origin), self.in_all.get(&origin.list)];
            (is_new, uses.map(|uses| *uses.unwrap_or(&0)))
        };
        lists.into_iter().min_by_key(uses).expect("a study with lists has at least one")
    }

    pub fn count(&mut self, record: &Record) {
        let Some(origin @ Origin { list: Some(list), .. }) = &record.settings.origin else {
            return;
        };
        if let Some(in_group) = &record.settings.in_group {
            self.of_groups.entry(in_group.group.clone()).or_default().push(list.clone());
        }
        match record.ending {
            _ if record.has_stand_in() => return,
            None => _ = self.in_play.insert(record.id.clone(), origin.clone()),
            Some((Ending::Finished, _)) => {}
            Some(_) => return,
        }
        *self.in_cell.entry(origin.clone()).or_default() += 1;
        *self.in_all.entry(origin.list.clone()).or_default() += 1;
    }

    pub fn take_back(&mut self, (summary, _): &Played) {
        if summary.plays_on {
            return;
        }
        let origin = self.in_play.remove(&summary.game);
        if let Some(origin) = origin.filter(|_| summary.ending != SeatEnding::Finished) {
            self.in_all.entry(origin.list.clone()).and_modify(|uses| *uses -= 1);
            self.in_cell.entry(origin).and_modify(|uses| *uses -= 1);
        }
    }
}
