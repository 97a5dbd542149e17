//! Spreads a study's judgements evenly over its items.

use std::collections::HashMap;

use deixis_engine::game::{Flag, GameId, Played};
use deixis_pronouns::Item;
use deixis_protocol::Passage;
use rand::{Rng, seq::SliceRandom};

use super::{Record, Round, deal::passage, failed_a_catch};

/// Items are known by their place in the file.
#[derive(Default)]
pub struct Coverage {
    /// Where each text now stands.
    places: HashMap<Passage, Vec<String>>,
    /// Judgements that have been made, or are promised by a game in play.
    counts: HashMap<String, usize>,
    /// Each round's item in those games, or nothing for a catch item.
    promised: HashMap<GameId, Vec<Option<String>>>,
}

impl Coverage {
    pub fn of(items: &[Item]) -> Self {
        let mut coverage = Self::default();
        for item in items {
            coverage.places.entry(passage(item)).or_default().push(item.id.to_string());
        }
        coverage
    }

    /// The file may have been edited since: a judgement follows its text.
    pub fn count_stored(&mut self, mut record: Record) {
        for Round { deal, .. } in &mut record.rounds {
            let places = self.places.get(&deal.passage).map_or(&[][..], Vec::as_slice);
            if !places.contains(&deal.item) {
                deal.item = places.first().cloned().unwrap_or_default();
            }
        }
        self.count(&record);
    }

    /// The items with the fewest judgements; of equals, any.
    pub fn neediest(&self, items: &[Item], how_many: usize, rng: &mut impl Rng) -> Vec<Item> {
        let mut items: Vec<_> = items.iter().collect();
        items.shuffle(rng);
        items
            .sort_by_cached_key(|item| self.counts.get(&item.id.to_string()).copied().unwrap_or(0));
        items.into_iter().take(how_many).cloned().collect()
    }

    pub fn count(&mut self, record: &Record) {
        let item = |round: &Round| (!round.deal.catch).then(|| round.deal.item.clone());
        let items: Vec<_> = record.rounds.iter().map(item).collect();
        items.iter().flatten().for_each(|item| *self.counts.entry(item.clone()).or_default() += 1);
        self.promised.insert(record.id.clone(), items);
        if record.ending.is_some() {
            let judged = record.rounds.iter().filter(|round| round.is_over()).count();
            self.keep(&record.id, if failed_a_catch(record) { 0 } else { judged });
        }
    }

    /// What a player did not reach is wanted again. So is all of the work of one who missed a catch.
    pub fn take_back(&mut self, (summary, flags): &Played) {
        self.keep(
            &summary.game,
            if flags.contains(&Flag::FailedCatch) { 0 } else { summary.rounds },
        );
    }

    fn keep(&mut self, game: &GameId, rounds: usize) {
        for item in self.promised.remove(game).into_iter().flatten().skip(rounds).flatten() {
            self.counts.entry(item).and_modify(|count| *count -= 1);
        }
    }
}
