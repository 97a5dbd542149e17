//! Compresses the players' pages, most of which is their phrasebook.

use std::io::Read;

use axum::{
    body::to_bytes,
    extract::Request,
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::Response,
};
use flate2::{Compression, read::GzEncoder};

/// Marks a response that holds no secret, which its compressed length could give away.
#[derive(Clone)]
pub struct Public;

pub fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.unwrap_or_default().split(',').any(|offer| offer.trim() == encoding)
}

pub async fn compress(request: Request, next: Next) -> Result<Response, StatusCode> {
    let is_accepted = request.method() == Method::GET && accepts(request.headers(), "gzip");
    let mut response = next.run(request).await;
    if response.extensions().get::<Public>().is_none() {
        return Ok(response);
    }
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if !is_accepted {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let page = to_bytes(body, usize::MAX).await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    let mut packed = Vec::new();
    let mut encoder = GzEncoder::new(&page[..], Compression::default());
    encoder.read_to_end(&mut packed).expect("it reads from memory");
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(Response::from_parts(head, packed.into()))
}
