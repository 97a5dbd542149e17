//! One task owns one study's intake, and this is the way to it.

mod clerk;

use std::sync::Arc;

use deixis_app::protocol::Step;
use tokio::sync::{mpsc, oneshot};

use crate::{
    clock::{self, Time},
    intake::{Arrival, Browser, Intake},
    link::Link,
    player::{Key, Pseudonym, Token},
    room::Rooms,
    store::{StudyWrite, Write},
    study::{PlatformIds, Study},
    tasks::Dealer,
    web::Pass,
};
use clerk::Clerk;

const QUEUE: usize = 1024;

/// Runs on the intake, and returns what to do once its changes are stored.
type Errand = Box<dyn FnOnce(&mut Intake, Time) -> Box<dyn FnOnce() + Send> + Send>;

enum Input {
    Arrive(Arrival, Link, Pass),
    Step(Browser, Link, Step),
    Depart(Browser, Link),
    /// With the identity that it concerns, if any.
    Errand(Option<String>, Errand),
}

#[derive(Clone)]
pub struct Desk {
    pub study: Arc<Study>,
    pub rooms: Rooms,
    key: Key,
    inputs: mpsc::Sender<Input>,
}

/// A connection's standing with a desk.
pub struct Visit {
    inputs: mpsc::Sender<Input>,
    browser: Browser,
    link: Link,
}

impl Desk {
    /// Takes up the study's participants where they were. `key` hashes their platform ids.
    pub async fn open(study: Arc<Study>, key: Key, rooms: Rooms) -> anyhow::Result<Self> {
        let (store, now) = (&rooms.store, clock::now());
        store
            .commit(vec![Write::Study(study.id.clone(), StudyWrite::Version(study.clone(), now))])
            .await?;
        let intake = Intake::resume(
            study.clone(),
            store.versions(&study.id).await?,
            store.door(&study.id).await?,
            store.taking_part(&study.id).await?,
            store.bygones(&study.id).await?,
            now,
        );
        let (inputs, queue) = mpsc::channel(QUEUE);
        rooms.resume(&study.id).await?;
        let clerk = Clerk::new(intake, Dealer::open(&study, &rooms).await?, rooms.clone());
        let lease = store.lease.clone();
        tokio::spawn(async move {
            // If the clerk stops, its intake may be ahead of the database, and must be read again.
            let _ends = lease.clone().drop_guard();
            if let Some(Err(error)) = lease.run_until_cancelled(clerk.run(queue)).await {
                tracing::error!("a study's desk stopped: {error:#}");
            }
        });
        Ok(Self { study, rooms, key, inputs })
    }

    pub async fn arrive(&self, token: &Token, ids: PlatformIds, link: Link, pass: Pass) -> Visit {
        let (browser, identity) = (token.digest(), self.identity(&ids[0].1));
        let arrival = Arrival { browser: browser.clone(), identity, ids, crowded_out: false };
        _ = self.inputs.send(Input::Arrive(arrival, link.clone(), pass)).await;
        Visit { inputs: self.inputs.clone(), browser, link }
    }

    /// What still tells one platform id from another after it is erased.
    pub fn identity(&self, platform_id: &str) -> String {
        self.key.sign(&platform_id.trim().to_lowercase())
    }

    /// Reads or changes the intake, and returns once any change is stored.
    pub async fn with<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Intake, Time) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        self.run(None, errand).await
    }

    /// The same for one participant, who may have ended long ago. `None` if there is no such person.
    pub async fn about<T: Send + 'static>(
        &self,
        id: &Pseudonym,
        errand: impl FnOnce(&mut Intake, &Pseudonym, Time) -> T + Send + 'static,
    ) -> anyhow::Result<Option<T>> {
        let Some(stored) = self.rooms.store.participant(&self.study.id, id).await? else {
            return Ok(None);
        };
        self.run(Some(stored.identity), move |intake, now| Some(errand(intake, &stored.id, now)))
            .await
    }

    async fn run<T: Send + 'static>(
        &self,
        identity: Option<String>,
        errand: impl FnOnce(&mut Intake, Time) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, answer) = oneshot::channel();
        let errand: Errand = Box::new(|intake, now| {
            let result = errand(intake, now);
            Box::new(|| _ = reply.send(result))
        });
        _ = self.inputs.send(Input::Errand(identity, errand)).await;
        Ok(answer.await?)
    }
}

impl Visit {
    pub async fn step(&self, step: Step) {
        _ = self.inputs.send(Input::Step(self.browser.clone(), self.link.clone(), step)).await;
    }

    pub async fn end(self) {
        _ = self.inputs.send(Input::Depart(self.browser, self.link)).await;
    }
}
