//! Who gets which treatment.

use deixis_protocol::Exit;
use rand::{Rng, seq::IndexedRandom};

use super::{Intake, Progress};
use crate::{player::Pseudonym, study::Design};

impl<D: Design> Intake<D> {
    /// Completes a pair where one is half made; otherwise draws among the least used treatments.
    pub(super) fn assign(&mut self, id: &Pseudonym, rng: &mut impl Rng) {
        let treatment =
            self.short_of_a_partner(&self.participants[id].version).unwrap_or_else(|| {
                let names = self.terms(id).treatments.iter().map(|treatment| &treatment.name);
                let fewest = names.clone().map(|name| self.uses(name)).min();
                let least_used: Vec<_> =
                    names.filter(|name| Some(self.uses(name)) == fewest).collect();
                least_used.choose(rng).expect("a study has a treatment").to_string()
            });
        self.edit(id).treatment = Some(treatment);
    }

    /// Those who have completed a treatment or are about to. A game that was lost counts for nothing.
    pub fn uses(&self, treatment: &str) -> usize {
        self.completions.completed.get(treatment).unwrap_or(&0) + self.under_way.size(treatment)
    }

    pub(super) fn recount(&mut self, id: &Pseudonym) {
        let participant = &self.participants[id];
        let is_under_way = match participant.progress {
            Progress::Waiting(_) => self.is_available(id),
            Progress::Playing { .. } | Progress::Survey { exit: Exit::Completed } => true,
            _ => false,
        };
        self.under_way.set(id, participant.treatment.as_deref().filter(|_| is_under_way));
    }

    /// Of two who wait alone in different treatments, moves one to the other's. False if none can be.
    ///
    /// The less used treatment gets both. Somebody who has already played in one keeps it.
    pub(super) fn join_lone_waiters(&mut self) -> bool {
        let lone: Vec<_> = self.lone_waiters().collect();
        let moves = lone.iter().flat_map(|mover| lone.iter().map(move |host| (*mover, *host)));
        let possible = moves.filter(|&(mover, host)| {
            mover != host
                && self.cohort(mover) == self.cohort(host)
                && self.participants[mover].summaries.is_empty()
        });
        let Some((mover, host)) =
            possible.min_by_key(|(_, host)| self.uses(&self.treatment(host).name))
        else {
            return false;
        };
        let (mover, treatment) = (mover.clone(), self.treatment(host).name.clone());
        self.line(&mover).set(&mover, None);
        self.edit(&mover).treatment = Some(treatment);
        self.refile(&mover);
        true
    }
}
