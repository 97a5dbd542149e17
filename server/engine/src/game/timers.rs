//! How long a game waits: for feedback to be read, and for a player who is away or idle.

use deixis_protocol::Notice;

use super::{Cause, Event, Game, Seat, Task};
use crate::time::{Millis, SECOND, Time};

/// A refresh should not alarm the partner.
const UNNOTICED_ABSENCE: Millis = 3 * SECOND;
/// Signs of life that are not moves stretch a turn to at most this many idle limits.
const MOST_STRETCH: Millis = 3;
/// A chat model's calls end by the idle limit. It has this much more, to type or to report a failure.
const AFTER_CALLS: Millis = 10 * SECOND;

pub struct Timers {
    pub presence: Vec<Presence>,
    /// Each seat's latest. It counts while that seat is awaited.
    turns: Vec<Turn>,
    /// When the wait for the next round began, if this one is over.
    pub pause_from: Time,
    /// Absent while somebody is not ready for the round.
    pub opened_at: Option<Time>,
    /// For how long each seat has let the rounds' clocks run out since its last move.
    silences: Vec<Millis>,
    /// By seat, since when a chat model has been working on a move.
    thinking: Vec<Option<Time>>,
    /// Since when the round's clock and the idle limits have stood still for that.
    pub stopped_at: Option<Time>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    /// Yet to take the seat, since then.
    Expected(Time),
    Here,
    Away(Time),
}

#[derive(Clone, Copy)]
struct Turn {
    began_at: Time,
    /// The player's last sign of life.
    stirred_at: Time,
}

impl Timers {
    pub fn new(seats: usize, now: Time) -> Self {
        Self {
            presence: vec![Presence::Expected(now); seats],
            turns: vec![Turn::new(now); seats],
            pause_from: now,
            opened_at: None,
            silences: vec![0; seats],
            thinking: vec![None; seats],
            stopped_at: None,
        }
    }

    pub fn restart(&mut self, now: Time) {
        self.turns.fill(Turn::new(now));
        self.pause_from = now;
    }

    pub fn begin_turn(&mut self, seat: Seat, now: Time) {
        self.turns[seat.0] = Turn::new(now);
    }

    pub fn note_move(&mut self, seat: Seat) {
        self.silences[seat.0] = 0;
    }

    pub fn note_silence(&mut self, seat: Seat, now: Time) {
        self.silences[seat.0] += now - self.turns[seat.0].began_at;
    }
}

impl Turn {
    fn new(now: Time) -> Self {
        Self { began_at: now, stirred_at: now }
    }

    fn delayed(self, by: Millis) -> Self {
        Self { began_at: self.began_at + by, stirred_at: self.stirred_at + by }
    }
}

/// A seat that will be lost at `until`, of which the players are told from `warn_at`.
struct Timeout {
    seat: Seat,
    cause: Cause,
    warn_at: Time,
    until: Time,
}

impl<T: Task> Game<T> {
    pub fn arrive(&mut self, seat: Seat, now: Time) {
        let before = std::mem::replace(&mut self.timers.presence[seat.0], Presence::Here);
        self.readiness[seat.0].forget_client();
        if self.is_preparing() {
            if let Presence::Expected(_) = before {
                self.timers.begin_turn(seat, now);
            }
            return;
        }
        let Some(limit) = self.timing.idle_limit_ms else { return };
        for awaited in self.awaited() {
            let turn = self.timers.turns[awaited.0];
            self.timers.turns[awaited.0] = match before {
                // A group's other players have not been kept from moving.
                _ if self.record.is_group() && seat != awaited => turn,
                Presence::Expected(_) => Turn::new(now),
                // Whoever is back within the time that was promised gets the time to move, too.
                Presence::Away(since) if seat == awaited && since < turn.began_at + limit => Turn {
                    began_at: turn.began_at.max(now - (MOST_STRETCH - 1) * limit),
                    stirred_at: now,
                },
                Presence::Away(_) if seat == awaited => Turn { stirred_at: now, ..turn },
                // Nobody is idle for having waited on an absent partner.
                Presence::Away(since) if self.noticed_at(since) <= now => {
                    let turn = turn.delayed(now - since.max(turn.began_at));
                    Turn { stirred_at: turn.stirred_at.min(now), ..turn }
                }
                Presence::Away(_) | Presence::Here => turn,
            };
        }
    }

    /// A chat model begins a move. How long that takes is up to its server, so it uses up nobody's time.
    pub fn think(&mut self, seat: Seat, now: Time) {
        self.timers.thinking[seat.0].get_or_insert(now);
        self.timers.stopped_at.get_or_insert(now);
    }

    /// Once nobody is thinking, the clocks go on from where they stood.
    pub fn stop_thinking(&mut self, seat: Seat, now: Time) {
        let Timers { thinking, stopped_at, opened_at, turns, .. } = &mut self.timers;
        thinking[seat.0] = None;
        if let Some(since) = stopped_at.take_if(|_| thinking.iter().all(Option::is_none)) {
            let turns = turns.iter_mut().flat_map(|it| [&mut it.began_at, &mut it.stirred_at]);
            turns.chain(opened_at).for_each(|at| *at += (now - since.max(*at)).max(0));
        }
    }

    pub fn depart(&mut self, seat: Seat, now: Time) {
        self.stop_thinking(seat, now);
        if self.timers.presence[seat.0] == Presence::Here {
            self.timers.presence[seat.0] = Presence::Away(now);
        }
    }

    /// Notes a sign of life.
    pub fn stir(&mut self, seat: Seat, now: Time) {
        self.timers.turns[seat.0].stirred_at = now;
    }

    /// The clock has skipped, and no limit counts that.
    pub fn excuse(&mut self, skipped: Millis) {
        self.timers.pause_from += skipped;
        let Timers { opened_at, stopped_at, thinking, .. } = &mut self.timers;
        thinking.iter_mut().chain([opened_at, stopped_at]).flatten().for_each(|at| *at += skipped);
        self.timers.turns.iter_mut().for_each(|turn| *turn = turn.delayed(skipped));
        for presence in &mut self.timers.presence {
            if let Presence::Expected(since) | Presence::Away(since) = presence {
                *since += skipped;
            }
        }
    }

    /// The next time at which [`Self::due`] or a view changes by itself.
    pub fn deadline(&self, now: Time) -> Option<Time> {
        let timeouts = self.timeouts(now).into_iter().chain(self.absences());
        let warnings = timeouts.map(|timeout| timeout.warn_at);
        let ends =
            self.timeout(now).map(|timeout| timeout.until).into_iter().chain(self.pause_ends());
        let prompt = self.prompt(now).map(|_| now);
        warnings.filter(|&at| now < at).chain(ends).chain(self.until()).chain(prompt).min()
    }

    /// What the passing of time has brought about.
    pub fn due(&self, now: Time) -> Vec<Event<T>> {
        if let Some(events) = self.prompt(now) {
            return events;
        }
        match self.timeout(now) {
            Some(timeout) if timeout.until <= now => self.lose(timeout.seat, timeout.cause, now),
            _ if self.until().is_some_and(|until| until <= now) => self.run_out(now),
            _ => self
                .pause_ends()
                .filter(|&end| end <= now)
                .map(|_| self.advance(now))
                .into_iter()
                .collect(),
        }
    }

    pub fn notice(&self, viewer: Seat, now: Time) -> Option<Notice> {
        let announced = self.timeouts(now).into_iter().filter(|timeout| timeout.warn_at <= now);
        // One's own comes first.
        let Timeout { seat, cause, until, .. } =
            announced.min_by_key(|timeout| (timeout.seat != viewer, timeout.until))?;
        match (cause, seat == viewer) {
            (Cause::Idle, true) => Some(Notice::YouIdle { until }),
            (Cause::Idle, false) => Some(Notice::PartnerIdle { until }),
            (_, false) => Some(Notice::PartnerAway { until }),
            (_, true) => None,
        }
    }

    pub(super) fn awaited(&self) -> Vec<Seat> {
        if self.is_over() { Vec::new() } else { self.round().awaited() }
    }

    fn pause_ends(&self) -> Option<Time> {
        let pausing = self.round().is_over() && !self.is_over();
        pausing.then(|| self.timers.pause_from + self.timing.pause_ms)
    }

    fn timeout(&self, now: Time) -> Option<Timeout> {
        self.timeouts(now).into_iter().min_by_key(|timeout| timeout.until)
    }

    /// An absence stops a pair's idle clock, unless it is only the refresh of somebody who is waiting.
    fn timeouts(&self, now: Time) -> Vec<Timeout> {
        let matters = |&Timeout { seat, warn_at, .. }: &Timeout| {
            warn_at <= now
                || self.awaited().contains(&seat)
                || matches!(self.timers.presence[seat.0], Presence::Expected(_))
        };
        let mut timeouts: Vec<_> = self.absences().filter(matters).collect();
        if timeouts.is_empty() || self.record.is_group() {
            let of_those_here =
                if self.is_preparing() { self.unreadiness() } else { self.idleness() };
            let is_here =
                |timeout: &Timeout| self.timers.presence[timeout.seat.0] == Presence::Here;
            timeouts.extend(of_those_here.into_iter().filter(is_here));
        }
        timeouts
    }

    fn absences(&self) -> impl Iterator<Item = Timeout> {
        self.record.seats().filter(|_| !self.is_over()).filter_map(|seat| {
            let (Presence::Expected(since) | Presence::Away(since)) = self.timers.presence[seat.0]
            else {
                return None;
            };
            let (began_at, mut until) =
                (self.timers.turns[seat.0].began_at, since + self.timing.away_limit_ms);
            // Going away on borrowed time borrows no more.
            if let Some(limit) = self.idle_limit(seat).filter(|_| !self.is_preparing())
                && self.awaited().contains(&seat)
                && since >= began_at + limit
            {
                until = until.min(began_at + MOST_STRETCH * limit);
            }
            Some(Timeout { seat, cause: Cause::Away, warn_at: self.noticed_at(since), until })
        })
    }

    fn idleness(&self) -> Vec<Timeout> {
        let timeouts = self.awaited().into_iter().filter_map(|seat| {
            let (turn, limit) = (self.timers.turns[seat.0], self.idle_limit(seat)?);
            let until = (turn.stirred_at + limit).min(turn.began_at + MOST_STRETCH * limit);
            Some(Timeout { seat, cause: Cause::Idle, warn_at: until - limit / 2, until })
        });
        let thinkers = self.record.seats().filter(|_| !self.is_over()).filter_map(|seat| {
            let (since, limit) = (self.timers.thinking[seat.0]?, self.timing.idle_limit_ms?);
            let until = since + limit + AFTER_CALLS;
            Some(Timeout { seat, cause: Cause::Idle, warn_at: since + limit / 2, until })
        });
        timeouts.chain(thinkers).collect()
    }

    /// A turn that a clock ends may take all of it, until the player has been silent for the whole
    /// limit. Then they have half a round to move in.
    fn idle_limit(&self, seat: Seat) -> Option<Millis> {
        let limit = self.timing.idle_limit_ms.filter(|_| self.timers.stopped_at.is_none())?;
        let Some((until, opened_at)) = self.until().zip(self.timers.opened_at) else {
            return Some(limit);
        };
        (self.timers.silences[seat.0] >= limit).then(|| limit.min((until - opened_at) / 2))
    }

    /// A briefing may take as long as the longest turn, and a picture as long as an absence.
    fn unreadiness(&self) -> Vec<Timeout> {
        let timeouts =
            self.record.seats().filter(|&seat| !self.is_ready(seat)).filter_map(|seat| {
                let (cause, limit) = if self.needs_briefing(seat) {
                    (Cause::Idle, MOST_STRETCH * self.timing.idle_limit_ms?)
                } else {
                    (Cause::Unloaded, self.timing.away_limit_ms)
                };
                let until = self.timers.turns[seat.0].began_at + limit;
                Some(Timeout { seat, cause, warn_at: until - limit / MOST_STRETCH, until })
            });
        timeouts.collect()
    }

    fn noticed_at(&self, absent_since: Time) -> Time {
        absent_since + UNNOTICED_ABSENCE.min(self.timing.away_limit_ms / 2)
    }
}
