//! What the page knows: the server's frames folded into signals.

mod actions;
mod connection;
mod socket;

use leptos::{ev, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    browser,
    protocol::{
        Closure, Entry, ItemView, Line, Refusal, ServerFrame, Stage, TaskName, Time, Trace, View,
    },
    reactive::effect,
};
use actions::Pending;
use connection::Connection;

/// How long one `typing` frame keeps the indicator on.
const TYPING_SHOWN: Time = 3_500;

#[derive(Clone, PartialEq)]
pub enum Screen {
    Connecting,
    Waiting { model_at: Option<Time> },
    Study(Stage),
    Game,
    Item,
    Closed(Closure),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub entry: StoredValue<Entry>,
    pub task: TaskName,
    pub screen: RwSignal<Screen>,
    pub view: RwSignal<Option<View>>,
    pub item: RwSignal<Option<ItemView>>,
    pub chat: RwSignal<Vec<Line>>,
    /// The message being typed. It outlives refusals and reloads.
    pub draft: RwSignal<String>,
    /// Actions not yet acknowledged. They outlive reloads too.
    pub pending: RwSignal<Vec<Pending>>,
    pub refusal: RwSignal<Option<Refusal>>,
    /// While the line is down, the key of the message that says why.
    pub offline: RwSignal<Option<&'static str>>,
    pub recovery_code: RwSignal<Option<String>>,
    token: StoredValue<String>,
    /// The browser's time, a few times a second.
    clock: RwSignal<Time>,
    /// The server's time less the browser's.
    skew: StoredValue<Time>,
    partner_types_until: RwSignal<Time>,
    typing_sent_at: StoredValue<Time>,
    trace: StoredValue<Trace>,
    connection: StoredValue<Connection, LocalStorage>,
}

impl Session {
    pub fn new(entry: Entry, task: TaskName) -> Self {
        Self {
            entry: StoredValue::new(entry),
            task,
            screen: RwSignal::new(Screen::Connecting),
            view: RwSignal::default(),
            item: RwSignal::default(),
            chat: RwSignal::default(),
            draft: RwSignal::default(),
            pending: RwSignal::default(),
            refusal: RwSignal::default(),
            offline: RwSignal::default(),
            recovery_code: RwSignal::default(),
            token: StoredValue::default(),
            clock: RwSignal::default(),
            skew: StoredValue::default(),
            partner_types_until: RwSignal::default(),
            typing_sent_at: StoredValue::default(),
            trace: StoredValue::default(),
            connection: StoredValue::new_local(Connection::default()),
        }
    }

    /// Picks up what this browser kept for this address, and connects.
    pub fn start(self) {
        let key = |name| self.storage_key(name);
        let token = browser::recall(&key("token")).unwrap_or_else(browser::random_id);
        browser::remember(&key("token"), &token);
        self.token.set_value(token);

        let (draft, pending) = (key("draft"), key("pending"));
        self.draft.set(browser::recall(&draft).unwrap_or_default());
        self.pending.set(browser::recall(&pending).unwrap_or_default());
        effect(move || self.draft.with(|text| browser::remember(&draft, text)));
        effect(move || self.pending.with(|actions| browser::remember(&pending, actions)));

        window_event_listener(ev::blur, move |_| self.trace.write_value().lost_focus = true);
        self.stay_connected();
    }

    /// Forgets this browser's part in a study, to take part again.
    pub fn start_afresh(self) {
        browser::remember(&self.storage_key("token"), &browser::random_id());
        browser::reload();
    }

    /// A host who comes back by their own invitation is sent to the address that holds their token.
    pub fn resume_as_host(self) {
        let Entry::Friend { language, invitation, .. } = self.entry.get_value() else { return };
        let home = format!("/play/{invitation}");
        if browser::path() != home
            && browser::recall::<String>(&self.key_at(&home, "token")).is_some()
        {
            _ = window().location().replace(&format!("{home}?way=friend&lang={language}"));
        }
    }

    fn storage_key(self, name: &str) -> String {
        self.key_at(browser::path().trim_end_matches('/'), name)
    }

    /// Includes the participant's id, as several people may share a lab's browser.
    fn key_at(self, path: &str, name: &str) -> String {
        let owner = match &*self.entry.read_value() {
            Entry::Study { ids, .. } => ids.first().map(|(_, id)| id.to_ascii_lowercase()),
            _ => None,
        };
        format!("deixis:{name}:{path}:{}", owner.unwrap_or_default())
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
        matches!(*self.entry.read_value(), Entry::Study { .. })
    }

    /// Whole seconds until a time on the server's clock. Reactive.
    pub fn seconds_until(self, deadline: Time) -> Time {
        self.clock.track();
        (deadline - self.skew.get_value() - browser::now() + 999).max(0) / 1000
    }

    pub fn partner_is_typing(self) -> bool {
        self.clock.get() < self.partner_types_until.get()
    }

    fn receive(self, frame: ServerFrame) {
        match frame {
            ServerFrame::Waiting { now, model_at } => self.show(now, Screen::Waiting { model_at }),
            ServerFrame::Stage { now, stage, recovery_code, .. } => {
                // Nothing meant for one game may turn up in the next.
                self.pending.set(Vec::new());
                self.draft.set(String::new());
                self.refusal.set(None);
                self.recovery_code.set(recovery_code);
                self.show(now, Screen::Study(stage));
            }
            ServerFrame::Seated { now, view, chat } => {
                self.update(view);
                self.show(now, Screen::Game);
                self.chat.set(chat);
                self.resend();
            }
            ServerFrame::View { view, .. } => self.update(view),
            ServerFrame::Item { now, view, seated } => {
                if self.item.read_untracked().as_ref().is_none_or(|shown| shown.round != view.round)
                {
                    self.refusal.set(None);
                    self.trace.set_value(Trace { shown_at: browser::now(), ..Trace::default() });
                }
                self.item.set(Some(view));
                if seated {
                    self.show(now, Screen::Item);
                    self.resend();
                }
            }
            ServerFrame::Said(line) => {
                if self.view.read_untracked().as_ref().is_some_and(|view| view.role() != line.role)
                {
                    self.partner_types_until.set(0);
                    self.refusal
                        .update(|shown| _ = shown.take_if(|why| *why == Refusal::NotDescribed));
                }
                self.chat.write().push(line);
            }
            ServerFrame::Typing => self.partner_types_until.set(browser::now() + TYPING_SHOWN),
            ServerFrame::Ack { id } => self.acknowledged(&id),
            ServerFrame::Refused { id, reason } => self.refused(id.as_deref(), reason),
            ServerFrame::Closed { reason } => self.screen.set(Screen::Closed(reason)),
            ServerFrame::Unavailable => self.offline.set(Some("unavailable")),
            ServerFrame::Beat => {}
        }
    }

    fn show(self, server_now: Time, screen: Screen) {
        self.skew.set_value(server_now - browser::now());
        self.screen.set(screen);
    }

    fn update(self, view: View) {
        let shown = self.view.read_untracked().as_ref().map(|view| (view.round, view.colors));
        if shown != Some((view.round, view.colors)) {
            self.chat.set(Vec::new());
            self.refusal.set(None);
            self.partner_types_until.set(0);
            self.trace.update_value(|trace| {
                // A draft carries over, and so does the fact that it was pasted.
                let pasted = trace.pasted && !self.draft.read_untracked().is_empty();
                *trace = Trace { shown_at: browser::now(), pasted, ..Trace::default() };
            });
        }
        self.view.set(Some(view));
    }
}

pub fn use_session() -> Session {
    expect_context()
}
