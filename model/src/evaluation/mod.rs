//! `deixis eval`: the model as listener on recorded rounds, beside the people who heard them.

pub mod pictures;
mod statistics;
mod table;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
pub use statistics::Accuracy;

use crate::{
    Belief, Condition, Conversation, Heard, Knowledge, Language, Model, ModelError,
    corpus::{Corpus, Kind, ReadError, Role, Round},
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
    let rounds = Corpus::read_all(files, language.as_ref(), &mut warnings)?;
    let (rounds, foreign): (Vec<_>, Vec<_>) =
        rounds.into_iter().partition(|round| model.repertoire().listens(&round.language));
    for language in BTreeSet::from_iter(foreign.iter().map(|round| &round.language)) {
        if rounds.is_empty() {
            model.voice(language)?;
        }
        writeln!(
            warnings,
            "warning: the model does not know {language}; those rounds are left out"
        )?;
    }
    let seen = rounds.iter().filter(|round| model.was_trained_on(&round.game)).count();
    if seen > 0 {
        let total = rounds.len();
        writeln!(
            warnings,
            "warning: {seen} of {total} rounds are from games that the model was trained on"
        )?;
    }
    print(&evaluate(model, &rounds)?, json, out)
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
    let described: Vec<_> =
        rounds.iter().filter(|round| round.descriptions().next().is_some()).collect();
    if described.is_empty() {
        return Err(EvaluationError::NoRounds);
    }
    let heard: Vec<_> = described.iter().map(|&round| Conversation::from(round)).collect();
    let (mut groups, mut two_way) = (Groups::new(), Groups::new());
    for (round, hearing) in described.into_iter().zip(model.hear(&heard)?) {
        for condition in [None, Some(round.condition)] {
            groups.entry((&round.language, condition)).or_default().push((round, hearing.belief));
        }
        if round.messages.iter().any(|message| message.role == Role::Listener) {
            two_way.entry((&round.language, None)).or_default().push((round, hearing.belief));
        }
    }
    let each = |groups: Groups, whole: &'static str| {
        let figures = groups.into_iter().map(|((language, condition), scored)| {
            let knowledge = model.repertoire().knowledge(language).expect("it has listened");
            figures(language, knowledge, condition.map_or(whole, Condition::name), &scored)
        });
        figures.collect()
    };
    Ok(Evaluation {
        model: model.version().into(),
        results: each(groups, "all"),
        two_way: each(two_way, "two-way"),
    })
}

type Groups<'a> = BTreeMap<(&'a Language, Option<Condition>), Vec<(&'a Round, Belief)>>;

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

/// `scored` is not empty.
fn figures(
    language: &Language,
    knowledge: Knowledge,
    condition: &'static str,
    scored: &[(&Round, Belief)],
) -> Figures {
    let accuracy = |of: fn(&Belief) -> [f64; 3]| {
        let outcomes =
            scored.iter().map(|(round, belief)| (&*round.game, guess(round, of(belief)).1));
        Accuracy::of(outcomes).expect("a group has a round")
    };
    let by_people = scored.iter().filter(|(round, _)| round.listener.kind == Kind::Human);
    let guesses = scored.iter().map(|(round, belief)| guess(round, belief.probabilities));
    Figures {
        language: language.clone(),
        knowledge,
        condition,
        rounds: scored.len(),
        listener: accuracy(|belief| belief.probabilities),
        speaker: accuracy(|belief| belief.speaker_probabilities),
        human: Accuracy::of(by_people.map(|(round, _)| (&*round.game, round.succeeded()))),
        calibration_error: statistics::calibration_error(guesses),
    }
}

/// The confidence in the likeliest colour, and whether it is the target. The leftmost wins a tie.
fn guess(round: &Round, probabilities: [f64; 3]) -> (f64, bool) {
    let confidence = probabilities.into_iter().fold(0.0, f64::max);
    let choice = probabilities.iter().position(|&probability| probability == confidence);
    (confidence, choice == Some(round.listener_view().1))
}
