//! Reads both published layouts, the original game's logs and our own export.

use std::{
    collections::HashMap,
    fmt, fs, io,
    path::{Path, PathBuf},
};

use super::{
    Round,
    columns::Columns,
    logs::{Logged, Logs, NO_CLICKS, NO_MESSAGES, RoundId},
    row::{Fault, Row, Said},
};
use crate::{
    Language,
    reading::explain,
    table::{Table, line_ends},
};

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
        let corpus = bytes(path).and_then(|bytes| Self::parse(&bytes, language));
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
        mut warnings: impl io::Write,
    ) -> Result<Vec<(&'a Path, Vec<Round>)>, ReadError> {
        // A closed stream of warnings is no reason to stop the work.
        let mut warn =
            |path: &Path, text| _ = writeln!(warnings, "warning: {}: {text}", path.display());
        let (mut each, mut logs) = (Vec::new(), Logs::default());
        for path in paths.iter().map(PathBuf::as_path) {
            let read = bytes(path).and_then(|bytes| Rows::parse(&bytes, language));
            let (rows, skipped) =
                read.map_err(|problem| ReadError { path: path.into(), problem })?;
            skipped.iter().for_each(|row| warn(path, row.to_string()));
            match rows {
                Rows::Rounds(rounds, _) => each.push((path, rounds)),
                Rows::Clicks(clicks) => logs.clicks.push((path, clicks)),
                Rows::Messages(messages) => logs.messages.push((path, messages)),
            }
        }
        each.extend(logs.join(warn)?);
        Ok(each)
    }

    pub fn parse(bytes: &[u8], language: Option<&Language>) -> Result<Self, Unreadable> {
        match Rows::parse(bytes, language)? {
            (Rows::Rounds(rounds, _), skipped) => Ok(Self { rounds, skipped }),
            (Rows::Clicks(_), _) => Err(Unreadable::because(NO_MESSAGES)),
            (Rows::Messages(_), _) => Err(Unreadable::because(NO_CLICKS)),
        }
    }
}

pub fn text(bytes: &[u8]) -> Result<&str, Unreadable> {
    str::from_utf8(bytes)
        .map_err(|error| Unreadable::Encoding(1 + line_ends(&bytes[..error.valid_up_to()])))
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Unreadable> {
    match fs::metadata(path).map_err(Unreadable::Io)?.len() {
        ..=LARGEST_FILE => fs::read(path).map_err(Unreadable::Io),
        _ => Err(Unreadable::TooLarge),
    }
}

/// What one file holds.
enum Rows {
    /// With each round's index, as its rows need not be adjacent: the Chinese corpus interleaves games.
    Rounds(Vec<Round>, HashMap<RoundId, usize>),
    Clicks(Vec<Logged<Round>>),
    Messages(Vec<Logged<Said>>),
}

impl Rows {
    fn parse(
        bytes: &[u8],
        language: Option<&Language>,
    ) -> Result<(Self, Vec<Skipped>), Unreadable> {
        let table = Table::find(text(bytes)?, Columns::is_header).ok_or(Unreadable::NoHeader)?;
        let columns = &Columns::find(&table)?;
        let mut rows = match (&columns.click, &columns.message) {
            (Some(_), Some(_)) => Self::Rounds(Vec::new(), HashMap::new()),
            (Some(_), None) => Self::Clicks(Vec::new()),
            (None, _) => Self::Messages(Vec::new()),
        };
        let mut skipped = Vec::new();
        for line in table.lines() {
            if table.is_left_open(&line, |line| Row { line, columns }.is_plausible()) {
                return Err(Unreadable::left_open(line.number));
            }
            if let Err(reason) = rows.add(Row { line: &line, columns }, language) {
                skipped.push(Skipped { line: line.number, reason });
            }
        }
        if let Self::Rounds(rounds, _) = &mut rows {
            rounds.iter_mut().for_each(|round| round.messages.sort_by_key(|said| said.sent_at));
        }
        Ok((rows, skipped))
    }

    fn add(&mut self, row: Row, language: Option<&Language>) -> Result<(), Fault> {
        match self {
            Self::Clicks(clicks) => clicks.push((row.line.number, row.id()?, row.click()?)),
            Self::Messages(said) => said.push((row.line.number, row.id()?, row.said(language)?)),
            Self::Rounds(rounds, indices) => {
                let (said, click) = (row.said(language)?, row.click()?);
                let index = *indices.entry(row.id()?).or_insert(rounds.len());
                match rounds.get(index) {
                    None => rounds.push(click),
                    Some(round)
                        if (round.context, round.clicked) == (click.context, click.clicked) => {}
                    Some(_) => {
                        return Err(
                            "its colours or click differ from an earlier row of its round".into()
                        );
                    }
                }
                said.add_to(&mut rounds[index]);
            }
        }
        Ok(())
    }
}
