use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::header,
    response::{Html, IntoResponse},
};
use deixis_research::report::{Report, Sources, markers};
use tokio::sync::Mutex;

use super::check_study;
use crate::admin::{Admin, Problem, background::Background};

/// Each takes a whole core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());

/// On a thread and a copy of the model of its own, so that the games' scores never wait for it.
pub async fn page(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    check_study(&admin, &study).await?;
    let turn = ONE_AT_A_TIME.lock().await;
    let page = Background::start(async move || {
        let _turn = turn;
        let mut sources = Sources::default();
        sources.add_store(&admin.store, vec![study]).await?;
        let report = Report::new(sources, markers::load(&admin.markers)?).await;
        report.html(|| (admin.load_model)(), None).await
    });
    // The report carries its own style sheet and pictures, and needs nothing else.
    let policy =
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page.finish().await??)))
}
