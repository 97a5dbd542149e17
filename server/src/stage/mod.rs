//! The stage: a room of phones against the model, paced by a presenter.

mod rules;
mod screen;
mod socket;
mod view;

use std::{collections::HashMap, sync::Arc};

use anyhow::ensure;
use deixis_model::{Cue, Heard, Language, Style};
use deixis_words::Words;
use tokio::sync::{Mutex, watch};

use crate::{
    clock, inference::Inference, player::random_secret, store::Store, translations::Translations,
};
use rules::Objection;
pub use rules::Stage;
pub use socket::Side;

pub struct Stages {
    store: Store,
    inference: Inference,
    translations: Arc<Translations>,
    open: Mutex<HashMap<String, Arc<Show>>>,
}

/// A stage in use.
pub struct Show {
    pub code: String,
    pub words: Words,
    store: Store,
    inference: Inference,
    /// Only ever holds what is stored.
    state: watch::Sender<Stage>,
    /// Held from reading the state to publishing the next.
    turn: Mutex<()>,
}

impl Stages {
    pub fn new(store: Store, inference: Inference, translations: Arc<Translations>) -> Self {
        Self { store, inference, translations, open: Mutex::default() }
    }

    /// Those that both the pages and the model speak.
    pub fn languages(&self) -> impl Iterator<Item = &Words> {
        self.translations.all().filter(|words| self.inference.knows(words.language()))
    }

    /// Returns its code.
    pub async fn create(&self, language: Language) -> anyhow::Result<String> {
        ensure!(
            self.languages().any(|words| *words.language() == language),
            "the model does not speak {language}"
        );
        let code = random_secret()[..8].to_owned();
        self.store.save_stage(&code, &Stage::new(language), clock::now()).await?;
        Ok(code)
    }

    pub async fn get(&self, code: &str) -> sqlx::Result<Option<Arc<Show>>> {
        let mut open = self.open.lock().await;
        if !open.contains_key(code)
            && let Some(stage) = self.store.stage(code).await?
            && let Some(words) = self.translations.get(&stage.language)
        {
            let (store, inference) = (self.store.clone(), self.inference.clone());
            let show = Show {
                code: code.into(),
                words: words.clone(),
                store,
                inference,
                state: watch::Sender::new(stage),
                turn: Mutex::new(()),
            };
            open.insert(code.into(), show.into());
        }
        Ok(open.get(code).cloned())
    }
}

impl Show {
    /// Makes a move, lets the model do its part, commits, and only then shows.
    async fn play(
        &self,
        make: impl FnOnce(&mut Stage) -> Result<(), Objection>,
    ) -> Result<(), Objection> {
        const FAILED: Objection = "stage-failed";
        let _turn = self.turn.lock().await;
        let mut stage = self.state.borrow().clone();
        make(&mut stage)?;
        if let Some(round) = stage.round.as_mut().filter(|round| round.belief.is_none()) {
            let (language, colours) = (&stage.language, round.colours);
            if round.speaker.is_none() {
                let cue = Cue {
                    language: language.clone(),
                    colours,
                    target: round.target,
                    style: Style::Clear,
                    said: Vec::new(),
                    seed: rand::random(),
                };
                round.messages.push(self.inference.speak(cue).await.map_err(|_| FAILED)?);
            }
            let heard =
                Heard { language: language.clone(), colours, messages: round.messages.clone() };
            round.belief =
                Some(self.inference.listen(heard).await.map_err(|_| FAILED)?.belief.probabilities);
        }
        let stored = self.store.save_stage(&self.code, &stage, clock::now()).await;
        stored
            .inspect_err(|error| tracing::error!(%error, "could not store a stage"))
            .map_err(|_| FAILED)?;
        self.state.send_replace(stage);
        Ok(())
    }
}
