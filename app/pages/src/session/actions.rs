//! What the player does, other than write.

use deixis_protocol::{
    Action, ChatRule, ClientFrame, Company, Phase, Place, Refusal, Role, Step, Time, Trace,
};
use leptos::prelude::*;

use super::{Session, pending::Kind};
use crate::{browser, reference::Rulebook};

const TYPING_EVERY: Time = 2_000;

impl Session {
    /// Tells the server that the player is at work on an answer.
    pub fn stir(self) {
        self.problem.set(None);
        self.trace.write_value().first_key_at.get_or_insert(browser::now());
        self.show_life();
    }

    pub(super) fn show_life(self) {
        let now = browser::now();
        if now - self.typing_sent_at.get_value() >= TYPING_EVERY {
            self.typing_sent_at.set_value(now);
            self.send(&ClientFrame::Action(Action::Typing));
        }
    }

    /// Whether this player has written in this round. Reactive.
    pub fn has_written(self) -> bool {
        let (view, chat) = (self.view.read(), self.chat.read());
        view.as_ref().is_some_and(|view| chat.iter().any(|line| view.is_own(line)))
    }

    /// Whether the speaker has. Reactive.
    pub fn is_described(self) -> bool {
        self.chat.read().iter().any(|line| line.role == Role::Speaker)
    }

    /// Whether the listener has all that a choice needs. Reactive.
    pub fn may_click(self) -> bool {
        let (is_shown, is_described) = (self.shown.get(), self.is_described());
        self.view.read().as_ref().is_some_and(|view| {
            let is_mute = *view.chat_rule(Role::Speaker) == ChatRule::None;
            view.phase == Phase::Guessing && is_shown && (is_described || is_mute)
        })
    }

    /// Whether a click on this place has yet to be answered. Reactive.
    pub fn is_clicking(self, place: Place) -> bool {
        self.awaits(&button_at(place))
    }

    /// Judged by what is on the screen: held until later, a click might answer an unseen message.
    pub fn click(self, place: Place) {
        let Some(view) = self.view.get_untracked().filter(|_| self.shown.get()) else { return };
        let places = view.colors.map_or(view.referents.len(), |colours| colours.len());
        let refusal = match view.phase {
            Phase::Guessing if (0..places).any(|place| self.is_clicking(place)) => return,
            Phase::Guessing if self.may_click() => {
                let round = view.round;
                return self.answer(&button_at(place), |id, trace| Action::Click {
                    id,
                    round,
                    place,
                    trace,
                });
            }
            Phase::Guessing => Refusal::NotDescribed,
            Phase::Chosen { .. } => return,
            Phase::Over { timed_out: true, .. } => Refusal::WrongRound,
            Phase::Over { role: Role::Listener, .. } => Refusal::AlreadyClicked,
            _ if view.company() == Company::Nobody => return,
            _ => Refusal::NotListener,
        };
        self.problem.set(Some(refusal.key()));
    }

    /// Sends a move that a round has one of, unless it is already on its way.
    pub fn answer(self, button: &str, action: impl FnOnce(String, Option<Trace>) -> Action) {
        let trace = Trace { acted_at: browser::now(), ..self.trace.get_value() };
        self.act(Kind::Move, button, action(browser::random_id(), Some(trace)));
    }

    pub fn leave(self, button: &str) {
        self.act(Kind::Leave, button, Action::Leave { id: browser::random_id() });
    }

    pub fn report(self, text: String) {
        self.act(Kind::Report, "report", Action::Report { id: browser::random_id(), text });
    }

    pub fn step(self, button: &str, step: Step) {
        self.reply(button, &ClientFrame::Step { step });
    }

    /// Answers the screen's question, in place of any answer that is still waiting.
    pub fn reply(self, button: &str, frame: &ClientFrame) {
        let question = self.screen.read_untracked().question();
        self.settle(&question);
        self.hold(Kind::Step, button, question, frame, None);
    }

    /// A game's frames bring no code, so the one that leads into a game is kept as it was typed.
    pub fn recover(self, code: String) {
        let narrow = String::from(js_sys::JsString::from(code.as_str()).normalize("NFKC"));
        let mut tidy = String::new();
        for letter in narrow.chars().filter(char::is_ascii_alphanumeric) {
            if tidy.len() % 5 == 4 {
                tidy.push('-');
            }
            tidy.push(letter.to_ascii_uppercase());
        }
        self.keep_code(Some(tidy));
        self.step("continue", Step::Recover { code });
    }

    fn act(self, kind: Kind, button: &str, action: Action) {
        if !self.awaits(button) {
            let id = action.id().unwrap_or_default().into();
            self.hold(kind, button, id, &ClientFrame::Action(action), None);
        }
    }
}

fn button_at(place: Place) -> String {
    format!("place-{place}")
}
