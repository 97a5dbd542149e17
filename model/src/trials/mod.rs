//! The table of trials, which stands between every reference game and its exports and report.

mod columns;
mod layout;
mod read;
mod row;

pub use layout::{COLUMNS, Layout, PAIRING, Writer};
pub use read::{Trials, holds_trials};
pub use row::{id, truth};

use crate::{Language, text, typed::same_name};

/// Between the ids of a context.
pub const BETWEEN_IDS: &str = ";";

/// One trial, as one listener met it. Text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    pub study: String,
    pub game: String,
    pub group: String,
    /// As its `[[treatment]]` names it, without any levels.
    pub treatment: String,
    /// Each factor's name with its level's, in the study file's order.
    pub factors: Vec<(String, String)>,
    pub part: String,
    pub block: u32,
    /// Counts from 1 in each game.
    pub trial: u32,
    /// Counts from 1 for each target of a game.
    pub repetition: u32,
    pub item: String,
    /// Pictures' ids, or colours as `#rrggbb`. The target is among them.
    pub context: Vec<String>,
    pub target: String,
    pub speaker: String,
    pub listener: String,
    pub speaker_kind: Kind,
    pub listener_kind: Kind,
    /// This and its two counts are the speaker's.
    pub description: String,
    pub words: usize,
    pub messages: usize,
    pub choice: Option<String>,
    /// False also when a listener's time ran out. `None` with no listener, or if somebody left.
    pub correct: Option<bool>,
    pub timed_out: bool,
    /// From the trial's start to the speaker's first key.
    pub first_key_ms: Option<u64>,
    /// From the trial's start to the listener's click.
    pub click_ms: Option<u64>,
    pub excluded: bool,
    /// Whether the live score of a round of pictures found the target. No column holds it.
    pub model_correct: Option<bool>,
    /// The trial list's own columns, each name with its value.
    pub own: Vec<(String, String)>,
}

impl Trial {
    /// The tag in its `language` column, if the table has one.
    pub fn language(&self) -> Option<Language> {
        let (_, tag) = self.own.iter().find(|(name, _)| same_name(name, "language"))?;
        id(tag).parse().ok()
    }
}

/// Who had a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    #[default]
    Person,
    Model,
    Agent,
    Recording,
    Nobody,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Person, Self::Model, Self::Agent, Self::Recording, Self::Nobody];

    /// As the table has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Model => "model",
            Self::Agent => "agent",
            Self::Recording => "recording",
            Self::Nobody => "",
        }
    }
}

/// Counts what stands between spaces, as the published studies do. Text with Chinese characters
/// has no spaces to go by, so the tokeniser cuts it.
pub fn words(text: &str) -> usize {
    if text.chars().any(text::is_han) {
        text::words(&Language::chinese(), text).iter().filter(|word| text::is_word(word)).count()
    } else {
        text.split_whitespace().count()
    }
}
