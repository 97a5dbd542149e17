//! Who gets which cell.
//!
//! Only the size of somebody's game is settled before they wait. Its cell is drawn once everybody
//! has answered the call, so that neither waiting nor giving up can depend on it.

use std::collections::{BTreeSet, HashMap};

use rand::{Rng, seq::IndexedRandom};

use super::Intake;
use crate::{
    player::Pseudonym,
    study::{Design, Treatment},
};

impl<D: Design> Intake<D> {
    /// Completes a group where one is half made; otherwise takes the size that is furthest behind.
    pub(super) fn assign(&mut self, id: &Pseudonym, rng: &mut impl Rng) {
        let half_made = self.half_made(&self.participants[id].version).map(|group| group.size);
        let size = half_made.unwrap_or_else(|| {
            let sizes: BTreeSet<_> =
                self.terms(id).treatments.iter().map(Treatment::people).collect();
            *least(sizes, |&size| self.games_a_cell(id, size)).choose(rng).expect("there is a cell")
        });
        self.set_size(id, size);
    }

    pub(super) fn set_size(&mut self, id: &Pseudonym, size: usize) {
        let (treatment, size) = match self.cells_of_size(id, size).collect::<Vec<_>>()[..] {
            [only] => (Some(only.name.clone()), None),
            _ => (None, Some(size)),
        };
        let participant = self.edit(id);
        (participant.treatment, participant.size) = (treatment, size);
    }

    /// The cell of a game whose people are all ready. `None` if it has to wait for an agent.
    pub(super) fn draw(&mut self, people: &[Pseudonym], rng: &mut impl Rng) -> Option<String> {
        let mut due = self.due_cells(people, &HashMap::new());
        due.retain(|cell| self.waiting_room.agents.free.suffice_for(cell));
        let cell = (*due.choose(rng)?).clone();
        self.waiting_room.agents.free.take_for(&cell);
        Some(cell.name)
    }

    /// The cells that these people may get, once the games in `ahead` have had theirs.
    ///
    /// They are those with the fewest games. Drawing among them makes permuted blocks, of which
    /// nothing has to be stored, and in which a game that stops counting is the next to be played.
    pub(super) fn due_cells(
        &self,
        people: &[Pseudonym],
        ahead: &HashMap<&str, usize>,
    ) -> Vec<&Treatment> {
        let (first, size) = (&people[0], self.size(&people[0]));
        if let Some(kept) = self.kept_cell(people) {
            return vec![self.terms(first).treatment(kept)];
        }
        if people.len() < size {
            // A game with a stand-in is no part of any block.
            return self.cells_of_size(first, size).collect();
        }
        least(self.cells_of_size(first, size), |Treatment { name, .. }| {
            // Those who outlasted a game will replace it themselves.
            let requeued = self.requeued.size(name).div_ceil((size - 1).max(1));
            self.games_in(name) + requeued + ahead.get(name.as_str()).unwrap_or(&0)
        })
    }

    /// The cell in which any of these people has played already.
    pub(super) fn kept_cell(&self, people: &[Pseudonym]) -> Option<&str> {
        people.iter().find_map(|id| self.participants[id].kept_cell())
    }

    /// How many people somebody's game needs.
    pub(super) fn size(&self, id: &Pseudonym) -> usize {
        self.participants[id].size.unwrap_or_else(|| self.treatment(id).people())
    }

    pub(super) fn recount(&mut self, id: &Pseudonym) {
        let participant = &self.participants[id];
        let kept = participant.wait().and(participant.kept_cell());
        self.requeued.set(id, kept.map(String::from));
        self.gathering.set(id, self.is_available(id).then(|| self.size(id)));
    }

    fn cells_of_size(&self, id: &Pseudonym, size: usize) -> impl Iterator<Item = &Treatment> {
        self.terms(id).treatments.iter().filter(move |cell| cell.people() == size)
    }

    /// The mean, with the games that people are waiting for.
    fn games_a_cell(&self, id: &Pseudonym, size: usize) -> f64 {
        let games: Vec<_> =
            self.cells_of_size(id, size).map(|cell| self.games_in(&cell.name)).collect();
        let people = size * games.iter().sum::<usize>() + self.gathering.size(&size);
        people as f64 / (size * games.len()) as f64
    }
}

/// All that tie for the lowest measure.
fn least<T, M: PartialOrd>(all: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> M) -> Vec<T> {
    let (mut least, mut lowest) = (Vec::new(), None);
    for one in all {
        let measured = Some(measure(&one));
        if lowest.is_none() || measured < lowest {
            (least, lowest) = (vec![one], measured);
        } else if measured == lowest {
            least.push(one);
        }
    }
    least
}
