//! Lays trials out as a header and rows of cells.

use std::io;

use super::{BETWEEN_IDS, Trial};
use crate::corpus::{Cells, io_error};

/// The columns that every table has. Factors go after `treatment`, and a list's own at the end.
#[rustfmt::skip]
pub const COLUMNS: [&str; 24] = [
    "study", "game", "group", "treatment",
    "part", "block", "trial", "repetition", "item", "context", "target",
    "speaker", "listener", "speaker_kind", "listener_kind",
    "description", "words", "messages", "choice", "correct", "timed_out",
    "first_key_ms", "click_ms", "excluded",
];

/// Numbers a round robin's partners from 1. It goes with a list's own columns, in such studies alone.
pub const PAIRING: &str = "pairing";

const BEFORE_FACTORS: usize = 4;

/// The columns that one table adds to [`COLUMNS`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub factors: Vec<String>,
    pub own: Vec<String>,
}

impl Layout {
    pub fn of<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Self {
        let mut layout = Self::default();
        trials.into_iter().for_each(|trial| layout.widen(trial));
        layout
    }

    /// Adds those of the trial's columns that are not there yet.
    pub fn widen(&mut self, trial: &Trial) {
        for (names, pairs) in [(&mut self.factors, &trial.factors), (&mut self.own, &trial.own)] {
            for (name, _) in pairs {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
        }
    }

    pub fn header(&self) -> Vec<&str> {
        let (before, after) = COLUMNS.split_at(BEFORE_FACTORS);
        let factors = self.factors.iter().map(String::as_str);
        let fixed = before.iter().copied().chain(factors).chain(after.iter().copied());
        fixed.chain(self.only_own().map(String::as_str)).collect()
    }

    /// In the order of the header. Only the description, which a participant typed, is guarded:
    /// the researcher's own values, such as `-1`, stay as they are.
    pub fn row(&self, trial: &Trial, cells: Cells) -> Vec<String> {
        fn optional(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let named = |name: &String| {
            let mut pairs = trial.factors.iter().chain(&trial.own);
            optional(pairs.find(|(other, _)| other == name).map(|(_, value)| value))
        };
        let fixed: [String; COLUMNS.len()] = [
            trial.study.clone(),
            trial.game.clone(),
            trial.group.clone(),
            trial.treatment.clone(),
            trial.part.clone(),
            trial.block.to_string(),
            trial.trial.to_string(),
            trial.repetition.to_string(),
            trial.item.clone(),
            trial.context.join(BETWEEN_IDS),
            trial.target.clone(),
            trial.speaker.clone(),
            trial.listener.clone(),
            trial.speaker_kind.name().into(),
            trial.listener_kind.name().into(),
            cells.write(&trial.description),
            trial.words.to_string(),
            trial.messages.to_string(),
            optional(trial.choice.as_ref()),
            optional(trial.correct),
            trial.timed_out.to_string(),
            optional(trial.first_key_ms),
            optional(trial.click_ms),
            trial.excluded.to_string(),
        ];
        let mut row = Vec::from(fixed);
        row.splice(BEFORE_FACTORS..BEFORE_FACTORS, self.factors.iter().map(named));
        row.extend(self.only_own().map(named));
        row
    }

    /// One study's factor and another's own column share a column if they share a name.
    fn only_own(&self) -> impl Iterator<Item = &String> {
        self.own.iter().filter(|name| !self.factors.contains(name))
    }
}

/// Streams trials as a CSV.
pub struct Writer<W: io::Write> {
    csv: csv::Writer<W>,
    layout: Layout,
    cells: Cells,
}

impl<W: io::Write> Writer<W> {
    /// Writes the header at once, so a table with no trials is still a valid file.
    pub fn new(out: W, layout: Layout, cells: Cells) -> io::Result<Self> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(layout.header()).map_err(io_error)?;
        Ok(Self { csv, layout, cells })
    }

    pub fn write(&mut self, trial: &Trial) -> io::Result<()> {
        self.csv.write_record(self.layout.row(trial, self.cells)).map_err(io_error)
    }

    /// Flushes, and hands the output back.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
