use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::header,
    response::{Html, IntoResponse},
};
use deixis_research::{
    export::{Export, Filter},
    report::{Report, markers},
};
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
        let filter = Filter { studies: vec![study], ..Filter::default() };
        let export = Export { store: &admin.store, filter: &filter };
        let (rounds, judged) = export.all().await?;
        let report = Report::new(rounds, judged, markers::load(&admin.markers)?).await;
        anyhow::Ok(report.html(&mut (admin.load_model)()?, None).await?)
    });
    // The report carries its own style sheet, and needs nothing else.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page.finish().await??)))
}
