//! Means and their differences, with 95% intervals that treat groups as the unit, since a group's games share people.

use std::collections::{BTreeMap, BTreeSet};

use distrs::StudentsT;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    /// `None` where a mean rests on one group.
    pub interval: Option<[f64; 2]>,
    /// Of observations.
    pub count: usize,
    pub games: usize,
    /// Present where they are fewer than the games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<usize>,
}

/// A game and its group, by their numbers. Most games are a group of their own.
#[derive(Clone, Copy)]
pub struct Source {
    pub group: usize,
    pub game: usize,
}

#[derive(Default)]
pub struct Sample {
    /// For each, the sum of a measure's observations and how many they are.
    groups: BTreeMap<usize, (f64, usize)>,
    games: BTreeSet<usize>,
}

impl Sample {
    pub fn add(&mut self, Source { group, game }: Source, value: f64) {
        let (sum, count) = self.groups.entry(group).or_default();
        (*sum, *count) = (*sum + value, *count + 1);
        self.games.insert(game);
    }
}

/// The sum of the samples' means, each times its weight. No sample may be empty.
///
/// The standard error is clustered by group. With groups of one length, that is exactly the t
/// interval of the groups' means: Welch's between samples of different groups, and the paired one
/// between samples of the same groups.
pub fn weighted(samples: &[(f64, &Sample)]) -> Estimate {
    let (mut value, mut count, mut shares) = (0.0, 0, BTreeMap::<usize, f64>::new());
    let (mut satterthwaite, mut fewest, mut seats) = (0.0, f64::MAX, 0);
    for (weight, Sample { groups, .. }) in samples {
        let observations: usize = groups.values().map(|group| group.1).sum();
        let mean = groups.values().map(|group| group.0).sum::<f64>() / observations as f64;
        let freedom = groups.len() as f64 - 1.0;
        let scale = weight * ((freedom + 1.0) / freedom).sqrt() / observations as f64;
        let mut variance = 0.0;
        for (&group, &(sum, count)) in groups {
            let share = scale * (sum - mean * count as f64);
            *shares.entry(group).or_default() += share;
            variance += share * share;
        }
        satterthwaite += variance * variance / freedom;
        (value, count) = (value + weight * mean, count + observations);
        (fewest, seats) = (fewest.min(freedom), seats + groups.len());
    }
    let interval = (fewest > 0.0).then(|| {
        let variance: f64 = shares.values().map(|share| share * share).sum();
        let is_welch = seats == shares.len() && satterthwaite > 0.0;
        let freedom = if is_welch { variance * variance / satterthwaite } else { fewest };
        // Hill's approximation, which errs wide between one and two degrees of freedom.
        let reach = StudentsT::ppf(0.975, freedom.max(1.0)) * variance.sqrt();
        [value - reach, value + reach]
    });
    let games = BTreeSet::from_iter(samples.iter().flat_map(|(_, sample)| &sample.games)).len();
    Estimate { value, interval, count, games, groups: Some(shares.len()).filter(|&n| n < games) }
}
