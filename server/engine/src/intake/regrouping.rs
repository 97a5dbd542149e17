//! Nobody is held for a group that will not come, in a study that has a smaller one for them.

use super::Intake;
use crate::{
    player::Pseudonym,
    study::{Design, Treatment},
    time::Time,
};

impl<D: Design> Intake<D> {
    /// Gives those who have waited long enough the largest size that they can fill.
    pub(super) fn regroup(&mut self, now: Time) {
        while let Some((_, people)) = self.next_regrouping(now).filter(|&(at, _)| at <= now) {
            people.iter().for_each(|id| self.resize(id, people.len()));
        }
        self.waiting_room.regroup_at = self.next_regrouping(now).map(|(at, _)| at);
    }

    /// Who could play if they gave up their sizes, and when they do: half way through the first
    /// one's wait or, if enough others are on their way, with a tenth of it left.
    fn next_regrouping(&self, now: Time) -> Option<(Time, Vec<Pseudonym>)> {
        let regroupings = self.waiting_room.lines.short().filter_map(move |mut people| {
            let (first, terms) = (people[0].clone(), self.terms(&people[0]));
            let sizes = terms.treatments.iter().map(Treatment::people);
            // To play alone for want of a partner is to be unmatched, and no part of any cell.
            people.truncate(sizes.filter(|size| (2..=people.len()).contains(size)).max()?);
            let (until, whole) = (self.participants[&first].wait()?.until, terms.limits.waiting_ms);
            let will_fill = until - whole / 2 <= now
                && self.missing(&first).is_some_and(|missing| missing <= self.coming());
            Some((until - whole / if will_fill { 10 } else { 2 }, people))
        });
        regroupings.min()
    }

    fn resize(&mut self, id: &Pseudonym, size: usize) {
        self.set_place(self.line(id), id, None);
        self.set_size(id, size);
        self.refile(id);
    }
}
