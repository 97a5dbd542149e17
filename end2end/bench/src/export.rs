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
    pub seats: Vec<Vec<Tenure>>,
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
    in_group: Option<InGroup>,
}

#[derive(Deserialize)]
struct InGroup {
    legs: usize,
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
    /// By seat.
    pub players: Vec<String>,
    #[serde(alias = "colors")]
    pub referents: Vec<Referent>,
    pub messages: Vec<Message>,
    /// A pair's.
    pub click: Option<Click>,
    /// A group's.
    #[serde(default)]
    pub choices: Vec<Choice>,
    /// The seats that were left.
    #[serde(default)]
    pub absent: Vec<usize>,
}

#[derive(Deserialize)]
pub struct Message {
    pub number: usize,
    pub seat: usize,
    pub role: Role,
    pub text: String,
    pub after_click: bool,
    pub sent_at: i64,
    pub score: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Click {
    pub clicked: usize,
}

#[derive(Deserialize)]
pub struct Choice {
    pub seat: usize,
    pub choice: Click,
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

    /// How many games each of its people has.
    pub fn legs(&self) -> usize {
        self.settings.in_group.as_ref().map_or(1, |in_group| in_group.legs)
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.seats[seat].iter().all(|tenure| tenure.kind != "model")
    }

    pub fn is_left(&self, seat: usize) -> bool {
        self.seats[seat].iter().any(|tenure| tenure.kind == "nobody")
    }

    pub fn has_model(&self) -> bool {
        !(0..self.seats.len()).all(|seat| self.is_person(seat))
    }

    /// The messages and clicks that people made.
    pub fn moves_by_people(&self) -> usize {
        let moves = |round: &Round| {
            let seats = round.messages.iter().map(|message| message.seat);
            seats
                .chain(round.clicks().map(|(seat, _)| seat))
                .filter(|&it| self.is_person(it))
                .count()
        };
        self.rounds.iter().map(moves).sum()
    }
}

impl Round {
    /// Each with its seat. Roles are fixed in these studies, so a pair's listener has the second.
    pub fn clicks(&self) -> impl Iterator<Item = (usize, &Click)> {
        let pairs = self.click.iter().map(|click| (1, click));
        pairs.chain(self.choices.iter().map(|choice| (choice.seat, &choice.choice)))
    }

    /// What a seat is shown as clicked: in a group, its own click.
    pub fn clicked(&self, seat: usize) -> Option<&Referent> {
        let (_, click) = self.clicks().find(|&(by, _)| by == seat || self.click.is_some())?;
        self.referents.get(click.clicked)
    }
}

impl Message {
    pub fn is_description(&self) -> bool {
        self.role == Role::Speaker && !self.after_click
    }

    pub fn lacks_score(&self) -> bool {
        self.is_description() && self.score.is_none()
    }
}
