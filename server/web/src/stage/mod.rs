//! The stage: a room of phones against the model, paced by a presenter.

mod built_in;
mod chat_model;
pub(crate) mod guests;
mod results;
mod rules;
mod screen;
mod socket;
mod view;

use std::{collections::HashMap, sync::Arc};

use anyhow::ensure;
use deixis_model::{Knowledge, Language, pictures::Examples};
use deixis_protocol::Refusal;
use deixis_runtime::{
    chat::ChatModels, clock, inference::Inference, random_secret, room::Services,
};
use deixis_store::{Store, Write};
use deixis_study::Translations;
use deixis_tasks::models::Models;
use deixis_words::Words;
use futures_util::future::OptionFuture;
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use chat_model::Rival;
use rules::{Abilities, Objection};
pub use rules::{Game, Stage};
pub use socket::Side;

/// Each socket has at most one move waiting.
const QUEUE: usize = 256;
const FAILED: Objection = "stage-failed";

pub struct Stages {
    store: Store,
    inference: Inference,
    translations: Arc<Translations>,
    /// The demo offers the same, out of the same budgets.
    pub chat: ChatModels,
    open: Mutex<HashMap<String, Arc<OpenStage>>>,
}

/// A stage in use.
pub struct OpenStage {
    pub code: String,
    pub words: Words,
    /// What the model has in its language.
    knowledge: Option<Knowledge>,
    abilities: Abilities,
    translations: Arc<Translations>,
    /// Only ever holds what is stored.
    state: watch::Receiver<Stage>,
    moves: mpsc::Sender<Move>,
}

type Change = Box<dyn FnOnce(&mut Stage) -> Result<(), Objection> + Send>;
/// With where to say how it went.
type Move = (Change, oneshot::Sender<Result<(), Objection>>);

impl Stages {
    pub fn new(store: Store, Services { inference, translations, chat, .. }: Services) -> Self {
        Self { store, inference, translations, chat, open: Mutex::default() }
    }

    /// Those that the pages speak, and that the model at least listens to.
    pub fn languages(&self) -> impl Iterator<Item = &Words> {
        self.translations
            .all()
            .filter(|words| self.inference.repertoire().listens(words.language()))
    }

    /// Returns its code. A `chat_model` takes the built-in model's place.
    pub async fn create(
        &self,
        language: Language,
        game: Game,
        chat_model: Option<String>,
    ) -> anyhow::Result<String> {
        ensure!(
            self.languages().any(|words| *words.language() == language),
            "the model does not know {language}"
        );
        let code = random_secret()[..8].to_owned();
        let mut stage = Stage::new(language, game, &mut rand::rng());
        stage.chat_model = chat_model;
        self.store.commit(vec![Write::stage(&code, &stage, clock::now())]).await?;
        Ok(code)
    }

    pub async fn get(&self, code: &str) -> sqlx::Result<Option<Arc<OpenStage>>> {
        let mut open = self.open.lock().await;
        if !open.contains_key(code)
            && let Some(stage) = self.store.stage::<Stage>(code).await?
            && let Some(words) = self.translations.get(&stage.language)
        {
            let (store, inference) = (self.store.clone(), self.inference.clone());
            let knowledge = inference.repertoire().knowledge(&stage.language);
            let chat_model = stage.chat_model.as_ref().and_then(|name| self.chat.get(name));
            let abilities = Abilities {
                describes_colours: knowledge >= Some(Knowledge::Names),
                describes_figures: Examples::has_figures(&stage.language),
                chat_model_sees: chat_model.is_some_and(|service| service.model.sees()),
            };
            let ((shown, state), (moves, queue)) = (watch::channel(stage), mpsc::channel(QUEUE));
            let rival = Rival {
                models: self.chat.clone(),
                store: store.clone(),
                words: words.clone(),
                abilities,
            };
            tokio::spawn(run(code.into(), shown, queue, store, inference, rival));
            let show = OpenStage {
                code: code.into(),
                words: words.clone(),
                knowledge,
                abilities,
                translations: self.translations.clone(),
                state,
                moves,
            };
            open.insert(code.into(), show.into());
        }
        Ok(open.get(code).cloned())
    }
}

impl OpenStage {
    /// Returns once the move is stored and shown.
    async fn play(
        &self,
        make: impl FnOnce(&mut Stage) -> Result<(), Objection> + Send + 'static,
    ) -> Result<(), Objection> {
        let (reply, outcome) = oneshot::channel();
        self.moves.send((Box::new(make), reply)).await.map_err(|_| FAILED)?;
        outcome.await.unwrap_or(Err(Refusal::NotStored.key()))
    }
}

/// Makes whatever moves are waiting, commits them as one, and only then shows.
async fn run(
    code: String,
    shown: watch::Sender<Stage>,
    mut queue: mpsc::Receiver<Move>,
    store: Store,
    inference: Inference,
    rival: Rival,
) {
    let (mut moves, mut thinking) = (Vec::new(), None);
    loop {
        if thinking.is_none() {
            thinking = rival.turn(&shown.borrow());
        }
        tokio::select! {
            received = queue.recv_many(&mut moves, QUEUE) => if received == 0 { return },
            Some(change) = OptionFuture::from(thinking.as_mut()) => {
                thinking = None;
                moves.push((change, oneshot::channel().0));
            }
        }
        let (mut stage, mut made) = (shown.borrow().clone(), Vec::new());
        for (make, reply) in moves.drain(..) {
            let mut next = stage.clone();
            let outcome = match make(&mut next) {
                Ok(()) => built_in::let_move(&mut next, &inference).await.ok_or(FAILED),
                refused => refused,
            };
            if outcome.is_ok() {
                stage = next;
                made.push(reply);
            } else {
                _ = reply.send(outcome);
            }
        }
        if !made.is_empty()
            && store.commit(vec![Write::stage(&code, &stage, clock::now())]).await.is_ok()
        {
            shown.send_replace(stage);
            made.into_iter().for_each(|reply| _ = reply.send(Ok(())));
        }
    }
}
