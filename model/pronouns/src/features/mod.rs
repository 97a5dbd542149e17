//! Turns items into the graph's inputs, for training and for serving alike.

mod antecedent;
mod cues;
mod lexicon;
mod sentence;

use std::{collections::HashMap, path::Path};

use deixis_model::folder::File;
use serde::Deserialize;

use crate::{Item, ModelError};
use antecedent::{Candidate, candidates};
use lexicon::Lexicon;
use sentence::{GAP, Sentence};

/// Places beside the pronoun and the gap. The paper's come first, so Table 1 takes a prefix.
const ENGLISH_WINDOW: [isize; 9] = [-3, -2, -1, 0, 1, 2, 3, 4, 5];
const FRENCH_WINDOW: [isize; 7] = [-2, -1, 1, 2, 3, 4, -3];
const ANTECEDENT_WORDS: usize = 3;
const CANDIDATES: usize = 6;

/// One row for each item, laid end to end. docs/pronoun-model.md describes each.
#[derive(Default)]
pub struct Features {
    english: Vec<i64>,
    french: Vec<i64>,
    antecedent: Vec<i64>,
    candidates: Vec<i64>,
    french_tags: Vec<u8>,
    antecedent_tags: Vec<u8>,
    candidate_tags: Vec<u8>,
    cues: Vec<u8>,
}

impl Features {
    /// Word ids, under the names of the graph's inputs.
    pub fn words(&self) -> [(&'static str, &[i64]); 4] {
        [
            ("english", &self.english),
            ("french", &self.french),
            ("antecedent", &self.antecedent),
            ("candidates", &self.candidates),
        ]
    }

    /// Zeros and ones, likewise.
    pub fn flags(&self) -> [(&'static str, &[u8]); 4] {
        [
            ("french_tags", &self.french_tags),
            ("antecedent_tags", &self.antecedent_tags),
            ("candidate_tags", &self.candidate_tags),
            ("cues", &self.cues),
        ]
    }
}

#[derive(Deserialize)]
struct VocabularyFile {
    english: Vec<String>,
    french: Vec<String>,
}

struct Vocabulary(HashMap<String, i64>);

impl Vocabulary {
    fn new(words: Vec<String>) -> Self {
        Self(words.into_iter().zip(3..).collect())
    }

    fn id(&self, word: Option<&str>) -> i64 {
        match word {
            None => 0,
            Some(GAP) => 2,
            Some(word) => self.0.get(word).copied().unwrap_or(1),
        }
    }
}

pub struct Extractor {
    english: Vocabulary,
    french: Vocabulary,
    lexicon: Lexicon,
}

impl Extractor {
    /// Needs only the folder's vocabulary and lexicon, so it works before there is a graph.
    pub fn read(folder: &Path) -> Result<Self, ModelError> {
        Self::new(&File::read(folder, "vocabulary.json")?, &File::read(folder, "lexicon.tsv")?)
    }

    pub(crate) fn new(
        vocabulary: &File<ModelError>,
        lexicon: &File<ModelError>,
    ) -> Result<Self, ModelError> {
        let VocabularyFile { english, french } = vocabulary.json()?;
        let text = str::from_utf8(&lexicon.bytes).map_err(|error| lexicon.unfit(error))?;
        Ok(Self {
            english: Vocabulary::new(english),
            french: Vocabulary::new(french),
            lexicon: Lexicon::parse(text).map_err(|fault| lexicon.unfit(fault))?,
        })
    }

    pub fn extract(&self, items: &[Item]) -> Features {
        let mut features = Features::default();
        for item in items {
            let here = Sentence::new(&item.sentence, &self.lexicon);
            let previous = item.previous.as_ref().map(|pair| Sentence::new(pair, &self.lexicon));
            self.add_windows(&mut features, &here, item);
            let candidates = candidates(&here, previous.as_ref(), item.pronoun);
            self.add_antecedent(&mut features, candidates.first().filter(|best| best.agrees));
            self.add_candidates(&mut features, &candidates);
            let cues = cues::cues(&here, previous.as_ref(), item.pronoun, item.gap);
            features.cues.extend(cues.into_iter().map(u8::from));
        }
        features
    }

    fn add_windows(&self, features: &mut Features, here: &Sentence, item: &Item) {
        let english = ENGLISH_WINDOW.map(|step| item.pronoun.checked_add_signed(step));
        features.english.extend(english.map(|at| self.english.id(here.english_at(at))));
        let window = FRENCH_WINDOW.map(|step| item.gap.checked_add_signed(step));
        let verb = here.verb_after(item.gap);
        let complement = verb.and_then(|verb| here.complement_after(verb));
        for at in window.into_iter().chain([verb, complement, complement.map(|at| at + 1)]) {
            features.french.push(self.french.id(here.french_at(at)));
            features.french_tags.extend(here.tags_at(at).flags().map(u8::from));
        }
    }

    /// As in the paper: the French words that are aligned to the antecedent's English head.
    fn add_antecedent(&self, features: &mut Features, antecedent: Option<&Candidate>) {
        let mut words =
            antecedent.into_iter().flat_map(|Candidate { sentence, english, .. }| {
                let places = sentence.pair.french_for(*english).map(Some);
                places.map(|at| (sentence.french_at(at), sentence.tags_at(at)))
            });
        for _ in 0..ANTECEDENT_WORDS {
            let (word, tags) = words.next().unwrap_or_default();
            features.antecedent.push(self.french.id(word));
            features.antecedent_tags.extend(tags.flags().map(u8::from));
        }
    }

    fn add_candidates(&self, features: &mut Features, candidates: &[Candidate]) {
        for candidate in (0..CANDIDATES).map(|place| candidates.get(place)) {
            let word = candidate.and_then(|noun| noun.sentence.french_at(Some(noun.french)));
            features.candidates.push(self.french.id(word));
            let flags = candidate.map(Candidate::flags).unwrap_or_default();
            features.candidate_tags.extend(flags.map(u8::from));
        }
    }
}
