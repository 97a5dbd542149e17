//! What the scripted players say.

use std::{path::Path, rc::Rc};

use anyhow::{Context, Result, ensure};
use rand::{Rng, seq::IndexedRandom};
use serde::Deserialize;

/// The length of a message in the workload that the peers run too.
const CHAT_LENGTH: usize = 45;

/// Printable ASCII that JSON need not escape and the server need not trim.
pub struct Texts(Vec<Rc<str>>);

impl Texts {
    pub fn made_up() -> Self {
        let shades = ["dull", "bright", "the darker", "pale", "greyish", "not the lightest"];
        let hues = ["green", "blue", "purple", "pink", "red", "orange", "yellow", "teal", "brown"];
        let phrases = shades.iter().flat_map(|shade| hues.map(|hue| format!("{shade} {hue}")));
        Self(phrases.map(Rc::from).collect())
    }

    /// What the speakers said in the English development set.
    pub fn from_corpora(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Row {
            role: String,
            contents: String,
        }
        let path = folder.join("colors/en-dev.csv");
        let rows = csv::Reader::from_path(&path)
            .and_then(|reader| reader.into_deserialize().collect::<Result<Vec<Row>, _>>())
            .with_context(|| format!("cannot read {}", path.display()))?;
        let is_plain = |text: &&str| {
            text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\"\\".contains(&byte))
                && text.bytes().any(|byte| byte.is_ascii_alphabetic())
        };
        let said = rows.iter().filter(|row| row.role == "speaker").map(|row| row.contents.trim());
        let texts: Vec<_> = said.filter(is_plain).map(Rc::from).collect();
        ensure!(!texts.is_empty(), "{} has no speaker's message", path.display());
        Ok(Self(texts))
    }

    /// Each text, run on into those after it up to the chat workload's length.
    pub fn lengthened(&self) -> Self {
        let from = |start| {
            let words =
                self.0.iter().cycle().skip(start).flat_map(|text| text.chars().chain([' ']));
            words.take(CHAT_LENGTH - 1).chain(['.']).collect::<String>().into()
        };
        Self((0..self.0.len()).map(from).collect())
    }

    pub fn choose(&self, rng: &mut impl Rng) -> Rc<str> {
        self.0.choose(rng).expect("there is a text").clone()
    }
}
