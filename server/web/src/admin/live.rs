//! Keeps a page current: its live part is rendered again each second, and sent if it has changed.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        Query, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::HeaderMap,
    response::Response,
};
use deixis_engine::game::GameId;
use maud::{Markup, PreEscaped};
use serde::Deserialize;
use tokio::time::{Instant, sleep};

use super::{Access, Admin, Problem, User, pages, pages::report::Making};

const EVERY: Duration = Duration::from_secs(1);
/// A large study is rendered less often, so that watching it never takes more than this share of a core.
const REST_FACTOR: u32 = 10;

/// With neither a study nor a game, the overview.
#[derive(Deserialize)]
pub struct Watched {
    study: Option<String>,
    game: Option<GameId>,
    round: Option<usize>,
    /// The study's report is made for as long as it is watched.
    #[serde(default)]
    report: bool,
}

pub async fn upgrade(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(watched): Query<Watched>,
    request: HeaderMap,
    socket: WebSocketUpgrade,
) -> Result<Response, Problem> {
    check(&admin, &user, &watched).await?;
    admin.check_serving()?;
    let socket = socket.max_message_size(1024);
    Ok(socket.on_upgrade(move |socket| follow(admin, watched, request, socket)))
}

/// Each frame is for the account as it is then.
async fn follow(admin: Arc<Admin>, watched: Watched, request: HeaderMap, mut socket: WebSocket) {
    let mut sent = String::new();
    let study = watched.study.clone().filter(|_| watched.report);
    let report = study.map(|study| Making::start(admin.clone(), study));
    while let Ok(Some(user)) = admin.sessions.user(&admin.store, &request).await {
        let started = Instant::now();
        let Ok(PreEscaped(html)) = render(&admin, &user, &watched, report.as_ref()).await else {
            return;
        };
        let rest = EVERY.max(started.elapsed() * REST_FACTOR);
        let message = if html == sent {
            Message::Ping(Default::default())
        } else {
            Message::text(&*admin.base.html(&html))
        };
        if socket.send(message).await.is_err() {
            return;
        }
        sent = html;
        tokio::select! {
            () = sleep(rest) => {}
            () = async { while let Some(Ok(_)) = socket.recv().await {} } => return,
        }
    }
}

async fn check(admin: &Admin, user: &User, watched: &Watched) -> Result<(), Problem> {
    match (watched.study.as_deref(), watched.game.as_ref()) {
        (None, None) => Ok(()),
        (study, game) => admin.check(user, Access::ViewStudy, study, game).await,
    }
}

async fn render(
    admin: &Admin,
    user: &User,
    watched: &Watched,
    report: Option<&Making>,
) -> Result<Markup, Problem> {
    check(admin, user, watched).await?;
    match (&watched.game, &watched.study) {
        _ if let Some(report) = report => Ok(report.live()),
        (Some(game), _) => pages::game::live(admin, user, game, watched.round).await,
        (None, Some(study)) => pages::study::live(admin, user, study).await,
        (None, None) => pages::overview::live(admin, user).await,
    }
}
