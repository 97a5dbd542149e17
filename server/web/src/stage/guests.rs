//! A guest's way onto a stage. The projector's is in the dashboard.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Path, State, WebSocketUpgrade},
    http::StatusCode,
    response::{IntoResponse, Response},
};

use super::Side;
use crate::{
    App, Caller,
    pages::{Reader, not_found},
};

pub async fn page(
    State(app): State<Arc<App>>,
    Path(code): Path<String>,
    reader: Reader,
) -> Response {
    match app.stages.get(&code.to_lowercase()).await {
        Ok(Some(show)) => show.page(&reader.words, false).into_response(),
        Ok(None) => not_found(reader).await,
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

pub async fn socket(
    State(app): State<Arc<App>>,
    Path(code): Path<String>,
    Extension(caller): Extension<Caller>,
    request: WebSocketUpgrade,
) -> axum::response::Result<Response> {
    let open_socket = caller.open_socket()?;
    let show =
        app.stages.get(&code.to_lowercase()).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    Ok(show.ok_or(StatusCode::NOT_FOUND)?.upgrade(
        request,
        Side::Guest { _open_socket: open_socket },
        app.base.clone(),
    ))
}
