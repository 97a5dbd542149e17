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
use deixis_protocol::{MAX_MESSAGE_CHARS, Refusal};
use maud::html;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{interval, timeout};
use url::Url;

use super::{OpenStage, rules::Objection, screen::Screen};
use crate::{
    Shell,
    guard::{FRAMES, OpenSocket},
};

const MAX_FRAME_BYTES: usize = 16 * 1024;
const PATIENCE: Duration = Duration::from_secs(10);
const PING_EVERY: Duration = Duration::from_secs(20);

pub enum Side {
    Guest {
        _open_socket: OpenSocket,
    },
    /// With the link by which guests join.
    Projector(Option<Url>),
}

impl OpenStage {
    pub fn page(&self, is_projector: bool) -> Html<String> {
        let body = html! {
            main.stage.projector[is_projector] {}
            p #status role="status" data-offline=(self.words.get("offline")) { (self.words.get("connecting")) }
        };
        Html(Shell { words: &self.words, background: None }.scripted("stage", body))
    }

    /// The connection is closed when `shut_out` is ready.
    pub fn upgrade(
        self: Arc<Self>,
        request: WebSocketUpgrade,
        side: Side,
        shut_out: impl Future<Output = ()> + Send + 'static,
    ) -> Response {
        request
            .max_frame_size(MAX_FRAME_BYTES)
            .max_message_size(MAX_FRAME_BYTES)
            .read_buffer_size(1024)
            .on_upgrade(move |socket| async move {
                tokio::select! {
                    _ = self.serve(socket, side) => {}
                    () = shut_out => {}
                }
            })
    }

    /// Returns when the connection is over, for whatever reason.
    async fn serve(&self, mut socket: WebSocket, side: Side) -> Option<()> {
        #[derive(Deserialize)]
        struct Hello {
            token: String,
        }
        let hello: Hello = serde_json::from_str(
            timeout(PATIENCE, socket.recv()).await.ok()??.ok()?.to_text().ok()?,
        )
        .ok()?;
        let (browser, link) = match &side {
            Side::Guest { .. } => (Some(Token::new(hello.token)?.digest()), None),
            Side::Projector(link) => (None, link.clone()),
        };
        let screen = Screen { words: &self.words, knowledge: self.knowledge, link };
        let (mut state, mut pings, mut shown) = (self.state.clone(), interval(PING_EVERY), None);
        state.mark_changed();
        let frames = governor::RateLimiter::direct(FRAMES);
        loop {
            let frame = tokio::select! {
                biased;
                _ = state.changed() => {
                    let (view, next_round) = {
                        let stage = state.borrow_and_update();
                        (stage.view(browser.as_deref()), stage.round.as_ref().map_or(1, |round| round.number + 1))
                    };
                    if shown.as_ref() == Some(&view) {
                        continue;
                    }
                    let frame = json!({ "html": screen.render(&view, next_round), "view": view });
                    shown = Some(view);
                    Message::text(frame.to_string())
                }
                message = socket.recv() => {
                    frames.check().ok()?;
                    let Message::Text(text) = message?.ok()? else { continue };
                    Message::text(match self.take(&text, browser.as_deref()).await {
                        Ok(()) => json!({ "done": true }),
                        Err(key) => json!({ "refused": self.words.format(key, &[("limit", MAX_MESSAGE_CHARS.into())]) }),
                    }.to_string())
                }
                _ = pings.tick() => Message::Ping(Default::default()),
            };
            timeout(PATIENCE, socket.send(frame)).await.ok()?.ok()?;
        }
    }

    async fn take(&self, text: &str, browser: Option<&str>) -> Result<(), Objection> {
        let malformed = |_| Refusal::Malformed.key();
        let (text, browser) = (text.to_owned(), browser.map(String::from));
        self.play(move |stage| match &browser {
            Some(browser) => {
                stage.guest_moves(browser, serde_json::from_str(&text).map_err(malformed)?)
            }
            None => stage
                .presenter_moves(serde_json::from_str(&text).map_err(malformed)?, &mut rand::rng()),
        })
        .await
    }
}
