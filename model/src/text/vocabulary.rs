//! The tokens that a model knows, and how each of its languages uses them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Borrowing, BorrowingFile, Lexicon,
    lexicon::tally,
    spelling::{recurring_slips, respell},
    words::is_han,
};
use crate::{Language, Repertoire};

pub type Token = u32;

/// Every vocabulary's tokens start with these. `<next>` stands between a round's messages.
pub const MARKERS: [&str; 5] = ["<pad>", "<unknown>", "<start>", "<end>", "<next>"];
pub const UNKNOWN: Token = 1;
pub const START: Token = 2;
pub const END: Token = 3;
pub const NEXT: Token = 4;
/// Stands before a listener's message. Only a model that follows conversations has it.
pub const LISTENER: &str = "<listener>";

/// How words become tokens. Both schemes split off the English endings -er, -est and -ish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    /// As in the paper: a Chinese word is one token, and a typo is unknown.
    Words,
    /// A Chinese character is one token, and typos are corrected.
    Pieces,
}

impl Scheme {
    pub(crate) fn tokens(self, word: &str) -> Vec<String> {
        if self == Self::Pieces && word.starts_with(is_han) {
            return word.chars().map(String::from).collect();
        }
        let split = ["er", "est", "ish"].into_iter().find_map(|ending| {
            let stem = word.strip_suffix(ending).filter(|stem| stem.len() >= 3)?;
            Some(vec![stem.into(), format!("+{ending}")])
        });
        split.unwrap_or_else(|| vec![word.into()])
    }
}

/// `vocabulary.json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct VocabularyFile {
    pub scheme: Scheme,
    pub tokens: Vec<String>,
    /// What a typo may be corrected to, commonest first.
    pub words: Vec<String>,
    /// A language's index here is its flag in the ONNX graphs.
    pub languages: Vec<Usage>,
}

/// What one language does with the tokens.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub language: Language,
    /// Whether spaces stand between its words.
    pub spaced: bool,
    /// The tokens that say something about a colour.
    pub telling: BTreeSet<Token>,
    /// What the model may say after each token, from `<start>` to `<end>`.
    pub follows: BTreeMap<Token, Vec<Token>>,
}

#[derive(Debug)]
pub struct Vocabulary {
    pub(crate) scheme: Scheme,
    pub(crate) tokens: Lexicon,
    pub(crate) words: Lexicon,
    pub(crate) usages: Vec<Usage>,
    pub(crate) borrowing: Option<Borrowing>,
    /// For each token, which of the speaker's logits stands for it. Empty if each has its own.
    logits: Vec<usize>,
}

impl Vocabulary {
    /// Learns the tokens and words of messages that were cut by [`words`].
    pub(crate) fn count(scheme: Scheme, messages: &[Vec<String>]) -> Self {
        let all = || messages.iter().flatten();
        let counts = tally(all().cloned());
        let slips =
            if scheme == Scheme::Pieces { recurring_slips(&counts) } else { BTreeSet::new() };
        let is_meant = |word: &&String| !slips.contains(word.as_str());
        let words = counts.iter().map(|(word, _)| word).filter(is_meant).cloned();
        let tokens = tally(all().filter(is_meant).flat_map(|word| scheme.tokens(word)));
        let tokens =
            MARKERS.map(String::from).into_iter().chain(tokens.into_iter().map(|(token, _)| token));
        Self {
            scheme,
            tokens: Lexicon::new(tokens),
            words: Lexicon::new(words),
            usages: Vec::new(),
            borrowing: None,
            logits: Vec::new(),
        }
    }

    /// Lets it read any language. The error says what is wrong with the file.
    pub fn borrow(&mut self, file: BorrowingFile) -> Result<(), String> {
        let tokens = self.tokens.entries().len();
        file.check(tokens)?;
        self.logits = file.logits(tokens);
        self.borrowing = None;
        self.borrowing = Some(Borrowing::new(file, self));
        Ok(())
    }

    pub fn borrowing_file(&self) -> Option<&BorrowingFile> {
        self.borrowing.as_ref().map(|borrowing| &borrowing.file)
    }

    pub(crate) fn repertoire(&self) -> Repertoire {
        let file = self.borrowing_file();
        let names = file.iter().flat_map(|file| &file.names);
        Repertoire {
            games: self.usages.iter().map(|usage| usage.language.clone()).collect(),
            names: names.map(|names| names.language.clone()).collect(),
            listens_to_any: file.is_some_and(|file| file.native.contains(&Language::english())),
        }
    }

    /// The language that the model takes this one for: `pt`, if it has no `pt-br`.
    pub(crate) fn nearest<'a>(&'a self, language: &'a Language) -> &'a Language {
        let Some(file) = self.borrowing_file() else { return language };
        let games = self.usages.iter().map(|usage| &usage.language);
        let mut known = games.chain(file.names.iter().map(|names| &names.language));
        language.place_among(known.clone()).and_then(|at| known.nth(at)).unwrap_or(language)
    }

    /// The flag of a language that has games.
    pub(crate) fn flag(&self, language: &Language) -> Option<usize> {
        let language = self.nearest(language);
        self.usages.iter().position(|usage| usage.language == *language)
    }

    /// The flag under which a language is heard. Words that are borrowed are heard as English.
    pub(crate) fn voice(&self, language: &Language) -> Option<usize> {
        let english = Language::english();
        let borrows = self.borrowing.as_ref().is_some_and(|words| words.is_native(&english));
        self.flag(language).or_else(|| self.flag(&english).filter(|_| borrows))
    }

    /// `None` if the language is native, or the model cannot borrow.
    pub(crate) fn borrowing_for(&self, language: &Language) -> Option<&Borrowing> {
        self.borrowing.as_ref().filter(|borrowing| !borrowing.is_native(language))
    }

    /// Whether a message has a token that says something about a colour, in any known language.
    pub fn describes(&self, language: &Language, message: &str) -> bool {
        self.encode(language, &[message]).into_iter().any(|token| self.is_telling(token))
    }

    pub(crate) fn is_telling(&self, token: Token) -> bool {
        self.usages.iter().any(|usage| usage.telling.contains(&token))
            || self.borrowing_file().is_some_and(|file| file.telling.contains(&token))
    }

    /// Without its language's tag.
    pub(crate) fn spell(&self, token: Token) -> &str {
        let entry = &self.tokens.entries()[token as usize];
        entry.split_once(':').filter(|(tag, _)| !tag.is_empty()).map_or(entry, |(_, word)| word)
    }

    /// Which of the speaker's logits stands for a token.
    pub(crate) fn logit(&self, token: Token) -> usize {
        self.logits.get(token as usize).copied().unwrap_or(token as usize)
    }

    pub(crate) fn logit_count(&self) -> usize {
        self.borrowing_file().map_or(self.tokens.entries().len(), |file| file.spoken.len())
    }

    /// The tokens of one word, corrected or borrowed if it is unknown.
    pub(crate) fn read(&self, language: &Language, word: &str) -> Vec<Token> {
        if let Some(borrowing) = self.borrowing_for(language) {
            return borrowing.read(self, language, word);
        }
        let as_typed = self.ids(word);
        // `blu` is a token, for the sake of `bluer`, but it is no word.
        let is_bare_stem = as_typed.len() == 1 && self.words.id(word).is_none();
        if self.scheme == Scheme::Words || !(is_bare_stem || as_typed.contains(&UNKNOWN)) {
            return as_typed;
        }
        if let Some(meant) = respell(word, &self.words) {
            return meant.into_iter().flat_map(|word| self.ids(word)).collect();
        }
        let Some(borrowing) = self.borrowing.as_ref().filter(|_| as_typed.contains(&UNKNOWN))
        else {
            return as_typed;
        };
        if word.starts_with(is_han) && as_typed.len() > 1 {
            return word.chars().flat_map(|one| self.read(language, &one.to_string())).collect();
        }
        borrowing.loan(word).unwrap_or(as_typed)
    }

    /// The tokens of a word, if all are known.
    pub(crate) fn as_typed(&self, word: &str) -> Option<Vec<Token>> {
        Some(self.ids(word)).filter(|ids| !ids.contains(&UNKNOWN))
    }

    pub(super) fn ids(&self, word: &str) -> Vec<Token> {
        let tokens = self.scheme.tokens(word).into_iter();
        tokens.map(|token| self.tokens.id(&token).unwrap_or(UNKNOWN)).collect()
    }

    /// Makes a word of a native language known, if it is not.
    pub(crate) fn learn(&mut self, word: &str) -> Vec<Token> {
        self.words.add(word);
        self.scheme.tokens(word).iter().map(|token| self.tokens.add(token)).collect()
    }
}

impl TryFrom<VocabularyFile> for Vocabulary {
    /// What is wrong with the file.
    type Error = String;

    fn try_from(file: VocabularyFile) -> Result<Self, String> {
        if !file.tokens.iter().take(MARKERS.len()).eq(MARKERS) {
            return Err(format!("`tokens` must start with {}", MARKERS.join(" ")));
        }
        if file.languages.is_empty() {
            return Err("`languages` is empty".into());
        }
        for usage in &file.languages {
            usage
                .check(file.tokens.len())
                .map_err(|fault| format!("in {}, {fault}", usage.language))?;
        }
        Ok(Self {
            scheme: file.scheme,
            tokens: Lexicon::new(file.tokens),
            words: Lexicon::new(file.words),
            usages: file.languages,
            borrowing: None,
            logits: Vec::new(),
        })
    }
}

impl From<&Vocabulary> for VocabularyFile {
    fn from(vocabulary: &Vocabulary) -> Self {
        Self {
            scheme: vocabulary.scheme,
            tokens: vocabulary.tokens.entries().to_vec(),
            words: vocabulary.words.entries().to_vec(),
            languages: vocabulary.usages.clone(),
        }
    }
}

impl Usage {
    pub(crate) fn empty(language: Language) -> Self {
        Self { language, spaced: true, telling: BTreeSet::new(), follows: BTreeMap::new() }
    }

    /// Adds what further games showed.
    pub(crate) fn absorb(&mut self, other: Self) {
        if self.follows.is_empty() {
            self.spaced = other.spaced;
        }
        self.telling.extend(other.telling);
        for (token, next) in other.follows {
            let known = self.follows.entry(token).or_default();
            known.extend(next);
            known.sort_unstable();
            known.dedup();
        }
    }

    /// Speech relies on this: from `<start>` every step has a next, and only `<end>` is a marker.
    fn check(&self, tokens: usize) -> Result<(), String> {
        let spoken = self.follows.values().flatten().filter(|&&token| token != END);
        let sayable = MARKERS.len()..tokens;
        let mut listed = spoken.clone().chain(&self.telling);
        if let Some(token) = listed.find(|&&token| !sayable.contains(&(token as usize))) {
            return Err(format!("token {token} is a marker or is not among the {tokens} tokens"));
        }
        match spoken.chain([&START]).find(|token| self.follows.get(token).is_none_or(Vec::is_empty))
        {
            Some(token) => Err(format!("`follows` gives nothing to say after token {token}")),
            None => Ok(()),
        }
    }
}
