//! A visitor's side of a game: follows the frames, and chooses moves.

use std::iter;

use anyhow::{Context, Result, bail, ensure};
use rand::{Rng, RngExt};

use super::witness::{Action, Answer, Deed, Position, Witness};
use crate::{
    protocol::{self, Frame, Line, Role, View, palette},
    texts::Texts,
};

thread_local! {
    /// Made up, since an export masks anything in a real one that looks like an address.
    static TEXTS: Texts = Texts::made_up();
}

/// Each game of a visit has this many ids, since an answer may come after the next has begun.
pub const IDS_A_GAME: usize = 1000;

#[derive(Default)]
pub struct Table {
    first_id: usize,
    pub witness: Witness,
    pub view: Option<View>,
    /// Who said each of this round's lines.
    chat: Vec<Role>,
    /// Actions that the database did not take.
    unstored: Vec<usize>,
    /// They have left, or gone on to another game.
    pub is_done: bool,
}

impl Table {
    /// After so many `earlier` games.
    pub fn new(earlier: usize) -> Self {
        Self { first_id: earlier * IDS_A_GAME, ..Self::default() }
    }

    /// Returns the actions to send again.
    pub fn hear(&mut self, frame: Frame) -> Result<Vec<String>> {
        let Frame { kind, id, reason, round, number, .. } = frame;
        match (kind, frame.view) {
            ("seated", Some(view)) => return self.sit(view, frame.chat),
            ("view", Some(view)) => self.see(view)?,
            ("said", _) => {
                let role = frame.role.context("a message has no role")?;
                self.read(Line { round, number, role, text: frame.text.into() })?;
            }
            // Whether they have left shows in their exit.
            ("ack" | "refused", _) if id == Some(&self.leaving_id().to_string()) => {}
            ("ack", _) => self.action(id)?.answer = Answer::Acknowledged,
            // A stage that is shown twice is answered twice.
            ("refused", _) if reason == "wrong_step" => {}
            ("refused", _) if reason == "not_stored" && id.is_some() => {
                self.unstored.extend(self.index(id));
            }
            // Once the seat is gone, this says nothing of whether an earlier sending was stored.
            ("refused", _) if ["not_playing", "wrong_round"].contains(&reason) && self.is_done => {}
            ("refused", _) if reason == "wrong_round" => {
                let now = self.position().map(|now| now.round);
                let action = self.action(id)?;
                let is_late = matches!(action.deed, Deed::Say(_)) && now > Some(action.round);
                ensure!(is_late, "{:?} was refused: {reason}", action.deed);
                action.answer = Answer::Refused;
            }
            ("refused", _)
                if reason == "not_playing" && self.view.as_ref().is_some_and(View::is_clicked) => {}
            ("refused", _) => bail!("refused: {reason}"),
            _ => {}
        }
        Ok(Vec::new())
    }

    /// Never waits for an acknowledgement, so that several actions can be in doubt at a crash.
    pub fn next_move(&mut self, rng: &mut impl Rng) -> Option<String> {
        if let Some(id) = self.unstored.pop() {
            return Some(self.frame(id));
        } else if self.witness.left {
            return Some(protocol::leave(self.leaving_id()));
        }
        let view = self.view.as_ref().filter(|view| view.is_open())?;
        let (round, role, id) = (view.round, view.role(), self.witness.actions.len());
        let own = self.witness.actions.iter().filter(|action| action.round == round);
        let made = own.clone().count();
        // Only a group's fourth player, so that the others always play on.
        if view.seat() == 3 && round == 2 && rng.random_bool(0.1) {
            (self.witness.left, self.is_done) = (true, true);
            return self.next_move(rng);
        }
        let speaks = match role {
            Role::Speaker => {
                let is_asked = self.chat.last() == Some(&Role::Listener)
                    && own.clone().all(|action| action.answer != Answer::Awaited);
                (made == 0 || is_asked || (made < 3 && rng.random_bool(0.5))).then_some(true)?
            }
            Role::Listener => {
                let has_clicked = own.clone().any(|own| matches!(own.deed, Deed::Click { .. }));
                let may_move = self.chat.contains(&Role::Speaker) && !has_clicked;
                may_move.then(|| made == 0 && rng.random_bool(0.3))?
            }
        };
        let deed = if speaks {
            let text = TEXTS.with(|texts| texts.choose(rng).to_string());
            Deed::Say(format!("{text} (seat {}, {id})", view.seat()))
        } else {
            let place = rng.random_range(0..view.referents.len());
            Deed::Click { place, referent: view.referents[place].clone() }
        };
        self.witness.actions.push(Action { round, deed, answer: Answer::Awaited });
        Some(self.frame(id))
    }

    fn sit(&mut self, view: View, chat: Vec<Line>) -> Result<Vec<String>> {
        let before = self.position();
        let (_, seat) = self.witness.seat.get_or_insert((palette(&view.referents), view.seat()));
        ensure!(*seat == view.seat(), "came back to another seat");
        self.view = None;
        self.see(view)?;
        chat.into_iter().try_for_each(|line| self.read(line))?;
        self.witness.resumes.extend(before.zip(self.position()));
        self.unstored.clear();
        let actions = iter::zip(0.., &self.witness.actions);
        let awaited = actions.filter(|(_, action)| action.answer == Answer::Awaited);
        let frames: Vec<_> = awaited.map(|(id, _)| self.frame(id)).collect();
        self.witness.resent += frames.len();
        Ok(frames)
    }

    fn see(&mut self, view: View) -> Result<()> {
        let last = self.view.as_ref().map(|last| last.round);
        if last != Some(view.round) {
            let follows = last.is_none_or(|last| view.round == last + 1);
            ensure!(follows, "round {} came after {last:?}", view.round);
            self.chat.clear();
        }
        let clicked =
            view.phase.feedback.as_ref().and_then(|shown| view.referents.get(shown.clicked?));
        self.witness.rounds.push((view.round, palette(&view.referents), clicked.cloned()));
        self.view = Some(view);
        Ok(())
    }

    fn read(&mut self, line: Line) -> Result<()> {
        let now = self.position().context("a message came before a seat")?;
        let is_next = (line.round, line.number) == (now.round, now.lines + 1);
        ensure!(is_next, "{line:?} was shown at {now:?}");
        self.chat.push(line.role);
        self.witness.lines.push(line);
        Ok(())
    }

    fn position(&self) -> Option<Position> {
        let view = self.view.as_ref()?;
        Some(Position { round: view.round, lines: self.chat.len(), clicked: view.is_clicked() })
    }

    fn action(&mut self, id: Option<&str>) -> Result<&mut Action> {
        let index = self.index(id);
        let index =
            index.with_context(|| format!("an answer came for {id:?}, which was never sent"))?;
        Ok(&mut self.witness.actions[index])
    }

    fn index(&self, id: Option<&str>) -> Option<usize> {
        let index = id?.parse::<usize>().ok()?.checked_sub(self.first_id)?;
        (index < self.witness.actions.len()).then_some(index)
    }

    fn leaving_id(&self) -> usize {
        self.first_id + IDS_A_GAME - 1
    }

    fn frame(&self, index: usize) -> String {
        let (id, action) = (self.first_id + index, &self.witness.actions[index]);
        match &action.deed {
            Deed::Say(text) => protocol::say(id, action.round, text),
            Deed::Click { place, .. } => protocol::click(id, action.round, *place),
        }
    }
}
