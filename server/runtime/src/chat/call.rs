//! One call: it waits its turn, is recorded, is sent, and is charged.

use deixis_engine::{
    game::{GameId, Seat},
    study::ChatModel,
};
use deixis_store::{CallOutcome, ChatCall, NotStored, Store, StudyWrite, Write};
use deixis_tasks::chat::{Move, Question, Scene};
use tokio::{
    sync::SemaphorePermit,
    time::{Instant, sleep_until, timeout_at},
};

use super::{
    Failure, Service,
    client::Fault,
    wire::{self, Reply},
};
use crate::{clock, images, random_secret};

/// For a server that reports no usage. Both err on the high side.
const BYTES_A_TOKEN: usize = 3;
const TOKENS_AN_IMAGE: usize = 800;
/// The statuses with which servers turn down one prompt, for its content or its length.
const REFUSALS: [u16; 4] = [400, 403, 413, 422];

/// What a call is for.
pub enum Occasion {
    Seat(GameId, Seat),
    /// A stage is in no corpus, so its calls are counted and their words are not kept.
    Stage,
    /// To learn whether the endpoint works.
    Trial,
}

pub struct Request<'a> {
    pub occasion: &'a Occasion,
    pub model: &'a ChatModel,
    pub scene: &'a Scene,
    pub question: Question,
    pub deadline: Instant,
}

pub enum Attempt {
    Answered(Move),
    Malformed(String),
    /// Follows "it". Another game's prompt may well be taken.
    Refused(String),
    Failed(Fault),
    /// The server wants the request in another form, which the next will have.
    Adapted,
}

impl Service {
    pub(super) async fn call(
        &self,
        store: &Store,
        request: &Request<'_>,
    ) -> Result<Attempt, Failure> {
        let Request { model, scene, question, deadline, .. } = request;
        let _turn = self.await_turn(*deadline).await?;
        let mut pngs = Vec::new();
        for image in question.images() {
            pngs.push(match images::png(store, image).await {
                Ok(Some(png)) => png,
                Err(error) if error.is::<sqlx::Error>() => return Err(Failure::NotStored),
                _ => return Err(Failure::Unusable("a picture cannot be drawn for it".into())),
            });
        }
        let (api, length_field) = (self.endpoint.api, self.client.length_field());
        let settings = wire::settings(api, model, &scene.moves, length_field);
        let mut call = ChatCall { settings: settings.clone(), ..request.unanswered() };
        self.keep(store, &call).await.map_err(|NotStored| Failure::NotStored)?;

        let (body, started) = (wire::body(api, settings, question, &pngs), Instant::now());
        let sent = self.client.send(body, (started + self.endpoint.timeout).min(*deadline)).await;
        call.took_ms = Some(started.elapsed().as_millis() as i64);
        let attempt = match sent {
            Ok(reply) => read(reply, scene, &mut call),
            Err(fault) => {
                fault.retry_after.into_iter().for_each(|wait| self.back_off(wait));
                (call.outcome, call.status) = (CallOutcome::Failed, fault.status.map(i64::from));
                call.problem = fault.detail.clone().or(Some(format!("it {}", fault.cause)));
                call.charged_tokens *= i64::from(fault.may_be_billed);
                let is_refusal = fault.status.is_some_and(|status| REFUSALS.contains(&status))
                    && fault.retries == 0
                    && !matches!(request.occasion, Occasion::Trial);
                if self.client.adapt(&fault, length_field) {
                    Attempt::Adapted
                } else if is_refusal {
                    call.outcome = CallOutcome::Malformed;
                    Attempt::Refused(fault.cause)
                } else {
                    Attempt::Failed(fault)
                }
            }
        };
        // The answer has been paid for, so it is used even if its record stays unfinished.
        _ = self.keep(store, &call).await;
        self.charge(call.charged_tokens);
        Ok(attempt)
    }

    async fn await_turn(&self, deadline: Instant) -> Result<SemaphorePermit<'_>, Failure> {
        self.within_budget()?;
        let Ok(Ok(turn)) = timeout_at(deadline, self.permits.acquire()).await else {
            return Err(Failure::down("has more calls waiting than its `concurrency` can serve"));
        };
        // A wait that one game was given holds for all.
        while self.not_before() > Instant::now() {
            if self.not_before() >= deadline {
                return Err(Failure::down("asks for a longer wait than a game can allow"));
            }
            sleep_until(self.not_before()).await;
        }
        self.within_budget().map(|()| turn)
    }

    async fn keep(&self, store: &Store, call: &ChatCall) -> Result<(), NotStored> {
        let write = StudyWrite::ChatCall(call.clone().into());
        store.commit(vec![Write::Study(self.study.clone(), write)]).await
    }
}

impl Request<'_> {
    /// It is charged for its prompt, in case this server never learns more.
    fn unanswered(&self) -> ChatCall {
        let Self { occasion, model, scene, question, .. } = self;
        let estimate = question.to_string().len() / BYTES_A_TOKEN
            + question.images().count() * TOKENS_AN_IMAGE;
        let mut call = ChatCall {
            id: random_secret(),
            chat_model: model.name.clone(),
            model: model.model.clone(),
            started_at: clock::now(),
            charged_tokens: estimate as i64,
            prompt: (!matches!(occasion, Occasion::Stage)).then(|| question.clone()),
            ..ChatCall::default()
        };
        if let Occasion::Seat(game, seat) = occasion {
            call.game = Some(game.clone());
            (call.round, call.seat) = (Some(scene.now.round as i64), Some(seat.0 as i64));
        }
        call
    }
}

fn read(reply: Reply, scene: &Scene, call: &mut ChatCall) -> Attempt {
    let Reply { text, is_cut, answered_by, input_tokens, output_tokens } = reply;
    let read = scene.moves.read(&text);
    call.charged_tokens = input_tokens.unwrap_or(call.charged_tokens)
        + output_tokens.unwrap_or(text.len().div_ceil(BYTES_A_TOKEN) as i64);
    (call.input_tokens, call.output_tokens) = (input_tokens, output_tokens);
    (call.status, call.answered_by, call.reply) = (Some(200), answered_by, Some(text));
    match read {
        Ok(made) => {
            call.outcome = CallOutcome::Answered;
            Attempt::Answered(made)
        }
        Err(why) => {
            let why = if is_cut { "it was cut off at `max_tokens`".into() } else { why };
            (call.outcome, call.problem) = (CallOutcome::Malformed, Some(why.clone()));
            Attempt::Malformed(why)
        }
    }
}
