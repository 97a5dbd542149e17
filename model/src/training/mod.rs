//! Turns corpora into what PyTorch trains on: a vocabulary, and rounds as token ids.

mod composing;
mod glossary;
mod grounding;
mod labelling;
mod lists;
mod meanings;
mod naming;
mod partner;
mod phrasing;
mod scenes;
mod wordings;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    Act, Colour, Conversation, Language, Stance,
    corpus::{Kind, Round},
    survey::Panel,
    text::{Scheme, Token, Usage, Vocabulary, words},
};

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error("the files have no round described by a person; give corpora of games between people")]
    NoRounds,
    #[error("too few rounds in {0} ({1}) to learn a colour word from; collect more games")]
    TooFew(Language, usize),
    #[error("held-out rounds are in {0}, but no training round is; add a corpus in {0}")]
    Untrained(Language),
    #[error("training cannot start from a model of format 1; start from the built-in one")]
    NoStart,
}

/// One line of `rounds.jsonl`.
#[derive(Debug, Serialize)]
pub struct Example<'a> {
    game: &'a str,
    language: usize,
    /// In the listener's order, so that the target's place gives nothing away.
    colours: [Colour; 3],
    target: usize,
    clicked: usize,
    translated: bool,
    tokens: Vec<Token>,
    /// Absent if people played the round, in this language or in another.
    #[serde(skip_serializing_if = "Option::is_none")]
    synthetic: Option<Synthetic>,
    /// For each token, where it is known. Empty if none is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stances: Vec<Option<Stance>>,
    /// Likewise. A message's act is on the marker before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    acts: Vec<Option<Act>>,
    /// Whether what was said is true of each colour, where that is known.
    truths: [Option<bool>; 3],
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Synthetic {
    /// A conversation around people's descriptions.
    Composed,
    /// A description beside colours that it may not fit. It has no target.
    Checked,
    /// An answer of the survey.
    Named,
}

impl Example<'_> {
    /// The target is first. No network that trains on these can see the order.
    fn synthetic(
        kind: Synthetic,
        language: usize,
        colours: [Colour; 3],
        tokens: Vec<Token>,
    ) -> Self {
        Self {
            game: "",
            language,
            colours,
            target: 0,
            clicked: 0,
            translated: false,
            synthetic: Some(kind),
            stances: vec![Some(Stance::Said); tokens.len()],
            acts: Vec::new(),
            truths: [None; 3],
            tokens,
        }
    }
}

pub struct TrainingSet {
    pub vocabulary: Vocabulary,
    played: Vec<Round>,
    translated: Vec<Round>,
    panels: Vec<Panel>,
    composes: bool,
}

impl TrainingSet {
    /// With `translate`, English rounds also stand in for Chinese ones, if there are both.
    pub fn new(rounds: Vec<Round>, scheme: Scheme, translate: bool) -> Result<Self, TrainingError> {
        let played = usable(rounds);
        let translated = if translate { glossary::translated(&played) } else { Vec::new() };
        let all = || played.iter().chain(&translated);
        let messages =
            all().flat_map(|round| round.descriptions().map(|text| words(&round.language, text)));
        let mut vocabulary = Vocabulary::count(scheme, &messages.collect::<Vec<_>>());
        for language in BTreeSet::from_iter(played.iter().map(|round| &round.language)) {
            let is_own = |round: &&Round| &round.language == language;
            let own: Vec<_> = played.iter().filter(is_own).collect();
            let usage = usage(language, &own, &Vec::from_iter(all().filter(is_own)), &vocabulary);
            if usage.follows.is_empty() {
                return Err(TrainingError::TooFew(language.clone(), own.len()));
            }
            vocabulary.usages.push(usage);
        }
        if played.is_empty() {
            Err(TrainingError::NoRounds)
        } else {
            Ok(Self { vocabulary, played, translated, panels: Vec::new(), composes: false })
        }
    }

    pub fn examples(&self) -> Result<Vec<Example<'_>>, TrainingError> {
        let played = self.played.iter().map(|round| self.example(round, false));
        played.chain(self.translated.iter().map(|round| self.example(round, true))).collect()
    }

    /// Hands over [`Self::examples`], and after them the synthetic rounds.
    pub fn with_synthetic<T>(
        &self,
        take: impl FnOnce(&[Example]) -> T,
    ) -> Result<T, TrainingError> {
        let composers = self.composers();
        let mut examples = self.examples()?;
        if self.composes {
            labelling::label(&mut examples, &composers, &self.vocabulary);
            examples.extend(self.synthetic(&composers));
        }
        Ok(take(&examples))
    }

    /// Encodes rounds that the vocabulary did not learn from.
    pub fn held_out<'a>(&self, rounds: &'a [Round]) -> Result<Vec<Example<'a>>, TrainingError> {
        let described = rounds.iter().filter(|round| round.descriptions().next().is_some());
        described.map(|round| self.example(round, false)).collect()
    }

    fn example<'a>(
        &self,
        round: &'a Round,
        translated: bool,
    ) -> Result<Example<'a>, TrainingError> {
        let flag = self.vocabulary.voice(&round.language);
        let (colours, target) = round.listener_view();
        Ok(Example {
            game: &round.game,
            language: flag.ok_or_else(|| TrainingError::Untrained(round.language.clone()))?,
            colours,
            target,
            clicked: round.listener.places[round.clicked],
            translated,
            tokens: self.vocabulary.transcript(&round.language, &Conversation::from(round).turns),
            synthetic: None,
            stances: Vec::new(),
            acts: Vec::new(),
            truths: [None; 3],
        })
    }
}

/// Keeps the rounds that a person described, once each, so that overlapping exports do no harm.
fn usable(mut rounds: Vec<Round>) -> Vec<Round> {
    let mut seen = BTreeSet::new();
    rounds.retain(|round| {
        round.speaker.kind == Kind::Human
            && round.descriptions().next().is_some()
            && seen.insert((round.language.clone(), round.game.clone(), round.number))
    });
    rounds
}

/// Meanings are learnt from `heard`. Speech follows `played` alone, never a translation.
fn usage(
    language: &Language,
    played: &[&Round],
    heard: &[&Round],
    vocabulary: &Vocabulary,
) -> Usage {
    let telling = grounding::telling_tokens(heard, vocabulary);
    let follows = phrasing::follows(played, vocabulary, &telling);
    Usage { language: language.clone(), spaced: phrasing::is_spaced(played), telling, follows }
}

/// The square of the distance between two colours' coordinates.
fn gap(one: [f32; 3], other: [f32; 3]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}
