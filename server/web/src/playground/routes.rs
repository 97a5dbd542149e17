use std::{collections::HashMap, net::IpAddr, num::NonZeroU32, sync::Arc};

use axum::{
    Extension, Json, Router,
    extract::{DefaultBodyLimit, Query, Request, State, rejection::JsonRejection},
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use deixis_engine::names::by_name;
use deixis_model::{Colour, Condition, Context, Language, Thresholds};
use deixis_protocol::MAX_MESSAGE_CHARS;
use deixis_runtime::inference::Inference;
use deixis_study::Translations;
use deixis_tasks::models::Models;
use deixis_words::Words;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;
use tokio::sync::Semaphore;

use super::{Answer, Question, page};
use crate::{Caller, Shell};

/// For each address. Somebody typing makes about four a second.
const A_SECOND: NonZeroU32 = NonZeroU32::new(10).unwrap();
const BURST: NonZeroU32 = NonZeroU32::new(60).unwrap();

struct Playground {
    inference: Inference,
    translations: Arc<Translations>,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    /// One question at a time, so that a game's score waits behind at most one.
    turn: Semaphore,
}

type Fields = Query<HashMap<String, String>>;

struct Failure(StatusCode, String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

fn bad(text: impl ToString) -> Failure {
    Failure(StatusCode::BAD_REQUEST, text.to_string())
}

pub fn router(inference: Inference, translations: Arc<Translations>) -> Router {
    let limiter = RateLimiter::keyed(Quota::per_second(A_SECOND).allow_burst(BURST));
    let playground =
        Arc::new(Playground { inference, translations, limiter, turn: Semaphore::new(1) });
    Router::new()
        .route("/playground", get(whole_page))
        .route("/playground/answer", get(answer_alone))
        .route("/api/playground", post(ask))
        .route("/api/context", get(context))
        .route_layer(middleware::from_fn_with_state(playground.clone(), limit))
        .layer(DefaultBodyLimit::max(16 * 1024))
        .with_state(playground)
}

async fn limit(
    State(playground): State<Arc<Playground>>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    playground.limiter.retain_recent();
    if playground.limiter.check_key(&caller.address).is_err() {
        let failure =
            Failure(StatusCode::TOO_MANY_REQUESTS, format!("keep to {A_SECOND} requests a second"));
        return ([(header::RETRY_AFTER, "1")], failure).into_response();
    }
    next.run(request).await
}

impl Playground {
    async fn answer(&self, question: Question) -> Result<Answer, Failure> {
        if !self.listens(&question.language) {
            return Err(bad(format!("the model does not know {}", question.language)));
        }
        if question.text.chars().count() > MAX_MESSAGE_CHARS {
            return Err(bad(format!("text has at most {MAX_MESSAGE_CHARS} characters")));
        }
        let _turn = self.turn.acquire().await;
        let answer = self.inference.run(move |model| question.answer(model)).await;
        answer.ok_or_else(|| Failure(StatusCode::SERVICE_UNAVAILABLE, "the model failed".into()))
    }

    fn languages(&self) -> Vec<&Words> {
        self.translations.all().filter(|words| self.listens(words.language())).collect()
    }

    fn listens(&self, language: &Language) -> bool {
        self.inference.repertoire().listens(language)
    }

    /// The page's language, and its question if the address holds three colours.
    fn read(
        &self,
        fields: &HashMap<String, String>,
        headers: &HeaderMap,
    ) -> Result<(&Words, Option<Question>), Failure> {
        let translations = &self.translations;
        let asked = fields.get("lang").and_then(|tag| translations.nearest(&tag.parse().ok()?));
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let usual = [accepted.unwrap_or_default(), "en"].map(|tags| translations.negotiate(tags));
        let words = (asked.into_iter().chain(usual).chain(translations.all()))
            .find(|words| self.listens(words.language()))
            .ok_or_else(|| bad("the model knows none of the pages' languages"))?;
        let question = || {
            let [a, b, c] = page::COLOUR_FIELDS.map(|name| Colour::from_hex(fields.get(name)?));
            let text =
                fields.get("text").map(|text| text.chars().take(MAX_MESSAGE_CHARS).collect());
            Some(Question {
                language: words.language().clone(),
                colors: [a?, b?, c?],
                text: text.unwrap_or_default(),
            })
        };
        Ok((words, question()))
    }
}

fn draw(condition: Condition) -> ([Colour; 3], usize) {
    let rng = &mut rand::rng();
    Context::draw(condition, Thresholds::default(), rng)
        .expect("the published thresholds can be met")
        .shuffled(rng)
}

async fn whole_page(
    State(playground): State<Arc<Playground>>,
    Query(fields): Fields,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (words, question) = playground.read(&fields, &headers)?;
    let Some(question) = question else {
        let condition =
            fields.get("draw").and_then(|name| by_name(name).ok()).unwrap_or(Condition::Split);
        let [a, b, c] = draw(condition).0.map(|colour| colour.hex().replace('#', "%23"));
        return Ok(Redirect::to(&format!(
            "/playground?lang={}&a={a}&b={b}&c={c}",
            words.language()
        ))
        .into_response());
    };
    let answer = page::answer(words, &playground.answer(question.clone()).await?);
    let body = page::body(words, &playground.languages(), &question, answer);
    Ok(Html(Shell { words, background: None }.scripted("playground", body)).into_response())
}

async fn answer_alone(
    State(playground): State<Arc<Playground>>,
    Query(fields): Fields,
    headers: HeaderMap,
) -> Result<Html<String>, Failure> {
    let (words, question) = playground.read(&fields, &headers)?;
    let question = question.ok_or_else(|| bad("a, b and c are colours such as #33aa66"))?;
    Ok(Html(page::answer(words, &playground.answer(question).await?).into_string()))
}

async fn ask(
    State(playground): State<Arc<Playground>>,
    question: Result<Json<Question>, JsonRejection>,
) -> Result<Json<Answer>, Failure> {
    let Json(question) = question.map_err(|rejection| bad(rejection.body_text()))?;
    playground.answer(question).await.map(Json)
}

async fn context(Query(fields): Fields) -> Result<Json<serde_json::Value>, Failure> {
    let condition = fields.get("condition").and_then(|name| by_name(name).ok());
    let (colours, target) = draw(condition.ok_or_else(|| bad("condition is far, split or close"))?);
    Ok(Json(json!({ "colors": colours, "target": target })))
}
