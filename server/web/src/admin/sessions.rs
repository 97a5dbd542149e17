//! Who may use the dashboard: whoever has its secret, from its own pages.

use std::{
    collections::HashMap,
    net::IpAddr,
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard},
};

use anyhow::ensure;
use axum::{
    Extension, Form,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use cookie::{Cookie, SameSite};
use deixis_engine::{
    player::digest,
    time::{MINUTE, Millis, Time},
};
use deixis_runtime::{clock, metrics::METRICS, random_secret};
use deixis_store::Store;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde::Deserialize;
use url::Url;

use super::{Admin, pages};
use crate::Caller;

const COOKIE: &str = "deixis_admin";
const SESSION: Millis = 12 * 60 * MINUTE;
const TRIES_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();
const SCRAPES_A_MINUTE: NonZeroU32 = NonZeroU32::new(60).unwrap();
const SHORTEST_SECRET: usize = 12;

/// It holds only digests, so comparing them leaks nothing through timing.
pub struct Sessions {
    secret: String,
    /// When each session expires.
    open: Mutex<HashMap<String, Time>>,
    tries: DefaultKeyedRateLimiter<IpAddr>,
    scrapes: DefaultKeyedRateLimiter<IpAddr>,
}

impl Sessions {
    /// Also returns the secret, if it was made just now and so has to be shown.
    pub async fn new(
        chosen: Option<&str>,
        store: &Store,
    ) -> anyhow::Result<(Self, Option<String>)> {
        let (secret, to_show) = match chosen.map(str::trim) {
            Some(chosen) => {
                ensure!(
                    chosen.chars().count() >= SHORTEST_SECRET,
                    "the admin secret is too short; give --admin-secret at least {SHORTEST_SECRET} characters"
                );
                (digest(chosen), None)
            }
            None => {
                let fresh = random_secret();
                let (stored, is_new) = store.secret("admin", digest(&fresh)).await?;
                (stored, is_new.then_some(fresh))
            }
        };
        Ok((
            Self {
                secret,
                open: Mutex::default(),
                tries: RateLimiter::keyed(Quota::per_minute(TRIES_A_MINUTE)),
                scrapes: RateLimiter::keyed(Quota::per_minute(SCRAPES_A_MINUTE)),
            },
            to_show,
        ))
    }

    pub fn admits(&self, request: &HeaderMap) -> bool {
        let is_open = |session| self.open().get(&session).is_some_and(|&end| clock::now() < end);
        offered_sessions(request).any(is_open)
    }

    fn open(&self) -> MutexGuard<'_, HashMap<String, Time>> {
        self.open.lock().expect("nothing panics under this lock")
    }
}

fn text(request: &HeaderMap, name: HeaderName) -> &str {
    request.get(name).and_then(|value| str::from_utf8(value.as_bytes()).ok()).unwrap_or_default()
}

/// Other programs on the host set cookies too, with any bytes and any names.
fn offered_sessions(request: &HeaderMap) -> impl Iterator<Item = String> {
    let lists = request.get_all(header::COOKIE).into_iter();
    lists
        .flat_map(|list| Cookie::split_parse(String::from_utf8_lossy(list.as_bytes())).flatten())
        .filter(|cookie| cookie.name() == COOKIE)
        .map(|cookie| digest(cookie.value()))
}

pub async fn require_session(
    State(admin): State<Arc<Admin>>,
    request: Request,
    next: Next,
) -> Response {
    if admin.sessions.admits(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::UNAUTHORIZED, pages::sign_in(None)).into_response()
    }
}

/// Refuses changes and sockets that another site's page asked for, and keeps answers out of caches.
pub async fn require_same_origin(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_own = text(headers, header::ORIGIN)
        .split_once("://")
        .is_some_and(|(_, host)| host.eq_ignore_ascii_case(text(headers, header::HOST)));
    if !is_own && (!request.method().is_safe() || headers.contains_key(header::UPGRADE)) {
        return (StatusCode::FORBIDDEN, "This request did not come from the dashboard. Behind a proxy, pass the Host header on.\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in
        [(header::CACHE_CONTROL, "no-store"), (header::REFERRER_POLICY, "same-origin")]
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[derive(Deserialize)]
pub struct Attempt {
    secret: String,
}

pub async fn sign_in(
    State(admin): State<Arc<Admin>>,
    Extension(caller): Extension<Caller>,
    request: HeaderMap,
    Form(attempt): Form<Attempt>,
) -> Response {
    let sessions = &admin.sessions;
    sessions.tries.retain_recent();
    if sessions.tries.check_key(&caller.address).is_err() {
        return (
            StatusCode::TOO_MANY_REQUESTS,
            pages::sign_in(Some("Too many tries. Wait a minute.")),
        )
            .into_response();
    }
    if digest(attempt.secret.trim()) != sessions.secret {
        return (StatusCode::UNAUTHORIZED, pages::sign_in(Some("That is not the secret.")))
            .into_response();
    }
    let (token, now) = (random_secret(), clock::now());
    sessions.open().retain(|_, expiry| now < *expiry);
    sessions.open().insert(digest(&token), now + SESSION);
    let over_https = text(&request, header::ORIGIN).starts_with("https:");
    let cookie = Cookie::build((COOKIE, token))
        .path("/admin")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(over_https);
    // A presenter goes straight back to the stage.
    let came_from = text(&request, header::REFERER).parse::<Url>().ok();
    let stage = came_from.as_ref().map(Url::path).filter(|path| path.starts_with("/admin/stage/"));
    ([(header::SET_COOKIE, cookie.to_string())], Redirect::to(stage.unwrap_or("/admin")))
        .into_response()
}

pub async fn sign_out(State(admin): State<Arc<Admin>>, request: HeaderMap) -> Redirect {
    offered_sessions(&request).for_each(|session| _ = admin.sessions.open().remove(&session));
    Redirect::to("/admin")
}

/// For Prometheus, which sends the secret as a bearer token.
pub async fn metrics(
    State(admin): State<Arc<Admin>>,
    Extension(caller): Extension<Caller>,
    request: HeaderMap,
) -> Response {
    let sessions = &admin.sessions;
    sessions.scrapes.retain_recent();
    if sessions.scrapes.check_key(&caller.address).is_err() {
        return StatusCode::TOO_MANY_REQUESTS.into_response();
    }
    let offered = text(&request, header::AUTHORIZATION).split_once(' ');
    if !offered.is_some_and(|(scheme, secret)| {
        scheme.eq_ignore_ascii_case("bearer") && digest(secret.trim()) == sessions.secret
    }) {
        let hint = "Send the dashboard's secret as a bearer token.\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], hint)
            .into_response();
    }
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, media_type)], METRICS.text()).into_response()
}
