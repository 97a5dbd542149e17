//! Taking back the presenter's steps, latest first. Whoever has joined or volunteered since stays.

use deixis_protocol::Place;
use serde::{Deserialize, Serialize};

use super::{Naming, Objection, Round, Stage, is_default};

/// They are stored with every vote.
const MOST_STEPS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Begin,
    Reveal,
    Remove,
    Finish,
    Restart,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undo {
    /// Play goes on around a removal, so only the guest is put back.
    Removal(usize),
    Before(Box<Before>),
}

/// The game as it stood before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Before {
    step: Step,
    round: Option<Round>,
    score: [usize; 2],
    finished: bool,
    /// Each guest's vote and wins.
    guests: Vec<(Option<Place>, usize)>,
    /// The number and ticket of the volunteer whom the step called.
    #[serde(default, skip_serializing_if = "is_default")]
    called: Option<(usize, usize)>,
    /// The volunteer whom it passed over.
    #[serde(default, skip_serializing_if = "is_default")]
    passed: Option<usize>,
    /// What a new game replaced.
    #[serde(default, skip_serializing_if = "is_default")]
    naming: Option<Naming>,
}

impl Stage {
    /// What an undo would take back.
    pub fn last_step(&self) -> Option<Step> {
        self.undo.last().map(|undo| match undo {
            Undo::Removal(_) => Step::Remove,
            Undo::Before(before) => before.step,
        })
    }

    /// Takes a step, and returns the way back.
    pub(super) fn undoable(
        &mut self,
        step: Step,
        take: impl FnOnce(&mut Self) -> Result<(), Objection>,
    ) -> Result<Undo, Objection> {
        let Self { round, score, finished, guests, naming, .. } = self.clone();
        take(self)?;
        let speaker = self.round.as_ref().and_then(|round| round.speaker);
        let called = speaker.filter(|&number| step == Step::Begin && guests[number].volunteers);
        let has_stood_down = |&it: &usize| guests[it].volunteers && !self.guests[it].volunteers;
        let passed = round.as_ref().and_then(|round| round.speaker).filter(has_stood_down);
        Ok(Undo::Before(Box::new(Before {
            step,
            round,
            score,
            finished,
            called: called.map(|number| (number, guests[number].ticket)),
            passed,
            guests: guests.iter().map(|guest| (guest.vote, guest.wins)).collect(),
            naming: naming.filter(|_| step == Step::Restart),
        })))
    }

    pub(super) fn remember(&mut self, undo: Undo) {
        self.undo.push(undo);
        self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
    }

    pub(super) fn take_back(&mut self) -> Result<(), Objection> {
        match self.undo.pop().ok_or("stage-nothing-to-undo")? {
            Undo::Removal(number) => self.guests[number].removed = false,
            Undo::Before(before) => self.restore(*before),
        }
        Ok(())
    }

    fn restore(&mut self, before: Before) {
        (self.round, self.score, self.finished) = (before.round, before.score, before.finished);
        for (number, guest) in self.guests.iter_mut().enumerate() {
            (guest.vote, guest.wins) = before.guests.get(number).copied().unwrap_or_default();
        }
        if let Some((number, ticket)) = before.called {
            (self.guests[number].volunteers, self.guests[number].ticket) = (true, ticket);
        }
        if let Some(number) = before.passed {
            self.guests[number].volunteers = true;
        }
        match (before.step, &mut self.round) {
            (Step::Restart, _) => self.naming = before.naming,
            // The room has seen the answer, so no vote may change.
            (Step::Reveal, Some(round)) => {
                let numbers = 0..self.guests.len();
                round.bound = numbers.filter(|&it| self.guests[it].vote.is_some()).collect();
                self.naming.iter_mut().for_each(|naming| _ = naming.played.pop());
            }
            _ => {}
        }
    }
}
