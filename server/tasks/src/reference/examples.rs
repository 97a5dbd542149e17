//! Other pairs' descriptions, which the model for pictures may be given.

use std::collections::{BTreeSet, HashMap};

use deixis_engine::study::Treatment;
use deixis_model::{
    Language,
    pictures::{Example, Examples},
    trials::Kind,
};
use serde::{Deserialize, Serialize};

use super::{
    Design, Record,
    trials::{Filing, trials},
};
use crate::pictures::{Digest, figures};

/// Only this is stored, never the descriptions: a copy would be out of a withdrawal's reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExampleSource {
    Nothing,
    /// The model-written ones for the built-in figures.
    Figures,
    /// By its path from the study file's folder. The digest makes other descriptions a new version.
    Table {
        file: String,
        digest: String,
    },
    /// By its id.
    Study(String),
}

/// What one study calls each of its pictures. Another may know the same picture by another id, or
/// another picture by the same.
#[derive(Default)]
pub struct PictureIds(HashMap<Digest, BTreeSet<String>>);

/// Pictures that the model has to describe in a cell, and can have words for only from another study.
#[derive(Clone, PartialEq)]
pub struct Need {
    pub cell: String,
    pub study: String,
    pub pictures: BTreeSet<String>,
}

impl Design {
    /// A table's gaps are known when the file is checked. These change as the other study runs.
    pub fn needs(&self, cell: &Treatment, language: &Language) -> Vec<Need> {
        let needs = self.games_of(cell).into_iter().filter_map(|(plan, seats)| {
            let Some(ExampleSource::Study(study)) = &plan.game.examples else { return None };
            cell.built_in_seats(seats).find(|&seat| seat == 0 || !plan.listens_first())?;
            let (pool, targets) = self.materials.pictures_of(plan)?;
            let is_written = |id: &String| {
                figures().get(id) == pool.get(id)
                    && Examples::of_figures(language).is_some_and(|it| it.can_describe(id))
            };
            let targets = targets.into_iter().filter(|id| pool.contains_key(id));
            let pictures = targets.filter(|id| !is_written(id)).collect();
            Some(Need { cell: cell.name.clone(), study: study.clone(), pictures })
        });
        needs.filter(|need| !need.pictures.is_empty()).collect()
    }

    pub fn example_sources(&self) -> impl Iterator<Item = &ExampleSource> {
        self.plans().filter_map(|plan| plan.game.examples.as_ref())
    }

    pub fn is_all_pictures(&self) -> bool {
        self.plans().all(|plan| plan.game.examples.is_some())
    }

    pub fn picture_ids(&self) -> PictureIds {
        let listed = self.materials.lists.iter().map(|lists| &lists.pictures);
        let mut ids = PictureIds::default();
        for (id, digest) in self.materials.pools.iter().chain(listed).flatten() {
            ids.0.entry(digest.clone()).or_default().insert(id.clone());
        }
        ids
    }
}

impl PictureIds {
    /// What people said of these pictures in a stored game. An imported one has only ids to go by.
    pub fn examples(&self, record: &Record) -> Vec<Example> {
        let rows = trials(record, Filing { study: "", treatment: "", excluded: false });
        let said = Example::among(rows.iter().filter(|row| row.speaker_kind == Kind::Person));
        let renamed = |example: Example| match record.settings.pictures.get(&example.picture) {
            Some(digest) => (self.0.get(digest).into_iter().flatten())
                .map(|id| Example { picture: id.clone(), ..example.clone() })
                .collect(),
            None => vec![example],
        };
        said.into_iter().flat_map(renamed).collect()
    }
}
