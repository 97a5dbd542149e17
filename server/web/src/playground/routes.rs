use std::{net::IpAddr, num::NonZeroU32, sync::Arc};

use axum::{
    Extension, Json, Router,
    extract::{DefaultBodyLimit, Query, Request, State, rejection::JsonRejection},
    http::{HeaderMap, StatusCode, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use deixis_engine::names::by_name;
use deixis_model::{Colour, Condition, Conversation, Language};
use deixis_runtime::inference::Inference;
use deixis_study::Translations;
use deixis_tasks::models::Models;
use deixis_words::Words;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{
    Answer,
    drawing::{company, draw},
    page,
    question::{EXAMPLE, Form, Question, field},
};
use crate::{Caller, Shell};

/// For each address. Somebody typing makes about four a second.
const A_SECOND: NonZeroU32 = NonZeroU32::new(10).unwrap();
const BURST: NonZeroU32 = NonZeroU32::new(60).unwrap();
const MOST_BYTES: usize = 16 * 1024;

struct Playground {
    inference: Inference,
    translations: Arc<Translations>,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    /// One question at a time, so that a game's score waits behind at most one.
    turn: Semaphore,
}

type Fields = Query<Vec<(String, String)>>;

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
        .layer(DefaultBodyLimit::max(MOST_BYTES))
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

    /// The page's language.
    fn words(&self, fields: &[(String, String)], headers: &HeaderMap) -> Result<&Words, Failure> {
        let translations = &self.translations;
        let asked = field(fields, "lang").and_then(|tag| translations.nearest(&tag.parse().ok()?));
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let usual = [accepted.unwrap_or_default(), "en"].map(|tags| translations.negotiate(tags));
        (asked.into_iter().chain(usual).chain(translations.all()))
            .find(|words| self.listens(words.language()))
            .ok_or_else(|| bad("the model knows none of the pages' languages"))
    }

    /// The colour that has been described stays, so that the words still mean something.
    async fn redraw(&self, form: &mut Form, language: &Language, condition: Condition) {
        let kept = match form.question(language) {
            Some(question) => self.described(question).await,
            None => None,
        };
        let rng = &mut rand::rng();
        let around =
            kept.and_then(|(place, colour)| Some((place, company(colour, condition, rng)?)));
        let Some((kept, others)) = around else {
            form.colours = draw(condition, rng).0.map(|colour| Some(colour.hex()));
            return;
        };
        for (place, colour) in (0..3).filter(|&place| place != kept).zip(others) {
            form.colours[place] = Some(colour.hex());
        }
    }

    /// The likeliest colour and its place, if any has been described.
    async fn described(&self, question: Question) -> Option<(usize, Colour)> {
        let turns = Some(question.turns()).filter(|turns| !turns.is_empty())?;
        let (language, colours) = (question.language, question.colors);
        let _turn = self.turn.acquire().await;
        let hearing = self.inference.listen(Conversation { language, colours, turns }).await?;
        let shares = hearing.belief.probabilities;
        let place = (0..3).max_by(|&one, &other| shares[one].total_cmp(&shares[other]))?;
        Some((place, colours[place]))
    }
}

async fn whole_page(
    State(playground): State<Arc<Playground>>,
    Query(fields): Fields,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (words, mut form) = (playground.words(&fields, &headers)?, Form::read(&fields));
    let language = words.language();
    let condition = field(&fields, "draw").and_then(|name| by_name(name).ok());
    let Some(question) = form.question(language).filter(|_| condition.is_none()) else {
        if let Some(condition) = condition {
            playground.redraw(&mut form, language, condition).await;
        }
        let (drawn, _) = draw(Condition::Split, &mut rand::rng());
        for (given, drawn) in form.colours.iter_mut().zip(drawn) {
            given.get_or_insert(drawn.hex());
        }
        return Ok(Redirect::to(&form.address(language)).into_response());
    };
    let answer = page::answer(words, &playground.answer(question).await?);
    let body = page::body(words, &playground.languages(), &form, answer);
    Ok(Html(Shell { words, background: None }.scripted("playground", body)).into_response())
}

async fn answer_alone(
    State(playground): State<Arc<Playground>>,
    Query(fields): Fields,
    headers: HeaderMap,
) -> Result<Html<String>, Failure> {
    let words = playground.words(&fields, &headers)?;
    let question = Form::read(&fields).question(words.language());
    let question = question.ok_or_else(|| bad("a, b and c are colours such as #33aa66"))?;
    Ok(Html(page::answer(words, &playground.answer(question).await?).into_string()))
}

async fn ask(
    State(playground): State<Arc<Playground>>,
    body: Result<Json<Value>, JsonRejection>,
) -> Result<Json<Answer>, Failure> {
    let Json(body) = body.map_err(|rejection| bad(unreadable(&rejection)))?;
    playground.answer(Question::from_json(&body).map_err(bad)?).await.map(Json)
}

fn unreadable(rejection: &JsonRejection) -> String {
    if let JsonRejection::MissingJsonContentType(_) = rejection {
        return "send the header content-type: application/json".into();
    }
    if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
        return format!("the body has at most {MOST_BYTES} bytes");
    }
    let text = rejection.body_text();
    let place = text.rfind(" at line ").map_or("", |start| &text[start..]);
    format!("the body stops being JSON{place}; send one object, such as {EXAMPLE}")
}

async fn context(Query(fields): Fields) -> Result<Json<Value>, Failure> {
    let condition = field(&fields, "condition").and_then(|name| by_name(name).ok());
    let condition = condition.ok_or_else(|| bad("condition is far, split or close"))?;
    let (colours, target) = draw(condition, &mut rand::rng());
    Ok(Json(json!({ "colors": colours, "target": target })))
}
