//! A study's one page. Every step is decided on the server, so no URL can skip one.

use std::sync::Arc;

use axum::{
    extract::{Path, RawQuery, State},
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use deixis_app::{document::Shell, protocol::Entry};

use super::{
    App,
    pages::{Reader, not_found},
};
use crate::{studies::PILOT, study::BadLink};

pub async fn page(
    State(app): State<Arc<App>>,
    Path(slug): Path<String>,
    RawQuery(query): RawQuery,
    reader: Reader,
) -> Response {
    let Some(study) = app.studies.at(&slug) else { return not_found(reader).await };
    let reader = Reader {
        words: app.services.translations.get(&study.language).cloned().unwrap_or(reader.words),
        has_home: false,
    };
    let query: Vec<_> =
        url::form_urlencoded::parse(query.unwrap_or_default().as_bytes()).into_owned().collect();
    match study.identify(&query) {
        Ok(ids) => {
            let background = study.task.background();
            reader.page(StatusCode::OK, |shell| {
                Shell { background: background.as_deref(), ..shell }.play(
                    Entry::Study { study: slug, ids },
                    study.task.name(),
                    study.gives_credit(),
                )
            })
        }
        Err(BadLink::Missing) if study.id.ends_with(PILOT) => Redirect::to(&format!(
            "/study/{slug}?{}=pilot-{:08x}",
            study.parameters[0],
            rand::random::<u32>()
        ))
        .into_response(),
        Err(BadLink::Missing) => reader.problem(StatusCode::BAD_REQUEST, "bad-link"),
        Err(BadLink::Repeated) => reader.problem(StatusCode::BAD_REQUEST, "repeated-link"),
    }
}
