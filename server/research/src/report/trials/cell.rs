//! What keeps trials apart, so that no figure mixes two conditions.

use std::collections::{BTreeMap, BTreeSet};

use deixis_engine::study::Treatment;
use deixis_model::trials::{Kind, Trial};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub treatment: String,
    pub factors: BTreeMap<String, String>,
    pub part: String,
}

/// The factor that stands for a round robin's pairing. No study file can name one so.
pub const PARTNER: &str = "partner number";
/// And for a game's size.
const SIZE: &str = "group size";

impl Cell {
    pub fn of(trial: &Trial) -> Self {
        let factors = trial.factors.iter().cloned().collect();
        Self { treatment: trial.treatment.clone(), factors, part: trial.part.clone() }
    }

    pub fn assigned(treatment: &Treatment) -> Self {
        let factors = treatment.levels().iter().cloned().collect();
        Self { treatment: treatment.base_name().into(), factors, part: String::new() }
    }

    /// With a size in place of its levels.
    pub fn of_size(self, size: usize) -> Self {
        Self { factors: [(SIZE.into(), size.to_string())].into(), ..self }
    }

    /// Without `with_treatment`, the treatment is named only if nothing else is.
    pub fn name(&self, with_treatment: bool) -> String {
        let levels = self.factors.iter().map(|(factor, level)| format!("{factor}: {level}"));
        let mut names: Vec<_> = levels.chain([self.part.clone()]).collect();
        names.retain(|name| !name.is_empty());
        if !self.treatment.is_empty() && (with_treatment || names.is_empty()) {
            names.insert(0, self.treatment.clone());
        }
        match &names[..] {
            [] if with_treatment => "no treatment".into(),
            [] => "all games".into(),
            _ => names.join(" · "),
        }
    }
}

/// The factors that differ between cells of one treatment, part and size, given each cell's sizes.
pub fn pooled_by_size(sizes: &BTreeMap<Cell, BTreeSet<usize>>) -> BTreeSet<String> {
    let (mut firsts, mut pooled) = (BTreeMap::new(), BTreeSet::new());
    for (cell, sizes) in sizes {
        for &size in sizes {
            let first = *firsts.entry(cell.clone().of_size(size)).or_insert(&cell.factors);
            let factors = first.keys().chain(cell.factors.keys());
            pooled
                .extend(factors.filter(|&name| first.get(name) != cell.factors.get(name)).cloned());
        }
    }
    pooled
}

/// Who played a game, in words.
pub fn players(trials: &[Trial]) -> String {
    let seats = trials.iter().flat_map(|trial| [trial.speaker_kind, trial.listener_kind]);
    // A speaker who left before saying anything may have no kind in the table.
    let has_listener = trials.iter().any(|trial| trial.listener_kind != Kind::Nobody);
    let others: BTreeSet<_> =
        seats.filter(|kind| ![Kind::Person, Kind::Nobody].contains(kind)).map(Kind::name).collect();
    match Vec::from_iter(others).join(" and ").as_str() {
        "" if has_listener => "people".into(),
        "" => "alone".into(),
        others => format!("with {others}"),
    }
}
