use std::{collections::BTreeMap, fmt};

use deixis_tasks::results::Rows;

/// Why something was left out, in the order in which the filters apply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Study,
    Task,
    NotColours,
    Alone,
    Treatment,
    Language,
    Split,
    Excluded,
    ExcludedTrial,
    People,
    Model,
    StandIn,
    Spam,
    Confused,
    NotNative,
    FailedCatch,
    Erased,
    Redacted,
    Expired,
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
    /// Trials and their games, of those games that are counted so.
    pub(super) trials: Option<(usize, usize)>,
    /// Whether every game is, and a row is therefore no message.
    pub(super) by_trial: bool,
    /// Takes the place of the other totals.
    pub(super) participants: Option<usize>,
    /// What else the researcher should know.
    pub(super) notes: Vec<String>,
    /// For tasks whose rows are responses, by their words for a row and a game: how many of each.
    responses: BTreeMap<[&'static str; 2], (usize, usize)>,
    /// Games, rounds or messages, as the reason has it; then the messages in them.
    removed: BTreeMap<Reason, (usize, usize)>,
}

impl Account {
    /// Whether it has anything to say of rows of this kind.
    pub(super) fn has(&self, rows: Rows) -> bool {
        match rows {
            Rows::Messages => {
                self.games > 0 || (self.responses.is_empty() && self.trials.is_none())
            }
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

    /// One game's.
    pub(super) fn add_trials(&mut self, trials: usize) {
        let counts = self.trials.get_or_insert_default();
        *counts = (counts.0 + trials, counts.1 + usize::from(trials > 0));
    }

    fn totals(&self) -> Vec<String> {
        if let Some(participants) = self.participants {
            return vec![count(participants, "participant")];
        }
        let (messages, rounds) = (count(self.messages, "message"), count(self.rounds, "round"));
        let messages = format!("{messages} from {rounds} of {}", count(self.games, "game"));
        let which = if self.by_trial { "" } else { " that only the table of trials holds" };
        let trials = self.trials.map(|(trials, games)| {
            format!("{} from {}{which}", count(trials, "trial"), count(games, "game"))
        });
        let responses = self.responses.iter().map(|([row, game], &(rows, games))| {
            format!("{} from {}", count(rows, row), count(games, game))
        });
        let messages = self.has(Rows::Messages).then_some(messages);
        messages.into_iter().chain(trials).chain(responses).collect()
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
            Self::NotColours => (
                "game",
                " of pictures, trial lists or groups, which this format cannot hold; use --format trials",
            ),
            Self::Alone => {
                ("game", " of one person, which this format cannot hold; use --format trials")
            }
            Self::Treatment => ("game", " of another treatment"),
            Self::Language => ("game", " in another language"),
            Self::Split => ("game", " of another split"),
            Self::Excluded => ("game", " excluded by the researcher; see --with-excluded"),
            Self::ExcludedTrial => ("trial", " excluded in an imported table; see --with-excluded"),
            Self::People => ("game", " between people; see --seats"),
            Self::Model => ("game", " with the model in a seat; see --with-model"),
            Self::StandIn => ("game", " in which the model stood in; see --seats"),
            Self::Spam => ("game", " of spam"),
            Self::Confused => ("game", " with a confused player"),
            Self::NotNative => ("game", " with a non-native speaker"),
            Self::FailedCatch => ("game", " with a missed catch item"),
            Self::Erased => ("message", " erased on withdrawal"),
            Self::Redacted => ("message", " redacted"),
            Self::Expired => ("message", " erased for age"),
            Self::Long => ("message", " longer than the mean plus 4σ tokens"),
            Self::Unclicked => ("unclicked round", ""),
            Self::Late => ("message", " sent after the click; see --after-click"),
        }
    }
}

/// The alternate form, `{:#}`, is for a study's page and for the data card: it names no flag and no other study.
impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.totals().iter().try_for_each(|total| writeln!(f, "Exported {total}."))?;
        for (reason, &(units, messages)) in &self.removed {
            let (unit, cause) = reason.unit_and_cause();
            let (cause, hint) = cause
                .split_once(';')
                .map_or((cause, String::new()), |(cause, hint)| (cause, format!(";{hint}")));
            if f.alternate() && *reason == Reason::Study {
                continue;
            }
            let hint = if f.alternate() { "" } else { &hint };
            let rows =
                if self.by_trial { "".into() } else { format!(" ({})", count(messages, "row")) };
            writeln!(f, "Left out {}{cause}{rows}{hint}.", count(units, unit))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
