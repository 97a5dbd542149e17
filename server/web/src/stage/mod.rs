//! The stage: a room of phones against the model, paced by a presenter.

mod chat_model;
pub(crate) mod guests;
mod rules;
mod screen;
mod socket;
mod view;

use std::{collections::HashMap, sync::Arc};

use anyhow::ensure;
use deixis_model::{Cue, Heard, Knowledge, Language, Style};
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
        chat_model: Option<String>,
    ) -> anyhow::Result<String> {
        ensure!(
            self.languages().any(|words| *words.language() == language),
            "the model does not know {language}"
        );
        let code = random_secret()[..8].to_owned();
        let stage = Stage { chat_model, ..Stage::new(language) };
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
            let ((shown, state), (moves, queue)) = (watch::channel(stage), mpsc::channel(QUEUE));
            let rival = Rival {
                models: self.chat.clone(),
                store: store.clone(),
                words: words.clone(),
                built_in_speaks: knowledge >= Some(Knowledge::Names),
            };
            tokio::spawn(run(code.into(), shown, queue, store, inference, rival));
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
    let is_its_game = stage.chat_model.is_none();
    let Some(round) = stage.round.as_mut().filter(|round| is_its_game && round.belief.is_none())
    else {
        return Some(());
    };
    let (language, colours) = (&stage.language, round.colours);
    if round.speaker.is_none() && round.messages.is_empty() {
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
