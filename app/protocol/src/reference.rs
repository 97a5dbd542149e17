//! What sets one reference game apart from another, as far as a player has to know.

use serde::{Deserialize, Serialize};

use super::Role;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Referent {
    /// Its address on this server.
    Picture(String),
    /// As `#rrggbb`.
    Color(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Absent where the page chooses.
    pub columns: Option<usize>,
    pub chat: Chat,
    pub company: Company,
    /// The page's shade, where it differs among a study's games.
    pub background: Option<String>,
}

/// What each role may write in a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    pub speaker: ChatRule,
    pub listener: ChatRule,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChatRule {
    #[default]
    Free,
    OneMessage,
    None,
    /// Only these, as often as the player likes.
    Replies(Vec<String>),
}

/// Whom a player has opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    #[default]
    Partner,
    Recording,
    /// The speaker's first message ends the round.
    Nobody,
}

/// What a participant tries out under the instructions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    /// Plain shapes in place of colours, so that no picture of the study is seen early.
    pub shapes: bool,
    /// In order. With none, there is no practice.
    pub roles: Vec<Role>,
    /// Whether a partner would click next.
    pub has_listener: bool,
}

impl Chat {
    pub fn of(&self, role: Role) -> &ChatRule {
        match role {
            Role::Speaker => &self.speaker,
            Role::Listener => &self.listener,
        }
    }
}

impl ChatRule {
    /// Whether a player who has sent so many messages in the round may send another.
    pub fn allows_more(&self, sent: usize) -> bool {
        match self {
            Self::Free | Self::Replies(_) => true,
            Self::OneMessage => sent == 0,
            Self::None => false,
        }
    }
}
