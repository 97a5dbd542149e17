//! One task owns one study's intake, and this is the way to it.

mod dealer;
mod intake_loop;

use std::sync::Arc;

use deixis_engine::{
    intake::{Arrival, Browser, Participant},
    player::{Key, Pseudonym, Token},
    study::{PlatformIds, Versions},
    time::Time,
};
use deixis_protocol::Step;
use deixis_store::{StudyWrite, Write};
use deixis_tasks::{Intake, Study};
use tokio::sync::{mpsc, oneshot};

use crate::{
    AdmitsNewcomer,
    clock::{self, Watch},
    link::Link,
    room::Rooms,
};
use intake_loop::IntakeLoop;

const QUEUE: usize = 1024;

/// Runs on the intake, and returns what to do once its changes are stored.
type Request = Box<dyn FnOnce(&mut Intake, Time) -> Box<dyn FnOnce() + Send> + Send>;

enum Input {
    Arrive(Arrival, Link, AdmitsNewcomer),
    Step(Browser, Link, Step),
    Depart(Browser, Link),
    /// With the identities that it concerns.
    Request(Vec<String>, Request),
}

#[derive(Clone)]
pub struct RunningStudy {
    pub study: Arc<Study>,
    pub rooms: Rooms,
    key: Key,
    inputs: mpsc::Sender<Input>,
}

/// A connection's place in a study.
pub struct Visit {
    inputs: mpsc::Sender<Input>,
    browser: Browser,
    link: Link,
}

impl RunningStudy {
    /// Takes up the study's participants where they were. `key` hashes their platform ids.
    pub async fn open(study: Arc<Study>, key: Key, rooms: Rooms) -> anyhow::Result<Self> {
        let (store, id) = (&rooms.store, &study.id);
        let stored = store.versions(id).await?;
        let versions = Versions::with(study.clone(), stored.clone());
        let changed = versions.all.iter().filter(|(name, terms)| stored.get(*name) != Some(terms));
        let revision = |(name, terms): (&String, &Arc<Study>)| {
            Write::Study(id.clone(), StudyWrite::Version(name.clone(), terms.clone(), clock::now()))
        };
        let mut writes: Vec<_> = changed.map(revision).collect();
        writes.push(Write::Study(id.clone(), StudyWrite::Retention(study.retention)));
        // Release 0.1.0 erased less.
        for mut participant in store.withdrawn(id).await? {
            if participant.device.is_some() {
                participant.erase();
                let erasure =
                    Write::erasure(&participant, &versions.all[&participant.version], clock::now());
                writes.extend([Write::participant(id, &participant), erasure]);
            }
        }
        rooms.commit_and_scrub(writes).await?;
        let stored = store.intake(id).await?;
        let (dealer, mut watch) =
            (dealer::dealer(&study, &stored.completions, store).await?, Watch::start());
        let intake = Intake::resume(versions, stored, watch.read().0);
        let (inputs, queue) = mpsc::channel(QUEUE);
        rooms.resume(&study.id).await?;
        let intake_loop = IntakeLoop::new(intake, watch, dealer, rooms.clone());
        let lease = store.lease.clone();
        tokio::spawn(async move {
            // If the loop stops, its intake may be ahead of the database, and must be read again.
            let _ends = lease.clone().drop_guard();
            if let Some(Err(error)) = lease.run_until_cancelled(intake_loop.run(queue)).await {
                tracing::error!("a study's intake stopped: {error:#}");
            }
        });
        Ok(Self { study, rooms, key, inputs })
    }

    pub async fn arrive(
        &self,
        token: &Token,
        ids: PlatformIds,
        link: Link,
        admits: AdmitsNewcomer,
    ) -> Visit {
        let (browser, identity) = (token.digest(), self.identity(&ids[0].1));
        let arrival = Arrival { browser: browser.clone(), identity, ids, crowded_out: false };
        _ = self.inputs.send(Input::Arrive(arrival, link.clone(), admits)).await;
        Visit { inputs: self.inputs.clone(), browser, link }
    }

    pub fn identity(&self, platform_id: &str) -> String {
        self.key.identity(platform_id)
    }

    /// Reads or changes the intake, and returns once any change is stored.
    pub async fn with<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut Intake, Time) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        self.concerning(&[], request).await
    }

    /// The same for one participant, who may have ended long ago. `None` if there is no such person.
    pub async fn about<T: Send + 'static>(
        &self,
        id: &Pseudonym,
        request: impl FnOnce(&mut Intake, &Pseudonym, Time) -> T + Send + 'static,
    ) -> anyhow::Result<Option<T>> {
        let Some(stored) = self.rooms.store.participant(&self.study.id, id).await? else {
            return Ok(None);
        };
        let id = id.clone();
        self.concerning(&[stored], move |intake, now| Some(request(intake, &id, now))).await
    }

    /// The same for several, in one commit.
    pub async fn concerning<T: Send + 'static>(
        &self,
        people: &[Participant],
        request: impl FnOnce(&mut Intake, Time) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, answer) = oneshot::channel();
        let request: Request = Box::new(|intake, now| {
            let result = request(intake, now);
            Box::new(|| _ = reply.send(result))
        });
        let identities = people.iter().map(|person| person.identity.clone()).collect();
        _ = self.inputs.send(Input::Request(identities, request)).await;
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
