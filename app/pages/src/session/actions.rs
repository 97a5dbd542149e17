//! What the player does, other than write.

use deixis_protocol::{Action, ClientFrame, Phase, Place, Refusal, Role, Step, Time, Trace};
use leptos::prelude::*;

use super::{Session, pending::Kind};
use crate::browser;

const TYPING_EVERY: Time = 2_000;

/// The keys of the swatches' names, from the left.
pub const PLACES: [&str; 3] = ["place-left", "place-middle", "place-right"];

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

    /// Whether the speaker has written in this round. Reactive.
    pub fn is_described(self) -> bool {
        self.chat.read().iter().any(|line| line.role == Role::Speaker)
    }

    /// Judged by what is on the screen: held until later, a click might answer an unseen message.
    pub fn click(self, place: Place) {
        let phase = self.view.read_untracked().as_ref().map(|view| view.phase);
        let refusal = match phase {
            Some(Phase::Guessing) if PLACES.iter().any(|swatch| self.awaits(swatch)) => return,
            Some(Phase::Guessing) if self.is_described() => {
                let round = self.round();
                return self.answer(PLACES[place], |id, trace| Action::Click {
                    id,
                    round,
                    place,
                    trace,
                });
            }
            Some(Phase::Guessing) => Refusal::NotDescribed,
            Some(Phase::Over { role: Role::Listener, .. }) => Refusal::AlreadyClicked,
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
