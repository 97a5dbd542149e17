//! A game as it is stored, and the events that add to it.

use deixis_model::Language;
use deixis_protocol::{PlayerKind, Trace};
use serde::{Deserialize, Serialize};

use super::Task;
use crate::{
    player::{Player, STAND_IN, digest},
    time::Time,
};

/// Any number of listeners up to seven divides it.
pub const WHOLE_WIN: usize = 420;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub String);

impl GameId {
    pub fn random(rng: &mut impl rand::Rng) -> Self {
        Self(format!("g{:016x}{:08x}", rng.next_u64(), rng.next_u32()))
    }

    /// The one game that an invitation can start.
    pub fn for_invitation(invitation: &str) -> Self {
        Self(format!("g{}", digest(invitation)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seat(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Record<T: Task> {
    pub id: GameId,
    pub language: Language,
    pub settings: T::Settings,
    pub created_at: Time,
    /// Each seat's holders, in order; never empty.
    pub tenures: Vec<Vec<Tenure>>,
    pub rounds: Vec<Round<T>>,
    pub ending: Option<(Ending, Time)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tenure {
    pub player: Player,
    pub from_round: usize,
    pub started_at: Time,
    /// Why the seat fell vacant; absent for its first holder.
    pub cause: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round<T: Task> {
    /// From 1. An imported game may skip some.
    pub number: usize,
    pub deal: T::Deal,
    pub started_at: Option<Time>,
    pub messages: Vec<Message<T>>,
    /// In the order of their seats, with at most one for each.
    pub responses: Vec<Response<T>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message<T: Task> {
    pub seat: Seat,
    pub action_id: String,
    /// Empty once erased.
    pub text: String,
    pub after_click: bool,
    pub sent_at: Time,
    pub trace: Option<Trace>,
    pub score: Option<Score<T>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score<T: Task> {
    pub model: String,
    pub belief: T::Belief,
    pub scored_at: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Response<T: Task> {
    pub seat: Seat,
    pub action_id: String,
    pub choice: T::Choice,
    pub made_at: Time,
    pub trace: Option<Trace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Ending {
    Finished,
    Lost {
        seat: Seat,
        cause: Cause,
    },
    Stopped {
        /// Absent if the researcher stopped it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cause: Option<Breakdown>,
    },
}

/// Why a game could not go on, through no fault of its people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Breakdown {
    /// It answered with an error, or not in time.
    ChatModelDown,
    ChatModelOutOfBudget,
    ChatModelMalformed,
    ChatModelRefused,
    /// The game kept panicking.
    ServerFault,
}

/// Why a player lost their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Left,
    Away,
    Idle,
    Reported,
    /// They reported a group, which plays on without them.
    Reporting,
    /// The server came back with another model.
    ModelChanged,
    /// A picture would not load, which is no fault of theirs.
    Unloaded,
}

/// Rounds, messages and tenures are all numbered from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<T: Task> {
    Began {
        round: usize,
        at: Time,
    },
    Said {
        round: usize,
        number: usize,
        message: Message<T>,
    },
    Responded {
        round: usize,
        response: Response<T>,
    },
    Scored {
        round: usize,
        number: usize,
        score: Score<T>,
    },
    Reseated {
        seat: Seat,
        number: usize,
        tenure: Tenure,
    },
    /// Somebody has left a group.
    Redealt {
        round: usize,
        deal: T::Deal,
    },
    /// For the researcher; it changes nothing in the record.
    Reported {
        seat: Seat,
        reporter: String,
        action_id: String,
        text: String,
        at: Time,
    },
    Ended {
        ending: Ending,
        at: Time,
    },
}

impl<T: Task> Record<T> {
    /// A game whose first round begins `now`.
    pub fn new(
        id: GameId,
        language: Language,
        settings: T::Settings,
        players: Vec<Player>,
        deals: Vec<T::Deal>,
        now: Time,
    ) -> Self {
        let first = |player| vec![Tenure { player, from_round: 1, started_at: now, cause: None }];
        let tenures = players.into_iter().map(first).collect();
        let mut rounds: Vec<_> =
            (1..).zip(deals).map(|(number, deal)| Round::new(number, deal)).collect();
        rounds[0].started_at = Some(now);
        Self { id, language, settings, created_at: now, tenures, rounds, ending: None }
    }

    pub fn apply(&mut self, event: Event<T>) {
        match event {
            Event::Began { round, at } => self.round_mut(round).started_at = Some(at),
            Event::Said { round, message, .. } => self.round_mut(round).messages.push(message),
            Event::Responded { round, response } => self.round_mut(round).add(response),
            Event::Scored { round, number, score } => {
                self.round_mut(round).messages[number - 1].score = Some(score)
            }
            Event::Reseated { seat, tenure, .. } => self.tenures[seat.0].push(tenure),
            Event::Redealt { round, deal } => self.round_mut(round).deal = deal,
            Event::Reported { .. } => {}
            Event::Ended { ending, at } => self.ending = Some((ending, at)),
        }
    }

    pub fn round(&self, number: usize) -> &Round<T> {
        &self.rounds[self.position(number)]
    }

    fn round_mut(&mut self, number: usize) -> &mut Round<T> {
        let position = self.position(number);
        &mut self.rounds[position]
    }

    fn position(&self, number: usize) -> usize {
        self.rounds.partition_point(|round| round.number < number)
    }

    /// The rounds that were reached.
    pub fn begun(&self) -> std::slice::Iter<'_, Round<T>> {
        self.rounds[..self.rounds.partition_point(|round| round.started_at.is_some())].iter()
    }

    /// The number of the latest round that began.
    pub fn reached(&self) -> usize {
        self.begun().last().map_or(0, |round| round.number)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<T> {
        (0..self.tenures.len()).map(Seat)
    }

    /// The seats that nobody has left for good.
    pub fn taken(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| *self.holder(seat) != Player::Nobody)
    }

    pub fn is_group(&self) -> bool {
        self.tenures.len() > 2
    }

    /// The number of its last round.
    pub fn length(&self) -> usize {
        self.rounds.last().map_or(0, |round| round.number)
    }

    pub fn holder(&self, seat: Seat) -> &Player {
        self.holder_in(seat, usize::MAX)
    }

    pub fn holder_in(&self, seat: Seat, round: usize) -> &Player {
        let tenure = self.tenures[seat.0].iter().rfind(|tenure| tenure.from_round <= round);
        &tenure.expect("a seat is held from the first round").player
    }

    /// Whether the model holds, or held, a seat that was a person's.
    pub fn has_stand_in(&self) -> bool {
        self.tenures.iter().any(|tenures| {
            let is_model = |tenure: &Tenure| tenure.player.kind() == Some(PlayerKind::Model);
            (tenures[0].player.is_person() && tenures.iter().any(is_model))
                || tenures.iter().any(|tenure| tenure.player.name().starts_with(STAND_IN))
        })
    }

    pub fn seat_of(&self, player: &Player) -> Option<Seat> {
        self.seats().find(|&seat| self.holder(seat) == player)
    }
}

impl<T: Task> Round<T> {
    pub fn new(number: usize, deal: T::Deal) -> Self {
        Self { number, deal, started_at: None, messages: Vec::new(), responses: Vec::new() }
    }

    pub fn response(&self, seat: Seat) -> Option<&Response<T>> {
        self.responses.iter().find(|response| response.seat == seat)
    }

    /// The seats whose move it is. With none, the round is over.
    pub fn awaited(&self) -> Vec<Seat> {
        match T::opener(self).filter(|_| self.responses.is_empty()) {
            Some(opener) => vec![opener],
            None => {
                T::responders(&self.deal).filter(|&seat| self.response(seat).is_none()).collect()
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.awaited().is_empty()
    }

    pub fn is_right(&self, response: &Response<T>) -> bool {
        T::is_right(&self.deal, &response.choice)
    }

    /// Whether it has responses, and they are all right.
    pub fn is_won(&self) -> bool {
        !self.responses.is_empty() && self.responses.iter().all(|response| self.is_right(response))
    }

    /// How much of it a seat has won, out of [`WHOLE_WIN`]: by its own response, or else by the others' mean.
    pub fn winnings(&self, seat: Seat) -> usize {
        let right = self.responses.iter().filter(|response| self.is_right(response)).count();
        match self.response(seat) {
            Some(own) => WHOLE_WIN * usize::from(self.is_right(own)),
            None => WHOLE_WIN * right / self.responses.len().max(1),
        }
    }

    pub fn has_move_by(&self, seat: Seat) -> bool {
        self.response(seat).is_some() || self.messages.iter().any(|message| message.seat == seat)
    }

    fn add(&mut self, response: Response<T>) {
        let at = self.responses.partition_point(|earlier| earlier.seat.0 < response.seat.0);
        // Most rounds get one, and a server holds a great many rounds.
        self.responses.reserve_exact(1);
        self.responses.insert(at, response);
    }
}
