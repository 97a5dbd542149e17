//! The rules that every task shares: seats, rounds, time limits and endings. It has no clock,
//! socket or database.
//!
//! Deciding and applying are separate steps, so that a room can commit an event between them.

mod leaving;
mod opening;
mod record;
mod rules;
mod summary;
mod tally;
mod task;
mod timers;

use std::collections::HashSet;

use crate::{player::Player, time::Time};
use opening::Readiness;
pub use record::{
    Breakdown, Cause, Ending, Event, GameId, Message, Record, Response, Round, Score, Seat, Tenure,
    WHOLE_WIN,
};
pub use summary::{Flag, GameSummary, Played, SeatEnding};
pub use tally::{Tally, Verdict};
pub use task::{Data, Task, Timing};
use timers::{Presence, Timers};

/// A game in play: its record, and what is not worth storing.
pub struct Game<T: Task> {
    record: Record<T>,
    timing: Timing,
    /// The model that takes over a lost seat, where the settings want that.
    stand_in: Option<Player>,
    done: HashSet<(Seat, String)>,
    timers: Timers,
    /// By seat.
    readiness: Vec<Readiness>,
}

impl<T: Task> Game<T> {
    /// Every clock starts at `now`, so the time that a server was down counts against nobody.
    pub fn resume(record: Record<T>, model: Option<Player>, now: Time) -> Self {
        let actions = record.rounds.iter().flat_map(|round| {
            let said =
                round.messages.iter().map(|message| (message.seat, message.action_id.clone()));
            said.chain(round.responses.iter().map(|given| (given.seat, given.action_id.clone())))
        });
        let timing = T::timing(&record.settings);
        let seats = record.tenures.len();
        let mut game = Self {
            done: actions.collect(),
            stand_in: model.filter(|_| timing.stand_in && seats == 2),
            timers: Timers::new(seats, now),
            readiness: vec![Readiness::default(); seats],
            timing,
            record,
        };
        for seat in game.record.seats() {
            if matches!(game.record.holder(seat), Player::Recording | Player::Nobody) {
                game.timers.presence[seat.0] = Presence::Here;
            }
        }
        game.open_if_ready(now);
        game
    }

    pub fn record(&self) -> &Record<T> {
        &self.record
    }

    /// The round in play, or the last one reached.
    pub fn round(&self) -> &Round<T> {
        self.record.round(self.record.reached())
    }

    pub fn is_over(&self) -> bool {
        self.record.ending.is_some()
    }

    /// The message stays in its place, with no words.
    pub fn redact(&mut self, round: usize, number: usize) {
        let round = self.record.rounds.iter_mut().filter(|played| played.number == round);
        if let Some(message) = round.flat_map(|round| &mut round.messages).nth(number - 1) {
            message.text.clear();
        }
    }

    pub fn apply(&mut self, event: Event<T>, now: Time) {
        let before = self.awaited();
        let (mut answered, begins) = (None, matches!(event, Event::Began { .. }));
        let is_redealt = matches!(event, Event::Redealt { .. });
        match &event {
            Event::Said { message, .. } => {
                self.done.insert((message.seat, message.action_id.clone()));
                // Only an answer gives a player their time anew, so that nobody can hold a partner.
                self.stir(message.seat, now);
                self.timers.note_move(message.seat);
                let asker = self.round().messages.last().map(|last| last.seat);
                // Two listeners of a group could keep each other going.
                let is_listener = |seat| T::responders(&self.round().deal).any(|one| one == seat);
                let is_answer = |&asker: &Seat| {
                    asker != message.seat && !(is_listener(asker) && is_listener(message.seat))
                };
                answered = asker.filter(is_answer);
            }
            Event::Responded { response, .. }
                if T::no_choice().as_ref() == Some(&response.choice) =>
            {
                let silent = before.iter().find(|&&seat| seat == response.seat).or(before.first());
                silent.into_iter().for_each(|&seat| self.timers.note_silence(seat, now));
            }
            Event::Responded { response, .. } => {
                self.done.insert((response.seat, response.action_id.clone()));
                self.timers.note_move(response.seat);
            }
            Event::Reported { seat, action_id, .. } => {
                _ = self.done.insert((*seat, action_id.clone()))
            }
            Event::Reseated { seat, tenure: Tenure { player: Player::Nobody, .. }, .. } => {
                self.timers.presence[seat.0] = Presence::Here;
                self.readiness[seat.0] = Readiness::default();
            }
            Event::Reseated { seat, .. } => {
                self.timers.presence[seat.0] = Presence::Expected(now);
                self.readiness[seat.0] = Readiness::default();
                self.timers.note_move(*seat);
                self.timers.restart(now);
            }
            Event::Began { .. } => self.timers.restart(now),
            Event::Scored { .. } | Event::Redealt { .. } | Event::Ended { .. } => {}
        }
        self.record.apply(event);
        // Whoever has just been made the opener gets the whole clock.
        if begins
            || (is_redealt
                && self.round().messages.is_empty()
                && !self.is_preparing()
                && before != self.awaited())
        {
            self.open_if_ready(now);
        }
        let after = self.awaited();
        for seat in after.iter().filter(|seat| answered == Some(**seat) || !before.contains(seat)) {
            self.timers.begin_turn(*seat, now);
        }
        if after.is_empty() && !before.is_empty() {
            self.timers.pause_from = now;
        }
    }
}
