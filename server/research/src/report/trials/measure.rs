//! What is measured in a trial.

use std::collections::BTreeMap;

use deixis_model::trials::Trial;
use serde::Serialize;

use super::estimate::{Estimate, Sample, Source, weighted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Accuracy,
    Words,
    ClickSeconds,
    FirstKeySeconds,
}

/// `None` where nothing was observed.
pub type Estimates = BTreeMap<Measure, Option<Estimate>>;

impl Measure {
    pub const ALL: [Self; 4] =
        [Self::Accuracy, Self::Words, Self::ClickSeconds, Self::FirstKeySeconds];

    pub fn title(self) -> &'static str {
        match self {
            Self::Accuracy => "Accuracy",
            Self::Words => "Words",
            Self::ClickSeconds => "Seconds to click",
            Self::FirstKeySeconds => "Seconds to first key",
        }
    }

    /// From its value to the number that is shown, with that number's unit.
    pub fn scale(self) -> (f64, &'static str) {
        if self == Self::Accuracy { (100.0, "%") } else { (1.0, "") }
    }

    pub fn show(self, value: f64) -> String {
        let (scale, unit) = self.scale();
        format!("{:.1}{unit}", scale * value)
    }

    /// The greatest value that it can have.
    pub fn most(self) -> f64 {
        if self == Self::Accuracy { 1.0 } else { f64::INFINITY }
    }

    /// The speaker's measures count only in the first of a trial's rows, one for each listener.
    fn of(self, trial: &Trial, is_first_row: bool) -> Option<f64> {
        let seconds = |ms: u64| ms as f64 / 1000.0;
        match self {
            Self::Accuracy => trial.correct.map(f64::from),
            Self::Words => (is_first_row && trial.words > 0).then_some(trial.words as f64),
            Self::ClickSeconds => trial.click_ms.map(seconds),
            Self::FirstKeySeconds => trial.first_key_ms.filter(|_| is_first_row).map(seconds),
        }
    }
}

/// Holds only the measures that were observed.
#[derive(Default)]
pub struct Samples(pub BTreeMap<Measure, Sample>);

impl Samples {
    pub fn add(&mut self, source: Source, trial: &Trial, is_first_row: bool) {
        for measure in Measure::ALL {
            if let Some(value) = measure.of(trial, is_first_row) {
                self.0.entry(measure).or_default().add(source, value);
            }
        }
    }

    /// Intervals stop at the values that a measure can have.
    pub fn means(&self) -> Estimates {
        let mean = |measure: Measure| {
            let mean = weighted(&[(1.0, self.0.get(&measure)?)]);
            let possible = |end: f64| end.clamp(0.0, measure.most());
            Some(Estimate { interval: mean.interval.map(|ends| ends.map(possible)), ..mean })
        };
        Measure::ALL.map(|measure| (measure, mean(measure))).into()
    }
}
