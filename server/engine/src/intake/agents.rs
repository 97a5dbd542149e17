//! Nobody is seated opposite an outside agent that is absent or busy.

use std::collections::{BTreeMap, BTreeSet};

use super::{GroupCounts, Intake};
use crate::{player::Pseudonym, study::Design, time::Time};

#[derive(Default)]
pub struct Supply {
    /// Each agent's connections that no game has.
    free: BTreeMap<String, usize>,
    /// By agent, those who have been called to play it.
    pub promised: GroupCounts<Pseudonym>,
    /// Somebody has waited for each of these in vain, so newcomers are held until it is back.
    pub lacking: BTreeSet<String>,
}

impl<D: Design> Intake<D> {
    pub fn needs_agents(&self) -> bool {
        self.versions.all.values().any(|study| study.agents().next().is_some())
    }

    pub fn set_free_agents(&mut self, free: BTreeMap<String, usize>, now: Time) {
        let supply = &mut self.waiting_room.agents;
        let lacked = supply.lacking.len();
        supply.lacking.retain(|name| free.get(name).is_none_or(|&free| free == 0));
        supply.free = free;
        if supply.lacking.len() < lacked {
            self.review_paused(now);
        }
    }

    /// The agents for lack of which newcomers are being held.
    pub fn lacking_agents(&self) -> &BTreeSet<String> {
        &self.waiting_room.agents.lacking
    }

    /// Whether somebody's game needs no agent, or one with a connection that nobody is promised.
    pub(super) fn has_agent_for(&self, id: &Pseudonym) -> bool {
        let Supply { free, promised, .. } = &self.waiting_room.agents;
        let agent = self.treatment(id).agent.as_ref();
        agent.is_none_or(|name| free.get(name).is_some_and(|&free| free > promised.size(name)))
    }

    /// False if the connection that they were promised has gone.
    pub(super) fn take_agent_for(&mut self, id: &Pseudonym) -> bool {
        let Some(name) = self.treatment(id).agent.clone() else { return true };
        let free = self.waiting_room.agents.free.get_mut(&name).filter(|free| **free > 0);
        free.map(|free| *free -= 1).is_some()
    }

    /// Somebody's wait has run out with no game.
    pub(super) fn note_lack_of_agent(&mut self, id: &Pseudonym) {
        if let Some(name) = self.treatment(id).agent.clone().filter(|_| !self.has_agent_for(id)) {
            self.waiting_room.agents.lacking.insert(name);
        }
    }
}
