//! A room against the model. Pure, like the game's rules. A [`Stage`] is stored whole, so a field
//! that is added needs a default.

mod guest;
mod naming;
mod presenter;
mod round;
#[cfg(test)]
mod tests;
mod undo;

use deixis_model::Language;
use deixis_protocol::Place;
use rand::Rng;
use serde::{Deserialize, Serialize};

pub use guest::{GuestMove, LONGEST_NAME};
pub use naming::Naming;
pub use presenter::{Abilities, PresenterMove, Press};
pub use round::{Referents, Round, Verdict, picture};
pub use undo::Step;
use undo::Undo;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// That of the projector and the descriptions.
    pub language: Language,
    /// A guest's number is their position here, so removed ones stay.
    pub guests: Vec<Guest>,
    pub round: Option<Round>,
    /// Rounds won by the room, and by the model.
    pub score: [usize; 2],
    pub finished: bool,
    /// It plays in the built-in model's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chat_model: Option<String>,
    /// There was one, and it failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gave_way: bool,
    /// Absent in a game of colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub naming: Option<Naming>,
    /// Counts the presenter's presses, and an undo is one more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: usize,
    /// A press that was made before this step meant a screen that is gone.
    #[serde(default, skip_serializing_if = "is_default")]
    moved_on_at: usize,
    /// The latest is last.
    #[serde(default, skip_serializing_if = "is_default")]
    undo: Vec<Undo>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guest {
    /// The digest of their token.
    pub browser: String,
    pub name: String,
    pub removed: bool,
    pub volunteers: bool,
    pub vote: Option<Place>,
    pub wins: usize,
    /// Of the volunteers, the one with the lowest is next.
    #[serde(default, skip_serializing_if = "is_default")]
    ticket: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    Colours,
    Figures,
}

/// The key of the message that says why nothing changed.
pub type Objection = &'static str;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Stage {
    pub fn new(language: Language, game: Game, rng: &mut impl Rng) -> Self {
        Self {
            language,
            guests: Vec::new(),
            round: None,
            score: [0; 2],
            finished: false,
            chat_model: None,
            gave_way: false,
            naming: Naming::deal(game, rng),
            step: 0,
            moved_on_at: 0,
            undo: Vec::new(),
        }
    }

    pub fn game(&self) -> Game {
        if self.naming.is_some() { Game::Figures } else { Game::Colours }
    }

    /// The show goes on with the built-in model. A round that it cannot describe is left for the next.
    pub fn give_way(&mut self, abilities: Abilities) {
        (self.chat_model, self.gave_way) = (None, true);
        let speaks = self.model_speaks(abilities);
        if let Some(round) = self.round.as_mut().filter(|round| round.messages.is_empty()) {
            round.belief = (!speaks).then(|| vec![0.0; round.referents.size()]);
        }
    }

    pub fn present(&self) -> impl Iterator<Item = (usize, &Guest)> {
        self.guests.iter().enumerate().filter(|(_, guest)| !guest.removed)
    }

    /// In the order in which they are due.
    pub fn volunteers(&self) -> Vec<usize> {
        let mut waiting = Vec::from_iter(self.present().filter(|(_, guest)| guest.volunteers));
        waiting.sort_by_key(|(_, guest)| guest.ticket);
        waiting.into_iter().map(|(number, _)| number).collect()
    }

    /// For each place. Once a round is revealed, nothing changes them.
    pub fn votes(&self) -> Vec<usize> {
        let Some(round) = &self.round else { return Vec::new() };
        let count = |place| self.present().filter(|(_, guest)| guest.vote == Some(place)).count();
        round.votes.clone().unwrap_or_else(|| (0..round.referents.size()).map(count).collect())
    }

    /// Whatever got a speaker removed must leave the screens too, so their round has no words.
    pub fn said<'a>(&self, round: &'a Round) -> &'a [String] {
        if self.has_lost_speaker(round) { &[] } else { &round.messages }
    }

    pub fn has_lost_speaker(&self, round: &Round) -> bool {
        round.speaker.is_some_and(|number| self.guests[number].removed)
    }

    /// Those with as many wins share a rank, and the next skips as many.
    pub fn rank(&self, wins: usize) -> usize {
        1 + self.present().filter(|(_, guest)| guest.wins > wins).count()
    }

    fn queue_up(&mut self, number: usize) {
        let last = self.guests.iter().map(|guest| guest.ticket).max().unwrap_or(0);
        self.guests[number].ticket = last + 1;
    }
}
