//! The model for pictures. It does not see them. It knows each by name, from what the pair called
//! it earlier in the game and from what other pairs did. docs/picture-model.md has the method.

mod clause;
mod examples;
mod features;
mod listen;
mod phrases;
mod speak;

use std::sync::OnceLock;

use serde::Deserialize;

use crate::{Language, Turn, corpus::Role};
pub use examples::{Example, Examples, Known, Provenance};
use features::Features;
pub use listen::{Hearing, listen};
pub use speak::{Cue, speak};

/// Stored with each score. It changes when the listener's answers do.
pub const VERSION: &str = "pictures-2";

/// A round of pictures, and the game so far, as one seat was shown them.
#[derive(Clone, Debug)]
pub struct Scene {
    pub language: Language,
    pub pictures: Vec<String>,
    pub turns: Vec<Turn>,
    /// In the order of play.
    pub earlier: Vec<Earlier>,
}

/// A round that is over.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "an object with target and messages")]
pub struct Earlier {
    target: String,
    #[serde(rename = "messages")]
    turns: Vec<Turn>,
    /// Absent where the seat was not told, which the speaker takes for a success.
    #[serde(default)]
    correct: Option<bool>,
    #[serde(skip)]
    features: OnceLock<Features>,
}

impl Earlier {
    pub fn new(target: String, turns: Vec<Turn>, correct: Option<bool>) -> Self {
        Self { target, turns, correct, features: OnceLock::new() }
    }

    pub fn has(&self, turn: &Turn) -> bool {
        self.turns.contains(turn)
    }

    fn features(&self) -> &Features {
        self.features.get_or_init(|| Features::of(by(Role::Speaker, &self.turns)))
    }
}

fn by(role: Role, turns: &[Turn]) -> impl DoubleEndedIterator<Item = &str> {
    turns.iter().filter(move |turn| turn.role == role).map(|turn| turn.text.as_str())
}
