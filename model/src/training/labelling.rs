//! Gives real rounds their stances and truths, where these are plain to see. Without them the reader
//! would take people, who mostly add to what they said, for composed speakers, who take it back.

use super::{Example, composing::Composer};
use crate::{
    Stance,
    corpus::Role,
    text::{NEXT, Token, Vocabulary, is_word},
};

pub fn label(examples: &mut [Example], composers: &[Composer], vocabulary: &Vocabulary) {
    let flags = 0..vocabulary.usages.len();
    let composer = |flag| composers.iter().find(|composer| composer.flag == flag);
    let labellers = Vec::from_iter(flags.map(|flag| Labeller::new(composer(flag), vocabulary)));
    for example in examples {
        let labeller = &labellers[example.language];
        let messages = example.tokens.chunk_by(|_, &next| !vocabulary.starts_a_message(next));
        let messages = Vec::from_iter(messages);
        example.stances = labeller.round(&messages);

        let said = &example.tokens[1..example.tokens.len() - 1];
        if messages.len() == 1 && !labeller.denies(said) && example.clicked == example.target {
            let name = labeller.composer.and_then(|composer| composer.meanings.name(said));
            let truth = |place: usize| match name.filter(|name| name.is_basic) {
                _ if place == example.target => Some(true),
                Some(name) => name.is_true_of(example.colours[place]),
                None => Some(false),
            };
            example.truths = [0, 1, 2].map(truth);
        }
    }
}

/// Holds the lists at the foot of a language's wordings. They are empty if it has none.
struct Labeller<'a> {
    vocabulary: &'a Vocabulary,
    composer: Option<&'a Composer<'a>>,
    agreeing: Vec<Vec<Token>>,
    negating: Vec<Token>,
    joining: Vec<Token>,
    closing: Vec<Token>,
    blurring: Vec<Token>,
    obscuring: Vec<Token>,
}

impl<'a> Labeller<'a> {
    fn new(composer: Option<&'a Composer<'a>>, vocabulary: &'a Vocabulary) -> Self {
        let list = |name| {
            let read = |composer: &'a Composer| {
                composer.wordings.list(name).map(|text| vocabulary.phrase(composer.language, text))
            };
            Vec::from_iter(composer.into_iter().flat_map(read))
        };
        let firsts = |name| list(name).iter().map(|tokens| tokens[0]).collect();
        Self {
            vocabulary,
            composer,
            agreeing: list("agreeing"),
            negating: firsts("negating"),
            joining: firsts("joining"),
            closing: firsts("closing"),
            blurring: firsts("blurring"),
            obscuring: firsts("obscuring"),
        }
    }

    /// Each message has its marker.
    fn round(&self, messages: &[&[Token]]) -> Vec<Option<Stance>> {
        let is_listeners =
            |message: &[Token]| Some(message[0]) == self.vocabulary.marker(Role::Listener);
        let mut stances = Vec::new();
        for (number, &message) in messages.iter().enumerate() {
            let unknown = || vec![None; message.len()];
            let own = if is_listeners(message) {
                let stance = match &messages[number + 1..] {
                    later if later.iter().all(|later| is_listeners(later)) => Some(Stance::Asked),
                    [next, ..] if !is_listeners(next) => self.question(message, next),
                    _ => None,
                };
                message.iter().map(|&token| stance.filter(|_| self.tells(&[token]))).collect()
            } else if number > 0 && self.agrees(message) {
                unknown()
            } else if self.denies(message) {
                self.negation(message).unwrap_or_else(|| {
                    // The speaker may have taken something back.
                    stances.fill(None);
                    unknown()
                })
            } else {
                // A message with no telling word may be small talk, or a rare way to describe.
                let stance = (self.tells(message) || messages.len() == 1).then_some(Stance::Said);
                vec![stance; message.len()]
            };
            stances.extend(own);
        }
        stances[0] = Some(Stance::Said);
        stances
    }

    fn question(&self, question: &[Token], answer: &[Token]) -> Option<Stance> {
        let is_plain = !question.iter().any(|token| self.negating.contains(token));
        match self.agrees(answer) {
            true => is_plain.then_some(Stance::Said),
            false => (self.tells(answer) && !self.denies(answer)).then_some(Stance::Asked),
        }
    }

    /// What follows *not* is denied, until the clause ends or its reach is in doubt.
    fn negation(&self, message: &[Token]) -> Option<Vec<Option<Stance>>> {
        let (mut stance, mut stances) = (Some(Stance::Said), Vec::new());
        for token in message {
            if self.negating.contains(token) {
                stance = Some(Stance::Denied);
            } else if self.closing.contains(token) {
                stance = Some(Stance::Said);
            } else if self.blurring.contains(token) {
                stance = stance.filter(|&stance| stance == Stance::Said);
            } else if self.obscuring.contains(token) {
                stance = None;
            } else if self.denies(&[*token]) && !self.joining.contains(token) {
                return None;
            }
            stances.push(stance.filter(|_| self.tells(&[*token])));
        }
        Some(stances)
    }

    fn agrees(&self, message: &[Token]) -> bool {
        let is_spelt = |token: &Token| *token > NEXT && is_word(self.vocabulary.spell(*token));
        self.agreeing.contains(&message.iter().copied().filter(is_spelt).collect())
    }

    fn denies(&self, tokens: &[Token]) -> bool {
        self.composer.is_some_and(|composer| composer.meanings.denies(tokens))
    }

    fn tells(&self, tokens: &[Token]) -> bool {
        tokens.iter().any(|&token| self.vocabulary.is_telling(token))
    }
}
