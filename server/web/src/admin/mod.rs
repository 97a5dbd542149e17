//! The researcher's dashboard. It is rendered on the server, so none of it is in the players' wasm.

mod access;
mod accounts;
mod actions;
mod background;
mod design;
mod downloads;
mod figures;
mod game_row;
mod ledger;
mod live;
mod lookup;
mod once;
mod pages;
mod passwords;
mod pasted;
mod paying;
mod payments;
mod prolific;
mod redaction;
mod routes;
mod sessions;
mod sign_in;
mod user;

use std::{path::PathBuf, sync::Arc};

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use deixis_engine::{names::DEMO, player::Key};
use deixis_model::{Model, Repertoire};
use deixis_runtime::{
    agents::Agents,
    demo::Demo,
    ownership::Ownership,
    prolific::{Fault, Prolific},
    room::Rooms,
    running_study::RunningStudy,
    studies::Studies,
};
use deixis_store::{LogEntry, Scrubber, Store, Write};

use crate::{BasePath, stage::Stages};
pub use access::Access;
pub use game_row::tally_older_games;
pub use routes::{router, routes};
pub use sessions::Sessions;
use user::User;

pub struct Admin {
    pub base: BasePath,
    pub sessions: Sessions,
    /// That of the studies, which hashes platform ids.
    pub key: Key,
    pub prolific: Arc<Prolific>,
    pub store: Store,
    pub agents: Agents,
    pub scrubber: Scrubber,
    pub demo: Option<Arc<Ownership<Demo>>>,
    pub studies: Arc<Studies>,
    pub checks: design::Checks,
    pub stages: Arc<Stages>,
    /// For reports.
    pub load_model: Box<dyn Fn() -> anyhow::Result<Model> + Send + Sync>,
    pub markers: Vec<PathBuf>,
    pub repertoire: Repertoire,
}

const NOT_SERVED: Problem = Problem::Refused(
    "This server is not serving that study just now. Open it under Design, start the server with its file as --study, or use the dashboard of the server that owns the study.",
);

impl Admin {
    fn running(&self, study: &str) -> Result<RunningStudy, Problem> {
        let is_ours = self.studies.get(study).is_some();
        self.studies.running(study).ok_or(if is_ours { Problem::StandingBy } else { NOT_SERVED })
    }

    fn rooms(&self, study: &str) -> Result<Rooms, Problem> {
        match self.demo.as_ref().filter(|_| study == DEMO) {
            Some(demo) => Ok(demo.get().ok_or(Problem::StandingBy)?.rooms.clone()),
            None => Ok(self.running(study)?.rooms),
        }
    }

    /// For what only the server that has the players and the agents can do.
    fn check_serving(&self) -> Result<(), Problem> {
        let is_serving = crate::is_serving(self.demo.as_deref(), &self.studies);
        is_serving.then_some(()).ok_or(Problem::StandingBy)
    }

    /// Stores a change and its entry in the log, or neither.
    async fn commit(&self, entry: LogEntry, mut writes: Vec<Write>) -> Result<(), Problem> {
        writes.push(entry.into());
        Ok(self.store.commit(writes).await?)
    }

    /// For a look or a download, before it is given, and for what an intake has stored by itself.
    async fn log(&self, entry: LogEntry) -> Result<(), Problem> {
        self.commit(entry, Vec::new()).await
    }
}

/// Why a page or an action did not come about.
pub enum Problem {
    NotFound,
    Forbidden,
    Refused(&'static str),
    /// What was sent cannot be used, and why.
    Unfit(String),
    /// Nothing was done, and a proxy should try the other server.
    StandingBy,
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
            Self::Forbidden => {
                (StatusCode::FORBIDDEN, "Your account does not allow that. An owner can change it.".into())
            }
            Self::StandingBy => (
                StatusCode::SERVICE_UNAVAILABLE,
                "This server is not serving that just now: it stands by for another, or its database is down. Try again, or use the other’s dashboard.".into(),
            ),
            Self::Refused(text) => (StatusCode::CONFLICT, text.into()),
            Self::Unfit(text) => (StatusCode::UNPROCESSABLE_ENTITY, text),
            Self::Failed(error) if error.is::<Fault>() => (StatusCode::BAD_GATEWAY, error.to_string()),
            Self::Failed(error) => {
                tracing::error!("the dashboard failed: {error:#}");
                (StatusCode::INTERNAL_SERVER_ERROR, format!("Something failed: {error:#}."))
            }
        };
        (status, pages::problem(text)).into_response()
    }
}
