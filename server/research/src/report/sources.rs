//! What a report is made from: files of either kind, and a database.

use std::{
    collections::{BTreeMap, HashMap},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, ensure};
use deixis_model::{
    Language,
    corpus::{Games, Place, Round, Unreadable},
    trials::holds_trials,
};
use deixis_store::Store;
use deixis_tasks::{
    AnyDesign,
    pronouns::{self, Pronouns},
    reference::Reference,
};
use serde::Serialize;

use super::{
    analysis::Gathering,
    markers::Markers,
    trials::{self, Section},
};
use crate::export::{Export, Filter, Format, Selection};

#[derive(Default)]
pub struct Sources {
    /// For the languages that have no round yet.
    markers: HashMap<Language, Markers>,
    pub(super) colours: BTreeMap<Language, Gathering>,
    /// Where the database's share of `colours` comes from.
    pub(super) pooled: Vec<Pooled>,
    pub(super) has_corpus_files: bool,
    /// Pronoun games, with their studies.
    pub(super) judged: Vec<(String, pronouns::Record)>,
    /// What each pronoun study wants judged.
    pub(super) designs: BTreeMap<String, pronouns::Design>,
    pub(super) studies: Vec<Section>,
    /// The database's studies that it is about.
    pub(super) names: Vec<String>,
}

#[derive(Serialize)]
pub struct Pooled {
    pub study: String,
    pub treatment: Option<String>,
    pub games: usize,
    /// Whether its people each played several.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_groups: bool,
}

impl Sources {
    pub fn new(markers: HashMap<Language, Markers>) -> Self {
        Self { markers, ..Self::default() }
    }

    /// Before any database. Tables of trials are told from Colors in Context files by their headers.
    pub async fn add_files(
        &mut self,
        paths: &[PathBuf],
        language: Option<&Language>,
        pictures: Option<&Path>,
        mut warnings: impl Write,
        progress: impl Fn(f64),
    ) -> anyhow::Result<()> {
        let (tables, corpora): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| holds_trials(path));
        let games = Games::read(&corpora, language, &mut warnings, |share| progress(share / 2.0));
        let mut games = games.map_err(|error| match error.problem {
            Unreadable::NoHeader => {
                anyhow!("{error}, or a table with game, trial, context, target and description")
            }
            _ => error.into(),
        })?;
        ensure!(
            pictures.is_none() || !tables.is_empty(),
            "--pictures is for a table of trials; a database has its own pictures"
        );
        self.studies.extend(trials::of_files(&tables, pictures, warnings).await?);
        self.has_corpus_files = !corpora.is_empty();
        let count = games.ids().len() as f64;
        for (done, rounds) in games.each().enumerate() {
            progress(0.5 + done as f64 / count / 2.0);
            rounds?.into_iter().for_each(|(place, round)| self.add(Some(place), round));
        }
        Ok(())
    }

    fn add(&mut self, place: Option<Place>, round: Round) {
        let start =
            |language: &_| Gathering::new(self.markers.remove(language).unwrap_or_default());
        self.colours.entry(round.language.clone()).or_insert_with_key(start).add(place, round);
    }

    /// With no `studies`, all but the pilots. `progress` is told the share of games that is read.
    pub async fn add_store(
        &mut self,
        store: &Store,
        studies: Vec<String>,
        progress: impl Fn(f64),
    ) -> anyhow::Result<()> {
        let export = Export { store, filter: &Filter { studies, ..Filter::default() } };
        let mut selection = Selection::new(&export, Format::Card).await?;
        let mut coloured = HashMap::<String, BTreeMap<_, usize>>::new();
        while let Some(game) = selection.next::<Reference>().await? {
            progress(selection.share_passed());
            if !game.rounds.is_empty() {
                let listing = &game.listing;
                let treatment = listing.assignment.as_ref().map(|its| its.treatment.clone());
                let treatments = coloured.entry(listing.study.clone()).or_default();
                *treatments.entry((treatment, listing.group().is_some())).or_default() += 1;
            }
            game.rounds.into_iter().for_each(|round| self.add(None, round));
        }
        while let Some(game) = selection.next::<Pronouns>().await? {
            self.judged.push((game.listing.study, game.record));
        }
        let studies = selection.studies;
        for study in &studies {
            let treatments = coloured.remove(study).unwrap_or_default();
            let pooled = |((treatment, in_groups), games)| Pooled {
                study: study.clone(),
                treatment,
                games,
                in_groups,
            };
            self.pooled.extend(treatments.into_iter().map(pooled));
            let task = store.latest_version(study).await?.map(|terms| terms.task);
            if let Some(AnyDesign::Pronouns(design)) = task {
                self.designs.insert(study.clone(), design);
            }
        }
        self.studies.extend(trials::of_store(store, &studies).await?);
        self.names.extend(studies);
        Ok(())
    }
}
