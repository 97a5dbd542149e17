//! Chat models behind HTTP: their calls, budgets and outages.

mod asking;
mod call;
mod client;
mod service;
mod wire;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use deixis_store::Store;
use deixis_tasks::chat::Definition;
use tokio::sync::watch;

pub use asking::{Failure, SeatAsker};
pub use call::Occasion;
pub use service::Service;

/// Those of one study, or those that the demo and the stage offer.
#[derive(Clone, Default)]
pub struct ChatModels {
    services: Arc<BTreeMap<String, Arc<Service>>>,
    changes: watch::Sender<()>,
}

impl ChatModels {
    /// Reads their keys from the environment. It calls nothing.
    pub fn new(study: &str, definitions: Vec<Definition>) -> anyhow::Result<Self> {
        let (changes, mut services) = (watch::Sender::default(), BTreeMap::new());
        for definition in definitions {
            let name = definition.model.name.clone();
            services.insert(name, Service::new(study, definition, changes.clone())?.into());
        }
        Ok(Self { services: services.into(), changes })
    }

    /// Takes each one's spending and health from its stored calls.
    pub async fn recall(&self, store: &Store) -> sqlx::Result<()> {
        for service in self.services.values() {
            service.recall(store).await?;
        }
        Ok(())
    }

    /// Recalls them and then, while the store's lease lasts, keeps trying any that is down.
    pub async fn watch_over(&self, store: &Store) -> sqlx::Result<()> {
        self.recall(store).await?;
        for service in self.services.values() {
            let (service, store) = (service.clone(), store.clone());
            tokio::spawn(
                async move { store.lease.run_until_cancelled(service.mend(&store)).await },
            );
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Service> {
        self.services.get(name).map(Arc::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = &Service> {
        self.services.values().map(Arc::as_ref)
    }

    pub fn available(&self) -> impl Iterator<Item = &Service> {
        self.all().filter(|service| service.trouble().is_none())
    }

    /// Those that are down or out of budget.
    pub fn failing(&self) -> BTreeSet<String> {
        let failing = self.all().filter(|service| service.trouble().is_some());
        failing.map(|service| service.model.name.clone()).collect()
    }

    /// Tells of every change to [`Self::failing`].
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }
}
