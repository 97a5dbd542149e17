//! The parts of the JSON Lines export that are checked.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, de::IgnoredAny};

use crate::protocol::{Referent, Role};

#[derive(Default)]
pub struct Export {
    pub games: Vec<Game>,
    pub participants: Vec<Participant>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry {
    Game(Game),
    Participant(Participant),
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Game {
    pub id: String,
    pub seats: [Vec<Tenure>; 2],
    pub ending: Option<Ending>,
    pub rounds: Vec<Round>,
    #[serde(default)]
    settings: Settings,
}

#[derive(Default, Deserialize)]
struct Settings {
    /// Each id's digest.
    #[serde(default)]
    pictures: HashMap<String, String>,
}

#[derive(Deserialize)]
pub struct Tenure {
    pub kind: String,
}

#[derive(Deserialize)]
pub struct Ending {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Round {
    pub number: usize,
    pub players: [String; 2],
    /// A seat.
    pub speaker: usize,
    #[serde(alias = "colors")]
    pub referents: Vec<Referent>,
    pub messages: Vec<Message>,
    pub click: Option<Click>,
}

#[derive(Deserialize)]
pub struct Message {
    pub number: usize,
    pub role: Role,
    pub text: String,
    pub after_click: bool,
    pub sent_at: i64,
    pub score: Option<IgnoredAny>,
    /// The model scores only colours.
    #[serde(skip)]
    is_about_pictures: bool,
}

#[derive(Deserialize)]
pub struct Click {
    pub clicked: usize,
}

#[derive(Deserialize)]
pub struct Participant {
    pub id: String,
    pub games: Vec<IgnoredAny>,
    pub ending: Option<String>,
}

impl Export {
    pub fn read(lines: impl Iterator<Item = std::io::Result<String>>) -> Result<Self> {
        let mut export = Self::default();
        for line in lines {
            match serde_json::from_str(&line?)? {
                Entry::Game(game) => export.games.push(game.with_addresses()),
                Entry::Participant(participant) => export.participants.push(participant),
                Entry::Other => {}
            }
        }
        Ok(export)
    }

    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.games.iter().flat_map(|game| &game.rounds)
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.rounds().flat_map(|round| &round.messages)
    }
}

impl Game {
    /// With its pictures by their addresses, as the players know them.
    fn with_addresses(mut self) -> Self {
        let pictures = &self.settings.pictures;
        for round in self.rounds.iter_mut().filter(|_| !pictures.is_empty()) {
            round.messages.iter_mut().for_each(|message| message.is_about_pictures = true);
            for referent in &mut round.referents {
                if let Referent::Id(id) = referent
                    && let Some(digest) = pictures.get(id)
                {
                    *referent = Referent::Picture { picture: format!("/pictures/{digest}") };
                }
            }
        }
        self
    }

    pub fn has_pictures(&self) -> bool {
        !self.settings.pictures.is_empty()
    }

    /// Roles are fixed in these studies, so the first round speaks for all.
    pub fn is_person(&self, role: Role) -> bool {
        let Some(round) = self.rounds.first() else { return false };
        let seat = if role == Role::Speaker { round.speaker } else { 1 - round.speaker };
        self.seats[seat].iter().all(|tenure| tenure.kind == "person")
    }

    pub fn has_model(&self) -> bool {
        !(self.is_person(Role::Speaker) && self.is_person(Role::Listener))
    }

    /// The messages and clicks that people made.
    pub fn moves_by_people(&self) -> usize {
        let moves = |round: &Round| {
            let said = round.messages.iter().filter(|message| self.is_person(message.role));
            said.count() + usize::from(round.click.is_some() && self.is_person(Role::Listener))
        };
        self.rounds.iter().map(moves).sum()
    }
}

impl Round {
    pub fn clicked(&self) -> Option<&Referent> {
        self.referents.get(self.click.as_ref()?.clicked)
    }
}

impl Message {
    pub fn is_description(&self) -> bool {
        self.role == Role::Speaker && !self.after_click
    }

    pub fn lacks_score(&self) -> bool {
        self.is_description() && self.score.is_none() && !self.is_about_pictures
    }
}
