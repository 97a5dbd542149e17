//! The one writer. It commits whatever is waiting as one transaction, so games share a sync.
//!
//! Its connection also holds the studies' locks, so a server that has lost them cannot write.

use std::{
    collections::HashSet,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use prometheus_client::metrics::{
    counter::Counter,
    histogram::{Histogram, exponential_buckets},
};
use sqlx::{AnyConnection, Connection, query};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until, timeout},
};

use super::{Database, Lease, Write, fault::is_about_the_values, rows};

const QUEUE: usize = 4096;
const BATCH: usize = 2048;
/// A commit costs several times what a message does. So the writer rests for longer the more it
/// has just been asked: busy games share a commit, and a quiet study's message has one at once.
const REST_A_REQUEST: Duration = Duration::from_millis(5);
const LONGEST_REST: Duration = Duration::from_millis(30);
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// A database that takes longer is as good as absent.
const PATIENCE: Duration = Duration::from_secs(10);

pub static COMMIT_SECONDS: LazyLock<Histogram> =
    LazyLock::new(|| Histogram::new(exponential_buckets(0.001, 2.0, 14)));
pub static FAILURES: LazyLock<Counter> = LazyLock::new(Counter::default);

/// The write is not known to be stored, and the cause is in the log.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the database did not take a write")]
pub struct NotStored;

type Reply<T> = oneshot::Sender<Result<T, NotStored>>;

struct Commit {
    writes: Vec<Write>,
    lease: Lease,
    reply: Reply<()>,
}

enum Request {
    Commit(Commit),
    Claim(String, Reply<Option<Lease>>),
    Release(String, Reply<()>),
    Close(Reply<()>),
}

#[derive(Clone)]
pub struct Writer {
    requests: mpsc::Sender<Request>,
    down: Arc<AtomicBool>,
}

impl Writer {
    pub fn start(database: Database) -> std::io::Result<Self> {
        let (requests, queue) = mpsc::channel(QUEUE);
        let down = Arc::<AtomicBool>::default();
        let (identity, term, locks) = (database.identity()?, Lease::new(), HashSet::new());
        let writer = WriterLoop { database, identity, db: None, term, locks, down: down.clone() };
        tokio::spawn(writer.run(queue));
        Ok(Self { requests, down })
    }

    /// One that refuses everything.
    pub fn closed() -> Self {
        Self { requests: mpsc::channel(1).0, down: Arc::default() }
    }

    pub async fn commit(&self, writes: Vec<Write>, lease: Lease) -> Result<(), NotStored> {
        self.ask(|reply| Request::Commit(Commit { writes, lease, reply })).await
    }

    pub async fn claim(&self, study: &str) -> Result<Option<Lease>, NotStored> {
        self.ask(|reply| Request::Claim(study.into(), reply)).await
    }

    pub async fn release(&self, study: &str) {
        _ = self.ask(|reply| Request::Release(study.into(), reply)).await;
    }

    /// Commits what is waiting, and ends every lease.
    pub async fn close(&self) {
        _ = self.ask(Request::Close).await;
    }

    pub fn is_down(&self) -> bool {
        self.down.load(Ordering::Relaxed)
    }

    async fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request) -> Result<T, NotStored> {
        let (reply, outcome) = oneshot::channel();
        self.requests.send(request(reply)).await.map_err(|_| NotStored)?;
        outcome.await.unwrap_or(Err(NotStored))
    }
}

struct WriterLoop {
    database: Database,
    identity: Option<u64>,
    db: Option<AnyConnection>,
    /// The parent of every lease that the present connection has granted.
    term: Lease,
    /// The studies that it has locked.
    locks: HashSet<String>,
    down: Arc<AtomicBool>,
}

impl WriterLoop {
    async fn run(mut self, mut queue: mpsc::Receiver<Request>) {
        let mut requests = Vec::new();
        while timeout(CHECK_EVERY, queue.recv_many(&mut requests, BATCH)).await != Ok(0) {
            let rest = LONGEST_REST.min(REST_A_REQUEST * requests.len() as u32);
            let next_commit = (requests.len() < BATCH).then(|| Instant::now() + rest);
            let (mut commits, mut claims, mut releases) = (Vec::new(), Vec::new(), Vec::new());
            let mut close = None;
            for request in requests.drain(..) {
                match request {
                    Request::Commit(commit) if commit.lease.is_cancelled() => {}
                    Request::Commit(commit) => commits.push(commit),
                    Request::Claim(study, reply) => claims.push((study, reply)),
                    Request::Release(study, reply) => releases.push((study, reply)),
                    Request::Close(reply) => close = Some(reply),
                }
            }
            if commits.is_empty() {
                self.check().await
            } else {
                self.settle(commits).await
            }
            for (study, reply) in releases {
                _ = reply.send(self.release(&study).await);
            }
            for (study, reply) in claims {
                _ = reply.send(self.claim(&study).await);
            }
            if let Some(reply) = close {
                self.term.cancel();
                if let Some(db) = self.db.take() {
                    _ = db.close().await;
                }
                return drop(reply);
            }
            if let Some(at) = next_commit {
                sleep_until(at).await;
            }
        }
    }

    async fn settle(&mut self, commits: Vec<Commit>) {
        let together = self.transact(&commits).await;
        // A broken constraint is one request's fault, and must not fail the others.
        let apart = together.is_err() && commits.len() > 1;
        for commit in commits {
            let outcome = if apart && self.db.is_some() && !commit.lease.is_cancelled() {
                self.transact(std::slice::from_ref(&commit)).await
            } else {
                together
            };
            _ = commit.reply.send(outcome);
        }
    }

    async fn transact(&mut self, commits: &[Commit]) -> Result<(), NotStored> {
        let started = Instant::now();
        let writes: Vec<_> = commits.iter().flat_map(|commit| &commit.writes).collect();
        let outcome = match self.connection().await {
            Ok(db) => in_time(store(db, &writes)).await,
            Err(error) => Err(error),
        };
        COMMIT_SECONDS.observe(started.elapsed().as_secs_f64());
        self.note(outcome)
    }

    /// Notices a database that has gone, and one that has come back.
    async fn check(&mut self) {
        let is_down = self.down.load(Ordering::Relaxed);
        if is_down || self.db.is_some() {
            let outcome = match self.connection().await {
                Ok(db) if is_down => in_time(probe(db)).await,
                Ok(db) => in_time(db.ping()).await,
                Err(error) => Err(error),
            };
            _ = self.note(outcome);
        }
    }

    async fn claim(&mut self, study: &str) -> Result<Option<Lease>, NotStored> {
        if self.down.load(Ordering::Relaxed) {
            return Err(NotStored);
        }
        // A study that is served anew keeps its lock, so that no other server can come between.
        if self.locks.contains(study) {
            return Ok(Some(self.term.child_token()));
        }
        let database = self.database.clone();
        let locked = match self.connection().await {
            Ok(db) => in_time(database.lock(db, study)).await,
            Err(error) => Err(error),
        };
        if !self.note(locked)? {
            return Ok(None);
        }
        self.locks.insert(study.into());
        Ok(Some(self.term.child_token()))
    }

    async fn release(&mut self, study: &str) -> Result<(), NotStored> {
        let (true, Some(db)) = (self.locks.remove(study), &mut self.db) else { return Ok(()) };
        let unlocked = in_time(self.database.unlock(db, study)).await;
        self.note(unlocked)
    }

    async fn connection(&mut self) -> sqlx::Result<&mut AnyConnection> {
        if self.database.identity()? != self.identity {
            return Err(std::io::Error::other("the file was replaced; restart the server").into());
        }
        let db = match self.db.take() {
            Some(db) => db,
            None => in_time(self.database.connect_writer()).await?,
        };
        Ok(self.db.insert(db))
    }

    /// An outage ends every lease, since a commit that failed on its way back may yet have landed.
    fn note<T>(&mut self, outcome: sqlx::Result<T>) -> Result<T, NotStored> {
        let is_down = outcome.as_ref().is_err_and(|error| !is_about_the_values(error));
        let was_down = self.down.swap(is_down, Ordering::Relaxed);
        match &outcome {
            Ok(_) if was_down => tracing::info!("the database is back"),
            Err(error) if !is_down => tracing::error!(%error, "the database refused a write"),
            Err(error) if !was_down => {
                tracing::error!(%error, "the database is down; play is paused")
            }
            _ => {}
        }
        if is_down {
            self.db = None;
            self.locks.clear();
            std::mem::take(&mut self.term).cancel();
        }
        FAILURES.inc_by(outcome.is_err().into());
        outcome.map_err(|_| NotStored)
    }
}

pub(super) async fn in_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    timeout(PATIENCE, work).await.map_err(|elapsed| sqlx::Error::Io(elapsed.into()))?
}

/// Rows go first, as a study's other writes may refer to them.
async fn store(db: &mut AnyConnection, writes: &[&Write]) -> sqlx::Result<()> {
    // SQLite would not let one that has already read wait for an import's commit.
    let begin = if db.backend_name() == "SQLite" { "BEGIN IMMEDIATE" } else { "BEGIN" };
    let mut transaction = db.begin_with(begin).await?;
    rows::save(&mut transaction, writes.iter().flat_map(|write| write.rows()).collect()).await?;
    for write in writes {
        match write {
            Write::Rows(_) => {}
            Write::Study(study, write) => write.execute(&mut transaction, study).await?,
            Write::Account(write) => write.execute(&mut transaction).await?,
        }
    }
    transaction.commit().await
}

/// A real write: a database that is full or read-only still answers reads.
pub(super) async fn probe(db: &mut AnyConnection) -> sqlx::Result<()> {
    // A new value, or SQLite would find nothing to write.
    query("UPDATE probe SET written_at = written_at + 1").execute(db).await.map(drop)
}
