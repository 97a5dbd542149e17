//! What the player has done, held until the server answers it or it no longer applies.

use std::time::Duration;

use deixis_protocol::{Action, ClientFrame, Farewell, Refusal, ReportState, Stage, Step, Time};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Screen, Session, connection::text_of};
use crate::browser;

const RETRY_UNSTORED: Duration = Duration::from_secs(2);
/// An answer that comes sooner needs no word about waiting for it.
const PROMPT: Time = 1_000;
const REPORT_SENT: &str = "exit-report-made";

/// In the order of sending, so that a way out cuts off nothing else.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Move,
    Step,
    Report,
    Leave,
}

/// It is kept as sent, so the wasm needs no reader of actions.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pending {
    /// An action's id, or the question that a step answers.
    id: String,
    frame: String,
    kind: Kind,
    /// The key of the button that was pressed.
    button: String,
    game: usize,
    round: usize,
    /// Its text, if it is a message.
    pub said: Option<String>,
}

impl Session {
    /// Whether a press of this button has yet to be answered. Reactive.
    pub fn awaits(self, button: &str) -> bool {
        let round = self.round();
        self.pending.read().iter().any(|pending| {
            pending.button == button && (pending.kind != Kind::Move || pending.round == round)
        })
    }

    /// The key of a message about what is waiting, if it is held up. Reactive.
    pub fn delay(self) -> Option<&'static str> {
        let key = match self.pending.read().last()?.kind {
            Kind::Move | Kind::Step => "pending",
            Kind::Report => "pending-report",
            Kind::Leave => "pending-leave",
        };
        let is_slow = self.clock.get() - self.held_at.get_value() > PROMPT;
        let is_closed = matches!(*self.screen.read(), Screen::Closed(_));
        ((is_slow || self.offline.get().is_some()) && !is_closed).then_some(key)
    }

    pub(super) fn hold(
        self,
        kind: Kind,
        button: &str,
        id: String,
        frame: &ClientFrame,
        said: Option<String>,
    ) {
        self.problem.set(None);
        self.held_at.set_value(browser::now());
        let (frame, button, (game, round)) = (text_of(frame), button.into(), self.game_round());
        let new = Pending { id, frame, kind, button, game, round, said };
        self.transmit(&new);
        let mut pending = self.pending.write();
        let place = pending.iter().take_while(|earlier| earlier.kind <= kind).count();
        pending.insert(place, new);
    }

    /// Sends again what applies to a screen that has just arrived, and forgets the rest.
    pub(super) fn resend(self) {
        let screen = self.screen.read_untracked();
        // A report may have been stored though its acknowledgement was lost.
        let was_reported = matches!(&*screen, Screen::Study(stage) if tells_of_report(stage));
        self.held_at.set_value(browser::now());
        self.pending.write().retain(|pending| {
            let applies = match pending.kind {
                Kind::Move | Kind::Report => screen.is_game() && pending.game == self.game(),
                Kind::Step => pending.id == screen.question(),
                Kind::Leave => screen.may_be_left(),
            };
            if applies {
                self.transmit(pending);
            } else if pending.kind == Kind::Report && !was_reported {
                self.problem.set(Some("unsent-report"));
            }
            applies
        });
    }

    pub(super) fn acknowledged(self, id: &str) {
        self.forget_problem(Refusal::NotStored);
        // Leaving after a game's last click only finishes that game, so it stands for the next.
        let of = self.view.read_untracked().as_ref().and_then(|view| view.of);
        let is_leave = |pending: &Pending| pending.id == id && pending.kind == Kind::Leave;
        if of.is_some_and(|of| of.game < of.games)
            && self.pending.read_untracked().iter().any(is_leave)
        {
            return;
        }
        if self.settle(id) == Some(Kind::Report) {
            self.problem.set(Some(REPORT_SENT));
        }
    }

    /// Clears the status for a new stage, unless it alone says that a report went through: one
    /// made after the last click leaves the game to finish as usual.
    pub(super) fn clear_status(self, stage: &Stage) {
        self.problem
            .update(|shown| _ = shown.take_if(|key| *key != REPORT_SENT || tells_of_report(stage)));
    }

    pub(super) fn refused(self, id: Option<&str>, reason: Refusal) {
        let answered = |pending: &&Pending| match id {
            Some(id) => pending.id == id,
            None => pending.kind == Kind::Step && reason != Refusal::TooFast,
        };
        let pending = self.pending.read_untracked().iter().find(answered).cloned();
        match (reason, &pending) {
            // The game has ended, and the next screen says so.
            (Refusal::NotPlaying, None | Some(Pending { kind: Kind::Step | Kind::Report, .. })) => {
                return;
            }
            // It belonged to an earlier game.
            (_, None) if id.is_some() => return,
            // A double click on a step is no mistake of the player's.
            (Refusal::WrongStep, _) => {}
            _ => self.problem.set(Some(reason.key())),
        }
        let Some(pending) = pending else { return };
        if reason == Refusal::NotStored {
            set_timeout(move || self.retry(&pending.id), RETRY_UNSTORED);
        } else {
            self.settle(&pending.id);
            if let Some(text) = pending.said {
                self.put_back(&text, (pending.game, pending.round));
            }
        }
    }

    pub(super) fn settle(self, id: &str) -> Option<Kind> {
        let mut pending = self.pending.write();
        let index = pending.iter().position(|pending| pending.id == id)?;
        Some(pending.remove(index).kind)
    }

    fn retry(self, id: &str) {
        if let Some(pending) = self.pending.read_untracked().iter().find(|held| held.id == id) {
            self.transmit(pending);
        }
    }

    fn transmit(self, pending: &Pending) {
        if pending.kind != Kind::Leave {
            return self.ask(&pending.frame);
        }
        // A game may have begun or ended since they chose to leave.
        self.ask(&text_of(&if self.screen.read_untracked().is_game() {
            ClientFrame::Action(Action::Leave { id: pending.id.clone() })
        } else {
            ClientFrame::Step { step: Step::Leave }
        }));
    }
}

fn tells_of_report(stage: &Stage) -> bool {
    matches!(
        stage,
        Stage::Ended(Farewell { report: Some(ReportState::Made | ReportState::Ruled), .. })
    )
}
