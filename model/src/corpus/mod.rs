//! Finished rounds, as they pass between CSV files, the database, training and evaluation.

mod columns;
mod games;
pub(crate) mod guard;
mod logs;
mod read;
mod row;
mod write;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub use games::{Contents, Games, Place, Placed};
pub use read::{Corpus, ReadError, Skipped, Unreadable, bytes, text};
pub(crate) use write::io_error;
pub use write::{Cells, HEADER, Writer, rows};

use crate::{Colour, Condition, Context, Language};

/// A round that ended in a click.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub game: String,
    /// Counts from 1.
    pub number: u32,
    pub language: Language,
    pub condition: Condition,
    pub context: Context,
    pub speaker: Player,
    pub listener: Player,
    /// An index into [`Context::colours`], so 0 is the target.
    pub clicked: usize,
    /// Epoch milliseconds.
    pub clicked_at: i64,
    pub messages: Vec<Message>,
}

impl Round {
    pub fn succeeded(&self) -> bool {
        self.clicked == 0
    }

    /// What the speaker said, in order.
    pub fn descriptions(&self) -> impl Iterator<Item = &str> {
        let spoken = self.messages.iter().filter(|message| message.role == Role::Speaker);
        spoken.map(|message| message.text.as_str())
    }

    /// The colours as the listener saw them, and the target's index among them.
    pub fn listener_view(&self) -> ([Colour; 3], usize) {
        let mut shown = self.context.colours();
        for (colour, place) in self.context.colours().into_iter().zip(self.listener.places) {
            shown[place] = colour;
        }
        (shown, self.listener.places[0])
    }
}

/// Who sat in a seat for one round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub kind: Kind,
    /// Empty where the file does not say: it names only the sender of each message.
    pub pseudonym: String,
    /// Where each of [`Context::colours`] was on this player's screen: 0, 1 and 2 in some order.
    pub places: [usize; 3],
}

/// Written `human`, `model:VERSION` or `agent:NAME`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Human,
    Model(String),
    Agent(String),
}

#[derive(Debug, thiserror::Error)]
#[error("a player is `human`, `model:VERSION` or `agent:NAME`")]
pub struct BadKind;

impl FromStr for Kind {
    type Err = BadKind;

    fn from_str(text: &str) -> Result<Self, BadKind> {
        let (kind, name) = text.split_once(':').unwrap_or((text, ""));
        match kind.to_lowercase().as_str() {
            "human" => Ok(Self::Human),
            "model" => Ok(Self::Model(name.into())),
            "agent" => Ok(Self::Agent(name.into())),
            _ => Err(BadKind),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Model(version) => write!(f, "model:{version}"),
            Self::Agent(name) => write!(f, "agent:{name}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    pub text: String,
    /// Epoch milliseconds.
    pub sent_at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Speaker,
    Listener,
}

/// The layout's names for the members of [`Context::colours`].
const STATUSES: [&str; 3] = ["target", "distr1", "distr2"];
