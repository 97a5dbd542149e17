//! The researcher's word on a report. Until then it blames nobody, and gains nothing.

use deixis_protocol::Exit;

use super::{Intake, Progress, Ruling};
use crate::{player::Pseudonym, study::Design};

impl<D: Design> Intake<D> {
    /// Somebody in the right gets the ending and the pay of one whose partner left.
    pub fn rule(&mut self, id: &Pseudonym, ruling: Ruling) {
        if !self.participants[id].awaits_ruling() {
            return;
        }
        let terms = self.terms(id).clone();
        let participant = self.edit(id);
        participant.ruling = Some(ruling);
        if let (Ruling::InTheRight, Some((_, at, _))) = (ruling, participant.ending()) {
            let exit = Exit::PartnerLeft;
            participant.progress = Progress::Ended { exit, at, pay: participant.pay(exit, &terms) };
        }
        self.erase_again(id);
    }

    /// The researcher has granted by hand the credit that a ruling earned.
    pub fn mark_credited(&mut self, id: &Pseudonym) {
        if self.participants[id].awaits_credit(self.terms(id)) {
            self.edit(id).credited = true;
            self.erase_again(id);
        }
    }
}
