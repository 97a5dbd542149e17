//! A participant takes their data back.

use deixis_protocol::Exit;

use super::{Intake, Participant, Progress};
use crate::{player::Pseudonym, study::Design, time::Time};

impl<D: Design> Intake<D> {
    /// Ends somebody's part and has their data erased, for every time that they took part.
    /// False if they are in a game, which must end first.
    pub fn withdraw(&mut self, id: &Pseudonym, now: Time) -> bool {
        let identity = self.participants[id].identity.clone();
        let latest = self.by_identity[&identity].clone();
        match self.participants[&latest].progress {
            Progress::Playing { .. } => return false,
            Progress::Ended { .. } => {}
            Progress::Survey { exit } => self.end(&latest, exit, now),
            _ => self.end(&latest, Exit::LeftEarly, now),
        }
        for id in self.those(|other| other.identity == identity && !other.withdrawn) {
            self.edit(&id).erase();
            let games: Vec<_> = self.participants[&id].games().cloned().collect();
            let group = self.participants[&id].membership.as_ref().map(|its| its.group.clone());
            // What is said to one partner can be passed on to the next.
            let can_still_write = |other: &Participant| {
                let is_member = group.is_some() && other.counted_game() == group.as_ref();
                other.exit().is_none()
                    && (is_member || other.games().any(|game| games.contains(game)))
            };
            for partner in self.those(can_still_write) {
                self.edit(&partner).partner_withdrew = true;
            }
            self.changes.withdrawn.push(id);
        }
        true
    }

    /// The one id that a withdrawal left, to pay somebody by, may be needed no longer.
    pub(super) fn erase_again(&mut self, id: &Pseudonym) {
        self.changes.withdrawn.extend(self.participants[id].withdrawn.then(|| id.clone()));
    }
}
