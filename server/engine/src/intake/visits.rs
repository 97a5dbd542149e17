//! Counts each visitor once, however often they come back, and stores nothing about them.

use deixis_protocol::Exit;

use super::{Browser, Intake};
use crate::study::Design;

/// Past so many, they are forgotten, and one who then returns in another browser counts again.
const MOST_REMEMBERED: usize = 10_000;

/// Why a visit has ended before consent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnedAway {
    With(Exit),
    /// These two end as `study_full`.
    Barred,
    CrowdedOut,
}

impl TurnedAway {
    pub fn name(self) -> &'static str {
        match self {
            Self::With(exit) => exit.name(),
            Self::Barred => "barred",
            Self::CrowdedOut => "crowded_out",
        }
    }
}

impl<D: Design> Intake<D> {
    /// Names a visit by the browser that it began in. An id is held only in memory until consent.
    pub(super) fn visit_of(&mut self, browser: &Browser, identity: &str) -> Browser {
        if self.first_browsers.len() >= MOST_REMEMBERED {
            self.first_browsers.clear();
        }
        self.first_browsers.entry(identity.into()).or_insert_with(|| browser.clone()).clone()
    }

    /// Replaces what was known of a visitor's visit. A participant in another browser is on none.
    pub(super) fn note_visit(&mut self, browser: &Browser, outcome: Option<TurnedAway>) {
        let visitor = &self.visitors[browser];
        if !self.is_taken(&visitor.identity) {
            self.changes.visits.insert(visitor.visit.clone(), outcome);
        }
    }
}
