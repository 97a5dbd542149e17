//! Keeps the session connected.
//!
//! In a hidden tab Chromium runs intervals, and timers set by timers, once a minute. So each new
//! attempt follows from a socket's own event, with at most one timer between.

use std::time::Duration;

use deixis_protocol::{ClientFrame, ServerFrame, Stage, Time};
use leptos::prelude::*;

use super::{Screen, Session, socket::Socket};
use crate::{browser, json};

/// The server beats every 20 s.
const LONGEST_SILENCE: Time = 50_000;
const LONGEST_WAIT_FOR_ANSWER: Time = 10_000;
const LONGEST_BACKOFF: Time = 2_000;

#[derive(Default)]
pub struct Connection {
    socket: Option<Socket>,
    /// When the next socket opens, unless a frame comes first. A last page has none.
    next: Option<(Time, TimeoutHandle)>,
    /// The earliest time at which a closed socket is replaced.
    retry_at: Time,
    backoff: Time,
}

impl Session {
    pub(super) fn connect(self) {
        let socket =
            Socket::open(move || self.greet(), move |frame| self.hear(frame), move || self.lost());
        self.connection.update_value(|connection| {
            if std::mem::replace(&mut connection.socket, socket).is_some() {
                self.go_offline();
            }
            connection.backoff = (connection.backoff * 2 + 250).min(LONGEST_BACKOFF);
            connection.retry_at = browser::now() + connection.backoff;
        });
        self.reconnect_in(Some(LONGEST_WAIT_FOR_ANSWER));
    }

    /// Sends a frame that needs no answer.
    pub(super) fn send(self, frame: &ClientFrame) {
        self.write(&text_of(frame));
    }

    /// Sends a frame if the line is up, and reconnects if the server then stays silent.
    pub(super) fn ask(self, frame: &str) {
        // A socket that has only just opened has no seat yet, and the frame would be refused.
        if self.offline.get_untracked().is_some() {
            return;
        }
        self.write(frame);
        let next = self.connection.read_value().next;
        match next {
            None => self.connect(),
            Some((at, _)) => {
                self.reconnect_in(Some(LONGEST_WAIT_FOR_ANSWER.min(at - browser::now())))
            }
        }
    }

    fn write(self, frame: &str) {
        if let Some(socket) = &self.connection.read_value().socket {
            socket.send(frame);
        }
    }

    fn greet(self) {
        let hello = json::with_field(&browser::data("hello"), "token", &self.token.get_value());
        self.write(&hello.unwrap_or_default());
    }

    fn hear(self, frame: ServerFrame) {
        if !matches!(frame, ServerFrame::Unavailable) {
            self.offline.set(None);
            self.connection.write_value().backoff = 0;
            self.reconnect_in(Some(LONGEST_SILENCE));
        }
        self.receive(frame);
        let is_last_page = match *self.screen.read_untracked() {
            Screen::Closed(_) => true,
            Screen::Study(Stage::Ended(_)) => self.pending.read_untracked().is_empty(),
            _ => false,
        };
        // It frees its socket, or those who were turned away would keep a server full.
        if is_last_page {
            self.connection.write_value().socket = None;
            self.reconnect_in(None);
        }
    }

    fn lost(self) {
        self.go_offline();
        self.connection.write_value().socket = None;
        let wait = self.connection.read_value().retry_at - browser::now();
        if wait > 0 { self.reconnect_in(Some(wait)) } else { self.connect() }
    }

    fn go_offline(self) {
        self.offline.update(|why| _ = why.get_or_insert("offline"));
    }

    /// Replaces the one timer.
    fn reconnect_in(self, wait: Option<Time>) {
        let next = wait.and_then(|wait| {
            let delay = Duration::from_millis(wait.max(0) as u64);
            let timer = set_timeout_with_handle(move || self.connect(), delay).ok()?;
            Some((browser::now() + wait, timer))
        });
        if let Some((_, timer)) = std::mem::replace(&mut self.connection.write_value().next, next) {
            timer.clear();
        }
    }
}

pub(super) fn text_of(frame: &ClientFrame) -> String {
    serde_json::to_string(frame).unwrap_or_default()
}
