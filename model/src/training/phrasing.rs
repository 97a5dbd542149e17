//! Decides what the model may say: only steps from token to token that fit descriptions took.
//!
//! The model learns from every message, since it must understand them all. Holding its speech to
//! these steps keeps out the rest: small talk, contact details, abuse and other scripts.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use unicode_script::Script;

use super::lists::{SMALL_TALK, UNSAID};
use crate::{
    corpus::Round,
    text::{END, MARKERS, START, Token, Vocabulary, is_word, script, words},
};

/// A token from fewer games than this may be one player's name, number or joke.
const LEAST_GAMES: usize = 3;
/// In a large corpus even a misspelling recurs, so a token must be in one of this many games.
const GAMES_A_USE: usize = 50;
/// A token that is mostly found in messages which describe nothing is small talk.
const LEAST_DESCRIBING_SHARE: f64 = 0.7;
/// A step that makes up less than this share of a language's steps is likely a slip.
const LEAST_STEP_SHARE: f64 = 1.0 / 20_000.0;

struct Said<'a> {
    round: &'a Round,
    words: Vec<String>,
    tokens: Vec<Token>,
    describes: bool,
    is_first: bool,
}

impl Said<'_> {
    /// Whether one of its words is read as another language's, and so cannot be said back.
    fn borrows(&self, vocabulary: &Vocabulary) -> bool {
        let Some(borrowing) = &vocabulary.borrowing else { return false };
        let language = &self.round.language;
        self.words.iter().filter(|word| is_word(word)).any(|word| {
            match borrowing.is_native(language) {
                true => vocabulary.as_typed(word).is_none(),
                false => borrowing.own(vocabulary, language, word).is_none(),
            }
        })
    }
}

pub fn follows(
    rounds: &[&Round],
    vocabulary: &Vocabulary,
    telling: &BTreeSet<Token>,
) -> BTreeMap<Token, Vec<Token>> {
    let mut messages = Vec::new();
    for &round in rounds {
        for (turn, text) in round.descriptions().enumerate() {
            let mut words = words(&round.language, text);
            words.pop_if(|last| [".", "。", "!"].contains(&last.as_str()));
            let read = words.iter().flat_map(|word| vocabulary.read(&round.language, word));
            let tokens: Vec<_> = [START].into_iter().chain(read).chain([END]).collect();
            let describes = tokens.iter().any(|token| telling.contains(token));
            messages.push(Said { round, words, tokens, describes, is_first: turn == 0 });
        }
    }
    let sayable = sayable_tokens(&messages);
    let own_script = main_script(&messages);
    let is_proper = |word: &String| {
        script(word) == own_script
            && !word.contains(char::is_numeric)
            && !UNSAID.has(word)
            && !SMALL_TALK.has(word)
    };
    let is_clause = |words: &[String]| !words.is_empty() && words.iter().all(is_proper);
    let is_fit = |said: &&Said| {
        said.describes
            && said.round.succeeded()
            // A later message often answers the listener, and does not stand alone.
            && said.is_first
            && said.tokens[1..said.tokens.len() - 1].iter().all(|token| sayable.contains(token))
            && !said.borrows(vocabulary)
            && said.words.split(|word| word == ",").all(is_clause)
    };
    common_steps(&messages.iter().filter(is_fit).map(|said| &said.tokens[..]).collect::<Vec<_>>())
}

/// Takes or leaves a description whole, so that every step kept leads on to `<end>`.
fn common_steps(descriptions: &[&[Token]]) -> BTreeMap<Token, Vec<Token>> {
    let mut counts = HashMap::<&[Token], usize>::new();
    for step in descriptions.iter().flat_map(|tokens| tokens.windows(2)) {
        *counts.entry(step).or_default() += 1;
    }
    let least = counts.values().sum::<usize>() as f64 * LEAST_STEP_SHARE;
    let mut follows = BTreeMap::<Token, BTreeSet<Token>>::new();
    for tokens in descriptions {
        if tokens.windows(2).all(|step| counts[step] as f64 >= least) {
            for step in tokens.windows(2) {
                follows.entry(step[0]).or_default().insert(step[1]);
            }
        }
    }
    follows.into_iter().map(|(token, next)| (token, Vec::from_iter(next))).collect()
}

fn sayable_tokens(messages: &[Said]) -> HashSet<Token> {
    let mut uses = HashMap::<Token, Vec<&Said>>::new();
    for said in messages {
        said.tokens.iter().for_each(|&token| uses.entry(token).or_default().push(said));
    }
    let games = |messages: &[&Said]| {
        messages.iter().map(|said| &said.round.game).collect::<HashSet<_>>().len()
    };
    let all_games = games(&Vec::from_iter(messages));
    let least_games = LEAST_GAMES.min(all_games.div_ceil(2)).max(all_games / GAMES_A_USE);
    uses.retain(|&token, uses| {
        let describing = uses.iter().filter(|said| said.describes).count();
        token as usize >= MARKERS.len()
            && games(uses) >= least_games
            && describing as f64 >= LEAST_DESCRIBING_SHARE * uses.len() as f64
    });
    uses.into_keys().collect()
}

fn main_script(messages: &[Said]) -> Option<Script> {
    let mut counts = HashMap::<Script, usize>::new();
    for script in messages.iter().flat_map(|said| &said.words).filter_map(|word| script(word)) {
        *counts.entry(script).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(script, count)| (count, script.full_name()))
        .map(|(script, _)| script)
}

/// Whether players typed a space at most of the boundaries between words.
pub fn is_spaced(rounds: &[&Round]) -> bool {
    let (mut spaces, mut boundaries) = (0, 0);
    for round in rounds {
        for text in round.descriptions() {
            let cut = words(&round.language, text);
            spaces += text.split_whitespace().count().saturating_sub(1);
            boundaries += cut.iter().filter(|word| is_word(word)).count().saturating_sub(1);
        }
    }
    2 * spaces >= boundaries
}
