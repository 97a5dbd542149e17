//! What a report is made from: files of either kind, and a database.

use std::{
    collections::{BTreeMap, HashSet},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, ensure};
use deixis_model::{
    Language,
    corpus::{Corpus, Round, Unreadable},
    trials::holds_trials,
};
use deixis_store::Store;
use deixis_tasks::{AnyDesign, pronouns};
use serde::Serialize;

use super::trials::{self, Section};
use crate::export::{Export, Filter};

#[derive(Default)]
pub struct Sources {
    pub(super) rounds: Vec<Round>,
    /// Where the database's share of `rounds` comes from.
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
    /// Tables of trials are told from Colors in Context files by their headers.
    pub async fn of_files(
        paths: &[PathBuf],
        language: Option<&Language>,
        pictures: Option<&Path>,
        mut warnings: impl Write,
    ) -> anyhow::Result<Self> {
        let (tables, corpora): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| holds_trials(path));
        let rounds = Corpus::read_all(&corpora, language, &mut warnings).map_err(|error| {
            match error.problem {
                Unreadable::NoHeader => {
                    anyhow!("{error}, or a table with game, trial, context, target and description")
                }
                _ => error.into(),
            }
        })?;
        ensure!(
            pictures.is_none() || !tables.is_empty(),
            "--pictures is for a table of trials; a database has its own pictures"
        );
        let studies = trials::of_files(&tables, pictures, warnings).await?;
        Ok(Self { rounds, has_corpus_files: !corpora.is_empty(), studies, ..Self::default() })
    }

    /// With no `studies`, all but the pilots.
    pub async fn add_store(&mut self, store: &Store, studies: Vec<String>) -> anyhow::Result<()> {
        let export = Export { store, filter: &Filter { studies, ..Filter::default() } };
        let (rounds, judged) = export.all().await?;
        let coloured: HashSet<_> = rounds.iter().map(|round| &round.game).collect();
        let studies = export.studies().await?;
        for study in &studies {
            let listings = store.listings_of(study).await?;
            let mut treatments = BTreeMap::<_, usize>::new();
            for listing in listings.iter().filter(|listing| coloured.contains(&listing.id.0)) {
                let treatment = listing.assignment.as_ref().map(|its| its.treatment.clone());
                *treatments.entry((treatment, listing.group().is_some())).or_default() += 1;
            }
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
        self.rounds.extend(rounds);
        self.judged.extend(judged);
        self.names.extend(studies);
        Ok(())
    }
}
