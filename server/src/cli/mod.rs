//! The command line. People script against these names, so they do not change.

mod backup;
pub(crate) mod demo;
mod export;
mod import;
mod log;
mod options;
mod progress;
mod report;
mod serve;
mod study;
mod study_models;

use std::{
    io::{self, Write, stderr, stdin, stdout},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use deixis_engine::names::by_name;
use deixis_model::{Language, Style, evaluation, lines, pictures::Known, trials::holds_trials};

use crate::server::Config;

pub(crate) use options::{DatabaseOption, ModelOptions, TranslationOption};

/// Live language games for people and models
#[derive(Parser)]
#[command(name = "deixis", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to log to standard error; DEIXIS_LOG sets how much
    #[arg(
        long,
        env = "DEIXIS_LOG_FORMAT",
        global = true,
        value_enum,
        default_value_t,
        value_name = "FORMAT"
    )]
    log_format: log::Format,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Serve the game
    Serve(Box<Config>),
    /// Score descriptions: JSON Lines in, the listener's beliefs out
    #[command(
        after_help = r#"A line: {"language":"en","colors":[[120,60,50],[130,20,50],[280,50,50]],"messages":["dull green"]}
Or: {"language":"en","pictures":["A","B"],"messages":["the dancer"],"earlier":[{"target":"A","messages":["a dancer on one leg"]}]}"#
    )]
    Listen {
        /// For pictures: other pairs' games as a table of trials, or `figures` for the built-in figures
        #[arg(long, value_name = "FILE")]
        examples: Option<PathBuf>,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Describe targets: JSON Lines in, descriptions out
    #[command(
        after_help = r#"A line: {"language":"zh","colors":[[120,60,50],[130,20,50],[280,50,50]],"target":0}
Or: {"language":"en","pictures":["A","B"],"target":"A","earlier":[{"target":"A","messages":["a dancer on one leg"],"correct":true}]}"#
    )]
    Speak {
        /// For pictures: other pairs' games as a table of trials, or `figures` for the built-in figures
        #[arg(long, value_name = "FILE", default_value = Known::FIGURES)]
        examples: PathBuf,
        #[command(flatten)]
        model: ModelOptions,
        /// `clear` reasons about the listener; `plain` samples as people talk
        #[arg(long, default_value = "clear", value_parser = by_name::<Style>)]
        style: Style,
        /// The same seed gives the same descriptions
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Measure the model's accuracy on corpus files or tables of trials, beside the human listeners'
    Eval {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// For pictures: other pairs' games as a table of trials. No game is an example for itself
        #[arg(long, value_name = "FILE")]
        examples: Option<PathBuf>,
        /// The files' language, overriding what they say or suggest
        #[arg(long)]
        language: Option<Language>,
        /// Print JSON in place of a table
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Write the stored games as a corpus
    Export(export::Options),
    /// Load a published corpus, or an export, into the database
    Import(import::Options),
    /// Copy an SQLite database, even while a server is using it
    Backup(backup::Options),
    /// Analyse a corpus as the 2018 paper does
    Report(report::Options),
    /// Predict French pronouns, or score predictions
    #[command(subcommand)]
    Pronouns(deixis_pronouns::Command),
    /// Start or check a study file
    #[command(subcommand)]
    Study(study::Command),
    /// Print the English text of the pages, to start a translation from
    Translation {
        /// Print only the entries that this study can show, with any built-in wording in its language
        #[arg(long, value_name = "FILE")]
        study: Option<PathBuf>,
    },
}

pub fn main() -> ExitCode {
    let Cli { command, log_format } = Cli::parse();
    log::start(log_format);
    match run(command) {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("deixis: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(config) => serve::run(*config)?,
        Command::Listen { examples, model } => {
            let known = examples.map(|path| Known::read(&path, stderr())).transpose()?;
            let (known, input) = (known.unwrap_or(Known::Nothing), stdin().lock());
            lines::listen_with(&mut model.load()?, &known, input, stdout().lock(), stderr())?
        }
        Command::Speak { examples, model, style, seed } => {
            let (known, input) = (Known::read(&examples, stderr())?, stdin().lock());
            lines::speak_with(&mut model.load()?, &known, style, seed, input, stdout().lock())?
        }
        Command::Eval { files, examples, language, json, model } => {
            let (out, examples) = (stdout().lock(), examples.as_deref());
            if examples.is_some() || files.iter().any(|file| holds_trials(file)) {
                evaluation::pictures::run(&files, examples, language, json, out, stderr())?
            } else {
                evaluation::run(&mut model.load()?, &files, language, json, out, stderr())?
            }
        }
        Command::Export(options) => export::run(options)?,
        Command::Import(options) => import::run(options)?,
        Command::Backup(options) => backup::run(options)?,
        Command::Report(options) => report::run(options)?,
        Command::Pronouns(command) => command.run(stdout().lock())?,
        Command::Study(command) => study::run(command)?,
        Command::Translation { study } => {
            let entries = study.as_deref().map(deixis_study::entries).transpose()?;
            stdout().write_all(entries.as_deref().unwrap_or(deixis_words::ENGLISH).as_bytes())?
        }
    }
    Ok(())
}

/// As after `| head`: the reader has all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|io| io.kind() == io::ErrorKind::BrokenPipe)
}
