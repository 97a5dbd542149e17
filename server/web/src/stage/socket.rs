//! A phone's or the projector's page and connection.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::{Html, Response},
};
use deixis_engine::player::Token;
use deixis_model::Language;
use deixis_protocol::{MAX_MESSAGE_CHARS, Refusal};
use deixis_words::Words;
use futures_util::future::BoxFuture;
use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, interval, sleep, timeout};
use url::Url;

use super::{
    OpenStage,
    rules::Objection,
    screen::{Screen, invitation},
};
use crate::{
    BasePath, Shell,
    guard::{FRAMES, OpenSocket},
    language::chooser,
};

const MAX_FRAME_BYTES: usize = 16 * 1024;
const PATIENCE: Duration = Duration::from_secs(10);
const PING_EVERY: Duration = Duration::from_secs(20);
/// After this, one that has sent heartbeats is taken for dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const RECHECK_EVERY: Duration = Duration::from_secs(1);

pub enum Side {
    Guest {
        _open_socket: OpenSocket,
    },
    Projector {
        /// By which guests join.
        link: Option<Url>,
        /// Whether the presenter has been signed out, or may no longer present.
        is_shut_out: Box<dyn Fn() -> BoxFuture<'static, bool> + Send + Sync>,
    },
}

#[derive(Deserialize)]
struct Hello {
    token: String,
    /// That of the HTML and the refusals, if it is not the stage's.
    language: Option<String>,
}

impl Side {
    async fn is_shut_out(&self) -> bool {
        match self {
            Self::Guest { .. } => false,
            Self::Projector { is_shut_out, .. } => is_shut_out().await,
        }
    }

    async fn shut_out(&self) {
        if let Self::Guest { .. } = self {
            return std::future::pending().await;
        }
        while !self.is_shut_out().await {
            sleep(RECHECK_EVERY).await;
        }
    }
}

impl OpenStage {
    pub fn projector_page(&self) -> Html<String> {
        self.page(&self.words, true)
    }

    pub fn page(&self, words: &Words, is_projector: bool) -> Html<String> {
        let languages = Vec::from_iter(self.translations.all());
        let body = html! {
            main.stage.projector[is_projector] {}
            @if !is_projector {
                footer.stage { (chooser(words, &languages, &format!("/stage/{}", self.code))) }
            }
            p #status role="status" data-offline=(words.get("offline")) { (words.get("connecting")) }
            noscript { p.panel { (words.get("needs-script")) } }
        };
        Html(Shell { words, background: None }.scripted("stage", body))
    }

    pub fn upgrade(
        self: Arc<Self>,
        request: WebSocketUpgrade,
        side: Side,
        base: BasePath,
    ) -> Response {
        request
            .max_frame_size(MAX_FRAME_BYTES)
            .max_message_size(MAX_FRAME_BYTES)
            .read_buffer_size(1024)
            .on_upgrade(move |socket| async move {
                tokio::select! {
                    _ = self.serve(socket, &side, &base) => {}
                    () = side.shut_out() => {}
                }
            })
    }

    /// Returns when the connection is over, for whatever reason.
    async fn serve(&self, mut socket: WebSocket, side: &Side, base: &BasePath) -> Option<()> {
        let hello: Hello = serde_json::from_str(
            timeout(PATIENCE, socket.recv()).await.ok()??.ok()?.to_text().ok()?,
        )
        .ok()?;
        let asked = hello.language.and_then(|tag| tag.parse::<Language>().ok());
        let words = asked.and_then(|it| self.translations.nearest(&it)).unwrap_or(&self.words);
        let (browser, invitation) = match side {
            Side::Guest { .. } => (Some(Token::new(hello.token)?.digest()), html! {}),
            Side::Projector { link, .. } => (None, invitation(words, link.as_ref())),
        };
        let screen = Screen { words, spoken: &self.words, knowledge: self.knowledge, invitation };
        let (mut state, mut pings, mut shown) = (self.state.clone(), interval(PING_EVERY), None);
        state.mark_changed();
        let (frames, mut heard_at) = (governor::RateLimiter::direct(FRAMES), None::<Instant>);
        loop {
            let frame = tokio::select! {
                biased;
                _ = state.changed() => {
                    let mut view = state.borrow_and_update().view(browser.as_deref(), self.abilities);
                    view.move_pictures(|address| base.at(address));
                    if shown.as_ref() == Some(&view) {
                        continue;
                    }
                    let frame = json!({ "html": screen.render(&view), "view": view });
                    shown = Some(view);
                    frame
                }
                message = socket.recv() => {
                    frames.check().ok()?;
                    heard_at = heard_at.map(|_| Instant::now());
                    let Message::Text(text) = message?.ok()? else { continue };
                    let action: Value = serde_json::from_str(&text).unwrap_or_default();
                    if action["type"] == "ping" {
                        heard_at = Some(Instant::now());
                        json!({ "pong": true })
                    } else if side.is_shut_out().await {
                        return None;
                    } else {
                        answer(words, self.take(action, browser.clone()).await)
                    }
                }
                _ = pings.tick() => {
                    if heard_at.is_some_and(|at| at.elapsed() > LONGEST_SILENCE) {
                        return None;
                    }
                    timeout(PATIENCE, socket.send(Message::Ping(Default::default()))).await.ok()?.ok()?;
                    continue;
                }
            };
            timeout(PATIENCE, socket.send(Message::text(frame.to_string()))).await.ok()?.ok()?;
        }
    }

    async fn take(&self, action: Value, browser: Option<String>) -> Result<(), Objection> {
        let (malformed, abilities) = (|_| Refusal::Malformed.key(), self.abilities);
        match browser {
            Some(browser) => {
                let action = serde_json::from_value(action).map_err(malformed)?;
                self.play(move |stage| stage.guest_moves(&browser, action)).await
            }
            None => {
                let press = serde_json::from_value(action).map_err(malformed)?;
                self.play(move |stage| stage.presenter_moves(press, abilities, &mut rand::rng()))
                    .await
            }
        }
    }
}

fn answer(words: &Words, outcome: Result<(), Objection>) -> Value {
    match outcome {
        Ok(()) => json!({ "done": true }),
        Err(key) => {
            let text = words.format(key, &[("limit", MAX_MESSAGE_CHARS.into())]);
            json!({ "refused": text, "reason": key })
        }
    }
}
