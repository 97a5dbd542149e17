//! One gap to fill, with the text around it.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::Class;

/// Shown as `12.1`. It holds for as long as the file's lines keep their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId {
    /// From 1, counting blank lines.
    pub line: usize,
    /// From 1, left to right in the French.
    pub gap: usize,
}

impl fmt::Display for ItemId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.line, self.gap)
    }
}

/// A sentence and its translation, in tokens. It holds no answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub english: Vec<String>,
    /// Gaps stay as the file has them; [`is_gap`] knows them.
    pub french: Vec<String>,
    /// An English index, then a French one.
    pub alignments: Vec<(usize, usize)>,
}

impl Pair {
    /// The French indices of all the gaps.
    pub fn gaps(&self) -> impl Iterator<Item = usize> {
        (0..self.french.len()).filter(|&index| is_gap(&self.french[index]))
    }

    pub(crate) fn french_for(&self, english: usize) -> impl Iterator<Item = usize> {
        self.alignments.iter().filter(move |link| link.0 == english).map(|link| link.1)
    }

    pub(crate) fn english_for(&self, french: usize) -> impl Iterator<Item = usize> {
        self.alignments.iter().filter(move |link| link.1 == french).map(|link| link.0)
    }
}

/// `REPLACE_n`, or the bare `REPLACE` of the organisers' baseline.
pub fn is_gap(token: &str) -> bool {
    token == "REPLACE" || token.starts_with("REPLACE_")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    /// Shared between a line's items, so that many gaps do not multiply the memory.
    pub sentence: Arc<Pair>,
    /// The line before. The format does not mark where a talk ends.
    pub previous: Option<Arc<Pair>>,
    /// The pronoun's index in the English.
    pub pronoun: usize,
    /// The gap's index in the French.
    pub gap: usize,
    /// The translator's choice, where the file gives it.
    pub gold: Option<Class>,
}
