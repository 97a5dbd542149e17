use serde::{Deserialize, Serialize};

use crate::Language;

/// What a model has learnt of a language, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Knowledge {
    /// It listens by likeness to words of other languages, and cannot speak.
    Nothing,
    /// It listens likewise, and speaks in plain colour names.
    Names,
    /// It was trained on people's games.
    Games,
}

/// The languages in which a model can play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    pub games: Vec<Language>,
    pub names: Vec<Language>,
    /// Whether it listens in every other language too.
    pub listens_to_any: bool,
}

impl Repertoire {
    /// `None` if the model cannot even listen.
    pub fn knowledge(&self, language: &Language) -> Option<Knowledge> {
        let among = |known: &[Language]| match self.listens_to_any {
            true => language.place_among(known).is_some(),
            false => known.contains(language),
        };
        if among(&self.games) {
            Some(Knowledge::Games)
        } else if among(&self.names) {
            Some(Knowledge::Names)
        } else {
            self.listens_to_any.then_some(Knowledge::Nothing)
        }
    }

    pub fn listens(&self, language: &Language) -> bool {
        self.knowledge(language).is_some()
    }

    pub fn speaks(&self, language: &Language) -> bool {
        self.knowledge(language) >= Some(Knowledge::Names)
    }
}
