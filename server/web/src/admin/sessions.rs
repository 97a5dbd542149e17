//! Sessions, the admin secret, and the rule that changes come from the dashboard's own pages.

use std::{net::IpAddr, num::NonZeroU32, sync::Arc};

use anyhow::ensure;
use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use cookie::{Cookie, SameSite};
use deixis_engine::{
    player::{Key, digest},
    time::{MINUTE, Millis},
};
use deixis_runtime::{clock, metrics::METRICS, random_secret};
use deixis_store::{AccountWrite, Store, Write};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{Admin, User};
use crate::Caller;

const COOKIE: &str = "deixis_admin";
/// Each costs a query. A browser has one for each path that Deixis has been served under.
const MOST_COOKIES: usize = 8;
const SESSION: Millis = 12 * 60 * MINUTE;
const TRIES_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();
const SCRAPES_A_MINUTE: NonZeroU32 = NonZeroU32::new(60).unwrap();
const SHORTEST_SECRET: usize = 12;

/// It holds only digests, so comparing them leaks nothing through timing.
pub struct Sessions {
    secret: String,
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
                tries: RateLimiter::keyed(Quota::per_minute(TRIES_A_MINUTE)),
                scrapes: RateLimiter::keyed(Quota::per_minute(SCRAPES_A_MINUTE)),
            },
            to_show,
        ))
    }

    pub(super) fn is_secret(&self, offered: &str) -> bool {
        digest(offered.trim()) == self.secret
    }

    /// Counts a try at a password or the secret.
    pub(super) fn allows_try(&self, caller: &Caller) -> bool {
        self.tries.retain_recent();
        self.tries.check_key(&caller.address).is_ok()
    }

    /// As their account is now, so that a change to it holds from their next request.
    pub(super) async fn user(
        &self,
        store: &Store,
        request: &HeaderMap,
    ) -> sqlx::Result<Option<User>> {
        for session in offered_sessions(request) {
            match store.session(self.digests(&session), clock::now()).await? {
                Some(None) => return Ok(Some(User::new(None, session))),
                Some(Some(id)) => {
                    let account = store.account(&id).await?;
                    return Ok(account.map(|account| User::new(Some(account), session)));
                }
                None => {}
            }
        }
        Ok(None)
    }

    /// The writes that open a user's session.
    pub(super) fn open(&self, User { account, session, .. }: &User) -> Vec<Write> {
        let ([of_account, of_secret], now) = (self.digests(session), clock::now());
        let sign_in = AccountWrite::SignIn {
            digest: if account.is_some() { of_account } else { of_secret },
            account: account.clone().map(|it| (it.id, it.password.unwrap_or_default())),
            expires_at: now + SESSION,
        };
        [AccountWrite::ForgetExpired(now), sign_in].map(Write::Account).into()
    }

    /// The writes that end each session that a browser has.
    pub(super) fn close(&self, request: &HeaderMap) -> Vec<Write> {
        let digests = offered_sessions(request).into_iter().flat_map(|token| self.digests(&token));
        digests.map(|digest| Write::Account(AccountWrite::SignOut { digest })).collect()
    }

    /// What a session is stored under: an account's, then the secret's, which a new secret ends.
    /// They differ in length, so that no token can make the one pass for the other.
    fn digests(&self, token: &str) -> [String; 2] {
        [digest(token), Key::new(&self.secret).sign(token)]
    }
}

pub fn cookie(user: &User, request: &HeaderMap) -> [(HeaderName, String); 1] {
    let cookie = Cookie::build((COOKIE, user.session.as_str()))
        .path("/admin")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(text(request, header::ORIGIN).starts_with("https:"));
    [(header::SET_COOKIE, cookie.to_string())]
}

pub fn text(request: &HeaderMap, name: HeaderName) -> &str {
    request.get(name).and_then(|value| str::from_utf8(value.as_bytes()).ok()).unwrap_or_default()
}

/// Other programs on the host set cookies too, with any bytes and any names.
fn offered_sessions(request: &HeaderMap) -> Vec<String> {
    let lists = request.get_all(header::COOKIE).into_iter();
    lists
        .flat_map(|list| Cookie::split_parse(String::from_utf8_lossy(list.as_bytes())).flatten())
        .filter(|cookie| cookie.name() == COOKIE)
        .map(|cookie| cookie.value().to_owned())
        .take(MOST_COOKIES)
        .collect()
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
        scheme.eq_ignore_ascii_case("bearer") && sessions.is_secret(secret)
    }) {
        let hint = "Send the dashboard's secret as a bearer token.\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], hint)
            .into_response();
    }
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, media_type)], METRICS.text()).into_response()
}
