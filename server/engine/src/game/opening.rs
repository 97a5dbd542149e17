//! A round opens once every seat can see it, and only then does its clock run.

use deixis_protocol::Action;

use super::{Event, Game, Response, Seat, Task, timers::Presence};
use crate::{player::Player, time::Time};

/// How far a seat's client has got.
#[derive(Clone, Copy, Default)]
pub struct Readiness {
    /// It says when it is ready. Any other is ready on arriving.
    confirms: bool,
    briefed: bool,
    /// The last round that it can show.
    loaded: usize,
}

impl Readiness {
    pub fn forget_client(&mut self) {
        (self.confirms, self.loaded) = (false, 0);
    }
}

impl<T: Task> Game<T> {
    /// As [`Self::arrive`], for a client that will send `Briefed` and `Loaded`.
    pub fn arrive_unready(&mut self, seat: Seat, now: Time) {
        self.arrive(seat, now);
        self.readiness[seat.0].confirms = true;
    }

    /// Takes an action that is not stored. Returns whether the others should see the player typing.
    pub fn signal(&mut self, seat: Seat, action: &Action, now: Time) -> bool {
        match *action {
            Action::Briefed if self.needs_briefing(seat) => {
                self.readiness[seat.0].briefed = true;
                self.timers.begin_turn(seat, now);
            }
            Action::Loaded { round } => {
                let loaded = &mut self.readiness[seat.0].loaded;
                *loaded = round.max(*loaded);
            }
            _ => {}
        }
        *action == Action::Typing && T::may_type(self, seat)
    }

    /// Whether the round in play is yet to open.
    pub fn is_preparing(&self) -> bool {
        self.timers.opened_at.is_none() && !self.awaited().is_empty()
    }

    pub fn needs_briefing(&self, seat: Seat) -> bool {
        let (Readiness { confirms, briefed, .. }, round) = (self.readiness[seat.0], self.round());
        let is_untouched = round.number == 1 && round.messages.is_empty();
        self.timing.has_briefing && confirms && !briefed && is_untouched && self.is_preparing()
    }

    pub(super) fn is_ready(&self, seat: Seat) -> bool {
        let (Readiness { confirms, loaded, .. }, round) = (self.readiness[seat.0], self.round());
        let has_to_load = T::has_to_load(&round.deal);
        let is_here = match self.timers.presence[seat.0] {
            Presence::Here => true,
            Presence::Away(_) => !self.is_timed(),
            Presence::Expected(_) => {
                !(self.is_timed() || has_to_load || (self.timing.has_briefing && round.number == 1))
            }
        };
        is_here && !self.needs_briefing(seat) && !(confirms && has_to_load && loaded < round.number)
    }

    /// Opens the round that has just begun, if nobody has to be waited for.
    pub(super) fn open_if_ready(&mut self, now: Time) {
        self.timers.opened_at = None;
        self.timers.opened_at = self.record.seats().all(|seat| self.is_ready(seat)).then_some(now);
    }

    pub(super) fn is_timed(&self) -> bool {
        self.timing.round_ms.or(self.timing.opener_ms).is_some()
    }

    /// When the round's clock runs out, while it runs.
    pub fn until(&self) -> Option<Time> {
        let is_running = !self.awaited().is_empty() && self.timers.stopped_at.is_none();
        let opened_at = self.timers.opened_at.filter(|_| is_running)?;
        let for_opener = self.timing.opener_ms.filter(|_| T::opener(self.round()).is_some());
        for_opener.into_iter().chain(self.timing.round_ms).min().map(|limit| opened_at + limit)
    }

    /// What follows at once from the state of the round: its late opening, or a recording's move.
    pub(super) fn prompt(&self, now: Time) -> Option<Vec<Event<T>>> {
        let (round, mut seats) = (self.round(), self.record.seats());
        if self.is_preparing() {
            // After a restart, a round that has messages keeps its time.
            let at = round.started_at.filter(|_| !round.messages.is_empty()).unwrap_or(now);
            let began = || vec![Event::Began { round: round.number, at }];
            return seats.all(|seat| self.is_ready(seat)).then(began);
        }
        let seat = seats.find(|&seat| *self.record.holder(seat) == Player::Recording)?;
        let action = T::recorded(round).filter(|_| !round.is_over())?;
        self.decide(seat, action, now).ok().filter(|events| !events.is_empty())
    }

    /// Ends the round for those who have not responded or, where none would, for its opener.
    pub(super) fn run_out(&self, now: Time) -> Vec<Event<T>> {
        let round = self.round();
        let mut seats: Vec<_> = T::responders(&round.deal).collect();
        if seats.is_empty() {
            seats.extend(T::opener(round));
        }
        let unanswered = seats.into_iter().filter(|&seat| round.response(seat).is_none());
        let event = |seat| {
            let choice = T::no_choice().expect("a task with a clock has one");
            let response =
                Response { seat, action_id: String::new(), choice, made_at: now, trace: None };
            Event::Responded { round: round.number, response }
        };
        unanswered.map(event).collect()
    }
}
