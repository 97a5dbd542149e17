//! Those who can be called: one line for each size of game, in each cohort.

use std::collections::{BTreeMap, BTreeSet};

use super::Ranking;
use crate::{player::Pseudonym, time::Time};

/// The requeued first, then by time of queueing.
pub type Place = (bool, Time);

/// By cohort and size.
#[derive(Default)]
pub struct Lines(BTreeMap<(String, usize), Line>);

#[derive(Default)]
struct Line {
    newcomers: Ranking<Pseudonym, Place>,
    /// By the cell that they keep. Two of different cells cannot play together.
    requeued: BTreeMap<String, Ranking<Pseudonym, Place>>,
}

/// People who could be called to a game. The one that has been ready for longest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Party {
    pub last: Place,
    first: Place,
    pub people: Vec<Pseudonym>,
}

/// A game that some are waiting for, and that cannot start until more come.
pub struct HalfMade {
    pub size: usize,
    pub missing: usize,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.0.values().all(|line| line.newcomers.len() == 0 && line.requeued.is_empty())
    }

    /// With no place, they are taken out.
    pub fn set(
        &mut self,
        line: (String, usize),
        kept_cell: Option<&str>,
        id: &Pseudonym,
        place: Option<Place>,
    ) {
        let line = self.0.entry(line).or_default();
        let Some(cell) = kept_cell else { return line.newcomers.set(id, place) };
        line.requeued.entry(cell.into()).or_default().set(id, place);
        line.requeued.retain(|_, those| those.len() > 0);
    }

    /// The front of each line: with the requeued of each cell, and with none.
    pub fn parties(&self) -> impl Iterator<Item = Party> {
        self.0.iter().flat_map(|(&(_, size), line)| {
            line.requeued.values().map(Some).chain([None]).filter_map(move |requeued| {
                let all = requeued.into_iter().chain([&line.newcomers]).flat_map(Ranking::iter);
                let (places, people): (Vec<_>, _) = all.take(size).cloned().unzip();
                Some(Party { last: *places.get(size - 1)?, first: places[0], people })
            })
        })
    }

    /// Those at the front, of whom some may be short of a group.
    pub fn front(&self, line: &(String, usize)) -> impl Iterator<Item = &Pseudonym> {
        let (size, line) = (line.1, &self.0[line]);
        let all = line.requeued.values().chain([&line.newcomers]);
        all.flat_map(move |those| those.iter().take(size).map(|(_, id)| id))
    }

    /// How many more a group needs: that of a cell's requeued, or else the fullest.
    pub fn missing(&self, line: &(String, usize), kept_cell: Option<&str>) -> usize {
        let (size, line) = (line.1, &self.0[line]);
        let requeued =
            line.requeued.iter().filter(|(cell, _)| kept_cell.is_none_or(|own| own == *cell));
        let most = requeued.map(|(_, those)| those.len()).max().unwrap_or(0);
        size.saturating_sub(line.newcomers.len() + most)
    }

    /// For each cohort that has any, the newcomers who are short of a group, longest waiting first.
    pub fn short(&self) -> impl Iterator<Item = Vec<Pseudonym>> + use<> {
        let mut cohorts = BTreeMap::<_, BTreeSet<_>>::new();
        for (key, line) in self.0.iter().filter(|(key, _)| self.missing(key, None) > 0) {
            for newcomer in line.newcomers.iter() {
                cohorts.entry(key.0.clone()).or_default().insert(newcomer.clone());
            }
        }
        cohorts.into_values().map(|those| those.into_iter().map(|(_, id)| id).collect())
    }

    /// Of several, the one that lacks the fewest.
    pub fn half_made(&self, cohort: &str) -> Option<HalfMade> {
        let lines = self.0.iter().filter(|((of, _), _)| of == cohort);
        let groups = lines.map(|(&(_, size), line)| {
            let to_fill = |people: usize| people.next_multiple_of(size) - people;
            let wanted: usize = line.requeued.values().map(|those| to_fill(those.len())).sum();
            let missing = match line.newcomers.len().checked_sub(wanted) {
                Some(spare) => to_fill(spare),
                None => wanted - line.newcomers.len(),
            };
            HalfMade { size, missing }
        });
        groups.filter(|group| group.missing > 0).min_by_key(|group| group.missing)
    }
}
