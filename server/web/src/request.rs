//! Takes a request in whole, before any route sees it.

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::{StatusCode, header},
    middleware::Next,
    response::{Response, Result},
};
use tokio::time::timeout;

use super::listen::REQUEST_WITHIN;

const TOO_SLOW: (StatusCode, &str) =
    (StatusCode::REQUEST_TIMEOUT, "The request did not arrive in time.\n");
const HAS_NUL: (StatusCode, &str) =
    (StatusCode::BAD_REQUEST, "An address or a form cannot hold a NUL character (%00).\n");

pub async fn receive(request: Request, next: Next) -> Result<Response> {
    let (head, body) = request.into_parts();
    // axum refuses a body past 2 MiB.
    let body = timeout(REQUEST_WITHIN, Bytes::from_request(Request::new(body), &()));
    let body = body.await.map_err(|_| TOO_SLOW)??;
    let is_form = (head.headers.get(header::CONTENT_TYPE))
        .is_some_and(|kind| kind.as_bytes().starts_with(b"application/x-www-form-urlencoded"));
    let address = head.uri.path_and_query().map_or("", |address| address.as_str());
    if has_nul(address.as_bytes()) || (is_form && has_nul(&body)) {
        return Err(HAS_NUL.into());
    }
    Ok(next.run(Request::from_parts(head, body.into())).await)
}

/// PostgreSQL can neither store one nor look for one.
fn has_nul(encoded: &[u8]) -> bool {
    encoded.contains(&0) || encoded.windows(3).any(|escape| escape == b"%00")
}
