//! Nobody is seated opposite an outside agent that is absent or busy, a chat model that is failing,
//! or a built-in speaker that has no words.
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

#[derive(Clone, Default)]
pub struct Connections {
    /// Each agent's that no game has.
    agents: BTreeMap<String, usize>,
    /// The chat models that are down or out of budget.
    failing: BTreeSet<String>,
    /// The cells in which the built-in model lacks the examples that it has to speak from.
    wordless: BTreeSet<String>,
}

impl Connections {
    pub fn suffice_for(&self, cell: &Treatment) -> bool {
        let free = |name| self.agents.get(name).copied().unwrap_or(0);
        cell.agent.as_ref().is_none_or(|name| free(name) >= cell.model_seats())
            && cell.chat_models().all(|model| !self.failing.contains(&model.name))
            && !self.wordless.contains(&cell.name)
    }

    pub fn take_for(&mut self, cell: &Treatment) {
        if let Some(free) = cell.agent.as_ref().and_then(|name| self.agents.get_mut(name)) {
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
        supply.free.agents = free;
        if supply.lacking.len() < lacked {
            self.review_paused(now);
        }
    }

    /// Newcomers are held at once, since nobody can say when one will be back.
    pub fn set_failing_chat_models(&mut self, names: BTreeSet<String>, now: Time) {
        let before = std::mem::replace(&mut self.waiting_room.agents.free.failing, names);
        if !before.is_empty() && !self.lacks_program() {
            self.review_paused(now);
        }
    }

    /// These hold newcomers likewise.
    pub fn set_wordless_cells(&mut self, cells: BTreeSet<String>, now: Time) {
        let before = std::mem::replace(&mut self.waiting_room.agents.free.wordless, cells);
        if !before.is_empty() && !self.lacks_program() {
            self.review_paused(now);
        }
    }

    /// Whether newcomers are being held for an agent or a model.
    pub fn lacks_program(&self) -> bool {
        let Supply { free, lacking } = &self.waiting_room.agents;
        !lacking.is_empty() || !free.failing.is_empty() || !free.wordless.is_empty()
    }

    /// The agents for lack of which newcomers are being held.
    pub fn lacking_agents(&self) -> &BTreeSet<String> {
        &self.waiting_room.agents.lacking
    }

    /// The cells that are due to these people, if each lacks its program once all who have been called have theirs.
    pub(super) fn cells_missed_by(&self, people: &[Pseudonym]) -> Vec<&Treatment> {
        if self.terms(&people[0]).agents().next().is_none() && !self.lacks_program() {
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
        if due.iter().any(|cell| free.suffice_for(cell)) { Vec::new() } else { due }
    }

    /// Somebody's wait has run out with no game.
    pub(super) fn note_lack_of_agent(&mut self, id: &Pseudonym) {
        let cells = self.cells_missed_by(std::slice::from_ref(id));
        let missed = Vec::from_iter(cells.into_iter().filter_map(|cell| cell.agent.clone()));
        self.waiting_room.agents.lacking.extend(missed);
    }
}
