//! Reads a word of any language as tokens that the model has learnt.
//!
//! The languages that a model was first trained on share its tokens. Any other has a few of its
//! own, tagged as in `es:verde`, and borrows English ones for the rest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{
    Token, UNKNOWN, Vocabulary, is_han,
    words::{is_unspaced, unaccented},
};
use crate::Language;

/// In letters.
const LONGEST_PIECE: usize = 16;

/// `borrowing.json`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BorrowingFile {
    /// The languages whose tokens have no tag.
    pub native: Vec<Language>,
    /// The tokens that the speaker has a logit for, in the order of its logits.
    pub spoken: Vec<Token>,
    /// The token whose vector another starts from, and which the speaker says in its stead.
    pub like: BTreeMap<Token, Token>,
    /// Tokens that say something about a colour, beside those found in games.
    pub telling: BTreeSet<Token>,
    pub names: Vec<Names>,
    /// An English word, and the words that are read as it, with spaces between them.
    pub words: BTreeMap<String, String>,
}

/// What the model can say in a language that it has no games in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Names {
    pub language: Language,
    /// Commonest first.
    pub plain: Vec<String>,
    /// Ways to tell two colours of one name apart. `~` stands for the name.
    pub shades: Vec<String>,
}

#[derive(Debug)]
pub struct Borrowing {
    pub file: BorrowingFile,
    loans: HashMap<String, Vec<Token>>,
    /// Tagged tokens, without their accents.
    tagged: HashMap<String, Token>,
    /// The telling words of every language, without their accents.
    colour_words: HashMap<String, Vec<Token>>,
    /// Those of them that were learnt, not borrowed.
    cognates: Vec<String>,
}

impl Borrowing {
    /// The file's tokens are all in the vocabulary.
    pub fn new(file: BorrowingFile, vocabulary: &Vocabulary) -> Self {
        let tells = |token: &Token| file.telling.contains(token) || vocabulary.is_telling(*token);
        let (mut tagged, mut colour_words, mut cognates) =
            (HashMap::new(), HashMap::new(), Vec::new());
        for (token, entry) in (0..).zip(vocabulary.tokens.entries()) {
            let word = vocabulary.spell(token);
            if word != entry {
                tagged.entry(unaccented(entry)).or_insert(token);
            }
            if tells(&token) && (word != entry || file.telling.contains(&token)) {
                cognates.push(unaccented(word));
                colour_words.entry(unaccented(word)).or_insert(vec![token]);
            }
        }
        let mut loans = HashMap::new();
        for (english, words) in &file.words {
            let Some(tokens) = vocabulary.as_typed(english) else { continue };
            let is_telling = tokens.iter().any(tells);
            for word in words.split(' ') {
                loans.insert(word.to_owned(), tokens.clone());
                if is_telling {
                    colour_words.entry(unaccented(word)).or_insert_with(|| tokens.clone());
                }
            }
        }
        Self { file, loans, tagged, colour_words, cognates }
    }

    pub fn is_native(&self, language: &Language) -> bool {
        self.file.native.contains(language)
    }

    pub fn loan(&self, word: &str) -> Option<Vec<Token>> {
        self.loans.get(word).cloned()
    }

    /// The language's own token for a word, or for each of its Chinese characters.
    pub fn own(
        &self,
        vocabulary: &Vocabulary,
        language: &Language,
        word: &str,
    ) -> Option<Vec<Token>> {
        let find = |entry: String| {
            vocabulary.tokens.id(&entry).or_else(|| self.tagged.get(&unaccented(&entry)).copied())
        };
        tagged(language, word).into_iter().map(find).collect()
    }

    /// A word of a language that is not native, if it is known just as it stands.
    pub fn known(
        &self,
        vocabulary: &Vocabulary,
        language: &Language,
        word: &str,
    ) -> Option<Vec<Token>> {
        (self.own(vocabulary, language, word).or_else(|| self.loan(word)))
            .or_else(|| vocabulary.as_typed(word).filter(|_| !is_unspaced(word)))
            .or_else(|| self.colour_word(word).filter(|_| word.chars().count() > 3))
    }

    /// Any word of a language that is not native: whole, by its parts, or as a word like it.
    pub fn read(&self, vocabulary: &Vocabulary, language: &Language, word: &str) -> Vec<Token> {
        (self.known(vocabulary, language, word))
            .or_else(|| self.by_parts(vocabulary, language, word))
            .or_else(|| self.cognate(word))
            .unwrap_or(vec![UNKNOWN])
    }

    fn colour_word(&self, word: &str) -> Option<Vec<Token>> {
        self.colour_words.get(&unaccented(word)).cloned()
    }

    /// Finds the longest known parts from left to right: of a compound, an inflected word, or a
    /// stretch of a script that has no spaces.
    fn by_parts(
        &self,
        vocabulary: &Vocabulary,
        language: &Language,
        word: &str,
    ) -> Option<Vec<Token>> {
        let cuts = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
        let (letters, is_stretch) = (cuts.len() - 1, is_unspaced(word));
        let part = |start: usize, end: usize| {
            let (text, length) = (&word[cuts[start]..cuts[end]], end - start);
            if is_stretch {
                let is_han = text.starts_with(is_han);
                let known = self.known(vocabulary, language, text).filter(|_| length > 1 || is_han);
                return known
                    .or_else(|| vocabulary.as_typed(text).filter(|_| is_han && length == 1));
            }
            // Three letters turn up by chance, unless they begin or end a far longer word.
            // A Korean syllable counts as its two or three letters.
            let spelt = unicode_normalization::UnicodeNormalization::nfd(text)
                .filter(|letter| letter.is_alphabetic())
                .count();
            let is_edge = (start == 0 || end == letters) && letters >= length + 3;
            let is_sure = spelt > 3 || (spelt == 3 && (is_edge || !text.is_ascii()));
            let own = || self.own(vocabulary, language, text);
            let tells =
                |tokens: &Vec<Token>| tokens.iter().any(|&token| vocabulary.is_telling(token));
            is_sure.then(|| own().filter(tells).or_else(|| self.colour_word(text)))?
        };
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < letters {
            let mut ends = (start + 1..=letters.min(start + LONGEST_PIECE)).rev();
            let (end, found) = ends.find_map(|end| Some((end, part(start, end)?))).unzip();
            tokens.extend(found.unwrap_or_default());
            start = end.unwrap_or(start + 1);
        }
        Some(tokens).filter(|tokens| !tokens.is_empty())
    }

    /// Many names are shared between languages, give or take a letter in three: turcoaz, turkuaz.
    fn cognate(&self, word: &str) -> Option<Vec<Token>> {
        let word = unaccented(word);
        let (first, length) = (word.chars().next()?, word.chars().count());
        let near = self.cognates.iter().filter(|other| {
            (4..=LONGEST_PIECE).contains(&length) && other.starts_with(first) && other.len() > 3
        });
        let (edits, nearest) =
            near.map(|other| (strsim::osa_distance(&word, other), other)).min()?;
        self.colour_words.get(nearest).filter(|_| edits <= length / 3).cloned()
    }
}

/// The entries that a word of a language has among the tokens, if that language is not native.
pub fn tagged(language: &Language, word: &str) -> Vec<String> {
    match word.starts_with(is_han) {
        true => word.chars().map(|character| format!("{language}:{character}")).collect(),
        false => vec![format!("{language}:{word}")],
    }
}

impl BorrowingFile {
    /// Says what is wrong, given how many tokens there are.
    pub(super) fn check(&self, tokens: usize) -> Result<(), String> {
        let likes = self.like.iter().flat_map(|(token, like)| [token, like]);
        let mut listed = self.spoken.iter().chain(&self.telling).chain(likes);
        if let Some(token) = listed.find(|&&token| token as usize >= tokens) {
            return Err(format!("token {token} is not among the {tokens} tokens"));
        }
        if !self.spoken.contains(&UNKNOWN) {
            return Err("`spoken` lacks <unknown>".into());
        }
        match self.names.iter().find(|names| names.plain.is_empty()) {
            Some(names) => Err(format!("{} has no plain name", names.language)),
            None => Ok(()),
        }
    }

    /// For each token, which of the speaker's logits stands for it.
    pub(super) fn logits(&self, tokens: usize) -> Vec<usize> {
        let places = HashMap::<_, _>::from_iter(self.spoken.iter().zip(0..));
        let place = |token: Token| {
            let stand_ins = [Some(&token), self.like.get(&token), Some(&UNKNOWN)];
            stand_ins.into_iter().find_map(|token| places.get(token?).copied())
        };
        (0..tokens as Token).filter_map(place).collect()
    }
}
