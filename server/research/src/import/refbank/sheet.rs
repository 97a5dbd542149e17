//! One of Refbank's tables, as R writes it or a spreadsheet has saved it.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use anyhow::{Context, bail, ensure};
use deixis_model::{
    corpus,
    table::{self, Line},
    trials, typed,
};

use crate::{import::warn, refbank::*};

/// How much of a file is searched for its header.
const START: u64 = 256 << 10;

/// Each table with the columns that tell it from the others, and then the rest that it needs.
pub const KINDS: [(Table, [&str; 2], &[&str]); 5] = [
    (CONDITIONS, ["condition_id", "dataset_id"], &[]),
    (
        TRIALS,
        ["trial_id", "game_id"],
        &[
            "condition_id",
            "trial_num",
            "round_num",
            "image_options",
            "target_image",
            "describer",
            "matchers",
        ],
    ),
    (MESSAGES, ["trial_id", "text"], &["player_id"]),
    (SELECTIONS, ["trial_id", "selected_image"], &["player_id"]),
    (PLAYERS, ["player_id", "gender"], &[]),
];

/// What some columns were called in 2025.
const FORMERLY: [(&str, &str); 5] = [
    ("image_options", "option_set"),
    ("target_image", "target"),
    ("round_num", "rep_num"),
    ("selected_image", "choice_id"),
    ("message_num", "message_number"),
];

fn is_column(name: &str, column: &str) -> bool {
    let was_called = |&(now, then): &(&str, &str)| now == column && typed::same_name(name, then);
    typed::same_name(name, column) || FORMERLY.iter().any(was_called)
}

fn find(text: &str, kind: usize) -> Option<table::Table<'_>> {
    table::Table::find(text, |names| {
        KINDS[kind].1.iter().all(|column| names.iter().any(|name| is_column(name, column)))
    })
}

/// Which of [`KINDS`] a file is, by its header. A pipe is none, since a look would empty it.
pub fn kind_of(path: &Path) -> Option<usize> {
    let mut start = Vec::new();
    File::open(Some(path).filter(|path| path.is_file())?)
        .ok()?
        .take(START)
        .read_to_end(&mut start)
        .ok()?;
    let start = String::from_utf8_lossy(&start);
    (0..KINDS.len()).find(|&kind| find(&start, kind).is_some())
}

/// Why a row cannot be used.
pub type Fault = String;

/// Warns of each row that `take` refuses, and fails if it refuses them all.
pub fn each_row(
    path: &Path,
    kind: usize,
    take: impl FnMut(Row) -> Result<(), Fault>,
) -> anyhow::Result<()> {
    read(path, kind, take).with_context(|| path.display().to_string())
}

fn read(
    path: &Path,
    kind: usize,
    mut take: impl FnMut(Row) -> Result<(), Fault>,
) -> anyhow::Result<()> {
    let (bytes, (schema, marks, needed)) = (corpus::bytes(path)?, &KINDS[kind]);
    let table = find(corpus::text(&bytes)?, kind).with_context(|| {
        format!(
            "no header names {}, as that of Refbank's {} does",
            marks.join(" and "),
            schema.file
        )
    })?;
    let mut columns = HashMap::new();
    for &column in schema.columns {
        let places = (0..).zip(&table.header).filter(|(_, name)| is_column(name, column));
        match places.collect::<Vec<_>>()[..] {
            [(place, _)] => _ = columns.insert(column, place),
            [] => ensure!(!needed.contains(&column), "the column {column} is missing; restore it"),
            _ => bail!("two columns are named {column}; remove or rename one"),
        }
    }
    let (mut taken, mut skipped, columns) = (false, Vec::new(), &columns);
    for line in table.lines() {
        let is_row = |line: &Line| {
            line.cells.len() == table.header.len()
                && matches!(Row { line, columns }.whole(marks[0]), Ok(Some(_)))
        };
        if table.is_left_open(&line, is_row) {
            return Err(corpus::Unreadable::left_open(line.number).into());
        }
        let outcome = if line.cells.iter().skip(table.header.len()).all(|it| it.trim().is_empty()) {
            take(Row { line: &line, columns })
        } else {
            Err("it has more cells than the header; put its text in quotes".into())
        };
        taken |= outcome.is_ok();
        skipped.extend(outcome.err().map(|reason| corpus::Skipped { line: line.number, reason }));
    }
    if let Some(corpus::Skipped { line, reason }) = skipped.first().filter(|_| !taken) {
        bail!("no row can be read; line {line}: {reason}");
    }
    skipped.iter().for_each(|row| warn(path, row));
    Ok(())
}

pub struct Row<'a> {
    line: &'a Line<'a>,
    columns: &'a HashMap<&'static str, usize>,
}

impl Row<'_> {
    /// As written; empty if the file lacks the column.
    pub fn text(&self, column: &str) -> &str {
        self.columns.get(column).and_then(|&place| self.line.cells.get(place)).unwrap_or_default()
    }

    /// `None` for a gap.
    pub fn value(&self, column: &str) -> Option<String> {
        Some(trials::id(self.text(column))).filter(|value| !value.is_empty())
    }

    pub fn id(&self, column: &str) -> Result<String, Fault> {
        self.value(column).map(|id| plain_id(&id)).ok_or_else(|| format!("it has no {column}"))
    }

    /// The ids in a cell that joins them.
    pub fn list(&self, column: &str) -> Vec<String> {
        let list = self.value(column).unwrap_or_default();
        list.split(BETWEEN).map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()).collect()
    }

    pub fn whole(&self, column: &str) -> Result<Option<u32>, Fault> {
        self.parsed(column, "a whole number", typed::whole)
    }

    pub fn count(&self, column: &str) -> Result<Option<u32>, Fault> {
        self.parsed(column, "a number from 1", |cell| typed::whole(cell).filter(|&it| it > 0))
    }

    pub fn truth(&self, column: &str) -> Result<bool, Fault> {
        Ok(self.parsed(column, "TRUE or FALSE", trials::truth)? == Some(true))
    }

    /// From seconds. A time before the trial began is not kept.
    pub fn milliseconds(&self, column: &str) -> Result<Option<u64>, Fault> {
        let number = |cell: &str| cell.replace(',', ".").parse::<f64>().ok();
        let seconds = self.parsed(column, "a number of seconds", number)?;
        Ok(seconds.and_then(|seconds| typed::exact((seconds * 1000.0).round())))
    }

    fn parsed<T>(
        &self,
        column: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let Some(cell) = self.value(column) else { return Ok(None) };
        let shown: String = cell.chars().take(30).collect();
        let parsed = parse(&typed::plain(&cell));
        parsed.map(Some).ok_or_else(|| format!("{column} is {shown:?}, not {expected}"))
    }
}

/// Refbank's ids are numbers, which pandas may have written as `7.0`.
pub fn plain_id(id: &str) -> String {
    typed::whole::<u64>(&typed::plain(id)).map_or_else(|| id.into(), |number| number.to_string())
}
