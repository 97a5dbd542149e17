//! `deixis eval`: the model as listener on recorded rounds, beside the people who heard them.

pub mod pictures;
mod scores;
mod statistics;
mod table;

use std::{
    collections::BTreeSet,
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use scores::Scores;
use serde::Serialize;
pub use statistics::Accuracy;

use crate::{
    Heard, Knowledge, Language, Model, ModelError,
    corpus::{Games, ReadError, Round},
};

#[derive(Debug, thiserror::Error)]
pub enum EvaluationError {
    #[error("no round has a speaker's message; give a corpus of finished rounds")]
    NoRounds,
    #[error(
        "no trial has a picture as its target and a description; give colours as `deixis export` writes them by default"
    )]
    NoPictures,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Debug, Serialize)]
pub struct Evaluation {
    pub model: String,
    pub results: Vec<Figures>,
    /// For each language that has any, the rounds in which the listener wrote too.
    pub two_way: Vec<Figures>,
}

/// One language, in one condition or in all of them.
#[derive(Debug, Serialize)]
pub struct Figures {
    pub language: Language,
    /// What the model has learnt of it.
    pub knowledge: Knowledge,
    /// `all`, `far`, `split`, `close` or `two-way`.
    pub condition: &'static str,
    pub rounds: usize,
    /// The live listener.
    pub listener: Accuracy,
    /// Bayes' rule on the speaker alone.
    pub speaker: Accuracy,
    /// Over the rounds whose listener was a person, if there are any.
    pub human: Option<Accuracy>,
    /// The live listener's expected calibration error, in ten bins.
    pub calibration_error: f64,
}

/// Reads `files` and writes their figures as a table or as JSON. `language` overrides the files'.
pub fn run(
    model: &mut Model,
    files: &[PathBuf],
    language: Option<Language>,
    json: bool,
    out: impl Write,
    mut warnings: impl Write,
) -> Result<(), EvaluationError> {
    let mut games = Games::read(files, language.as_ref(), &mut warnings, |_| {})?;
    let (mut scores, mut foreign) = (Scores::default(), BTreeSet::new());
    let (mut seen, mut total) = (0, 0);
    for game in games.each() {
        for (_, round) in game? {
            if model.repertoire().listens(&round.language) {
                seen += usize::from(model.was_trained_on(&round.game));
                total += 1;
                scores.add(model, round)?;
            } else {
                foreign.insert(round.language);
            }
        }
    }
    for language in &foreign {
        if total == 0 {
            model.voice(language)?;
        }
        writeln!(
            warnings,
            "warning: the model does not know {language}; those rounds are left out"
        )?;
    }
    if seen > 0 {
        writeln!(
            warnings,
            "warning: {seen} of {total} rounds are from games that the model was trained on"
        )?;
    }
    print(&scores.finish(model)?, json, out)
}

fn print(
    evaluation: &(impl Serialize + Display),
    json: bool,
    mut out: impl Write,
) -> Result<(), EvaluationError> {
    if json {
        serde_json::to_writer_pretty(&mut out, evaluation).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        write!(out, "{evaluation}")?;
    }
    Ok(out.flush()?)
}

/// Rounds in which the speaker said nothing are left out.
pub fn evaluate(model: &mut Model, rounds: &[Round]) -> Result<Evaluation, EvaluationError> {
    let (mut rounds, mut scores) = (Vec::from_iter(rounds), Scores::default());
    rounds.sort_by_key(|round| &round.game);
    rounds.into_iter().try_for_each(|round| scores.add(model, round.clone()))?;
    scores.finish(model)
}

impl From<&Round> for Heard {
    /// In the listener's order: with the target always first, a tie would count as a success.
    fn from(round: &Round) -> Self {
        Self {
            language: round.language.clone(),
            colours: round.listener_view().0,
            messages: round.descriptions().map(String::from).collect(),
        }
    }
}
