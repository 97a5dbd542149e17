//! Summaries of latency.

use std::{fmt, time::Duration};

pub struct Percentiles(Vec<Duration>);

impl Percentiles {
    pub fn new(mut samples: Vec<Duration>) -> Self {
        samples.sort_unstable();
        Self(samples)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// By nearest rank, so it is always a value that was measured. Zero if there is none.
    pub fn at(&self, percent: usize) -> Duration {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

impl fmt::Display for Percentiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [p50, p90, p99, max] = [50, 90, 99, 100].map(|percent| millis(self.at(percent)));
        write!(
            f,
            "p50 {p50:.1}, p90 {p90:.1}, p99 {p99:.1}, max {max:.1} ms ({} timed)",
            self.0.len()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_least_value_that_covers_its_share() {
        let spread = Percentiles::new((1..=150).rev().map(Duration::from_millis).collect());
        assert_eq!([50, 99, 100].map(|percent| spread.at(percent).as_millis()), [75, 149, 150]);
    }
}
