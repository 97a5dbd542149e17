use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
};

use clap::Parser;
use deixis_pronouns::{Command, Item, parse_items};
use proptest::test_runner::{Config, RngSeed};
use tempfile::NamedTempFile;

pub const DEMO: &str = include_str!("../../demo.data");
pub const RAIN: &str = "il\tIl\tIt rains .\tREPLACE_0 pleut .\t0-0 1-1 2-2";

/// Property tests are seeded, so a failure comes back on every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A file of the shared task, or `None` with a note that the check is skipped.
pub fn published(name: &str) -> Option<PathBuf> {
    let Some(folder) = env::var_os("DEIXIS_CORPORA").filter(|folder| !folder.is_empty()) else {
        // Written directly, since the test harness swallows `eprintln!` from a passing test.
        writeln!(std::io::stderr(), "skipped a check on {name}: DEIXIS_CORPORA is not set").ok();
        return None;
    };
    Some(PathBuf::from(folder).join("pronouns").join(name))
}

pub fn weights() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("weights")
}

pub fn items(text: &str) -> Vec<Item> {
    parse_items(text.as_bytes()).unwrap()
}

pub fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

/// What `deixis pronouns WORDS FILES` prints, or its error.
pub fn run(words: &str, files: &[&Path]) -> Result<String, String> {
    #[derive(Parser)]
    struct Arguments {
        #[command(subcommand)]
        command: Command,
    }
    let files = files.iter().map(|path| path.to_str().unwrap());
    let line = ["pronouns"].into_iter().chain(words.split(' ')).chain(files);
    let mut out = Vec::new();
    let command = Arguments::try_parse_from(line).unwrap().command;
    command.run(&mut out).map_err(|error| format!("{error:#}"))?;
    Ok(String::from_utf8(out).unwrap())
}
