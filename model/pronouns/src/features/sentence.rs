//! A sentence pair as the features see it: in lower case, with its French tagged.

use unicode_normalization::UnicodeNormalization;

use super::lexicon::{Lexicon, Tag, Tags};
use crate::{Pair, is_gap, readable::unescape};

/// What every gap reads as. Upper case keeps it apart from all words.
pub const GAP: &str = "GAP";
/// How far past the subject its verb is looked for, and past the verb its complement.
const REACH: usize = 5;

pub struct Sentence<'a> {
    pub pair: &'a Pair,
    pub english: Vec<String>,
    pub french: Vec<String>,
    pub tags: Vec<Tags>,
}

impl<'a> Sentence<'a> {
    pub fn new(pair: &'a Pair, lexicon: &Lexicon) -> Self {
        let normalise = |token: &String| {
            if is_gap(token) {
                GAP.into()
            } else {
                unescape(token).to_lowercase().replace('’', "'").nfc().collect()
            }
        };
        let french: Vec<String> = pair.french.iter().map(normalise).collect();
        let tags = french.iter().map(|word| lexicon.tags(word)).collect();
        Self { pair, english: pair.english.iter().map(normalise).collect(), french, tags }
    }

    /// `None` is outside the sentence, here and below.
    pub fn english_at(&self, index: Option<usize>) -> Option<&str> {
        self.english.get(index?).map(String::as_str)
    }

    pub fn french_at(&self, index: Option<usize>) -> Option<&str> {
        self.french.get(index?).map(String::as_str)
    }

    pub fn tags_at(&self, index: Option<usize>) -> Tags {
        index.and_then(|index| self.tags.get(index).copied()).unwrap_or_default()
    }

    /// The first word after a subject that is no clitic: *sont* in *elles ne se sont pas vues*.
    pub fn verb_after(&self, subject: usize) -> Option<usize> {
        self.after(subject).find(|&at| !self.tags[at].has(Tag::Clitic) && self.french[at] != GAP)
    }

    /// The word that may agree with the subject: *vues* in *elles n'ont pas encore été vues*.
    pub fn complement_after(&self, verb: usize) -> Option<usize> {
        self.after(verb).find(|&at| {
            let tags = self.tags[at];
            let is_link = ["été", "être", "en", "train"].contains(&self.french[at].as_str());
            !is_link && (!tags.has(Tag::Adverb) || tags.has(Tag::Preposition))
        })
    }

    fn after(&self, index: usize) -> impl Iterator<Item = usize> {
        (index..self.french.len()).skip(1).take(REACH)
    }
}
