use std::collections::BTreeMap;

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;
const BINS: usize = 10;

/// A share of rounds from 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Accuracy {
    pub accuracy: f64,
    pub low: f64,
    pub high: f64,
}

impl Accuracy {
    /// Takes each round's game and outcome; `None` if there are none.
    ///
    /// The interval is Wilson's. Rounds of one game share a speaker, so the sample counts as
    /// smaller by however much games differ beyond chance: the design effect.
    pub fn of<'a>(outcomes: impl IntoIterator<Item = (&'a str, bool)>) -> Option<Self> {
        let mut games = BTreeMap::<&str, (f64, f64)>::new();
        for (game, right) in outcomes {
            let (rounds, successes) = games.entry(game).or_default();
            *rounds += 1.0;
            *successes += f64::from(right);
        }
        Self::of_games(games.into_values())
    }

    /// Takes each game's rounds and successes.
    pub(super) fn of_games(games: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let games = Vec::from_iter(games);
        let rounds: f64 = games.iter().map(|game| game.0).sum();
        if rounds == 0.0 {
            return None;
        }
        let accuracy = games.iter().map(|game| game.1).sum::<f64>() / rounds;
        let spread = accuracy * (1.0 - accuracy);
        let between: f64 = games.iter().map(|(n, right)| (right - accuracy * n).powi(2)).sum();
        let design_effect = if spread > 0.0 { (between / (rounds * spread)).max(1.0) } else { 1.0 };
        let pull = Z * Z * design_effect / rounds;
        let centre = (accuracy + pull / 2.0) / (1.0 + pull);
        let reach = (pull * spread + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Some(Self { accuracy, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) })
    }
}

/// The gaps between confidence and accuracy, in ten equal bins of confidence.
#[derive(Default)]
pub struct Calibration {
    gaps: [f64; BINS],
    count: f64,
}

impl Calibration {
    pub fn add(&mut self, (confidence, right): (f64, bool)) {
        let bin = ((confidence * BINS as f64) as usize).min(BINS - 1);
        self.gaps[bin] += confidence - f64::from(right);
        self.count += 1.0;
    }

    /// The mean gap.
    pub fn error(&self) -> f64 {
        self.gaps.iter().map(|gap| gap.abs()).sum::<f64>() / self.count
    }
}

pub fn calibration_error(guesses: impl IntoIterator<Item = (f64, bool)>) -> f64 {
    let mut calibration = Calibration::default();
    guesses.into_iter().for_each(|guess| calibration.add(guess));
    calibration.error()
}
