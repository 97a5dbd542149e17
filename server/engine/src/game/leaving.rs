//! What becomes of a game when somebody loses their seat.

use super::{Breakdown, Cause, Ending, Event, Game, Seat, Task, Tenure};
use crate::{player::Player, time::Time};

impl<T: Task> Game<T> {
    /// Takes a seat from its holder: a group plays on or the model steps in, or else the game ends.
    /// A report always ends a pair's, since a report must gain nothing.
    pub(super) fn lose(&self, seat: Seat, cause: Cause, now: Time) -> Vec<Event<T>> {
        if self.is_last_round() && self.round().is_over() {
            return vec![self.advance(now)];
        }
        if self.record.holder(seat).is_chat_model() && matches!(cause, Cause::Idle | Cause::Away) {
            return self.stop(Some(Breakdown::ChatModelDown), now);
        }
        let all_people = self.record.seats().all(|seat| self.record.holder(seat).is_person());
        let model = self.stand_in.clone().filter(|_| all_people && cause != Cause::Reported);
        let ended = || vec![Event::Ended { ending: Ending::Lost { seat, cause }, at: now }];
        let stood_in = || self.reseat(seat, model?, cause, now);
        self.play_on_without(seat, cause, now).or_else(stood_in).unwrap_or_else(ended)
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
        let is_over = self.round().is_over();
        let spent = is_over || self.round().has_move_by(seat);
        if spent && self.is_last_round() {
            return None;
        }
        let mut events = vec![self.hand_over(seat, player, spent, cause, now)];
        events.extend((spent && !is_over).then(|| self.advance(now)));
        Some(events)
    }

    /// `None` if too few would be left.
    fn play_on_without(&self, seat: Seat, cause: Cause, now: Time) -> Option<Vec<Event<T>>> {
        let others: Vec<_> = self.record.taken().filter(|&other| other != seat).collect();
        let has_person = others.iter().any(|&other| self.record.holder(other).is_person());
        if others.len() < self.timing.least_size? || !has_person {
            return None;
        }
        let round = self.round();
        // Who sent a message must stay what they were, so only an untouched round gets a new opener.
        let is_stuck =
            T::opener(round) == Some(seat) && !round.is_over() && !round.messages.is_empty();
        let is_needed = round.awaited().contains(&seat)
            || (!round.is_over()
                && round.response(seat).is_none()
                && T::responders(&round.deal).any(|one| one == seat));
        let is_kept = is_stuck || !is_needed;
        let deals = T::deal_without(&self.record, seat, round.number + usize::from(is_kept));
        let mut events = vec![self.hand_over(
            seat,
            Player::Nobody,
            is_kept || round.has_move_by(seat),
            cause,
            now,
        )];
        events.extend(deals.into_iter().map(|(round, deal)| Event::Redealt { round, deal }));
        events.extend(is_stuck.then(|| self.advance(now)));
        Some(events)
    }

    fn hand_over(
        &self,
        seat: Seat,
        player: Player,
        after_round: bool,
        cause: Cause,
        now: Time,
    ) -> Event<T> {
        let from_round = self.record.reached() + usize::from(after_round);
        let tenure = Tenure { player, from_round, started_at: now, cause: Some(cause) };
        Event::Reseated { seat, number: self.record.tenures[seat.0].len() + 1, tenure }
    }
}
