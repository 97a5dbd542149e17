//! Pairs the classes of two files. As for the official scorer, only the first column need be there.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{
    BadLine, Class, discomt, is_gap,
    rows::{Row, classes, rows, unquoted},
};

/// A line that has classes.
struct Answer {
    number: usize,
    place: usize,
    classes: Vec<Class>,
    /// What is left of the English however it was cased, cut or escaped. Empty if there is none.
    letters: String,
}

/// Each gold class, with the predicted one.
pub(crate) fn pairs(gold: &Path, predicted: &Path) -> Result<Vec<(Class, Class)>> {
    let (rights, guesses) = (discomt::read(gold, answers)?, discomt::read(predicted, answers)?);
    let (gold, predicted) = (gold.display(), predicted.display());
    // Places tell nothing in a file that leaves out the lines with no gap.
    let keeps_places =
        |answers: &[Answer]| answers.last().is_some_and(|last| last.place > answers.len());
    let mut pairs = Vec::new();
    for (right, guess) in rights.iter().zip(&guesses) {
        let (here, there) = (guess.number, right.number);
        if right.letters.is_empty() || guess.letters.is_empty() {
            ensure!(
                right.place == guess.place || !keeps_places(&rights) || !keeps_places(&guesses),
                "{predicted}, line {here}: its classes are out of step with {gold}, line {there}; \
                 keep an empty line for each sentence that has no gap, or for none"
            );
        } else {
            ensure!(
                right.letters == guess.letters,
                "{predicted}, line {here}: its English differs from {gold}, line {there}; give the \
                 same sentences in the same order, or only the first column"
            );
        }
        ensure!(
            right.classes.len() == guess.classes.len(),
            "{predicted}, line {here}: its classes number {}, and those of {gold}, line {there}, {}",
            guess.classes.len(),
            right.classes.len(),
        );
        pairs.extend(right.classes.iter().copied().zip(guess.classes.iter().copied()));
    }
    ensure!(!rights.is_empty(), "{gold} has no gaps to score");
    ensure!(
        rights.len() == guesses.len(),
        "{gold} has {} sentences with gaps, but {predicted} has {}",
        rights.len(),
        guesses.len(),
    );
    Ok(pairs)
}

fn answers(bytes: &[u8]) -> Result<Vec<Answer>, BadLine> {
    let mut answers = Vec::new();
    for row in rows(bytes) {
        let Row { number, place, text } = row?;
        let named = |fault| BadLine { number, fault };
        let columns: Vec<_> = text.splitn(5, '\t').collect();
        let (english, french) = match columns[..] {
            [_, _, english, french, _] => (english, french),
            _ => ("", ""),
        };
        let classes = classes(columns[0]).map_err(named)?;
        if !classes.is_empty() {
            answers.push(Answer { number, place, classes, letters: letters(english) });
        } else if unquoted(french).split_whitespace().any(is_gap) {
            return Err(named("it has gaps, but no classes".into()));
        }
    }
    Ok(answers)
}

fn letters(english: &str) -> String {
    let escapes = ["&apos;", "&quot;", "&amp;", "&lt;", "&gt;"];
    let mut text = escapes.iter().fold(english.to_lowercase(), |text, name| text.replace(name, ""));
    text.retain(|c| c.is_ascii_alphabetic());
    // A sentence with a gap has a pronoun, so anything else only fills the column.
    if text.contains("it") || text.contains("they") { text } else { String::new() }
}
