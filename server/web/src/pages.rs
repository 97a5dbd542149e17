//! The demo's pages. Asking for one changes nothing, so a link preview cannot take a seat.

use std::{convert::Infallible, sync::Arc};

use axum::{
    Extension, Json,
    extract::{FromRequestParts, Path, Query, RawQuery, State, rejection::QueryRejection},
    http::{StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Redirect, Response},
};
use deixis_model::Language;
use deixis_protocol::{Entry, Part, TaskName};
use deixis_tasks::models::Models;
use deixis_words::Words;
use serde::Deserialize;

use super::{
    App, Shell,
    compression::Public,
    language::{caveat, outside_service},
    visit::{Side, Visit, queue},
};

/// The language that `?lang=` or else the browser asks for.
pub struct Reader {
    pub words: Words,
    /// Whether there is a front page to send them back to.
    pub has_home: bool,
}

impl FromRequestParts<Arc<App>> for Reader {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        #[derive(Deserialize)]
        struct Asked {
            lang: Language,
        }
        let asked = Query::<Asked>::try_from_uri(&request.uri)
            .ok()
            .and_then(|asked| app.services.translations.nearest(&asked.lang));
        let accepted =
            request.headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let words = asked
            .unwrap_or_else(|| app.services.translations.negotiate(accepted.unwrap_or_default()));
        Ok(Self { words: words.clone(), has_home: app.demo.is_some() })
    }
}

impl Reader {
    pub fn problem(&self, status: StatusCode, key: &'static str) -> Response {
        self.page(status, |shell| shell.problem(key, self.has_home))
    }

    pub fn page(&self, status: StatusCode, render: impl FnOnce(Shell) -> String) -> Response {
        let html = render(Shell { words: &self.words, background: None });
        (status, [(header::CACHE_CONTROL, "no-cache")], Extension(Public), Html(html))
            .into_response()
    }
}

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    way: Way,
    #[serde(default)]
    part: Part,
    agent: Option<String>,
    chat: Option<String>,
    #[serde(default)]
    figures: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    #[default]
    Model,
    Friend,
    Stranger,
    Pronouns,
}

pub async fn home(State(app): State<Arc<App>>, reader: Reader) -> Response {
    if app.demo.is_none() {
        return reader.problem(StatusCode::OK, "no-demo");
    }
    reader.page(StatusCode::OK, |shell| {
        shell.home(
            &app.services.translations.all().collect::<Vec<_>>(),
            app.services.inference.repertoire(),
            &app.services.agents.on_call(),
            &app.services.chat,
        )
    })
}

/// Gives a visit an address of its own, under which the browser keeps its token.
pub async fn new_visit(RawQuery(query): RawQuery) -> Redirect {
    Redirect::to(&format!("/play/{:032x}?{}", rand::random::<u128>(), query.unwrap_or_default()))
}

pub async fn play(
    State(app): State<Arc<App>>,
    Path(visit): Path<String>,
    params: Result<Query<Params>, QueryRejection>,
    reader: Reader,
) -> Response {
    game_page(&app, visit, Side::Host, params.ok().map(|Query(params)| params), reader)
}

fn game_page(
    app: &App,
    visit: String,
    side: Side,
    params: Option<Params>,
    reader: Reader,
) -> Response {
    // A link that was cut short would otherwise leave a friend waiting alone.
    let whole = visit.len() == 32 && visit.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (Some(Params { way, part, agent, chat, figures }), true) =
        (params, whole && reader.has_home)
    else {
        return reader.problem(StatusCode::NOT_FOUND, "not-found");
    };
    let language = reader.words.language().clone();
    let task = match way {
        Way::Pronouns => TaskName::Pronouns,
        Way::Model if agent.is_some() => TaskName::Colours,
        _ if figures => TaskName::Reference,
        _ => TaskName::Colours,
    };
    let knowledge = app.services.inference.repertoire().knowledge(&language);
    let caveat = caveat(&reader.words, knowledge).filter(|_| task == TaskName::Colours);
    let offered = chat.as_ref().filter(|name| app.services.chat.get(name).is_some());
    let caveat = offered.map(|name| outside_service(&reader.words, name)).or(caveat);
    let entry = match way {
        Way::Model if let Some(name) = chat => Entry::ChatModel { language, part, name, figures },
        Way::Pronouns => Entry::Pronouns { language },
        Way::Model => match agent {
            Some(agent) => Entry::Against { language, part, agent },
            None => Entry::Model { language, part, figures },
        },
        Way::Friend => Entry::Friend { language, part, invitation: visit, figures },
        Way::Stranger => Entry::Stranger { language, figures },
    };
    let visit = Visit { words: &reader.words, services: &app.services, entry: &entry, side };
    let templates = visit.templates();
    reader.page(StatusCode::OK, |shell| shell.play(entry, task, caveat, templates))
}

/// The friend's address differs from the host's, so that one browser can play both seats.
pub async fn join(
    State(app): State<Arc<App>>,
    Path(invitation): Path<String>,
    params: Result<Query<Params>, QueryRejection>,
    reader: Reader,
) -> Response {
    let params = params.ok().map(|Query(params)| Params { way: Way::Friend, ..params });
    game_page(&app, invitation, Side::Guest, params, reader)
}

/// The queues in which a stranger is waiting.
pub async fn strangers(State(app): State<Arc<App>>) -> impl IntoResponse {
    let waiting = match app.demo.as_ref().and_then(|demo| demo.get()) {
        Some(demo) => demo.strangers().await,
        None => Vec::new(),
    };
    let queues = waiting.iter().map(|(language, figures)| queue(language, *figures));
    ([(header::CACHE_CONTROL, "no-store")], Json(Vec::from_iter(queues)))
}

pub async fn not_found(reader: Reader) -> Response {
    reader.problem(StatusCode::NOT_FOUND, "not-found")
}
