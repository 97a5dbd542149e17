//! One task owns one game. Rooms open on demand, from what is stored.

mod game_loop;
mod model_seat;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard},
};

use deixis_engine::{
    game::{Breakdown, Ending, Event, GameId, Played, Record},
    player::{Player, Pseudonym},
};
use deixis_protocol::Action;
use deixis_store::{MessageAt, NotStored, Scrubber, Store, Write};
use deixis_study::Translations;
use deixis_tasks::{AnyRecord, Listed, with_record};
use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use crate::{
    agents::{Agents, Claim},
    capacity::Capacity,
    chat::ChatModels,
    clock,
    inference::Inference,
    link::Link,
    metrics::METRICS,
};
use game_loop::GameLoop;

const QUEUE: usize = 32;
/// A game that panics this often is stopped, so that its players get their ending and their pay.
const MOST_PANICS: u8 = 3;

/// What all of a server's games share.
#[derive(Clone)]
pub struct Services {
    pub inference: Inference,
    pub translations: Arc<Translations>,
    pub agents: Agents,
    /// A study has its own.
    pub chat: ChatModels,
    pub capacity: Arc<Capacity>,
    pub scrubber: Scrubber,
}

enum Input {
    Join(Player, Link),
    Act(Link, Box<Action>),
    Think(Link),
    Part(Link),
    Watch(Pseudonym, oneshot::Sender<Played>),
    Redact { round: usize, number: usize },
    Stop(Option<Breakdown>, oneshot::Sender<Result<(), NotStored>>),
}

/// The rooms under one lease. They all close when it ends.
#[derive(Clone)]
pub struct Rooms {
    pub store: Store,
    pub services: Services,
    open: Arc<Mutex<OpenRooms>>,
}

#[derive(Default)]
struct OpenRooms {
    rooms: HashMap<GameId, Room>,
    panics: HashMap<GameId, u8>,
}

#[derive(Clone)]
pub struct Room(mpsc::Sender<Input>);

/// A connection's hold on its seat. Dropping it tells the room, however the connection ended.
pub struct Seated {
    room: Room,
    link: Link,
}

impl Rooms {
    pub fn new(store: Store, services: Services) -> Self {
        Self { store, services, open: Arc::default() }
    }

    /// Takes up a study's games that are in play or still lack a score.
    pub async fn resume(&self, study: &str) -> sqlx::Result<()> {
        self.store.unsettled_games(study).await?.iter().for_each(|game| _ = self.open(game));
        Ok(())
    }

    /// Commits, and has whatever that erases cleared from the database's files.
    pub async fn commit_and_scrub(&self, writes: Vec<Write>) -> Result<(), NotStored> {
        let erases = writes.iter().any(Write::erases);
        if !writes.is_empty() {
            self.store.commit(writes).await?;
        }
        if erases {
            self.services.scrubber.ask();
        }
        Ok(())
    }

    /// Has a message's room, if it is open, forget words that have been erased from the database.
    pub async fn redact(&self, MessageAt { game, round, number }: MessageAt) {
        let room = self.lock().rooms.get(&game).cloned();
        if let Some(room) = room {
            _ = room.0.send(Input::Redact { round, number }).await;
        }
    }

    /// The room of a stored game.
    pub fn open(&self, id: &GameId) -> Room {
        self.spawn(id, None)
    }

    /// The room of a game that has just been stored, which need not be read back.
    pub fn start(&self, record: AnyRecord) -> Room {
        // Claimed at once, so that no other game is promised the same connection.
        let (id, claim) = (with_record!(&record, record => record.id.clone()), self.claim(&record));
        self.spawn(&id, Some((record, claim)))
    }

    pub fn claim(&self, record: &AnyRecord) -> Option<Claim> {
        with_record!(record, record => self.services.agents.claim(record))
    }

    fn spawn(&self, id: &GameId, dealt: Option<(AnyRecord, Option<Claim>)>) -> Room {
        let mut open = self.lock();
        if let Some(room) = open.rooms.get(id) {
            return room.clone();
        }
        let (sender, inputs) = mpsc::channel(QUEUE);
        let room = Room(sender);
        open.rooms.insert(id.clone(), room.clone());
        let (rooms, id, own) = (self.clone(), id.clone(), room.clone());
        tokio::spawn(async move {
            METRICS.games.inc();
            let playing = AssertUnwindSafe(Box::pin(rooms.run(&id, dealt, own, inputs)));
            match rooms.store.lease.run_until_cancelled(playing.catch_unwind()).await {
                Some(Ok(Err(error))) => {
                    tracing::error!(game = id.0, %error, "could not open the game")
                }
                Some(Err(_)) => *rooms.lock().panics.entry(id.clone()).or_default() += 1,
                Some(Ok(Ok(()))) | None => {}
            }
            rooms.lock().rooms.remove(&id);
            METRICS.games.dec();
        });
        room
    }

    async fn run(
        &self,
        id: &GameId,
        dealt: Option<(AnyRecord, Option<Claim>)>,
        room: Room,
        inputs: mpsc::Receiver<Input>,
    ) -> anyhow::Result<()> {
        let (record, claim) = match dealt {
            Some(dealt) => dealt,
            None => {
                let record = Box::pin(self.store.any_game(id)).await?;
                let claim = self.claim(&record);
                (record, claim)
            }
        };
        with_record!(record, record => self.run_task(record, claim, room, inputs).await)
    }

    async fn run_task<T: Listed>(
        &self,
        record: Record<T>,
        claim: Option<Claim>,
        room: Room,
        inputs: mpsc::Receiver<Input>,
    ) -> anyhow::Result<()> {
        let is_broken = self.lock().panics.get(&record.id) >= Some(&MOST_PANICS);
        if is_broken && record.ending.is_none() {
            let ending = Ending::Stopped { cause: Some(Breakdown::ServerFault) };
            let stopped = Event::<T>::Ended { ending, at: clock::now() };
            let writes = vec![Write::events(&record.id, &[stopped]), Write::settled(&record)];
            self.store.commit(writes).await?;
            anyhow::bail!("it kept panicking, and has been stopped");
        }
        GameLoop::run(record, claim, self.clone(), room, inputs).await;
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, OpenRooms> {
        self.open.lock().expect("nothing panics under this lock")
    }
}

impl Room {
    /// `None` if the room has just closed; opening it again will work.
    pub async fn join(&self, player: Player, link: Link) -> Option<Seated> {
        self.0.send(Input::Join(player, link.clone())).await.ok()?;
        Some(Seated { room: self.clone(), link })
    }

    /// Waits until a person's time in this game is over. `None` if the room closes first.
    pub async fn summary(&self, person: Pseudonym) -> Option<Played> {
        let (reply, summary) = oneshot::channel();
        self.0.send(Input::Watch(person, reply)).await.ok()?;
        summary.await.ok()
    }

    /// At the researcher's word.
    pub async fn stop(&self) -> Result<(), NotStored> {
        self.stop_for(None).await
    }

    pub(crate) async fn stop_for(&self, cause: Option<Breakdown>) -> Result<(), NotStored> {
        let (reply, stopped) = oneshot::channel();
        self.0.send(Input::Stop(cause, reply)).await.map_err(|_| NotStored)?;
        stopped.await.unwrap_or(Err(NotStored))
    }
}

impl Seated {
    /// Waits while the room is behind.
    pub async fn act(&self, action: Action) {
        _ = self.room.0.send(Input::Act(self.link.clone(), action.into())).await;
    }

    /// Stops the round's clock and the idle limits until this seat's next move.
    async fn think(&self) {
        _ = self.room.0.send(Input::Think(self.link.clone())).await;
    }

    pub async fn room_closed(&self) {
        self.room.0.closed().await;
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        let (room, link) = (self.room.clone(), self.link.clone());
        tokio::spawn(async move { room.0.send(Input::Part(link)).await });
    }
}
