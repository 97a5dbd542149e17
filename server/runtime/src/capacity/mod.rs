//! How much more play the server can take, judged by how long games wait for commits and the model.
//!
//! A game's load comes seconds after its start, so starts slow down well before the waits are too long.

#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use deixis_engine::intake::Allowance;
use deixis_store::Lag;

use crate::metrics::METRICS;

/// Mean waits, from what sharing a batch takes anyway to a strain of 1. Past that, p99 soon passes
/// 100 ms for chat and 250 ms for the model.
const BEARABLE_COMMIT: Range<Duration> = Duration::from_millis(20)..Duration::from_millis(45);
const BEARABLE_MODEL: Range<Duration> = Duration::from_millis(20)..Duration::from_millis(50);
const FULL_STRAIN: f64 = 0.8;
const STARTS_A_SECOND: f64 = 200.0;
const TICK: Duration = Duration::from_millis(100);
/// So many may start at once on a server at ease. Until they have, longer waits are borne.
const BURST: f64 = 500.0;
const LENIENCY: f64 = 5.0;

#[derive(Default)]
pub struct Capacity(Mutex<Pace>);

impl Capacity {
    pub fn follow(self: &Arc<Self>, commits: Arc<Lag>, model: Arc<Lag>) {
        let capacity = self.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(TICK).await;
                let strain = commits.strain(BEARABLE_COMMIT).max(model.strain(BEARABLE_MODEL));
                capacity.pace().tick(strain, METRICS.games.get());
            }
        });
    }

    pub fn allowance(&self) -> Allowance {
        self.pace().allowance()
    }

    pub fn spend(&self, games: usize) {
        self.pace().starts -= games as f64;
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

/// A strain of 1 is all that games can bear.
struct Pace {
    /// The strain over about half a second, and over about five.
    recent: f64,
    lasting: f64,
    /// Games that may start.
    starts: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { recent: 0.0, lasting: 0.0, starts: BURST }
    }
}

impl Pace {
    fn tick(&mut self, strain: f64, games: i64) {
        let strain = if (games as f64) < BURST { strain / LENIENCY } else { strain };
        // Capped, so that one stall is soon forgotten.
        self.recent += 0.2 * (strain.min(2.0) - self.recent);
        self.lasting += 0.02 * (strain.min(1.0) - self.lasting);
        let ease = |strain: f64| (1.0 - strain).max(0.0).powi(2);
        let more = STARTS_A_SECOND * TICK.as_secs_f64() * ease(self.recent.max(self.lasting));
        self.starts = (self.starts + more).min(BURST * ease(self.lasting));
    }

    fn allowance(&self) -> Allowance {
        let is_full = self.lasting > FULL_STRAIN;
        Allowance { games: if is_full { 0 } else { self.starts as usize }, is_full }
    }
}
