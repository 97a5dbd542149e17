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
        Self::default().beside(study, definitions)
    }

    /// As [`Self::new`], but those with the name of one of these share its budget and its health.
    pub fn beside(&self, study: &str, definitions: Vec<Definition>) -> anyhow::Result<Self> {
        let (changes, mut services) = (self.changes.clone(), BTreeMap::new());
        for definition in definitions {
            let name = definition.model.name.clone();
            let service = match self.services.get(&name) {
                Some(shared) => shared.clone(),
                None => Service::new(study, definition, changes.clone())?.into(),
            };
            services.insert(name, service);
        }
        Ok(Self { services: services.into(), changes })
    }

    pub fn definitions(&self) -> Vec<Definition> {
        let definition =
            |it: &Service| Definition { endpoint: it.endpoint.clone(), model: it.model.clone() };
        self.all().map(definition).collect()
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
