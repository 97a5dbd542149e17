//! Reads a table of trials, and fills in what follows from the rest.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::File,
    io::Read,
    path::Path,
};

use super::{
    Trial,
    columns::{Columns, REQUIRED},
    row::{Partial, Row},
};
use crate::{
    corpus::{self, ReadError, Skipped, Unreadable},
    table::Table,
};

/// How much of a file is searched for its header.
const START: u64 = 256 << 10;

/// The rows of one file, in its order.
#[derive(Debug, Default, PartialEq)]
pub struct Trials {
    pub rows: Vec<Trial>,
    pub skipped: Vec<Skipped>,
}

/// Whether the file's header is that of a table of trials. False if it cannot be read, and for a
/// pipe, which a look would empty.
pub fn holds_trials(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(START).read_to_end(&mut start)).is_ok()
        && Table::find(&String::from_utf8_lossy(&start), Columns::is_header).is_some()
}

impl Trials {
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let trials = corpus::bytes(path).and_then(|bytes| Self::parse(&bytes));
        trials.map_err(|problem| ReadError { path: path.into(), problem })
    }

    /// Broken rows are skipped, unless there are no others.
    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let table = Table::find(corpus::text(bytes)?, Columns::is_header).ok_or_else(|| {
            let names = REQUIRED.join(", ");
            Unreadable::because(&format!("no header names {names}; give a table of trials"))
        })?;
        let columns = &Columns::find(&table.header)?;
        let (mut rows, mut skipped, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for line in table.lines() {
            if table.is_left_open(&line, |line| Row { line, columns }.is_plausible()) {
                return Err(Unreadable::left_open(line.number));
            }
            let row = Row { line: &line, columns }.read().and_then(|row| {
                let Trial { study, game, trial, listener, .. } = &row.trial;
                match seen.entry((study.clone(), game.clone(), *trial, listener.clone())) {
                    Entry::Vacant(place) => _ = place.insert(line.number),
                    Entry::Occupied(first) => return Err(repeats(*first.get())),
                }
                Ok(row)
            });
            match row {
                Ok(row) => rows.push(row),
                Err(reason) => skipped.push(Skipped { line: line.number, reason }),
            }
        }
        if let ([], [Skipped { line, reason }, ..]) = (&rows[..], &skipped[..]) {
            return Err(Unreadable::because(&format!("no row can be read; line {line}: {reason}")));
        }
        Ok(Self { rows: counted(rows), skipped })
    }
}

fn repeats(line: u64) -> String {
    format!(
        "it has the game, trial and listener of line {line}; count trials through the whole \
         game, and name each listener of a group"
    )
}

/// Counts each target's repetitions in the order of play, which need not be the file's.
fn counted(rows: Vec<Partial>) -> Vec<Trial> {
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by_key(|&index| rows[index].trial.trial);
    let (mut counts, mut latest) = (vec![0; rows.len()], HashMap::new());
    for index in order {
        let Trial { study, game, target, trial, .. } = &rows[index].trial;
        let (last, count) = latest.entry((study, game, target)).or_insert((*trial, 1));
        // Several listeners share one repetition.
        (*last, *count) = (*trial, *count + u32::from(last != trial));
        counts[index] = *count;
    }
    let whole = |(row, count): (Partial, u32)| {
        let repetition = row.repetition.unwrap_or(count);
        Trial { repetition, block: row.block.unwrap_or(repetition), ..row.trial }
    };
    rows.into_iter().zip(counts).map(whole).collect()
}
