//! Serves pictures. An address is the digest of what it gives, so it caches for ever.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Router,
    body::Bytes,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use deixis_protocol::Referent;
use deixis_runtime::images;
use deixis_store::Store;
use deixis_tasks::pictures::{SVG, address, figure, is_digest};

use super::assets::FOR_EVER;

/// For an SVG that is opened by itself: its own paint and embedded pictures, and no script.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";
const MOST_HELD_BYTES: usize = 32 << 20;

struct Gallery {
    store: Store,
    recent: Mutex<Recent>,
}

/// A crowd asks for the same few at once.
#[derive(Default)]
struct Recent {
    by_digest: HashMap<String, (String, Bytes)>,
    bytes: usize,
}

pub fn router(store: Store) -> Router {
    let gallery = Gallery { store, recent: Mutex::default() };
    let routes = Router::new().route(&address("{digest}"), get(serve));
    routes.route(&address("{digest}/png"), get(serve_png)).with_state(Arc::new(gallery))
}

async fn serve(State(gallery): State<Arc<Gallery>>, Path(digest): Path<String>) -> Response {
    respond(gallery.find(digest).await.map_err(Into::into))
}

/// As a chat model gets it, for outside agents.
async fn serve_png(State(gallery): State<Arc<Gallery>>, Path(digest): Path<String>) -> Response {
    if !is_digest(&digest) {
        return respond(Ok(None));
    }
    let png = images::png(&gallery.store, &Referent::Picture(address(&digest))).await;
    respond(png.map(|png| Some(("image/png".into(), Bytes::from_owner(png?)))))
}

fn respond(found: anyhow::Result<Option<(String, Bytes)>>) -> Response {
    let (status, text) = match found {
        Ok(Some((media_type, bytes))) => {
            let headers = [
                (header::CONTENT_TYPE, media_type.as_str()),
                (header::CACHE_CONTROL, FOR_EVER),
                (header::CONTENT_SECURITY_POLICY, POLICY),
            ];
            return (headers, bytes).into_response();
        }
        Ok(None) => (StatusCode::NOT_FOUND, "There is no such picture.\n"),
        Err(error) => {
            tracing::warn!(%error, "could not read a picture");
            (StatusCode::SERVICE_UNAVAILABLE, "The picture cannot be read now. Try again.\n")
        }
    };
    // The page tries again, and must not get this from a cache.
    (status, [(header::CACHE_CONTROL, "no-store")], text).into_response()
}

impl Gallery {
    async fn find(&self, digest: String) -> sqlx::Result<Option<(String, Bytes)>> {
        let built_in = figure(&digest).map(|svg| (SVG.into(), svg.into()));
        let at_hand = built_in.or_else(|| self.recent().by_digest.get(&digest).cloned());
        if at_hand.is_some() || !is_digest(&digest) {
            return Ok(at_hand);
        }
        let Some((media_type, bytes)) = self.store.picture(&digest).await? else { return Ok(None) };
        let (found, mut recent) = ((media_type, Bytes::from(bytes)), self.recent());
        if recent.bytes > MOST_HELD_BYTES {
            *recent = Recent::default();
        }
        recent.bytes += found.1.len();
        recent.by_digest.insert(digest, found.clone());
        Ok(Some(found))
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().expect("nothing panics under this lock")
    }
}
