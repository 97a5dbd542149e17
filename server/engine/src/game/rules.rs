//! What each action leads to, other than a task's own.

use deixis_protocol::{Action, MAX_ANSWER_CHARS, PlayerKind, Refusal};

use super::{Cause, Ending, Event, Game, Seat, Task, Tenure};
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
        Ok([report].into_iter().chain(self.lose(partner, Cause::Reported, now)).collect())
    }

    /// The researcher ends the game.
    pub fn stop(&self, now: Time) -> Vec<Event<T>> {
        (!self.is_over())
            .then_some(Event::Ended { ending: Ending::Stopped, at: now })
            .into_iter()
            .collect()
    }

    /// Takes a seat from its holder: the model steps in if it may, or else the game ends.
    /// A report always ends it, since a report must gain nothing.
    pub(super) fn lose(&self, seat: Seat, cause: Cause, now: Time) -> Vec<Event<T>> {
        if self.is_last_round() && self.round().is_over() {
            return vec![self.advance(now)];
        }
        let all_people =
            self.record.seats().all(|seat| self.record.holder(seat).kind() == PlayerKind::Person);
        let model = self.stand_in.clone().filter(|_| all_people && cause != Cause::Reported);
        let ended = || vec![Event::Ended { ending: Ending::Lost { seat, cause }, at: now }];
        model.and_then(|model| self.reseat(seat, model, cause, now)).unwrap_or_else(ended)
    }

    /// Gives a seat to another player, unless no round would be left for them.
    ///
    /// A round has one holder for each seat, so if the last holder has moved in an open round,
    /// that round is left unfinished.
    pub fn reseat(
        &self,
        seat: Seat,
        player: Player,
        cause: Cause,
        now: Time,
    ) -> Option<Vec<Event<T>>> {
        let round = self.round();
        let is_over = round.is_over();
        let spent = is_over
            || round.response(seat).is_some()
            || round.messages.iter().any(|message| message.seat == seat);
        if spent && self.is_last_round() {
            return None;
        }
        let from_round = self.record.reached() + usize::from(spent);
        let tenure = Tenure { player, from_round, started_at: now, cause: Some(cause) };
        let mut events =
            vec![Event::Reseated { seat, number: self.record.tenures[seat.0].len() + 1, tenure }];
        events.extend((spent && !is_over).then(|| self.advance(now)));
        Some(events)
    }

    pub fn advance(&self, now: Time) -> Event<T> {
        if self.is_last_round() {
            Event::Ended { ending: Ending::Finished, at: now }
        } else {
            Event::Began { round: self.record.reached() + 1, at: now }
        }
    }

    fn is_last_round(&self) -> bool {
        self.record.reached() == self.record.rounds.len()
    }
}
