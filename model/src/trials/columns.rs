//! Finds the table's columns in a header, whatever their order, case and spacing.

use std::collections::{HashMap, HashSet};

use super::COLUMNS;
use crate::{corpus::Unreadable, typed::same_name};

pub const REQUIRED: [&str; 5] = ["game", "trial", "context", "target", "description"];
/// Each row has a cell for each, so their number bounds the work of a short row.
const MOST_COLUMNS: usize = 1000;
/// What pandas and R call the column of row numbers that they wrote themselves.
const ROW_NUMBERS: [&str; 3] = ["Unnamed: 0", "X", "...1"];

pub struct Columns {
    /// The place of each of [`COLUMNS`] that the file has.
    pub fixed: HashMap<&'static str, usize>,
    pub factors: Vec<(String, usize)>,
    pub own: Vec<(String, usize)>,
    pub width: usize,
}

impl Columns {
    /// Tells a header from a title or a row of data, even when it lacks a column.
    pub fn is_header(names: &[String]) -> bool {
        REQUIRED.iter().filter(|ours| names.iter().any(|name| same_name(name, ours))).count() >= 3
    }

    pub fn find(header: &[String]) -> Result<Self, Unreadable> {
        let is_named = |&(index, name): &(usize, &String)| {
            !(name.is_empty() || index == 0 && ROW_NUMBERS.contains(&name.as_str()))
        };
        let mut others: Vec<_> = header.iter().enumerate().filter(is_named).collect();
        if others.len() > MOST_COLUMNS {
            let cause = format!("it has more than {MOST_COLUMNS} columns; remove some");
            return Err(Unreadable::because(&cause));
        }
        let mut seen = HashSet::new();
        if let Some((_, name)) = others.iter().find(|(_, name)| !seen.insert(*name)) {
            return Err(Unreadable::RepeatedColumn((*name).clone()));
        }
        let mut fixed = HashMap::new();
        for ours in COLUMNS {
            let alike: Vec<_> = others.extract_if(.., |(_, name)| same_name(name, ours)).collect();
            match alike[..] {
                [(index, _)] => _ = fixed.insert(ours, index),
                [] if !REQUIRED.contains(&ours) => {}
                [] => {
                    return Err(Unreadable::because(&format!(
                        "the column {ours} is missing; a table of trials needs {}",
                        REQUIRED.join(", ")
                    )));
                }
                _ => return Err(Unreadable::RepeatedColumn(ours.into())),
            }
        }
        let between = fixed.get("treatment").zip(fixed.get("part"));
        let (factors, own) = others
            .into_iter()
            .map(|(index, name)| (name.clone(), index))
            .partition(|(_, index)| between.is_some_and(|(from, to)| (from..to).contains(&index)));
        Ok(Self { fixed, factors, own, width: header.len() })
    }
}
