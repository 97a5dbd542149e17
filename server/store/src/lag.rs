//! How long jobs of one kind wait.

use std::{
    ops::Range,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

/// A slow disk or a distant database is no sign of load, so jobs may take this many times their best.
const SLOWDOWN: u32 = 8;

#[derive(Default)]
pub struct Lag(Mutex<Waits>);

#[derive(Default)]
struct Waits {
    under_way: usize,
    /// Since the last reading.
    finished: u32,
    total: Duration,
    /// At the last reading.
    mean: Duration,
    quickest: Option<Duration>,
}

/// Times a job for as long as it is held.
pub struct Watch<'a>(&'a Lag, Instant);

impl Lag {
    pub fn watch(&self) -> Watch<'_> {
        self.waits().under_way += 1;
        Watch(self, Instant::now())
    }

    /// The mean wait since the last reading: 0 up to the start of what is `bearable`, and 1 at its end.
    pub fn strain(&self, bearable: Range<Duration>) -> f64 {
        self.waits().strain(bearable)
    }

    fn waits(&self) -> MutexGuard<'_, Waits> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let mut waits = self.0.waits();
        waits.under_way -= 1;
        waits.note(self.1.elapsed());
    }
}

impl Waits {
    fn note(&mut self, wait: Duration) {
        self.finished += 1;
        self.total += wait;
        self.quickest = Some(self.quickest.map_or(wait, |best| best.min(wait)));
    }

    fn strain(&mut self, bearable: Range<Duration>) -> f64 {
        if self.finished > 0 {
            self.mean = std::mem::take(&mut self.total) / std::mem::take(&mut self.finished);
        } else if self.under_way == 0 {
            self.mean = Duration::ZERO;
        }
        let longest = bearable.end.max(SLOWDOWN * self.quickest.unwrap_or_default());
        self.mean.saturating_sub(bearable.start).div_duration_f64(longest - bearable.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strain_after(waits: &mut Waits, milliseconds: &[u64]) -> f64 {
        milliseconds.iter().for_each(|&wait| waits.note(Duration::from_millis(wait)));
        waits.strain(Duration::from_millis(20)..Duration::from_millis(40))
    }

    #[test]
    fn a_reading_stands_only_while_a_job_is_stuck() {
        let mut waits = Waits { under_way: 1, ..Waits::default() };
        assert_eq!(strain_after(&mut waits, &[2, 38, 80]), 1.0);
        assert_eq!(strain_after(&mut waits, &[]), 1.0);
        waits.under_way = 0;
        assert_eq!(strain_after(&mut waits, &[]), 0.0);
    }

    #[test]
    fn a_disk_that_is_always_slow_is_little_strain() {
        assert_eq!(strain_after(&mut Waits::default(), &[100, 330]), 0.25);
    }

    #[test]
    fn the_wait_to_share_a_batch_is_no_strain() {
        assert_eq!(strain_after(&mut Waits::default(), &[2, 30]), 0.0);
        assert_eq!(strain_after(&mut Waits::default(), &[2, 48]), 0.25);
    }
}
