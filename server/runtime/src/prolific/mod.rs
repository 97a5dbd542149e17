//! Prolific's API, and the links that it signs.

mod api;
mod request;
mod signature;

use std::env;

use anyhow::{Context, ensure};
use reqwest::{Client, Url};
use tokio::sync::{Mutex, MutexGuard, OnceCell};

pub use api::{Batch, Code, Draft, Posting, Project, Stage, Status, Submission, Transition};
pub use request::Fault;
pub use signature::Claims;

const ORIGIN: &str = "https://api.prolific.com";

/// It holds the token, so it has no `Debug`.
pub struct Prolific {
    origin: Url,
    token: Option<String>,
    /// Made on first use, since most servers never call Prolific, and some have no root certificates.
    http: OnceCell<Client>,
    keys: Mutex<signature::Keys>,
    turn: Mutex<()>,
}

impl Prolific {
    /// From the variables that Prolific's own client reads. A flag would show the token to `ps`.
    pub fn from_environment() -> anyhow::Result<Self> {
        let origin = env::var_os("PROLIFIC_URL").unwrap_or(ORIGIN.into());
        let origin = Url::parse(&origin.to_string_lossy()).ok();
        let origin =
            origin.filter(|url| ["http", "https"].contains(&url.scheme())).with_context(|| {
                format!("PROLIFIC_URL is not an address such as {ORIGIN}; mend it, or unset it")
            })?;
        let token = env::var("PROLIFIC_TOKEN").unwrap_or_default().trim().to_owned();
        ensure!(
            token.bytes().all(|byte| byte.is_ascii_graphic()),
            "PROLIFIC_TOKEN has a space or a strange character in it; set it to the token alone"
        );
        let token = Some(token).filter(|token| !token.is_empty());
        Ok(Self {
            origin,
            token,
            http: OnceCell::new(),
            keys: Mutex::default(),
            turn: Mutex::default(),
        })
    }

    /// Signed links need none.
    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// Held from reading how things stand until they are changed, so that a second click finds the
    /// first one's work done. Prolific does not support concurrent bonuses, either.
    pub async fn turn(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().await
    }
}
