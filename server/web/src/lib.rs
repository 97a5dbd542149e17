//! The routes and sockets, the dashboard, the stage and the playground.

pub mod admin;
mod assets;
mod base_path;
mod compression;
mod document;
pub mod guard;
mod headers;
mod home;
mod language;
pub mod listen;
mod pages;
mod pictures;
pub mod playground;
mod request;
mod signed_links;
mod socket;
pub mod stage;
mod study;
mod visit;

use std::sync::Arc;

use axum::{
    Router, extract::State, http::StatusCode, middleware, response::Redirect, routing::get,
};
use deixis_runtime::{demo::Demo, ownership::Ownership, room::Services, studies::Studies};
use deixis_store::Store;
use tokio_util::task::TaskTracker;

use crate::stage::Stages;
pub use base_path::BasePath;
pub use document::{Shell, head};
pub use guard::Caller;
use guard::Guard;
pub use signed_links::SignedLinks;

pub struct App {
    pub base: BasePath,
    pub services: Services,
    pub signed_links: SignedLinks,
    pub store: Store,
    pub stages: Arc<Stages>,
    pub demo: Option<Arc<Ownership<Demo>>>,
    pub studies: Arc<Studies>,
    /// What a server that is stopping waits for.
    pub connections: TaskTracker,
}

/// Whether the server owns the demo or any study.
fn is_serving(demo: Option<&Ownership<Demo>>, studies: &Studies) -> bool {
    demo.is_some_and(|demo| demo.get().is_some())
        || studies.all().iter().any(|served| served.running_studies.get().is_some())
}

impl App {
    fn is_serving(&self) -> bool {
        is_serving(self.demo.as_deref(), &self.studies)
    }

    fn is_failing(&self) -> bool {
        self.demo.as_ref().is_some_and(|demo| demo.is_failing())
            || self.studies.all().iter().any(|served| served.running_studies.is_failing())
    }
}

/// A server that stands by is healthy, or a host would never stop the one that it replaces.
async fn health(State(app): State<Arc<App>>) -> (StatusCode, &'static str) {
    if app.store.is_down() {
        (StatusCode::SERVICE_UNAVAILABLE, "the database is down\n")
    } else if app.is_failing() {
        (StatusCode::SERVICE_UNAVAILABLE, "a study cannot be read\n")
    } else {
        (StatusCode::OK, if app.is_serving() { "ok\n" } else { "standing by\n" })
    }
}

/// Puts every route behind the limits and the security headers, and compresses what may be.
pub fn guarded(router: Router, guard: Arc<Guard>) -> Router {
    router
        .layer(middleware::from_fn(compression::compress))
        .layer(middleware::from_fn(request::receive))
        .layer(middleware::from_fn_with_state(guard, guard::check))
        .layer(middleware::map_response(headers::secure))
}

pub fn router(app: App) -> Router {
    let pictures = pictures::router(app.store.clone());
    Router::new()
        .route("/", get(pages::home))
        .route("/play", get(pages::new_visit))
        .route("/play/{visit}", get(pages::play))
        .route("/join/{invitation}", get(pages::join))
        .route("/strangers", get(pages::strangers))
        .route("/study/{slug}", get(study::page))
        .route("/study/{slug}/", get(study::page))
        .route("/stage/{code}", get(stage::guests::page))
        .route("/stage/{code}/socket", get(stage::guests::socket))
        .route("/admin/", get(Redirect::permanent("/admin")))
        .route("/ws", get(socket::upgrade))
        .route("/healthz", get(health))
        .route(&format!("{}/{{name}}", assets::PATH), get(assets::serve))
        .fallback(pages::not_found)
        .with_state(Arc::new(app))
        .merge(pictures)
}
