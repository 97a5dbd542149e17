//! Differences between treatments, and between the levels of each factor.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tokio::task::yield_now;

use super::{
    cell::Cell,
    estimate::weighted,
    measure::{Estimates, Measure, Samples},
};

/// With more levels than this, each is set against the first alone.
const ALL_PAIRS_UP_TO: usize = 6;

/// `level` less `against`.
#[derive(Serialize)]
pub struct Contrast {
    /// `treatment`, for the treatments.
    pub factor: String,
    pub level: String,
    pub against: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// How many pairs of cells differ in nothing else. With none, there is no estimate.
    pub pairs: usize,
    #[serde(flatten)]
    pub differences: Estimates,
}

/// Each pair of cells weighs the same however many games it has, so a level gains nothing from
/// having been played more often beside some level of another factor. The cells are of one part.
pub async fn between(cells: &[(&Cell, &Samples)]) -> Vec<Contrast> {
    let factors: BTreeSet<_> = cells.iter().flat_map(|(cell, _)| cell.factors.keys()).collect();
    let (part, mut contrasts) = (&cells[0].0.part, Vec::new());
    for factor in [None].into_iter().chain(factors.into_iter().map(Some)) {
        // For each level, its cells by all that describes them besides.
        let mut levels = BTreeMap::<String, BTreeMap<Cell, &Samples>>::new();
        for &(cell, samples) in cells {
            let mut rest = cell.clone();
            let level = match factor {
                Some(factor) => rest.factors.remove(factor),
                None => Some(std::mem::take(&mut rest.treatment)).filter(|name| !name.is_empty()),
            };
            if let Some(level) = level {
                levels.entry(level).or_default().insert(rest, samples);
            }
        }
        let bases = if levels.len() > ALL_PAIRS_UP_TO { 1 } else { levels.len() };
        for (index, (against, base)) in levels.iter().enumerate().take(bases) {
            for (level, cells) in levels.iter().skip(index + 1) {
                yield_now().await;
                let paired = cells.iter().filter_map(|(rest, &one)| Some([one, *base.get(rest)?]));
                let pairs: Vec<_> = paired.collect();
                contrasts.push(Contrast {
                    factor: factor.map_or("treatment", String::as_str).into(),
                    level: level.clone(),
                    against: against.clone(),
                    part: part.clone(),
                    pairs: pairs.len(),
                    differences: differences(&pairs),
                });
            }
        }
    }
    contrasts
}

fn differences(pairs: &[[&Samples; 2]]) -> Estimates {
    let difference = |measure| {
        let both =
            pairs.iter().filter_map(|[one, base]| one.0.get(&measure).zip(base.0.get(&measure)));
        let weight = 1.0 / both.clone().count() as f64;
        let terms: Vec<_> = both.flat_map(|(one, base)| [(weight, one), (-weight, base)]).collect();
        (!terms.is_empty()).then(|| weighted(&terms))
    };
    Measure::ALL.map(|measure| (measure, difference(measure))).into()
}
