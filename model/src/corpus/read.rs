//! Reads both published layouts, the original game's logs and our own export.

use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
};

use super::{
    Round,
    games::{Games, open},
};
use crate::{Language, reading::explain, table::line_ends};

/// About ten million messages.
const LARGEST_FILE: u64 = 2 << 30;

/// The rounds of one file, in the order in which they first appear.
#[derive(Debug, Default, PartialEq)]
pub struct Corpus {
    pub rounds: Vec<Round>,
    pub skipped: Vec<Skipped>,
}

/// A broken row.
#[derive(Debug, PartialEq)]
pub struct Skipped {
    pub line: u64,
    pub reason: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {} is skipped: {}", self.line, self.reason)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ReadError {
    pub path: PathBuf,
    pub problem: Unreadable,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("{}", explain(.0, "check the path and its permissions"))]
    Io(io::Error),
    #[error("it is larger than {} GiB; split it by game", LARGEST_FILE >> 30)]
    TooLarge,
    #[error("line {0} is not UTF-8 text; save the file as \"CSV UTF-8\"")]
    Encoding(usize),
    #[error("no header names gameid, roundNum and contents; give a Colors in Context CSV")]
    NoHeader,
    #[error("the column {0} is missing; restore it, or export the corpus again")]
    MissingColumn(String),
    #[error("two columns are named {0}; remove or rename one")]
    RepeatedColumn(String),
    #[error(transparent)]
    Csv(csv::Error),
}

impl Unreadable {
    /// Further causes share a variant, since programs match on the list above.
    pub(crate) fn because(cause: &str) -> Self {
        Self::Csv(io::Error::new(io::ErrorKind::InvalidData, cause).into())
    }

    pub fn left_open(line: u64) -> Self {
        Self::because(&format!(
            "line {line} opens a quotation mark and does not close it, which would hide what \
             follows; close it or remove it"
        ))
    }
}

impl Corpus {
    /// `language` overrides the file's. Without it or a `language` column, Chinese role names
    /// mean Chinese, and English ones English.
    pub fn read(path: &Path, language: Option<&Language>) -> Result<Self, ReadError> {
        let corpus = open(path).and_then(|file| Games::whole(file, language));
        corpus.map_err(|problem| ReadError { path: path.into(), problem })
    }

    /// Reads several files, and writes a line to `warnings` for each broken row. Logs of clicks
    /// among them are joined with logs of messages.
    pub fn read_all(
        paths: &[PathBuf],
        language: Option<&Language>,
        warnings: impl io::Write,
    ) -> Result<Vec<Round>, ReadError> {
        let each = Self::read_each(paths, language, warnings)?;
        Ok(each.into_iter().flat_map(|(_, rounds)| rounds).collect())
    }

    /// As [`Corpus::read_all`], file by file. All logs count as one file, which comes last.
    pub fn read_each<'a>(
        paths: &'a [PathBuf],
        language: Option<&Language>,
        warnings: impl io::Write,
    ) -> Result<Vec<(&'a Path, Vec<Round>)>, ReadError> {
        let (mut games, mut all) = (Games::read(paths, language, warnings, |_| {})?, Vec::new());
        for rounds in games.each() {
            all.extend(rounds?);
        }
        all.sort_by_key(|(place, _)| *place);
        let mut rounds = all.into_iter().map(|(_, round)| round);
        let each = games.contents().iter().map(|contents| {
            let path = paths.iter().find(|path| **path == contents.path).expect("it was given");
            (path.as_path(), rounds.by_ref().take(contents.rounds).collect())
        });
        Ok(each.collect())
    }

    pub fn parse(bytes: &[u8], language: Option<&Language>) -> Result<Self, Unreadable> {
        Games::whole(bytes, language)
    }
}

pub fn text(bytes: &[u8]) -> Result<&str, Unreadable> {
    str::from_utf8(bytes)
        .map_err(|error| Unreadable::Encoding(1 + line_ends(&bytes[..error.valid_up_to()])))
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Unreadable> {
    check_size(path)?;
    fs::read(path).map_err(Unreadable::Io)
}

pub(super) fn check_size(path: &Path) -> Result<(), Unreadable> {
    let size = fs::metadata(path).map_err(Unreadable::Io)?.len();
    if size > LARGEST_FILE { Err(Unreadable::TooLarge) } else { Ok(()) }
}
