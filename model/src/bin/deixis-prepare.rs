//! The first step of `./run train`: tokenises corpora, so that Python never handles text.

use std::{
    error::Error,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use deixis_model::{
    corpus::Corpus,
    survey,
    text::{Scheme, Vocabulary, VocabularyFile},
    training::TrainingSet,
};
use serde::Serialize;

/// Writes vocabulary.json, rounds.jsonl and held_out.jsonl
#[derive(Parser)]
struct Arguments {
    /// Corpora to learn from
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Corpora to encode, but not to learn from
    #[arg(long, num_args = 1..)]
    held_out: Vec<PathBuf>,
    #[arg(long)]
    scheme: Scheme,
    /// Add English rounds, turned into Chinese through the glossary
    #[arg(long)]
    translate: bool,
    /// Hear both players and any language: add synthetic rounds, and write borrowing.json
    #[arg(long)]
    partner: bool,
    /// A survey of colour names to learn from
    #[arg(long, requires = "partner")]
    names: Option<PathBuf>,
    /// A model folder whose vocabulary to extend
    #[arg(long, conflicts_with_all = ["partner", "translate"])]
    from: Option<PathBuf>,
    /// The folder to write to
    #[arg(long)]
    output: PathBuf,
}

fn main() -> ExitCode {
    match prepare(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn prepare(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let read = |files| Corpus::read_all(files, None, io::stderr());
    let rounds = read(&arguments.files)?;
    let mut set = match &arguments.from {
        Some(model) => TrainingSet::continuing(Vocabulary::of_folder(Some(model))?, rounds)?,
        None => TrainingSet::new(rounds, arguments.scheme, arguments.translate)?,
    };
    if arguments.partner {
        let answers = arguments.names.as_deref().map(survey::read).transpose()?;
        set = set.for_a_partner(survey::panels(&answers.unwrap_or_default()));
    }
    let folder = &arguments.output;
    fs::create_dir_all(folder)?;
    write_lines(&folder.join("vocabulary.json"), &[VocabularyFile::from(&set.vocabulary)])?;
    if let Some(file) = set.vocabulary.borrowing_file() {
        write_lines(&folder.join("borrowing.json"), &[file])?;
    }
    set.with_synthetic(|examples| write_lines(&folder.join("rounds.jsonl"), examples))??;
    write_lines(&folder.join("held_out.jsonl"), &set.held_out(&read(&arguments.held_out)?)?)?;
    Ok(())
}

fn write_lines(path: &Path, lines: &[impl Serialize]) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    for line in lines {
        serde_json::to_writer(&mut out, line)?;
        writeln!(out)?;
    }
    out.flush()
}
