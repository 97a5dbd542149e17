//! How often a game's players, and the model beside them, were right.

use std::{collections::BTreeMap, ops::AddAssign};

use super::{Record, Task};

/// Places an answered round in the table of accuracy.
pub struct Verdict {
    /// Who played, in words.
    pub players: String,
    /// The task's own number for this kind of round. It is stored.
    pub kind: usize,
    pub model_is_right: Option<bool>,
}

/// Counts of responses.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub answered: usize,
    pub won: usize,
    /// Those of the answered in which the model had an answer too.
    pub scored: usize,
    pub model_right: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.answered += more.answered;
        self.won += more.won;
        self.scored += more.scored;
        self.model_right += more.model_right;
    }
}

impl<T: Task> Record<T> {
    /// By who played, and by the kind of round.
    pub fn tallies(&self) -> BTreeMap<(String, usize), Tally> {
        let mut tallies = BTreeMap::new();
        for round in self.begun().filter(|round| round.is_over()) {
            let Verdict { players, kind, model_is_right } = T::verdict(self, round);
            for response in &round.responses {
                *tallies.entry((players.clone(), kind)).or_default() += Tally {
                    answered: 1,
                    won: round.is_right(response).into(),
                    scored: model_is_right.is_some().into(),
                    model_right: (model_is_right == Some(true)).into(),
                };
            }
        }
        tallies
    }
}
