//! What one seat has been shown, round by round.

use std::{
    collections::HashMap,
    mem::take,
    sync::{Mutex, MutexGuard},
};

use deixis_engine::{game::Seat, study::ChatModel};
use deixis_protocol::{Line, Phase, Place, Referent, Role, ServerFrame, View};

use crate::{
    chat::{Said, Seen, Thing},
    reference::{Event, Game, chat, view::view},
};

#[derive(Default)]
pub struct Memory {
    rounds: Vec<Shown>,
    /// Its own, by round. Without feedback, no view has them.
    clicks: Mutex<HashMap<usize, Place>>,
}

struct Shown {
    /// The round's last.
    view: View,
    chat: Vec<Line>,
    target: Option<Place>,
}

impl Memory {
    /// Plays the game so far over again, so that after a restart it knows what the seat's views
    /// told it, and no more.
    pub fn of(game: &Game, seat: Seat) -> Self {
        let mut blank = game.record().clone();
        for round in &mut blank.rounds {
            (round.messages, round.responses) = Default::default();
            round.started_at.take_if(|_| round.number > 1);
        }
        blank.ending = None;
        let (mut again, mut memory) = (Game::resume(blank, None, 0), Self::default());
        game.record().seats().for_each(|seat| again.arrive(seat, 0));
        for played in game.record().begun() {
            let round = played.number;
            again.apply(Event::Began { round, at: 0 }, 0);
            memory.show(view(&again, seat, 0));
            for (number, message) in (1..).zip(played.messages.iter().cloned()) {
                again.apply(Event::Said { round, number, message }, 0);
            }
            for response in played.responses.iter().cloned() {
                again.apply(Event::Responded { round, response }, 0);
            }
            memory.show(view(&again, seat, 0)).chat = chat(&again).collect();
            if let Some(clicked) = played.response(seat).and_then(|own| own.choice.clicked) {
                memory.note_click(round, played.deal.places[seat.0][clicked]);
            }
        }
        memory
    }

    pub fn see(&mut self, frame: &ServerFrame) {
        match (frame, self.rounds.last_mut()) {
            (ServerFrame::Seated { view, chat, .. }, _) => {
                self.show(view.clone()).chat = chat.clone()
            }
            (ServerFrame::View { view, .. }, _) => _ = self.show(view.clone()),
            (ServerFrame::Said(line), Some(last)) => last.chat.push(line.clone()),
            _ => {}
        }
    }

    pub fn note_click(&self, round: usize, place: Place) {
        self.clicks().insert(round, place);
    }

    /// Whether it has written since those whom it has to answer last did.
    pub fn has_last_word(&self) -> bool {
        self.rounds.last().is_some_and(|shown| {
            let is_heeded = |line: &&Line| shown.is_own(line) || line.role != shown.view.role();
            shown.chat.iter().rfind(is_heeded).is_some_and(|line| shown.is_own(line))
        })
    }

    /// The round in play, and as many earlier ones as the model is to be told of.
    pub fn recall(&self, model: &ChatModel) -> Option<(Seen, Vec<Seen>)> {
        let (current, earlier) = self.rounds.split_last()?;
        let (now, clicks) = (referents(&current.view), self.clicks());
        let seen = |shown: &Shown| {
            let things = Thing::all(&referents(&shown.view), &now, model.sees());
            shown.seen(things, clicks.get(&shown.view.round).copied())
        };
        let forgotten = earlier.len().saturating_sub(model.history.unwrap_or(usize::MAX));
        Some((seen(current), earlier[forgotten..].iter().map(seen).collect()))
    }

    fn show(&mut self, view: View) -> &mut Shown {
        let mut before = self.rounds.pop_if(|last| last.view.round == view.round);
        let target = match view.phase {
            Phase::Describing { target, .. } => Some(target),
            Phase::Over { feedback: Some(feedback), .. } => feedback.target,
            _ => before.as_ref().and_then(|before| before.target),
        };
        let chat = before.as_mut().map(|before| take(&mut before.chat)).unwrap_or_default();
        self.rounds.push_mut(Shown { view, chat, target })
    }

    fn clicks(&self) -> MutexGuard<'_, HashMap<usize, Place>> {
        self.clicks.lock().expect("nothing panics under this lock")
    }
}

impl Shown {
    fn is_own(&self, line: &Line) -> bool {
        line.role == self.view.role() && line.seat == self.view.group.as_ref().map(|its| its.you)
    }

    fn seen(&self, referents: Vec<Thing>, own_click: Option<Place>) -> Seen {
        let (clicked, correct) = match self.view.phase {
            Phase::Over { feedback: Some(told), .. } => {
                (told.clicked, told.clicked.map(|clicked| told.target == Some(clicked)))
            }
            Phase::Over { timed_out: false, .. } => (own_click, None),
            _ => (None, None),
        };
        let others = self.view.group.iter().flat_map(|group| {
            let others = group.members.iter().enumerate().filter(|(seat, _)| *seat != group.you);
            others.filter_map(|(_, member)| member.clicked)
        });
        let said = |line: &Line| {
            let who = match (line.role, line.seat) {
                _ if self.is_own(line) => "you".into(),
                (Role::Speaker, _) => "speaker".into(),
                (Role::Listener, None) => "listener".into(),
                (Role::Listener, Some(seat)) => format!("listener {}", seat + 1),
            };
            Said { who, text: line.text.clone() }
        };
        let thing = |place: Place| referents[place].clone();
        Seen {
            round: self.view.round,
            role: self.view.role(),
            target: self.target.map(thing),
            choice: clicked.map(thing),
            correct,
            other_choices: others.map(thing).collect(),
            // A message that was erased has no text.
            chat: self.chat.iter().filter(|line| !line.text.is_empty()).map(said).collect(),
            referents,
        }
    }
}

pub fn referents(view: &View) -> Vec<Referent> {
    match view.colors {
        Some(colours) => colours.map(|colour| Referent::Color(colour.hex())).into(),
        None => view.referents.clone(),
    }
}
