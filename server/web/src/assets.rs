//! The embedded style sheet, script and wasm. Their path holds their hash, so they cache for ever.

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse},
};

use super::compression::accepts;

pub const FOR_EVER: &str = "public, max-age=31536000, immutable";

struct Asset {
    name: &'static str,
    media_type: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub async fn serve(
    Path(name): Path<String>,
    request: HeaderMap,
) -> Result<impl IntoResponse, StatusCode> {
    let asset = ASSETS.iter().find(|asset| asset.name == name).ok_or(StatusCode::NOT_FOUND)?;
    // Browsers ask for brotli only over HTTPS and on localhost.
    let packed = [("br", asset.brotli), ("gzip", asset.gzip)]
        .into_iter()
        .find(|(encoding, _)| accepts(&request, encoding));
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CACHE_CONTROL, FOR_EVER),
        (header::VARY, "accept-encoding"),
    ];
    let encoding = AppendHeaders(packed.map(|(encoding, _)| (header::CONTENT_ENCODING, encoding)));
    Ok((headers, encoding, packed.map_or(asset.plain, |(_, bytes)| bytes)))
}
