//! What the page knows: the server's frames folded into signals.

mod actions;
mod connection;
mod download;
mod draft;
mod pending;
mod pictures;
mod screen;
mod socket;

use std::{cmp::Ordering, ops::Deref, time::Duration};

use deixis_protocol::{
    Boot, Line, Notice, Refusal, Role, ServerFrame, Stage, Standing, TaskName, Time, Trace, View,
};
use leptos::{ev, prelude::*, tachys::reactive_graph::SharedReactiveFunction};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    browser,
    reactive::{effect, live},
    reference::Rulebook,
};
use connection::Connection;
use pending::Pending;
use pictures::Pictures;
pub use screen::Screen;

const TICK: Duration = Duration::from_millis(250);
/// How long one `typing` frame keeps the indicator on.
const TYPING_SHOWN: Time = 3_500;

/// Which of the participant's games, and which of its rounds.
type GameRound = (usize, usize);

/// A pointer, so that the many closures that hold it are small. Its state lasts as long as the page.
#[derive(Clone, Copy)]
pub struct Session(&'static State);

impl Deref for Session {
    type Target = State;

    fn deref(&self) -> &State {
        self.0
    }
}

pub struct State {
    participant: StoredValue<Option<String>>,
    pub is_invited: bool,
    pub task: TaskName,
    /// Whether the colour check is one of the study's steps.
    pub has_check: bool,
    pub screen: RwSignal<Screen>,
    /// When the time for a study's page runs out.
    pub until: RwSignal<Option<Time>>,
    /// The text of a study's page, where Markdown makes more of it than paragraphs.
    pub html: RwSignal<Option<String>>,
    /// How many people the waiting room lacks. It is no part of `screen`, which is built anew on any change.
    pub missing: RwSignal<Option<usize>>,
    pub view: RwSignal<Option<View>>,
    /// Whether the round's referents are on the screen.
    pub shown: RwSignal<bool>,
    /// Whether the player has said that they have read this game's briefing.
    pub briefed: RwSignal<bool>,
    /// The latest frame with a view of the game, whatever its task.
    pub frame: RwSignal<Option<ServerFrame>>,
    pub chat: RwSignal<Vec<Line>>,
    /// The message being typed. It outlives refusals and reloads.
    pub draft: RwSignal<String>,
    /// Actions and steps not yet answered. They outlive reloads too.
    pub pending: RwSignal<Vec<Pending>>,
    /// The key of the message that says what came of the last thing done, as a rule a refusal.
    pub problem: RwSignal<Option<&'static str>>,
    /// While the line is down, the key of the message that says why.
    pub offline: RwSignal<Option<&'static str>>,
    /// It outlives reloads, as a game's frames do not bring it.
    pub recovery_code: RwSignal<Option<String>>,
    token: StoredValue<String>,
    /// The browser's time, a few times a second.
    clock: RwSignal<Time>,
    /// The server's time less the browser's.
    skew: StoredValue<Time>,
    partner_types_until: RwSignal<Time>,
    draft_round: StoredValue<GameRound>,
    typed_at: StoredValue<Time>,
    typing_sent_at: StoredValue<Time>,
    held_at: StoredValue<Time>,
    trace: StoredValue<Trace>,
    connection: StoredValue<Connection, LocalStorage>,
    pictures: StoredValue<Pictures, LocalStorage>,
}

impl Session {
    pub fn new(boot: &Boot) -> Self {
        Self(Box::leak(Box::new(State {
            participant: StoredValue::new(boot.participant.clone()),
            is_invited: boot.is_invited,
            task: boot.task,
            has_check: boot.has_check,
            screen: RwSignal::new(Screen::Connecting),
            until: RwSignal::default(),
            html: RwSignal::default(),
            missing: RwSignal::default(),
            view: RwSignal::default(),
            shown: RwSignal::default(),
            briefed: RwSignal::default(),
            frame: RwSignal::default(),
            chat: RwSignal::default(),
            draft: RwSignal::default(),
            pending: RwSignal::default(),
            problem: RwSignal::default(),
            offline: RwSignal::default(),
            recovery_code: RwSignal::default(),
            token: StoredValue::default(),
            clock: RwSignal::default(),
            skew: StoredValue::default(),
            partner_types_until: RwSignal::default(),
            draft_round: StoredValue::default(),
            typed_at: StoredValue::default(),
            typing_sent_at: StoredValue::default(),
            held_at: StoredValue::default(),
            trace: StoredValue::default(),
            connection: StoredValue::new_local(Connection::default()),
            pictures: StoredValue::new_local(Pictures::default()),
        })))
    }

    /// Picks up what this browser kept for this address, and connects.
    pub fn start(self) {
        let key = |name| self.storage_key(name);
        let token = browser::recall(&key("token")).unwrap_or_else(browser::random_id);
        browser::remember(&key("token"), &token);
        self.token.set_value(token);
        self.recovery_code
            .set(browser::recall(&key("code")).filter(|code: &String| !code.is_empty()));

        let (draft, draft_round, pending) = (key("draft"), key("draft-round"), key("pending"));
        self.draft.set(browser::recall(&draft).unwrap_or_default());
        self.draft_round.set_value(browser::recall(&draft_round).unwrap_or_default());
        self.pending.set(browser::recall(&pending).unwrap_or_default());
        effect(move || {
            self.draft.with(|text| browser::remember(&draft, text));
            browser::remember(&draft_round, &self.draft_round.get_value());
        });
        effect(move || self.pending.with(|actions| browser::remember(&pending, actions)));

        window_event_listener(ev::blur, move |_| self.trace.write_value().lost_focus = true);
        browser::on_gesture(move || {
            if let Some(Notice::YouIdle { .. }) = self.notice() {
                self.show_life();
            }
        });
        let tick = move || {
            self.clock.set(browser::now());
            self.expire_draft();
            self.prepare();
        };
        set_interval(tick, TICK);
        self.connect();
    }

    /// Forgets this browser's part in a study, to take part again.
    pub fn start_afresh(self) {
        browser::remember(&self.storage_key("token"), &browser::random_id());
        browser::reload();
    }

    /// Includes the participant's id, as several people may share a lab's browser.
    fn storage_key(self, name: &str) -> String {
        let path = browser::path();
        let owner = self.participant.get_value().unwrap_or_default().to_ascii_lowercase();
        format!("deixis:{name}:{}:{owner}", path.trim_end_matches('/'))
    }

    /// A value that outlives a refresh, for as long as the same participant is taking part.
    pub fn kept<T>(self, name: &str, initial: T) -> RwSignal<T>
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let key = self.storage_key(&format!(
            "{name}:{}",
            self.recovery_code.get_untracked().unwrap_or_default()
        ));
        let value = RwSignal::new(browser::recall(&key).unwrap_or(initial));
        effect(move || value.with(|value| browser::remember(&key, value)));
        value
    }

    pub fn in_study(self) -> bool {
        self.participant.get_value().is_some()
    }

    /// Whole seconds until a time on the server's clock. Reactive.
    pub fn seconds_until(self, deadline: Time) -> Time {
        self.clock.track();
        (deadline - self.skew.get_value() - browser::now() + 999).max(0) / 1000
    }

    pub fn partner_is_typing(self) -> bool {
        self.clock.get() < self.partner_types_until.get()
    }

    /// The game's warning, while it is on the screen. Reactive.
    pub fn notice(self) -> Option<Notice> {
        self.standing().filter(|_| self.screen.read().is_game())?.notice
    }

    /// For a button's `aria-busy`.
    pub fn busy(self, button: &'static str) -> SharedReactiveFunction<String> {
        live(move || self.awaits(button).to_string())
    }

    /// Of either game; 0 before it. Reactive.
    fn round(self) -> usize {
        self.standing().map_or(0, |standing| standing.round)
    }

    /// Counted from 1 where a study has several, and otherwise 0. Reactive.
    pub fn game(self) -> usize {
        self.view.read().as_ref().map_or(0, game_of)
    }

    fn game_round(self) -> GameRound {
        (self.game(), self.round())
    }

    fn standing(self) -> Option<Standing> {
        self.frame.read().as_ref()?.standing()
    }

    fn receive(self, frame: ServerFrame) {
        if let ServerFrame::Seated { view, .. } | ServerFrame::View { view, .. } = &frame {
            match game_of(view).cmp(&self.game()) {
                Ordering::Less => return,
                Ordering::Equal => {}
                Ordering::Greater => self.forget_game(),
            }
        }
        // The server's clock may be stepped at any time.
        let standing = frame.standing();
        if let Some(Standing { now, round, .. }) = standing {
            self.skew.set_value(now - browser::now());
            if self.round() != round {
                self.begin_round();
            }
            self.frame.set(Some(frame.clone()));
        } else if let ServerFrame::Waiting { now, .. } | ServerFrame::Stage { now, .. } = frame {
            self.skew.set_value(now - browser::now());
        }
        match frame {
            ServerFrame::Waiting { model_at, .. } => self.show(Screen::Waiting { model_at }, None),
            ServerFrame::Stage { mut stage, recovery_code, until, html, .. } => {
                if let Stage::Waiting { missing, .. } = &mut stage {
                    self.missing.set(missing.take());
                }
                // Nothing meant for one game may turn up in the next.
                self.draft.set(String::new());
                self.briefed.set(false);
                self.html.set(html);
                self.clear_status(&stage);
                if !matches!(stage, Stage::Recover) {
                    self.keep_code(recovery_code);
                }
                self.show(Screen::Study(stage), until);
            }
            ServerFrame::Seated { view, chat, .. } => {
                self.confirm_again(view.briefing.is_some());
                self.update(view);
                self.chat.set(chat);
            }
            ServerFrame::View { view, .. } => self.update(view),
            ServerFrame::Said(line) => {
                if self.view.read_untracked().as_ref().is_some_and(|view| !view.is_own(&line)) {
                    self.partner_types_until.set(0);
                }
                if line.role == Role::Speaker {
                    self.forget_problem(Refusal::NotDescribed);
                }
                self.chat.write().push(line);
            }
            ServerFrame::Typing => self.partner_types_until.set(browser::now() + TYPING_SHOWN),
            ServerFrame::Ack { id } => self.acknowledged(&id),
            ServerFrame::Refused { id, reason } => self.refused(id.as_deref(), reason),
            ServerFrame::Closed { reason } => {
                self.screen.set(Screen::Closed(reason));
                self.until.set(None);
            }
            ServerFrame::Unavailable => self.offline.set(Some("unavailable")),
            _ => {}
        }
        if standing.is_some_and(|standing| standing.seated) {
            self.show(Screen::Game, None);
        }
        self.prepare();
    }

    fn show(self, screen: Screen, until: Option<Time>) {
        self.screen.set(screen);
        self.until.set(until);
        self.resend();
    }

    fn update(self, view: View) {
        let is_same_round = self.view.read_untracked().as_ref().is_some_and(|last| {
            (last.round, last.colors, &last.referents) == (view.round, view.colors, &view.referents)
        });
        if !is_same_round {
            self.chat.set(Vec::new());
            self.partner_types_until.set(0);
            self.begin_round();
        }
        self.view.set(Some(view));
        self.expire_draft();
    }

    /// The next game may follow with no stage between, and open with the same round and referents.
    fn forget_game(self) {
        self.view.set(None);
        self.briefed.set(false);
        self.shown.set(false);
    }

    fn begin_round(self) {
        self.problem.set(None);
        self.trace.set_value(Trace { shown_at: browser::now(), ..Trace::default() });
    }

    fn forget_problem(self, solved: Refusal) {
        self.problem.update(|shown| _ = shown.take_if(|key| *key == solved.key()));
    }

    fn keep_code(self, code: Option<String>) {
        browser::remember(&self.storage_key("code"), &code.clone().unwrap_or_default());
        self.recovery_code.set(code);
    }
}

fn game_of(view: &View) -> usize {
    view.of.map_or(0, |of| of.game)
}

pub fn use_session() -> Session {
    expect_context()
}
