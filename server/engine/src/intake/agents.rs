//! Nobody is seated opposite an outside agent that is absent or busy.
//!
//! Nor do the other cells run ahead meanwhile: once the rest of a block needs it, people are held.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Intake;
use crate::{
    player::Pseudonym,
    study::{Design, Treatment},
    time::Time,
};

#[derive(Default)]
pub struct Supply {
    pub free: Connections,
    /// Somebody has waited for each of these in vain, so newcomers are held until it is back.
    pub lacking: BTreeSet<String>,
}

/// Each agent's that no game has.
#[derive(Clone, Default)]
pub struct Connections(BTreeMap<String, usize>);

impl Connections {
    pub fn suffice_for(&self, cell: &Treatment) -> bool {
        let free = |name| self.0.get(name).copied().unwrap_or(0);
        cell.agent.as_ref().is_none_or(|name| free(name) >= cell.model_seats())
    }

    pub fn take_for(&mut self, cell: &Treatment) {
        if let Some(free) = cell.agent.as_ref().and_then(|name| self.0.get_mut(name)) {
            *free -= cell.model_seats();
        }
    }
}

impl<D: Design> Intake<D> {
    pub fn needs_agents(&self) -> bool {
        self.versions.all.values().any(|study| study.agents().next().is_some())
    }

    pub fn set_free_agents(&mut self, free: BTreeMap<String, usize>, now: Time) {
        let supply = &mut self.waiting_room.agents;
        let lacked = supply.lacking.len();
        supply.lacking.retain(|name| free.get(name).is_none_or(|&free| free == 0));
        supply.free = Connections(free);
        if supply.lacking.len() < lacked {
            self.review_paused(now);
        }
    }

    /// The agents for lack of which newcomers are being held.
    pub fn lacking_agents(&self) -> &BTreeSet<String> {
        &self.waiting_room.agents.lacking
    }

    /// The agents for lack of which these people could get no cell, once all who have been called have one.
    pub(super) fn agents_missed_by(&self, people: &[Pseudonym]) -> Vec<String> {
        if self.terms(&people[0]).agents().next().is_none() {
            return Vec::new();
        }
        let (mut free, mut ahead) = (self.waiting_room.agents.free.clone(), HashMap::new());
        for called in self.waiting_room.called() {
            // Whichever they draw, a whole block uses the same connections.
            let mut due = self.due_cells(called, &ahead).into_iter();
            if let Some(cell) = due.find(|cell| free.suffice_for(cell)) {
                free.take_for(cell);
                let is_new = self.kept_cell(called).is_none();
                *ahead.entry(cell.name.as_str()).or_default() += usize::from(is_new);
            }
        }
        let due = self.due_cells(people, &ahead);
        if due.iter().any(|cell| free.suffice_for(cell)) {
            return Vec::new();
        }
        due.into_iter().filter_map(|cell| cell.agent.clone()).collect()
    }

    /// Somebody's wait has run out with no game.
    pub(super) fn note_lack_of_agent(&mut self, id: &Pseudonym) {
        let missed = self.agents_missed_by(std::slice::from_ref(id));
        self.waiting_room.agents.lacking.extend(missed);
    }
}
