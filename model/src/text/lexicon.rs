use std::collections::HashMap;

use super::Token;

/// A list of words or tokens, each known by its index.
#[derive(Debug)]
pub struct Lexicon {
    entries: Vec<String>,
    ids: HashMap<String, Token>,
}

impl Lexicon {
    pub fn new(entries: impl IntoIterator<Item = String>) -> Self {
        let entries = Vec::from_iter(entries);
        let ids = entries.iter().cloned().zip(0..).collect();
        Self { entries, ids }
    }

    pub fn id(&self, entry: &str) -> Option<Token> {
        self.ids.get(entry).copied()
    }

    /// Its id, which is new if it was not there.
    pub(crate) fn add(&mut self, entry: &str) -> Token {
        self.id(entry).unwrap_or_else(|| {
            let id = self.entries.len() as Token;
            self.entries.push(entry.into());
            self.ids.insert(entry.into(), id);
            id
        })
    }

    pub fn entries(&self) -> &[String] {
        &self.entries
    }
}

/// What was seen at least twice and how often, commonest first.
pub fn tally(seen: impl IntoIterator<Item = String>) -> Vec<(String, usize)> {
    let mut counts = HashMap::<String, usize>::new();
    for entry in seen {
        *counts.entry(entry).or_default() += 1;
    }
    let mut kept: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= 2).collect();
    kept.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    kept
}
