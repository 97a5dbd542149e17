//! `deixis eval` on tables of trials: each game is replayed in order, with full feedback.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    io::Write,
    path::{Path, PathBuf},
};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Accuracy, EvaluationError, print, statistics::calibration_error, table::percent};
use crate::{
    Language, Turn,
    pictures::{Earlier, Example, Examples, Known, Provenance, Scene, VERSION, listen},
    trials::{Kind, Trial, Trials},
};

#[derive(Debug, Serialize)]
pub struct Evaluation {
    pub model: &'static str,
    /// Each block, and then all of them.
    pub results: Vec<Figures>,
}

#[derive(Debug, Serialize)]
pub struct Figures {
    /// Its number, or `"all"`.
    pub block: Value,
    pub rounds: usize,
    /// The speaker's, on average.
    pub words: f64,
    pub listener: Accuracy,
    /// Over the listeners who were people, if there are any.
    pub human: Option<Accuracy>,
    pub calibration_error: f64,
}

/// One trial's rows, with what the model made of it.
struct Guess<'a> {
    rows: &'a [Trial],
    confidence: f64,
    is_right: bool,
}

/// A game that is among the examples too is left out of them while it is replayed.
pub fn run(
    files: &[PathBuf],
    examples: Option<&Path>,
    language: Option<Language>,
    json: bool,
    out: impl Write,
    mut warnings: impl Write,
) -> Result<(), EvaluationError> {
    let mut tables = Vec::new();
    for file in files {
        let Trials { mut rows, skipped } = Trials::read(file)?;
        for row in skipped {
            writeln!(warnings, "warning: {}: {row}", file.display())?;
        }
        rows.retain(|row| !row.excluded && !row.target.starts_with('#'));
        rows.sort_by(|a, b| (&a.study, &a.game, a.trial).cmp(&(&b.study, &b.game, b.trial)));
        tables.push(rows);
    }
    let mut tags = BTreeSet::from_iter(tables.iter().flatten().filter_map(Trial::language));
    let stated = language.or_else(|| tags.pop_first().filter(|_| tags.is_empty()));
    let language = stated.clone().unwrap_or_else(Language::english);
    let is_built_in = examples == Some(Path::new(Known::FIGURES));
    let built_in = is_built_in.then(|| Known::Figures.examples(&language));
    let given = examples.filter(|_| !is_built_in).map(|path| Example::read(path, &mut warnings));
    let mut given = given.transpose()?.unwrap_or_default();
    given.retain(|example| stated.as_ref().is_none_or(|language| example.suits(language)));
    let (mut known, mut guesses) = (Examples::new(&given, Provenance::Table), Vec::new());
    let targets = Vec::from_iter(tables.iter().flatten().map(|row| row.target.clone()));
    if let Some((path, mismatch)) =
        examples.zip(built_in.as_deref().unwrap_or(&known).mismatch(&targets))
    {
        writeln!(warnings, "warning: {}: {mismatch}", path.display())?;
    }
    let mut by_game = BTreeMap::<_, Vec<_>>::new();
    given.into_iter().for_each(|it| by_game.entry(it.game.clone()).or_default().push(it));
    let is_same_game = |a: &Trial, b: &Trial| (&a.study, &a.game) == (&b.study, &b.game);
    for game in tables.iter().flat_map(|rows| rows.chunk_by(is_same_game)) {
        let own = by_game.get(&game[0].game).map_or(&[][..], Vec::as_slice);
        known.count(own, -1);
        guesses.extend(replay(game, &language, built_in.as_deref().unwrap_or(&known)));
        known.count(own, 1);
    }
    if guesses.is_empty() {
        return Err(EvaluationError::NoPictures);
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for guess in &guesses {
        groups.entry(guess.rows[0].block).or_default().push(guess);
    }
    let mut results = Vec::from_iter(groups.iter().map(|(block, own)| figures(json!(block), own)));
    results.push(figures(json!("all"), &Vec::from_iter(&guesses)));
    print(&Evaluation { model: VERSION, results }, json, out)
}

/// Trials in which the speaker said nothing are left out. The first id wins a tie.
fn replay<'a>(game: &'a [Trial], language: &Language, examples: &Examples) -> Vec<Guess<'a>> {
    let (language, mut guesses) = (language.clone(), Vec::new());
    let mut scene =
        Scene { language, pictures: Vec::new(), turns: Vec::new(), earlier: Vec::new() };
    for rows in game.chunk_by(|one, next| one.trial == next.trial) {
        let Trial { context, target, description, correct, .. } = &rows[0];
        // A list may always have its target first.
        scene.pictures = Vec::from_iter(BTreeSet::from_iter(context.iter().cloned()));
        scene.turns = vec![Turn::speaker(description)];
        if !description.trim().is_empty() {
            let shares = listen(&scene, examples).probabilities;
            let confidence = shares.iter().copied().fold(0.0, f64::max);
            let choice = shares.iter().position(|&share| share == confidence);
            let is_right = choice.is_some_and(|place| scene.pictures[place] == *target);
            guesses.push(Guess { rows, confidence, is_right });
        }
        scene.earlier.push(Earlier::new(target.clone(), scene.turns.clone(), *correct));
    }
    guesses
}

/// `guesses` is not empty.
fn figures(block: Value, guesses: &[&Guess]) -> Figures {
    let outcomes = guesses.iter().map(|guess| (&*guess.rows[0].game, guess.is_right));
    let rows = guesses.iter().flat_map(|guess| guess.rows);
    let by_people = rows.filter(|row| row.listener_kind == Kind::Person);
    let words: f64 = guesses.iter().map(|guess| guess.rows[0].words as f64).sum();
    Figures {
        block,
        rounds: guesses.len(),
        words: words / guesses.len() as f64,
        listener: Accuracy::of(outcomes).expect("a block has a round"),
        human: Accuracy::of(by_people.filter_map(|row| Some((&*row.game, row.correct?)))),
        calibration_error: calibration_error(guesses.iter().map(|it| (it.confidence, it.is_right))),
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Model {}. Accuracy in %, with 95% intervals.\n", self.model)?;
        let header = ["block", "rounds", "words", "live listener", "people", "calibration error"];
        let rows = self.results.iter().map(|figures| {
            [
                figures.block.to_string().replace('"', ""),
                figures.rounds.to_string(),
                format!("{:.1}", figures.words),
                percent(figures.listener),
                figures.human.map_or("none".into(), percent),
                format!("{:.3}", figures.calibration_error),
            ]
        });
        [header.map(String::from)].into_iter().chain(rows).try_for_each(|cells| {
            let [block, rounds, words, listener, human, error] = cells;
            writeln!(f, "{block:5}  {rounds:>6}  {words:>5}  {listener:20}  {human:20}  {error}")
        })
    }
}
