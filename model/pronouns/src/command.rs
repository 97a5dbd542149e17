//! `deixis pronouns predict` and `deixis pronouns score`.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};

use crate::{
    Class, ItemId, Predictor, Score, answers,
    discomt::{self, Classes, Line},
    is_gap,
};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a DiscoMT file with the predicted classes in its first column
    Predict {
        /// Five tab-separated columns; the first two may be empty, and are not read
        file: PathBuf,
        /// A pronoun model's folder [default: the built-in model]
        #[arg(long, env = "DEIXIS_PRONOUN_MODEL", value_name = "DIR")]
        model: Option<PathBuf>,
        /// The ONNX Runtime library [default: the one beside this program]
        #[arg(long, env = "ORT_DYLIB_PATH", value_name = "FILE")]
        runtime: Option<PathBuf>,
        /// Print a line of JSON for each gap, with its probabilities
        #[arg(long)]
        json: bool,
    },
    /// Give macro-F, each class's figures and the confusion matrix
    Score {
        /// A DiscoMT file with the translator's classes
        gold: PathBuf,
        /// The same lines with predicted classes, or only their first column
        predicted: PathBuf,
        /// Print JSON in place of tables
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Prediction<'a> {
    #[serde(flatten)]
    id: ItemId,
    class: Class,
    #[serde(serialize_with = "by_class")]
    probabilities: [f64; 9],
    model: &'a str,
}

fn by_class<S: Serializer>(values: &[f64; 9], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Class::ALL.iter().zip(values))
}

impl Command {
    pub fn run(self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        match self {
            Self::Predict { file, model, runtime, json } => {
                let lines = discomt::read_lines(&file, Classes::Ignore)?;
                ensure!(!lines.is_empty(), "{} has no sentences", file.display());
                lines.iter().for_each(warn_of_mistyped_gaps);
                let mut predictor = Predictor::load(runtime.as_deref(), model.as_deref())?;
                predict(&mut predictor, &lines, json, &mut out)?
            }
            Self::Score { gold, predicted, json } => {
                match Score::new(answers::pairs(&gold, &predicted)?) {
                    score if json => writeln!(out, "{}", serde_json::to_string_pretty(&score)?)?,
                    score => write!(out, "{score}")?,
                }
            }
        }
        Ok(out.flush()?)
    }
}

/// With no classes to count them against, they would go unnoticed.
fn warn_of_mistyped_gaps(Line { number, sentence, .. }: &Line) {
    let is_mistyped = |token: &&String| !is_gap(token) && token.to_lowercase().contains("replace_");
    for token in sentence.french.iter().filter(is_mistyped) {
        eprintln!(
            "warning: line {number}: `{token:.40}` is no gap; write REPLACE_n between spaces"
        );
    }
}

fn predict(
    predictor: &mut Predictor,
    lines: &[Line],
    json: bool,
    mut out: impl Write,
) -> Result<()> {
    let items = discomt::items(lines);
    let distributions = predictor.predict(&items)?;
    let mut predictions = items.iter().zip(distributions).map(|(item, probabilities)| Prediction {
        id: item.id,
        class: predictor.choose(&probabilities),
        probabilities,
        model: predictor.version(),
    });
    if json {
        for prediction in predictions {
            writeln!(out, "{}", serde_json::to_string(&prediction)?)?;
        }
        return Ok(());
    }
    let mut written = 0;
    for line in lines {
        let own = predictions.by_ref().take(line.gaps.len());
        let classes: Vec<_> = own.map(|prediction| prediction.class.as_str()).collect();
        // Blank lines are kept, so that a line has one number in both files.
        let blanks = "\n".repeat(line.number - written - 1);
        writeln!(out, "{blanks}{}\t{}", classes.join(" "), line.rest)?;
        written = line.number;
    }
    Ok(())
}
