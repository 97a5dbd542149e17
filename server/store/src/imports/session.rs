//! The connection on which an import writes, between the commits of any server.

use std::{
    fs::{File, TryLockError},
    ops::{Deref, DerefMut},
    time::Duration,
};

use deixis_engine::names::IMPORTED;
use sqlx::{Any, AnyConnection, Connection, Executor, Transaction};
use tokio::time::{Instant, sleep, sleep_until};

use crate::Database;

/// SQLite has no queue for its one lock. A server that finds it taken looks again after this long at most.
const SQLITE_PAUSE: Duration = Duration::from_millis(25);
/// Unlike a game, an import can wait.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 60000";
const LOOK_AGAIN: Duration = Duration::from_millis(200);

pub struct Session {
    pub(super) db: AnyConnection,
    database: Database,
    /// For SQLite. Like PostgreSQL's own lock, it ends with the process.
    lock: Option<File>,
    next_turn: Instant,
}

/// A transaction.
pub struct Turn<'a> {
    transaction: Transaction<'a, Any>,
    pause: Duration,
    next: &'a mut Instant,
}

impl Session {
    pub async fn open(database: &Database) -> sqlx::Result<Self> {
        let (mut db, mut lock) = (database.connect().await?, None);
        if let Database::Sqlite(path) = database {
            db.execute(SQLITE_SETTINGS).await?;
            lock = Some(File::create(path.canonicalize()?.with_added_extension("import.lock"))?);
        }
        Ok(Self { db, database: database.clone(), lock, next_turn: Instant::now() })
    }

    /// Makes it the only one that may touch staged games, unless another is.
    pub async fn try_lock(&mut self) -> sqlx::Result<bool> {
        match self.lock.as_ref().map(File::try_lock) {
            Some(Ok(())) => Ok(true),
            Some(Err(TryLockError::WouldBlock)) => Ok(false),
            Some(Err(TryLockError::Error(error))) => Err(error.into()),
            None => self.database.lock(&mut self.db, IMPORTED).await,
        }
    }

    pub async fn lock(&mut self, waiting: impl FnOnce()) -> sqlx::Result<()> {
        if !self.try_lock().await? {
            waiting();
            while !self.try_lock().await? {
                sleep(LOOK_AGAIN).await;
            }
        }
        Ok(())
    }

    pub async fn take_turn(&mut self) -> sqlx::Result<Turn<'_>> {
        let (begin, pause) = match self.database {
            Database::Sqlite(_) => ("BEGIN IMMEDIATE", SQLITE_PAUSE),
            Database::Postgres(_) => ("BEGIN", Duration::ZERO),
        };
        sleep_until(self.next_turn).await;
        Ok(Turn { transaction: self.db.begin_with(begin).await?, pause, next: &mut self.next_turn })
    }

    pub async fn close(self) -> sqlx::Result<()> {
        self.db.close().await
    }
}

impl Turn<'_> {
    pub async fn commit(self) -> sqlx::Result<()> {
        self.transaction.commit().await?;
        *self.next = Instant::now() + self.pause;
        Ok(())
    }
}

impl Deref for Turn<'_> {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        &self.transaction
    }
}

impl DerefMut for Turn<'_> {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }
}
