//! Outside programs on call. Each connection plays one game, whichever next needs that agent.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
};

use deixis_engine::{
    game::{Record, Task},
    player::Player,
};
use deixis_protocol::Closure;
use tokio::sync::watch;

use crate::link::Link;

#[derive(Clone, Default)]
pub struct Agents {
    roster: Arc<Mutex<BTreeMap<String, Connections>>>,
    changes: watch::Sender<()>,
    /// Those that a study needs.
    reserved: watch::Sender<BTreeSet<String>>,
    /// This handle cannot reach those.
    is_for_demo: bool,
}

#[derive(Default)]
struct Connections {
    all: Vec<Link>,
    unseated: VecDeque<Link>,
    claims: usize,
}

/// A game's call on its agent's next free connection.
pub struct Claim {
    agents: Agents,
    pub name: String,
}

impl Agents {
    /// The same roster, less those that are reserved.
    pub fn for_demo(&self) -> Self {
        Self { is_for_demo: true, ..self.clone() }
    }

    pub fn reserve(&self, names: BTreeSet<String>) {
        self.reserved.send_replace(names);
    }

    fn is_barred(&self, name: &str) -> bool {
        self.is_for_demo && self.reserved.borrow().contains(name)
    }

    pub fn offer(&self, name: String, link: Link) {
        self.change(name, |connections| {
            connections.all.push(link.clone());
            connections.unseated.push_back(link);
        });
    }

    /// `None` unless the game is in play, with an agent in a seat.
    pub fn claim<T: Task>(&self, record: &Record<T>) -> Option<Claim> {
        let name = record.seats().find_map(|seat| match record.holder(seat) {
            Player::Agent(name) if record.ending.is_none() => Some(name),
            _ => None,
        });
        let name = name.filter(|name| !self.is_barred(name))?;
        self.change(name.clone(), |connections| connections.claims += 1);
        Some(Claim { agents: self.clone(), name: name.clone() })
    }

    /// Closes every connection that came with a token that no longer holds.
    pub fn dismiss(&self, name: &str) {
        self.change(name.into(), |connections| {
            connections.unseated.clear();
            connections.all.drain(..).for_each(|link| link.close(Closure::BadHello));
        });
    }

    /// For each agent that is connected, the connections that no game has or has claimed.
    pub fn free(&self) -> BTreeMap<String, usize> {
        let roster = self.roster();
        let connected = roster
            .iter()
            .filter(|(name, connections)| !connections.all.is_empty() && !self.is_barred(name));
        connected
            .map(|(name, Connections { unseated, claims, .. })| {
                (name.clone(), unseated.len().saturating_sub(*claims))
            })
            .collect()
    }

    pub fn on_call(&self) -> Vec<String> {
        self.free().into_iter().filter_map(|(name, free)| (free > 0).then_some(name)).collect()
    }

    /// Tells of every change that could free a connection.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    fn change(&self, name: String, change: impl FnOnce(&mut Connections)) {
        change(self.roster().entry(name).or_default());
        self.changes.send_replace(());
    }

    fn roster(&self) -> MutexGuard<'_, BTreeMap<String, Connections>> {
        let mut roster = self.roster.lock().expect("nothing panics under this lock");
        roster.retain(|_, Connections { all, unseated, claims }| {
            all.retain(|link| !link.is_closed());
            unseated.retain(|link| !link.is_closed());
            !all.is_empty() || *claims > 0
        });
        roster
    }
}

impl Claim {
    /// Waits for a connection that has no seat.
    pub async fn link(&self) -> Link {
        let mut changes = self.agents.subscribe();
        loop {
            let next = |connections: &mut Connections| connections.unseated.pop_front();
            if let Some(link) = self.agents.roster().get_mut(&self.name).and_then(next) {
                return link;
            }
            _ = changes.changed().await;
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.agents.change(self.name.clone(), |connections| connections.claims -= 1);
    }
}
