//! What each action leads to, other than a task's own.

use deixis_protocol::{Action, MAX_ANSWER_CHARS, Refusal};

use super::{Breakdown, Cause, Ending, Event, Game, Seat, Task};
use crate::{player::Player, time::Time};

const MAX_ID_BYTES: usize = 64;

impl<T: Task> Game<T> {
    /// No events means that there is nothing to store, as for an action sent twice.
    pub fn decide(&self, seat: Seat, action: Action, now: Time) -> Result<Vec<Event<T>>, Refusal> {
        if let Some(id) = action.id() {
            if !(1..=MAX_ID_BYTES).contains(&id.len()) || !id.bytes().all(|b| b.is_ascii_graphic())
            {
                return Err(Refusal::Malformed);
            }
            if self.done.contains(&(seat, id.into())) {
                return Ok(Vec::new());
            }
        }
        match action {
            _ if *self.record.holder(seat) == Player::Nobody => Err(Refusal::NotPlaying),
            Action::Leave { .. } if !self.is_over() => Ok(self.lose(seat, Cause::Left, now)),
            Action::Leave { .. } | Action::Typing | Action::Briefed | Action::Loaded { .. } => {
                Ok(Vec::new())
            }
            _ if self.is_over() => Err(Refusal::NotPlaying),
            Action::Report { id, text } => self.report(seat, id, text, now),
            _ if action.round() != Some(self.record.reached()) => Err(Refusal::WrongRound),
            _ => Ok(vec![T::decide(self, seat, action, now)?]),
        }
    }

    fn report(
        &self,
        seat: Seat,
        action_id: String,
        text: String,
        now: Time,
    ) -> Result<Vec<Event<T>>, Refusal> {
        let is_partner =
            |&other: &Seat| other != seat && *self.record.holder(other) != Player::Recording;
        let partner = self.record.seats().find(is_partner).ok_or(Refusal::Malformed)?;
        if text.chars().count() > MAX_ANSWER_CHARS {
            return Err(Refusal::TooLong);
        }
        // Release 0.1.0 seated a stand-in after a report, and that report may yet be sent again.
        if self.record.tenures[partner.0].iter().any(|held| held.cause == Some(Cause::Reported)) {
            return Ok(Vec::new());
        }
        let reporter = self.record.holder(seat).name().into();
        let report = Event::Reported {
            seat,
            reporter,
            action_id,
            text: text.trim().replace('\0', " "),
            at: now,
        };
        // In a group, a report must not let one player put out another.
        let (lost, cause) = if self.record.is_group() {
            (seat, Cause::Reporting)
        } else {
            (partner, Cause::Reported)
        };
        Ok([report].into_iter().chain(self.lose(lost, cause, now)).collect())
    }

    /// With no `cause`, it is the researcher who ends the game.
    pub fn stop(&self, cause: Option<Breakdown>, now: Time) -> Vec<Event<T>> {
        (!self.is_over())
            .then_some(Event::Ended { ending: Ending::Stopped { cause }, at: now })
            .into_iter()
            .collect()
    }

    pub fn advance(&self, now: Time) -> Event<T> {
        if self.is_last_round() {
            Event::Ended { ending: Ending::Finished, at: now }
        } else {
            Event::Began { round: self.record.reached() + 1, at: now }
        }
    }

    pub(super) fn is_last_round(&self) -> bool {
        self.record.reached() == self.record.rounds.len()
    }
}
