//! A round's chat, and what the model makes of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Colour, Language,
    corpus::{Role, Round},
};

/// One message of either player. In JSON it has `role` and `text`, or is the speaker's bare text.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Turn {
    pub role: Role,
    pub text: String,
}

impl Turn {
    pub fn speaker(text: impl Into<String>) -> Self {
        Self { role: Role::Speaker, text: text.into() }
    }

    pub fn listener(text: impl Into<String>) -> Self {
        Self { role: Role::Listener, text: text.into() }
    }
}

impl TryFrom<Value> for Turn {
    type Error = &'static str;

    fn try_from(message: Value) -> Result<Self, Self::Error> {
        if let Value::String(text) = message {
            return Ok(Self::speaker(text));
        }
        let text = message["text"]
            .as_str()
            .ok_or("a message is a string, or an object with role and text")?;
        match message["role"].as_str().map(|role| role.trim().to_lowercase()).as_deref() {
            Some("speaker") => Ok(Self::speaker(text)),
            Some("listener") => Ok(Self::listener(text)),
            _ => Err("a message's role is speaker or listener"),
        }
    }
}

/// What both players have said so far in a round, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversation {
    pub language: Language,
    pub colours: [Colour; 3],
    pub turns: Vec<Turn>,
}

impl From<&Round> for Conversation {
    /// In the listener's order: with the target always first, a tie would count as a success.
    /// It ends with the speaker's last message, which is when a live round is last scored.
    fn from(round: &Round) -> Self {
        let last = round.messages.iter().rposition(|message| message.role == Role::Speaker);
        let heard = &round.messages[..last.map_or(0, |last| last + 1)];
        Self {
            language: round.language.clone(),
            colours: round.listener_view().0,
            turns: heard
                .iter()
                .map(|said| Turn { role: said.role, text: said.text.clone() })
                .collect(),
        }
    }
}

/// Where the speaker ends up standing on a token. Its number is its class in the graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "u8")]
pub enum Stance {
    /// The listener's, and no part of a description. Only the reader sees it.
    Skipped,
    /// The speaker's, and no part of a description: *sorry, I meant*.
    Aside,
    /// True of the target: the speaker wrote it, or agreed to it.
    Said,
    Denied,
    Retracted,
    /// Put forward, and neither agreed to nor denied.
    Asked,
}

impl Stance {
    pub(crate) const ALL: [Self; 6] =
        [Self::Skipped, Self::Aside, Self::Said, Self::Denied, Self::Retracted, Self::Asked];
}

impl From<Stance> for u8 {
    fn from(stance: Stance) -> Self {
        stance as Self
    }
}

/// What a message does. Its number is its class in the reader's graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "u8")]
pub enum Act {
    /// Describes, answers, or asks for more.
    Other,
    /// Asks for a yes or a no.
    Check,
    /// Offers colours to choose from.
    Choice,
    /// Goes by where a colour is on the screen.
    Place,
    Thanks,
    /// Needs no answer: *got it*, *nice one*.
    Pleasantry,
    /// Says that more is coming.
    Wait,
}

impl Act {
    pub(crate) const ALL: [Self; 7] = [
        Self::Other,
        Self::Check,
        Self::Choice,
        Self::Place,
        Self::Thanks,
        Self::Pleasantry,
        Self::Wait,
    ];
}

impl From<Act> for u8 {
    fn from(act: Act) -> Self {
        act as Self
    }
}
