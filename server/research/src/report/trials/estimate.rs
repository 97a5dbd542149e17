//! Means and their differences, with 95% intervals that treat games as the unit.

use std::collections::BTreeMap;

use distrs::StudentsT;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    /// `None` where a mean rests on one game.
    pub interval: Option<[f64; 2]>,
    /// Of observations.
    pub count: usize,
    pub games: usize,
}

/// For each game by its number, the sum of a measure's observations and how many they are.
#[derive(Default)]
pub struct Sample(BTreeMap<usize, (f64, usize)>);

impl Sample {
    pub fn add(&mut self, game: usize, value: f64) {
        let (sum, count) = self.0.entry(game).or_default();
        (*sum, *count) = (*sum + value, *count + 1);
    }
}

/// The sum of the samples' means, each times its weight. No sample may be empty.
///
/// The standard error is clustered by game. With games of one length, that is exactly the t
/// interval of the games' means: Welch's between samples of different games, and the paired one
/// between samples of the same games.
pub fn weighted(samples: &[(f64, &Sample)]) -> Estimate {
    let (mut value, mut count, mut shares) = (0.0, 0, BTreeMap::<usize, f64>::new());
    let (mut satterthwaite, mut fewest, mut seats) = (0.0, f64::MAX, 0);
    for (weight, Sample(games)) in samples {
        let observations: usize = games.values().map(|game| game.1).sum();
        let mean = games.values().map(|game| game.0).sum::<f64>() / observations as f64;
        let freedom = games.len() as f64 - 1.0;
        let scale = weight * ((freedom + 1.0) / freedom).sqrt() / observations as f64;
        let mut variance = 0.0;
        for (&game, &(sum, count)) in games {
            let share = scale * (sum - mean * count as f64);
            *shares.entry(game).or_default() += share;
            variance += share * share;
        }
        satterthwaite += variance * variance / freedom;
        (value, count) = (value + weight * mean, count + observations);
        (fewest, seats) = (fewest.min(freedom), seats + games.len());
    }
    let interval = (fewest > 0.0).then(|| {
        let variance: f64 = shares.values().map(|share| share * share).sum();
        let is_welch = seats == shares.len() && satterthwaite > 0.0;
        let freedom = if is_welch { variance * variance / satterthwaite } else { fewest };
        // Hill's approximation, which errs wide between one and two degrees of freedom.
        let reach = StudentsT::ppf(0.975, freedom.max(1.0)) * variance.sqrt();
        [value - reach, value + reach]
    });
    Estimate { value, interval, count, games: shares.len() }
}
