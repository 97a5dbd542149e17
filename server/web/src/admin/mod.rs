//! The researcher's dashboard. It is rendered on the server, so none of it is in the players' wasm.

mod actions;
mod background;
mod downloads;
mod figures;
mod game_row;
mod live;
mod pages;
mod paying;
mod payments;
mod sessions;

use std::{path::PathBuf, sync::Arc};

use axum::{
    Router,
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use deixis_engine::names::DEMO;
use deixis_model::{Model, Repertoire};
use deixis_runtime::{
    agents::Agents, demo::Demo, ownership::Ownership, room::Rooms, running_study::RunningStudy,
    studies::Studies,
};
use deixis_store::{Scrubber, Store};

use crate::stage::Stages;
pub use game_row::tally_older_games;
pub use sessions::Sessions;

pub struct Admin {
    pub sessions: Sessions,
    pub store: Store,
    pub agents: Agents,
    pub scrubber: Scrubber,
    pub demo: Option<Arc<Ownership<Demo>>>,
    pub studies: Arc<Studies>,
    pub stages: Arc<Stages>,
    /// For reports.
    pub load_model: Box<dyn Fn() -> anyhow::Result<Model> + Send + Sync>,
    pub markers: Vec<PathBuf>,
    pub repertoire: Repertoire,
}

pub fn router(admin: Admin) -> Router {
    let admin = Arc::new(admin);
    let file = |media_type, text| get(([(header::CONTENT_TYPE, media_type)], text));
    Router::new()
        .route("/admin", get(pages::overview::page))
        .route("/admin/admin.css", file("text/css", include_str!("../../../../style/admin.css")))
        .route("/admin/live.js", file("text/javascript", include_str!("../../scripts/live.js")))
        .route("/admin/parts.js", file("text/javascript", include_str!("../../scripts/parts.js")))
        .route("/admin/agents", get(pages::agents::list).post(pages::agents::issue))
        .route("/admin/agents/{name}/delete", post(pages::agents::delete))
        .route("/admin/stage", get(pages::stage::list).post(pages::stage::open))
        .route("/admin/stage/{code}", get(pages::stage::projector))
        .route("/admin/stage/{code}/socket", get(pages::stage::socket))
        .route("/admin/live", get(live::upgrade))
        .route("/admin/sign-out", post(sessions::sign_out))
        .route("/admin/study/{study}", get(pages::study::page))
        .route("/admin/study/{study}/door", post(actions::set_admission))
        .route("/admin/study/{study}/search", get(pages::search::page))
        .route("/admin/study/{study}/report", get(pages::report::page))
        .route("/admin/study/{study}/export", get(pages::export::page))
        .route("/admin/study/{study}/download", get(downloads::corpus))
        .route(
            "/admin/study/{study}/payments",
            get(pages::payments::page).post(paying::make_bonus_files),
        )
        .route(
            "/admin/study/{study}/payments/{file}",
            get(downloads::bonus_file).post(paying::mark_paid),
        )
        .route(
            "/admin/study/{study}/people",
            get(pages::people::list).post(actions::find_participant),
        )
        .route("/admin/study/{study}/people/{person}", get(pages::people::one))
        .route("/admin/study/{study}/people/{person}/code", post(actions::reissue_code))
        .route("/admin/study/{study}/people/{person}/withdraw", post(actions::withdraw))
        .route("/admin/study/{study}/people/{person}/credited", post(paying::mark_credited))
        .route("/admin/game/{game}/ruling", post(paying::rule))
        .route("/admin/game/{game}", get(pages::game::page))
        .route("/admin/game/{game}/end", post(actions::end_game))
        .route("/admin/game/{game}/exclusion", post(actions::exclude))
        .route_layer(middleware::from_fn_with_state(admin.clone(), sessions::require_session))
        .route("/admin/sign-in", post(sessions::sign_in))
        .route("/metrics", get(sessions::metrics))
        .route_layer(middleware::from_fn(sessions::require_same_origin))
        .with_state(admin)
}

const NOT_SERVED: Problem = Problem::Refused(
    "This server is not serving that study just now. Start it with --study and the study’s file, or use the dashboard of the server that owns the study.",
);

impl Admin {
    fn running(&self, study: &str) -> Result<RunningStudy, Problem> {
        self.studies.running(study).ok_or(NOT_SERVED)
    }

    fn rooms(&self, study: &str) -> Result<Rooms, Problem> {
        match self.demo.as_ref().filter(|_| study == DEMO) {
            Some(demo) => Ok(demo.get().ok_or(NOT_SERVED)?.rooms.clone()),
            None => Ok(self.running(study)?.rooms),
        }
    }
}

/// Why a page or an action did not come about.
pub enum Problem {
    NotFound,
    Refused(&'static str),
    Failed(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, text) = match self {
            Self::NotFound => {
                (StatusCode::NOT_FOUND, "There is no such study, game, participant or page.".into())
            }
            Self::Refused(text) => (StatusCode::CONFLICT, text.into()),
            Self::Failed(error) => {
                tracing::error!("the dashboard failed: {error:#}");
                (StatusCode::INTERNAL_SERVER_ERROR, format!("Something failed: {error:#}."))
            }
        };
        (status, pages::problem(text)).into_response()
    }
}
