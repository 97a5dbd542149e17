//! Gets one move out of a chat model, within bounds.

use std::time::Duration;

use deixis_engine::{
    game::{Breakdown, GameId, Seat},
    study::ChatModel,
};
use deixis_protocol::Role;
use deixis_store::Store;
use deixis_tasks::{
    chat::{Asker, Move, Question, Scene},
    models::Answer,
};
use tokio::time::{Instant, sleep};

use super::{
    ChatModels, Occasion, Service,
    call::{Attempt, Request},
};
use crate::room::Room;

/// Before the first retry. Each later one waits twice as long.
const BACKOFF: Duration = Duration::from_secs(1);

/// Each follows "the chat model NAME", and is fit for the log.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// `detail` is in the server's own words, which may repeat the chat.
    #[error("{cause}")]
    Down { cause: String, detail: Option<String> },
    #[error("has used up its {0} tokens")]
    OutOfBudget(i64),
    #[error("gave no usable answer ({0})")]
    Unusable(String),
    #[error("refused a game's prompt (it {0})")]
    Refused(String),
    #[error("was not called, since the database is down")]
    NotStored,
}

impl Failure {
    pub(super) fn down(cause: impl Into<String>) -> Self {
        Self::Down { cause: cause.into(), detail: None }
    }

    /// For a game that names a chat model which the server was not given.
    pub fn unknown() -> Self {
        Self::down("is no longer in the file")
    }

    /// `None` if the game can go on.
    fn breakdown(&self) -> Option<Breakdown> {
        match self {
            Self::Down { .. } => Some(Breakdown::ChatModelDown),
            Self::OutOfBudget(_) => Some(Breakdown::ChatModelOutOfBudget),
            Self::Unusable(_) => Some(Breakdown::ChatModelMalformed),
            Self::Refused(_) => Some(Breakdown::ChatModelRefused),
            Self::NotStored => None,
        }
    }

    /// For the researcher.
    pub fn in_full(&self) -> String {
        match self {
            Self::Down { cause, detail: Some(detail) } => format!("{cause} ({detail})"),
            other => other.to_string(),
        }
    }
}

impl Service {
    /// A reply that is malformed is asked for again once.
    pub async fn ask(
        &self,
        store: &Store,
        occasion: &Occasion,
        model: &ChatModel,
        scene: Scene,
    ) -> Result<Move, Failure> {
        let mut outcome = self.converse(store, occasion, model, scene).await;
        // Servers give one status both to a prompt that they filter and to a bad setting or an empty account.
        if let Err(Failure::Refused(_)) = outcome
            && let Err(down @ Failure::Down { .. }) =
                self.converse(store, &Occasion::Trial, &self.model, self.made_up_round()).await
        {
            outcome = Err(down);
        }
        self.note(outcome.as_ref().err());
        outcome
    }

    /// Makes one call.
    pub async fn try_out(&self, store: &Store) -> Result<Move, Failure> {
        self.ask(store, &Occasion::Trial, &self.model, self.made_up_round()).await
    }

    /// It holds nobody's words.
    fn made_up_round(&self) -> Scene {
        Scene::sample(Role::Listener, self.model.sees())
    }

    async fn converse(
        &self,
        store: &Store,
        occasion: &Occasion,
        model: &ChatModel,
        mut scene: Scene,
    ) -> Result<Move, Failure> {
        let ids = match occasion {
            Occasion::Seat(game, _) => store.ids_in(game).await.map_err(|_| Failure::NotStored)?,
            Occasion::Stage | Occasion::Trial => Default::default(),
        };
        scene.mask(|text| ids.mask_all(text));
        let question = Question::of(&scene, model.prompt.as_deref())
            .map_err(|error| Failure::Unusable(format!("its template fails: {error}")))?;
        let deadline = Instant::now() + self.endpoint.patience;
        let mut request = Request { occasion, model, scene: &scene, question, deadline };
        let is_trial = matches!(occasion, Occasion::Trial);
        let (mut may_object, mut retries) = (!is_trial, 0);
        loop {
            match self.call(store, &request).await? {
                Attempt::Answered(made) => return Ok(made),
                Attempt::Malformed(why) if may_object => {
                    request.question.object(&why);
                    may_object = false;
                }
                Attempt::Malformed(why) => return Err(Failure::Unusable(why)),
                Attempt::Refused(cause) => return Err(Failure::Refused(cause)),
                Attempt::Adapted => {}
                Attempt::Failed(fault) => {
                    // Spread out, so that the games of one outage do not all come back at once.
                    let wait = (BACKOFF * (1 << retries)).mul_f64(rand::random_range(0.5..1.0));
                    let is_late = self.not_before().max(Instant::now() + wait) >= deadline;
                    let down = Failure::Down { cause: fault.cause, detail: fault.detail };
                    if is_trial || is_late || retries >= fault.retries.min(self.endpoint.retries) {
                        return Err(down);
                    }
                    // Retrying a silent server takes so long that many would be let in meanwhile.
                    if fault.status.is_none() {
                        self.note(Some(&down));
                    }
                    retries += 1;
                    sleep(wait).await;
                }
            }
        }
    }
}

pub struct SeatAsker {
    pub models: ChatModels,
    pub store: Store,
    pub game: GameId,
    pub seat: Seat,
    /// It is stopped if the model cannot move, so that its people get their ending and their pay.
    pub room: Option<Room>,
}

impl Asker for SeatAsker {
    fn ask<'a>(&'a self, model: &'a ChatModel, scene: Scene) -> Answer<'a, (Move, Duration)> {
        Box::pin(async move {
            let (started, occasion) =
                (Instant::now(), Occasion::Seat(self.game.clone(), self.seat));
            let outcome = match self.models.get(&model.name) {
                Some(service) => service.ask(&self.store, &occasion, model, scene).await,
                None => Err(Failure::unknown()),
            };
            let failure = match outcome {
                Ok(made) => return Some((made, started.elapsed())),
                Err(failure) => failure,
            };
            let (game, name, cause) = (&self.game.0, &model.name, failure.breakdown()?);
            tracing::warn!(game, "the chat model {name} {failure}, so the game is stopped");
            _ = self.room.as_ref()?.stop_for(Some(cause)).await;
            None
        })
    }
}
