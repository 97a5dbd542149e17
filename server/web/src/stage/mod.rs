//! The stage: a room of phones against the model, paced by a presenter.

pub(crate) mod guests;
mod rules;
mod screen;
mod socket;
mod view;

use std::{collections::HashMap, sync::Arc};

use anyhow::ensure;
use deixis_model::{Cue, Heard, Knowledge, Language, Style};
use deixis_runtime::{clock, inference::Inference, random_secret};
use deixis_store::{Store, Write};
use deixis_study::Translations;
use deixis_tasks::models::Models;
use deixis_words::Words;
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use rules::Objection;
pub use rules::Stage;
pub use socket::Side;

/// Each socket has at most one move waiting.
const QUEUE: usize = 256;
const FAILED: Objection = "stage-failed";

pub struct Stages {
    store: Store,
    inference: Inference,
    translations: Arc<Translations>,
    open: Mutex<HashMap<String, Arc<OpenStage>>>,
}

/// A stage in use.
pub struct OpenStage {
    pub code: String,
    pub words: Words,
    /// What the model has in its language.
    knowledge: Option<Knowledge>,
    /// Only ever holds what is stored.
    state: watch::Receiver<Stage>,
    moves: mpsc::Sender<Move>,
}

/// A change to a stage, and where to say how it went.
type Move = (
    Box<dyn FnOnce(&mut Stage) -> Result<(), Objection> + Send>,
    oneshot::Sender<Result<(), Objection>>,
);

impl Stages {
    pub fn new(store: Store, inference: Inference, translations: Arc<Translations>) -> Self {
        Self { store, inference, translations, open: Mutex::default() }
    }

    /// Those that the pages speak, and that the model at least listens to.
    pub fn languages(&self) -> impl Iterator<Item = &Words> {
        self.translations
            .all()
            .filter(|words| self.inference.repertoire().listens(words.language()))
    }

    /// Returns its code.
    pub async fn create(&self, language: Language) -> anyhow::Result<String> {
        ensure!(
            self.languages().any(|words| *words.language() == language),
            "the model does not know {language}"
        );
        let code = random_secret()[..8].to_owned();
        self.store.commit(vec![Write::stage(&code, &Stage::new(language), clock::now())]).await?;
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
            let ((shown, state), (moves, queue)) = (watch::channel(stage), mpsc::channel(QUEUE));
            tokio::spawn(run(code.into(), shown, queue, store, inference));
            let show =
                OpenStage { code: code.into(), words: words.clone(), knowledge, state, moves };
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
        outcome.await.unwrap_or(Err(FAILED))
    }
}

/// Makes whatever moves are waiting, commits them as one, and only then shows.
async fn run(
    code: String,
    shown: watch::Sender<Stage>,
    mut queue: mpsc::Receiver<Move>,
    store: Store,
    inference: Inference,
) {
    let mut moves = Vec::new();
    while queue.recv_many(&mut moves, QUEUE).await > 0 {
        let (mut stage, mut made) = (shown.borrow().clone(), Vec::new());
        for (make, reply) in moves.drain(..) {
            let mut next = stage.clone();
            let outcome = match make(&mut next) {
                Ok(()) => let_the_model_move(&mut next, &inference).await.ok_or(FAILED),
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

/// It speaks if the round is its own, and listens to whatever is new. `None` if it fails.
async fn let_the_model_move(stage: &mut Stage, inference: &Inference) -> Option<()> {
    let Some(round) = stage.round.as_mut().filter(|round| round.belief.is_none()) else {
        return Some(());
    };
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
        round.messages.push(inference.speak(cue.into()).await?);
    }
    let heard = Heard { language: language.clone(), colours, messages: round.messages.clone() };
    round.belief = Some(inference.listen((&heard).into()).await?.belief.probabilities);
    Some(())
}
