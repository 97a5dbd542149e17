//! The paper's measures, with intervals that resample games.

use std::collections::BTreeMap;

use deixis_model::{Condition, Language, text};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::Serialize;
use tokio::task::yield_now;

use super::markers::{Marker, Markers};

const RESAMPLES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Success,
    Tokens,
    Specific,
    Comparative,
    Superlative,
    Negation,
}

impl Measure {
    pub const ALL: [Self; 6] = [
        Self::Success,
        Self::Tokens,
        Self::Specific,
        Self::Comparative,
        Self::Superlative,
        Self::Negation,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Success => "Rounds won",
            Self::Tokens => "Tokens in a message",
            Self::Specific => "Specific colour words",
            Self::Comparative => "Comparatives",
            Self::Superlative => "Superlatives",
            Self::Negation => "Negation",
        }
    }
}

/// A mean with its 95% interval, which one game alone cannot give.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub count: usize,
}

#[derive(Default)]
pub struct Estimates(BTreeMap<(Condition, Measure), Estimate>);

impl Estimates {
    /// `None` with no observations.
    pub fn get(&self, condition: Condition, measure: Measure) -> Option<Estimate> {
        self.0.get(&(condition, measure)).copied()
    }
}

/// The sum of a measure's observations, and their number.
type Sum = (u32, u32);
type Sums = [Sum; Measure::ALL.len()];

/// For each game, by condition.
#[derive(Default)]
pub struct Tally(BTreeMap<String, [Sums; Condition::ALL.len()]>);

fn observe(sums: &mut Sums, measure: Measure, value: u32) {
    let (sum, count) = &mut sums[measure as usize];
    (*sum, *count) = (*sum + value, *count + 1);
}

impl Tally {
    pub fn add(&mut self, game: &str, condition: Condition, measure: Measure, holds: bool) {
        observe(self.sums(game, condition), measure, holds.into());
    }

    pub fn games(&self) -> usize {
        self.0.len()
    }

    fn sums(&mut self, game: &str, condition: Condition) -> &mut Sums {
        &mut self.0.entry(game.into()).or_default()[condition as usize]
    }

    pub fn add_message(
        &mut self,
        game: &str,
        condition: Condition,
        language: &Language,
        markers: &Markers,
        message: &str,
    ) {
        let (sums, mut words) = (self.sums(game, condition), text::words(language, message));
        words.retain(|word| text::is_word(word));
        if !(markers.lengths_without_latin
            && words.concat().contains(|c: char| c.is_ascii_alphabetic()))
        {
            observe(sums, Measure::Tokens, words.len() as u32);
        }
        let has = |marker: &Option<Marker>| marker.as_ref().map(|marker| marker.is_in(&words));
        // Specific words are a share of the messages that have a colour word.
        let specific = has(&markers.specific)
            .filter(|&specific| specific || has(&markers.colour) != Some(false));
        let found = [
            (Measure::Specific, specific),
            (Measure::Comparative, has(&markers.comparative)),
            (Measure::Superlative, has(&markers.superlative)),
            (Measure::Negation, has(&markers.negation)),
        ];
        for (measure, found) in found {
            found.into_iter().for_each(|found| observe(sums, measure, found.into()));
        }
    }

    pub async fn estimates(&self) -> Estimates {
        self.estimates_with(|_| {}).await
    }

    /// Tells `progress` the share that is done.
    pub async fn estimates_with(&self, progress: impl Fn(f64)) -> Estimates {
        let mut estimates = BTreeMap::new();
        let all = Condition::ALL.map(|condition| Measure::ALL.map(|measure| (condition, measure)));
        for (done, &(condition, measure)) in all.as_flattened().iter().enumerate() {
            progress(done as f64 / all.as_flattened().len() as f64);
            yield_now().await;
            let estimate = self.estimate(condition, measure);
            estimates.extend(estimate.map(|estimate| ((condition, measure), estimate)));
        }
        Estimates(estimates)
    }

    fn estimate(&self, condition: Condition, measure: Measure) -> Option<Estimate> {
        let games = self.0.values().map(|game| game[condition as usize][measure as usize]);
        let games = Vec::from_iter(games.filter(|&(_, count)| count > 0));
        if games.is_empty() {
            return None;
        }
        let add = |total: (u64, u64), game: Sum| {
            (total.0 + u64::from(game.0), total.1 + u64::from(game.1))
        };
        let mean = |(sum, count): (u64, u64)| sum as f64 / count as f64;
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let resample = |_| {
            mean(games.iter().map(|_| games[rng.random_range(0..games.len())]).fold((0, 0), add))
        };
        let mut means: Vec<_> = (0..RESAMPLES).map(resample).collect();
        means.sort_by(f64::total_cmp);
        let total = games.iter().copied().fold((0, 0), add);
        let interval = (games.len() > 1)
            .then(|| [means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]]);
        Some(Estimate { value: mean(total), interval, count: total.1 as usize })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::markers;

    fn measure(language: &str, messages: &[&str]) -> [Option<f64>; 6] {
        let (language, mut tally) = (language.parse().unwrap(), Tally::default());
        let markers = markers::load(&[]).unwrap().remove(&language).unwrap_or_default();
        messages.iter().for_each(|message| {
            tally.add_message("g", Condition::Far, &language, &markers, message)
        });
        Measure::ALL
            .map(|measure| tally.estimate(Condition::Far, measure).map(|estimate| estimate.value))
    }

    #[test]
    fn english_is_measured_by_words_and_endings() {
        let messages = [
            "The darker green, not the other!",
            "crimson",
            "it isn't the BRIGHTEST",
            "forest water",
        ];
        assert_eq!(
            measure("en", &messages),
            [None, Some(13.0 / 4.0), Some(0.5), Some(0.25), Some(0.25), Some(0.5)]
        );
    }

    #[test]
    fn chinese_is_measured_by_characters_and_latin_has_no_length() {
        let messages = ["比較亮", "不是蓝色。", "最 green", "天蓝"];
        assert_eq!(
            measure("zh", &messages),
            [None, Some(5.0 / 3.0), Some(0.5), Some(0.25), Some(0.25), Some(0.25)]
        );
    }

    #[test]
    fn a_language_with_no_markers_has_only_a_length() {
        assert_eq!(measure("fr", &["plus vert"]), [None, Some(2.0), None, None, None, None]);
    }

    #[test]
    fn the_interval_resamples_games_and_not_rounds() {
        let mut tally = Tally::default();
        (0..500).for_each(|_| tally.add("lucky", Condition::Far, Measure::Success, true));
        assert_eq!(tally.estimate(Condition::Far, Measure::Success).unwrap().interval, None);
        (0..500).for_each(|_| tally.add("unlucky", Condition::Far, Measure::Success, false));
        assert_eq!(
            tally.estimate(Condition::Far, Measure::Success).unwrap().interval,
            Some([0.0, 1.0])
        );
    }
}
