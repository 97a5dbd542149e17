//! A toy task: after a word from the speaker, if there is one, each listener picks a place.

use deixis_engine::{
    game::{
        Event, Flag, Game, GameId, GameSummary, Message, Record, Response, Round, Seat, Task,
        Timing, Verdict,
    },
    player::{Player, Pseudonym},
    time::{Millis, SECOND, Time},
};
use deixis_model::Language;
use deixis_protocol::{Action, Place, Refusal, ServerFrame};
use serde::{Deserialize, Serialize};

pub const RIGHT: Place = 0;
pub const PAUSE: Millis = 3 * SECOND;
pub const IDLE: Millis = 60 * SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Poll;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roles {
    speaker: Option<Seat>,
    listeners: Vec<Seat>,
}

impl Task for Poll {
    const NAMES: &[&str] = &["poll"];

    type Settings = ();
    type Deal = Roles;
    type Choice = Place;
    type Belief = ();
    type View = ();

    fn timing((): &()) -> Timing {
        Timing {
            pause_ms: PAUSE,
            away_limit_ms: IDLE,
            idle_limit_ms: Some(IDLE),
            ..Timing::default()
        }
    }

    fn opener(round: &Round<Self>) -> Option<Seat> {
        round.deal.speaker.filter(|_| round.messages.is_empty())
    }

    fn responders(deal: &Roles) -> impl Iterator<Item = Seat> {
        deal.listeners.iter().copied()
    }

    fn decide(
        game: &Game<Self>,
        seat: Seat,
        action: Action,
        now: Time,
    ) -> Result<Event<Self>, Refusal> {
        match action {
            _ if !game.round().awaited().contains(&seat) => Err(Refusal::WrongRound),
            Action::Say { id, round, text, trace } => {
                let message = Message {
                    seat,
                    action_id: id,
                    text,
                    after_click: false,
                    sent_at: now,
                    trace,
                    score: None,
                };
                Ok(Event::Said { round, number: 1, message })
            }
            Action::Click { id, round, place, trace } => {
                let response = Response { seat, action_id: id, choice: place, made_at: now, trace };
                Ok(Event::Responded { round, response })
            }
            _ => Err(Refusal::Malformed),
        }
    }

    fn is_right(_: &Roles, place: &Place) -> bool {
        *place == RIGHT
    }

    fn verdict(_: &Record<Self>, _: &Round<Self>) -> Verdict {
        Verdict { players: "people".into(), kind: 0, model_is_right: None }
    }

    fn flag(_: &[&Round<Self>], _: Seat) -> Option<Flag> {
        None
    }

    fn view(_: &Game<Self>, _: Seat, _: Time) {}

    fn frame(_: &Game<Self>, (): (), _: bool, _: Time) -> ServerFrame {
        ServerFrame::Beat
    }
}

/// A game with everybody present, and a clock that moves only when told.
pub struct Table {
    pub game: Game<Poll>,
    now: Time,
    actions: usize,
}

impl Table {
    pub fn with_speaker(listeners: usize, rounds: usize) -> Self {
        let roles =
            Roles { speaker: Some(Seat(0)), listeners: (1..=listeners).map(Seat).collect() };
        Self::new(1 + listeners, vec![roles; rounds])
    }

    pub fn alone(rounds: usize) -> Self {
        Self::new(1, vec![Roles { speaker: None, listeners: vec![Seat(0)] }; rounds])
    }

    fn new(seats: usize, deals: Vec<Roles>) -> Self {
        let players = (0..seats).map(|seat| Player::Person(person(seat))).collect();
        let record = Record::new(GameId("g".into()), Language::english(), (), players, deals, 0);
        let mut game = Game::resume(record, None, 0);
        (0..seats).for_each(|seat| game.arrive(Seat(seat), 0));
        Self { game, now: 0, actions: 0 }
    }

    pub fn awaited(&self) -> Vec<usize> {
        self.game.round().awaited().iter().map(|seat| seat.0).collect()
    }

    pub fn say(&mut self, seat: usize) -> Result<(), Refusal> {
        self.act(seat, |id, round| Action::Say { id, round, text: "the first".into(), trace: None })
    }

    pub fn click(&mut self, seat: usize, place: Place) -> Result<(), Refusal> {
        self.act(seat, |id, round| Action::Click { id, round, place, trace: None })
    }

    pub fn wait(&mut self, millis: Millis) {
        let end = self.now + millis;
        while let Some(deadline) = self.game.deadline(self.now).filter(|&at| at <= end) {
            self.now = self.now.max(deadline);
            self.apply(self.game.due(self.now));
        }
        self.now = end;
    }

    pub fn summary(&self, seat: usize) -> GameSummary {
        self.game.record().summary(&person(seat)).expect("the game is over").0
    }

    fn act(
        &mut self,
        seat: usize,
        action: impl Fn(String, usize) -> Action,
    ) -> Result<(), Refusal> {
        self.actions += 1;
        let action = action(self.actions.to_string(), self.game.round().number);
        self.apply(self.game.decide(Seat(seat), action, self.now)?);
        Ok(())
    }

    fn apply(&mut self, events: Vec<Event<Poll>>) {
        events.into_iter().for_each(|event| self.game.apply(event, self.now));
    }
}

fn person(seat: usize) -> Pseudonym {
    Pseudonym(seat.to_string())
}
