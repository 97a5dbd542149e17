use std::{collections::BTreeMap, fmt};

use deixis_tasks::results::Rows;

/// Why something was left out, in the order in which the filters apply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Study,
    Task,
    Language,
    Split,
    Excluded,
    People,
    Model,
    StandIn,
    Spam,
    Confused,
    NotNative,
    FailedCatch,
    Erased,
    Long,
    Unclicked,
    Late,
}

/// What was written and what each filter removed. A message or a response is one row.
#[derive(Default)]
pub struct Account {
    pub games: usize,
    pub rounds: usize,
    pub messages: usize,
    /// For tasks whose rows are responses, by their words for a row and a game: how many of each.
    responses: BTreeMap<[&'static str; 2], (usize, usize)>,
    /// Games, rounds or messages, as the reason has it; then the messages in them.
    removed: BTreeMap<Reason, (usize, usize)>,
}

impl Account {
    /// Whether it has anything to say of rows of this kind.
    pub(super) fn has(&self, rows: Rows) -> bool {
        match rows {
            Rows::Messages => self.games > 0 || self.responses.is_empty(),
            Rows::Responses { row, game } => self.responses.contains_key(&[row, game]),
        }
    }

    /// One game's.
    pub(super) fn add_responses(&mut self, words: [&'static str; 2], rows: usize) {
        if rows > 0 {
            let counts = self.responses.entry(words).or_default();
            *counts = (counts.0 + rows, counts.1 + 1);
        }
    }

    pub(super) fn remove(&mut self, reason: Reason, units: usize, messages: usize) {
        let removed = self.removed.entry(reason).or_default();
        *removed = (removed.0 + units, removed.1 + messages);
    }
}

impl Reason {
    fn unit_and_cause(self) -> (&'static str, &'static str) {
        match self {
            Self::Study => ("game", " of a pilot or another study; see --study"),
            Self::Task => ("game", " of a task that this format cannot hold; see --format"),
            Self::Language => ("game", " in another language"),
            Self::Split => ("game", " of another split"),
            Self::Excluded => ("game", " excluded by the researcher; see --with-excluded"),
            Self::People => ("game", " between people; see --seats"),
            Self::Model => ("game", " with the model in a seat; see --with-model"),
            Self::StandIn => ("game", " in which the model stood in; see --seats"),
            Self::Spam => ("game", " of spam"),
            Self::Confused => ("game", " with a confused player"),
            Self::NotNative => ("game", " with a non-native speaker"),
            Self::FailedCatch => ("game", " with a missed catch item"),
            Self::Erased => ("message", " erased on withdrawal"),
            Self::Long => ("message", " longer than the mean plus 4σ tokens"),
            Self::Unclicked => ("unclicked round", ""),
            Self::Late => ("message", " sent after the click; see --after-click"),
        }
    }
}

/// The alternate form, `{:#}`, is for one study's page: it names no flag and no other study.
impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (messages, rounds) = (count(self.messages, "message"), count(self.rounds, "round"));
        if self.has(Rows::Messages) {
            writeln!(f, "Exported {messages} from {rounds} of {}.", count(self.games, "game"))?;
        }
        for ([row, game], &(rows, games)) in &self.responses {
            writeln!(f, "Exported {} from {}.", count(rows, row), count(games, game))?;
        }
        for (reason, &(units, messages)) in &self.removed {
            let (unit, cause) = reason.unit_and_cause();
            let (cause, hint) = cause
                .split_once(';')
                .map_or((cause, String::new()), |(cause, hint)| (cause, format!(";{hint}")));
            if f.alternate() && *reason == Reason::Study {
                continue;
            }
            let hint = if f.alternate() { "" } else { &hint };
            writeln!(
                f,
                "Left out {}{cause} ({}){hint}.",
                count(units, unit),
                count(messages, "row")
            )?;
        }
        Ok(())
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
