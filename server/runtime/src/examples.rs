//! The examples that one study gives the model for pictures. They are held only in memory.

use std::{
    collections::{HashMap, HashSet},
    io::sink,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::ensure;
use deixis_engine::{game::GameId, names::PILOT};
use deixis_model::{
    Language,
    pictures::{Example, Examples, Provenance},
};
use deixis_store::{Store, Which};
use deixis_tasks::{
    AnyDesign, Study,
    reference::{
        ExampleSource, REFERENCE, Reference,
        examples::{Need, PictureIds},
    },
};
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
    time::sleep,
};

/// The latest of another study's games.
const MOST_GAMES: usize = 200;
/// Looking for new games gets at most one part in this many of the time.
const REST: u32 = 20;
/// Between looks at whether the model has the words that it needs.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

pub struct Library {
    /// The study file's.
    folder: PathBuf,
    language: Language,
    ids: PictureIds,
    store: Store,
    tables: Mutex<HashMap<String, Arc<Examples>>>,
    studies: Mutex<HashMap<String, Reading>>,
    needs: Vec<Need>,
    /// What is left of those. While there is any, intake is held.
    pub unmet: watch::Sender<Vec<Need>>,
}

/// Another study's games, as they were when last read.
struct Reading {
    examples: Arc<Examples>,
    ended: usize,
    excluded: HashSet<GameId>,
    removals: i64,
    fresh_until: Instant,
}

impl Library {
    /// Reads all that the study names, so that no player waits for it. Each study among that must have
    /// games, or be one of `served`, if that is given.
    pub async fn open(
        study: &Study,
        folder: PathBuf,
        store: &Store,
        served: Option<&[String]>,
    ) -> anyhow::Result<Option<Self>> {
        let AnyDesign::Reference(design) = &study.task else { return Ok(None) };
        let (language, ids, store) = (study.language.clone(), design.picture_ids(), store.clone());
        let needs =
            study.treatments.iter().flat_map(|cell| design.needs(cell, &language)).collect();
        let (tables, studies, unmet) = Default::default();
        let library = Self { folder, language, ids, store, tables, studies, needs, unmet };
        for source in HashSet::<_>::from_iter(design.example_sources()) {
            let examples = examples(Some(&library), source, &study.language).await?;
            if let ExampleSource::Study(id) = source {
                let is_served = served
                    .is_none_or(|all| all.iter().any(|own| own == id.trim_end_matches(PILOT)));
                ensure!(
                    is_served || library.store.game_counts(id).await? != (0, 0),
                    "{} takes its `examples` from {id}, which is neither a file nor a study on this server; correct that under [model]",
                    study.id
                );
                if examples.is_empty() {
                    let cause = "has no finished game in this language with these pictures yet";
                    tracing::warn!(study = study.id, "the model has no examples: {id} {cause}");
                }
            }
        }
        Ok(Some(library))
    }

    /// Keeps `unmet` up to date while the store's lease lasts.
    pub async fn watch_over(self: Arc<Self>, store: &Store) -> anyhow::Result<()> {
        if self.needs.is_empty() {
            return Ok(());
        }
        self.review().await?;
        tokio::spawn(store.lease.clone().run_until_cancelled_owned(async move {
            loop {
                sleep(BETWEEN_LOOKS).await;
                if let Err(error) = self.review().await {
                    tracing::error!(%error, "could not read examples");
                }
            }
        }));
        Ok(())
    }

    async fn review(&self) -> anyhow::Result<()> {
        let mut unmet = self.needs.clone();
        for Need { study, pictures, .. } in &mut unmet {
            let known = self.study(study).await?;
            pictures.retain(|picture| !known.can_describe(picture));
        }
        unmet.retain(|need| !need.pictures.is_empty());
        if *self.unmet.borrow() != unmet {
            for Need { cell, study, pictures } in &unmet {
                let pictures = pictures.len();
                tracing::warn!(
                    cell,
                    pictures,
                    "the model lacks words from {study}; newcomers are held"
                );
            }
            self.unmet.send_replace(unmet);
        }
        Ok(())
    }

    /// A game of an earlier version gets the file as it is now, or nothing if it has gone.
    async fn table(&self, file: &str) -> anyhow::Result<Arc<Examples>> {
        let mut tables = self.tables.lock().await;
        if !tables.contains_key(file) {
            let (path, language) = (self.folder.join(file), self.language.clone());
            let read = spawn_blocking(move || {
                let warn = |error: &_| tracing::warn!("the model has no examples: {error}");
                let mut all = Example::read(&path, sink()).inspect_err(warn).unwrap_or_default();
                all.retain(|example| example.suits(&language));
                Examples::new(&all, Provenance::Table)
            });
            tables.insert(file.into(), read.await?.into());
        }
        Ok(tables[file].clone())
    }

    /// It asks the database each time, so that an erasure holds from the next message, whichever server took it.
    async fn study(&self, id: &str) -> anyhow::Result<Arc<Examples>> {
        let mut studies = self.studies.lock().await;
        let (began, excluded) = (Instant::now(), self.store.excluded_games().await?);
        let removals = self.store.removals_in(id).await?;
        let held =
            studies.remove(id).filter(|it| it.excluded == excluded && it.removals == removals);
        let reading = match held {
            Some(held) if began < held.fresh_until => held,
            held => {
                let (_, ended) = self.store.game_counts(id).await?;
                let examples = match held.filter(|held| held.ended == ended) {
                    Some(held) => held.examples,
                    None => self.read_study(id, &excluded).await?.into(),
                };
                let fresh_until = began + began.elapsed() * REST;
                Reading { examples, ended, excluded, removals, fresh_until }
            }
        };
        let examples = reading.examples.clone();
        studies.insert(id.into(), reading);
        Ok(examples)
    }

    /// Leaves out games that were excluded, withdrawn from, reported or spam.
    async fn read_study(&self, id: &str, excluded: &HashSet<GameId>) -> anyhow::Result<Examples> {
        let (store, mut all) = (self.store.for_research(), Vec::new());
        for game in store.some_listings(id, Which::Ended, 0, MOST_GAMES).await? {
            let is_wanted = game.task == REFERENCE && game.language == self.language.as_str();
            if !is_wanted || excluded.contains(&game.id) {
                continue;
            }
            let record = store.game::<Reference>(&game.id).await?;
            if !record.is_spam() && store.reports_in(&game.id).await?.is_empty() {
                let ids = store.ids_in(&game.id).await?;
                let masked = |it: Example| Example { text: ids.mask_all(&it.text), ..it };
                all.extend(self.ids.examples(&record).into_iter().map(masked));
            }
        }
        Ok(spawn_blocking(move || Examples::new(&all, Provenance::Participants)).await?)
    }
}

/// The demo has no library, and needs none.
pub async fn examples(
    library: Option<&Library>,
    source: &ExampleSource,
    language: &Language,
) -> anyhow::Result<Arc<Examples>> {
    match (source, library) {
        (ExampleSource::Figures, _) => {
            let language = language.clone();
            Ok(spawn_blocking(move || Examples::of_figures(&language)).await?.unwrap_or_default())
        }
        (ExampleSource::Table { file, .. }, Some(library)) => library.table(file).await,
        (ExampleSource::Study(id), Some(library)) => library.study(id).await,
        _ => Ok(Arc::default()),
    }
}
