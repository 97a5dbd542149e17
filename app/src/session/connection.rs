//! Keeps the session connected.

use std::time::Duration;

use leptos::prelude::*;

use super::{Screen, Session, socket::Socket};
use crate::{
    browser,
    protocol::{self, ClientFrame, ServerFrame, Stage, Time},
};

const TICK: Duration = Duration::from_millis(250);
/// The server beats every 20 s.
const LONGEST_SILENCE: Time = 50_000;
const LONGEST_WAIT_FOR_ANSWER: Time = 10_000;
const LONGEST_BACKOFF: Time = 2_000;

#[derive(Default)]
pub struct Connection {
    socket: Option<Socket>,
    /// The connection is given up unless a frame arrives by then.
    answer_by: Time,
    retry_at: Time,
    backoff: Time,
}

impl Session {
    pub(super) fn stay_connected(self) {
        self.tick();
        set_interval(move || self.tick(), TICK);
    }

    /// Sends a frame that needs no answer.
    pub fn send(self, frame: &ClientFrame) {
        self.write(&text_of(frame));
    }

    fn write(self, frame: &str) {
        if let Some(socket) = &self.connection.read_value().socket {
            socket.send(frame);
        }
    }

    /// Sends a frame, and reconnects if the server then stays silent.
    pub(super) fn ask(self, frame: &str) {
        self.write(frame);
        let soon = browser::now() + LONGEST_WAIT_FOR_ANSWER;
        self.connection
            .update_value(|connection| connection.answer_by = connection.answer_by.min(soon));
    }

    fn tick(self) {
        let now = browser::now();
        self.clock.set(now);
        let mut connection = self.connection.write_value();
        // A last page frees its socket, or those who were turned away would keep a server full.
        if matches!(
            *self.screen.read_untracked(),
            Screen::Closed(_) | Screen::Study(Stage::Ended(_))
        ) {
            connection.socket = None;
            return;
        }
        match &connection.socket {
            Some(socket) if socket.is_closed() || now > connection.answer_by => {
                connection.socket = None;
                connection.retry_at = now + connection.backoff;
                connection.backoff = (connection.backoff * 2 + 250).min(LONGEST_BACKOFF);
                self.offline.update(|why| _ = why.get_or_insert("offline"));
            }
            None if now >= connection.retry_at => {
                connection.answer_by = now + LONGEST_WAIT_FOR_ANSWER;
                connection.socket = Socket::open(
                    move || self.greet(),
                    move |frame| {
                        if frame != ServerFrame::Unavailable {
                            self.heard();
                        }
                        self.receive(frame);
                    },
                );
            }
            _ => {}
        }
    }

    fn greet(self) {
        let (token, entry) = (self.token.get_value(), self.entry.get_value());
        self.send(&ClientFrame::Hello { protocol: protocol::VERSION, token, entry });
    }

    fn heard(self) {
        self.offline.set(None);
        self.connection.update_value(|connection| {
            connection.answer_by = browser::now() + LONGEST_SILENCE;
            connection.backoff = 0;
        });
    }
}

pub(super) fn text_of(frame: &ClientFrame) -> String {
    serde_json::to_string(frame).unwrap_or_default()
}
