//! Finds the tokens that say something about a colour, in any language and with no weights.
//!
//! A token is telling if the targets of the messages that use it lean one way: towards a hue,
//! towards grey, or to being darker, duller or more central than their distractors. It is
//! also telling if listeners find the target from it alone, as they do from `pale`.

use std::collections::{BTreeMap, BTreeSet};

use super::lists::SMALL_TALK;
use crate::{
    Colour, Context,
    corpus::Round,
    text::{Token, UNKNOWN, Vocabulary},
};

/// A token counts if it leans by this many standard deviations and this many standard errors.
/// The second pair admits rare words, whose lean must be plain; neither admits `the`.
const THRESHOLDS: [(f64, f64); 2] = [(0.35, 4.0), (1.0, 3.3)];
/// A token must lean the most in this share of its messages. `with` leans only through its company.
const LEAST_LEADING_SHARE: f64 = 0.1;

/// How many more rounds a token must have won than lost, as all that was said in them.
const LEAST_NET_SUCCESSES: i32 = 2;
/// A token in this share of the rounds that leans no way is grammar.
const FREQUENT_SHARE: f64 = 0.035;

const TRAITS: usize = 10;
type Traits = [f64; TRAITS];

pub fn telling_tokens(rounds: &[&Round], vocabulary: &Vocabulary) -> BTreeSet<Token> {
    let mut telling = leaning(rounds, vocabulary);
    telling.extend(sufficient(rounds, vocabulary, &telling));
    // A few games show little, but a borrowed word comes with its meaning.
    let said = rounds.iter().flat_map(|round| round.descriptions().map(move |text| (round, text)));
    let tokens = said.flat_map(|(round, text)| content(round, text, vocabulary));
    let borrowed = vocabulary.borrowing_file().map(|file| &file.telling);
    telling.extend(
        borrowed.map(|known| tokens.filter(|token| known.contains(token))).into_iter().flatten(),
    );
    telling.retain(|&token| !SMALL_TALK.has(vocabulary.spell(token)));
    telling
}

/// The tokens of a message that could bear a meaning, known or not: no punctuation or endings.
fn content(round: &Round, text: &str, vocabulary: &Vocabulary) -> Vec<Token> {
    let mut tokens = vocabulary.encode(&round.language, &[text]);
    tokens.retain(|&token| {
        token == UNKNOWN || vocabulary.spell(token).starts_with(char::is_alphanumeric)
    });
    tokens
}

/// Tokens that were all that was said in a round, but for frequent ones such as `the` and `one`.
fn sufficient(
    rounds: &[&Round],
    vocabulary: &Vocabulary,
    leaning: &BTreeSet<Token>,
) -> BTreeSet<Token> {
    let mut said = Vec::new();
    let mut counts = BTreeMap::<Token, usize>::new();
    for round in rounds {
        if let [message] = &round.messages[..] {
            let tokens = content(round, &message.text, vocabulary);
            tokens.iter().for_each(|&token| *counts.entry(token).or_default() += 1);
            said.push((round, tokens));
        }
    }
    let frequent = FREQUENT_SHARE * said.len() as f64;
    let mut balances = BTreeMap::<Token, i32>::new();
    for (round, mut tokens) in said {
        if tokens.len() > 1 {
            tokens.retain(|token| {
                *token == UNKNOWN || leaning.contains(token) || (counts[token] as f64) < frequent
            });
        }
        if let [token] = tokens[..] {
            *balances.entry(token).or_default() += if round.succeeded() { 1 } else { -1 };
        }
    }
    balances.retain(|&token, balance| token != UNKNOWN && *balance >= LEAST_NET_SUCCESSES);
    balances.into_keys().collect()
}

fn leaning(rounds: &[&Round], vocabulary: &Vocabulary) -> BTreeSet<Token> {
    let mut traits: Vec<_> = rounds.iter().map(|round| traits(&round.context)).collect();
    standardise(&mut traits);
    let mut messages = Vec::new();
    for (round, traits) in rounds.iter().zip(traits) {
        for text in round.descriptions() {
            messages.push((BTreeSet::from_iter(content(round, text, vocabulary)), traits));
        }
    }
    let mut uses = BTreeMap::<Token, Uses>::new();
    for (tokens, traits) in &messages {
        tokens.iter().for_each(|&token| uses.entry(token).or_default().add(traits));
    }
    uses.retain(|&token, uses| token != UNKNOWN && uses.leans());
    for (tokens, _) in &messages {
        let leans = tokens.iter().filter_map(|token| Some((token, uses.get(token)?.lean())));
        if let Some((&leader, _)) = leans.max_by(|a, b| a.1.total_cmp(&b.1)) {
            uses.entry(leader).or_default().leading += 1.0;
        }
    }
    uses.retain(|_, uses| uses.leading >= LEAST_LEADING_SHARE * uses.count);
    uses.into_keys().collect()
}

/// The messages that hold one token.
#[derive(Default)]
struct Uses {
    count: f64,
    sums: Traits,
    /// In how many of them no other token leans more.
    leading: f64,
}

impl Uses {
    fn add(&mut self, traits: &Traits) {
        self.count += 1.0;
        self.sums.iter_mut().zip(traits).for_each(|(sum, value)| *sum += value);
    }

    fn lean(&self) -> f64 {
        self.sums.iter().map(|sum| sum.abs() / self.count).fold(0.0, f64::max)
    }

    fn leans(&self) -> bool {
        let evidence = self.lean() * self.count.sqrt();
        THRESHOLDS.iter().any(|&(lean, errors)| self.lean() >= lean && evidence >= errors)
    }
}

fn traits(context: &Context) -> Traits {
    let [hue, saturation, _] = context.target.hsl().map(f64::from);
    let hue = hue.to_radians();
    let rank = |measure: fn(Colour) -> f64| {
        let above = |other: Colour| (measure(context.target) - measure(other)).signum();
        context.distractors.map(above).iter().sum()
    };
    let [to_first, to_second, between] = context.distances().map(f64::from);
    let diagonal = std::f64::consts::FRAC_PI_4;
    [
        hue.cos(),
        hue.sin(),
        (hue + diagonal).cos(),
        (hue + diagonal).sin(),
        (2.0 * hue).cos(),
        (2.0 * hue).sin(),
        saturation,
        rank(|colour| colour.hsl()[1].into()),
        rank(|colour| colour.perceived_lightness().into()),
        between / (to_first + to_second).max(1.0),
    ]
}

fn standardise(rows: &mut [Traits]) {
    let count = rows.len() as f64;
    for column in 0..TRAITS {
        let mean = rows.iter().map(|row| row[column]).sum::<f64>() / count;
        let variance = rows.iter().map(|row| (row[column] - mean).powi(2)).sum::<f64>() / count;
        rows.iter_mut()
            .for_each(|row| row[column] = (row[column] - mean) / variance.sqrt().max(1e-9));
    }
}
