//! The message being typed, which belongs to the round in which it was begun.

use deixis_protocol::{Action, ChatRule, ClientFrame, Phase, Time, Trace, tidy_message};
use leptos::prelude::*;

use super::{GameRound, Session, pending::Kind};
use crate::{browser, reference::Rulebook};

/// Keys that follow each other more closely than this are part of one remark.
const LULL: Time = 1_000;

impl Session {
    /// `composing` is for an input method, which rewrites the text as it goes.
    pub fn edit(self, text: String, composing: bool) {
        let first = self.draft.read_untracked().chars().next();
        if first.is_none() || (!composing && first != text.chars().next()) {
            self.draft_round.set_value(self.game_round());
        }
        self.typed_at.set_value(browser::now());
        self.draft.set(text);
        self.stir();
    }

    pub fn note_paste(self) {
        self.trace.write_value().pasted = true;
    }

    /// Whether the chat's rules allow a message just now. Reactive.
    pub fn may_write(self) -> bool {
        let (is_shown, is_sending) = (self.shown.get(), self.awaits("send"));
        self.view.read().as_ref().is_some_and(|view| match view.chat_rule(view.role()) {
            ChatRule::Free | ChatRule::Replies(_) => is_shown,
            ChatRule::OneMessage => {
                let is_over = matches!(view.phase, Phase::Over { .. });
                is_shown && !(is_over || is_sending || self.has_written())
            }
            ChatRule::None => false,
        })
    }

    /// Sends the draft.
    pub fn say(self) {
        if self.draft_is_late() {
            return self.drop_draft();
        }
        match tidy_message(&self.draft.get_untracked()) {
            _ if !self.may_write() => {}
            Ok(text) => self.send_message(text),
            Err(reason) => self.problem.set(Some(reason.key())),
        }
    }

    /// Sends one of the game's set replies.
    pub fn say_reply(self, text: String) {
        if self.may_write() {
            self.send_message(text);
        }
    }

    fn send_message(self, text: String) {
        let (id, trace) = (browser::random_id(), Some(self.take_draft()));
        let say = Action::Say { id: id.clone(), round: self.round(), text: text.clone(), trace };
        self.typing_sent_at.set_value(0);
        self.hold(Kind::Move, "send", id, &ClientFrame::Action(say), Some(text));
    }

    /// Returns a refused message to the field, if its round is still in play.
    pub(super) fn put_back(self, text: &str, round: GameRound) {
        if round == self.game_round() {
            self.draft_round.set_value(round);
            self.draft.update(|draft| *draft = format!("{text} {draft}").trim_end().into());
        } else {
            self.problem.set(Some("unsent-message"));
        }
    }

    /// Drops an earlier round's draft once the typing stops. Cut short, its tail would be sent.
    pub(super) fn expire_draft(self) {
        if self.draft_is_late() && browser::now() - self.typed_at.get_value() >= LULL {
            self.drop_draft();
        }
    }

    fn draft_is_late(self) -> bool {
        !self.draft.read_untracked().is_empty()
            && self.view.read_untracked().is_some()
            && self.draft_round.get_value() != self.game_round()
    }

    fn drop_draft(self) {
        self.take_draft();
        self.problem.set(Some("unsent-message"));
    }

    /// Empties the field, and returns the trace of what it held.
    fn take_draft(self) -> Trace {
        self.draft.set(String::new());
        let trace = self.trace.get_value();
        self.trace.set_value(Trace { first_key_at: None, pasted: false, ..trace });
        Trace { acted_at: browser::now(), ..trace }
    }
}
