//! Counts what is sent, and times what falls due inside a window, however late it arrives.

use std::{collections::BTreeMap, mem, ops::Range, time::Duration};

use tokio::time::Instant;

use crate::percentiles::Percentiles;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// A message, until the partner has it.
    Chat,
    /// A click, until the partner sees it; in a group, until it is acknowledged.
    Click,
    /// A description, until the speaker sees its score.
    Score,
    /// The model's turn, until its move is seen.
    Answer,
}

impl Wait {
    pub const ALL: [Self; 4] = [Self::Chat, Self::Click, Self::Score, Self::Answer];

    pub fn name(self) -> &'static str {
        ["chat", "click", "score", "answer"][self as usize]
    }

    /// For the 99th percentile.
    pub fn limit(self) -> Duration {
        Duration::from_millis(if matches!(self, Self::Chat | Self::Click) { 100 } else { 250 })
    }
}

#[derive(Default)]
pub struct Meter {
    /// Messages and clicks, over the whole run.
    pub sent: usize,
    pub acknowledged: usize,
    /// What the players have downloaded, over the whole run.
    pub frame_bytes: usize,
    pub picture_bytes: usize,
    /// Since the last reading.
    faults: BTreeMap<String, usize>,
    window: Option<Range<Instant>>,
    outstanding: usize,
    waits: [Vec<Duration>; 4],
    lateness: Vec<Duration>,
}

pub struct Reading {
    pub waits: Vec<(Wait, Percentiles)>,
    /// How long after its time the load client sent each message or click.
    pub lateness: Percentiles,
    pub sent: usize,
    pub faults: BTreeMap<String, usize>,
}

impl Meter {
    pub fn open(&mut self, window: Range<Instant>) {
        self.window = Some(window);
    }

    pub fn send(&mut self, due: Instant) {
        self.sent += 1;
        if self.covers(due) {
            self.lateness.push(due.elapsed());
        }
    }

    /// Something must now arrive, or it counts as lost.
    pub fn expect(&mut self, due: Instant) {
        self.outstanding += usize::from(self.covers(due));
    }

    pub fn arrive(&mut self, wait: Wait, due: Instant) {
        if self.covers(due) {
            self.outstanding -= 1;
            self.waits[wait as usize].push(due.elapsed());
        }
    }

    pub fn fault(&mut self, what: impl Into<String>) {
        *self.faults.entry(what.into()).or_default() += 1;
    }

    pub fn is_settled(&self) -> bool {
        self.outstanding == 0
    }

    pub fn close(&mut self) -> Reading {
        self.window = None;
        let mut faults = mem::take(&mut self.faults);
        if !self.is_settled() {
            faults.insert("lost or seconds late".into(), mem::take(&mut self.outstanding));
        }
        let waits = Wait::ALL.into_iter().zip(mem::take(&mut self.waits).map(Percentiles::new));
        Reading {
            waits: waits.filter(|(_, times)| !times.is_empty()).collect(),
            sent: self.lateness.len(),
            lateness: Percentiles::new(mem::take(&mut self.lateness)),
            faults,
        }
    }

    fn covers(&self, due: Instant) -> bool {
        self.window.as_ref().is_some_and(|window| window.contains(&due))
    }
}

impl Reading {
    pub fn is_sound(&self) -> bool {
        self.faults.is_empty() && !self.waits.is_empty()
    }

    pub fn holds(&self) -> bool {
        self.is_sound() && self.waits.iter().all(|(wait, times)| times.at(99) <= wait.limit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// A window that ended a second ago, and a time inside it.
    fn past_window() -> (Meter, Instant) {
        let (mut meter, now) = (Meter::default(), Instant::now());
        meter.open(now - 3 * SECOND..now - SECOND);
        (meter, now - 2 * SECOND)
    }

    #[test]
    fn a_wait_counts_from_when_it_fell_due_even_if_it_ends_after_the_window() {
        let (mut meter, due) = past_window();
        meter.expect(due);
        meter.arrive(Wait::Chat, due);
        let reading = meter.close();
        assert!(reading.waits[0].1.at(99) >= 2 * SECOND);
        assert!(reading.is_sound() && !reading.holds());
    }

    #[test]
    fn what_never_arrives_is_a_fault() {
        let (mut meter, due) = past_window();
        meter.expect(due);
        meter.expect(due);
        meter.arrive(Wait::Chat, due);
        assert_eq!(meter.close().faults["lost or seconds late"], 1);
    }

    #[test]
    fn a_window_in_which_nothing_fell_due_does_not_hold() {
        let (mut meter, due) = past_window();
        meter.expect(due - 2 * SECOND);
        meter.arrive(Wait::Chat, due - 2 * SECOND);
        assert!(!meter.close().holds());
    }
}
