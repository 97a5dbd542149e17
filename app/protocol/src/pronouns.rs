//! The pronoun game, as its one player may see it.

use serde::{Deserialize, Serialize};

use super::{Notice, Outcome};

/// The choices, in the order of a distribution.
pub const PRONOUNS: [&str; 9] = ["ce", "cela", "elle", "elles", "il", "ils", "on", "ça", "OTHER"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemView {
    /// Counted from 1.
    pub round: usize,
    pub rounds: usize,
    /// The player's points and the model's; absent when the game reveals nothing.
    pub score: Option<[usize; 2]>,
    pub passage: Passage,
    pub answered: bool,
    /// Present once the round is answered, if the game reveals.
    pub reveal: Option<Reveal>,
    pub notice: Option<Notice>,
    /// Present once the game is over.
    pub outcome: Option<Outcome>,
}

/// It has no field that could hold the answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Passage {
    /// The English sentence before, or nothing.
    pub previous: String,
    /// Before the pronoun, the pronoun, and after it.
    pub english: [String; 3],
    /// Before the gap, and after it.
    pub french: [String; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reveal {
    pub choice: String,
    pub also: Vec<String>,
    pub translator: String,
    pub model: [f64; 9],
}
