//! All the SQL. Outside `database.rs` it keeps to what SQLite and PostgreSQL share.

mod catalogue;
mod database;
mod erasure;
mod extras;
mod imports;
mod load;
mod participants;
mod payments;
mod rows;
mod save;
mod studies;
mod tallies;
mod writer;

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{AnyPool, any::AnyPoolOptions};

use crate::capacity::Lag;
pub use catalogue::{DEMO, IMPORTED, Listing, Report, Which};
pub use database::Database;
use database::Newer;
pub use erasure::Scrubber;
pub use payments::BonusFile;
pub use studies::{Assignment, StudyWrite};
pub use tallies::Group;
pub use writer::NotStored;
use writer::Writer;

const READERS: u32 = 4;

/// The right to write a study's games and participants. Whatever holds their state in memory
/// must stop when it is cancelled.
pub type Lease = tokio_util::sync::CancellationToken;

pub enum Write {
    Rows(Vec<rows::Row>),
    Study(String, StudyWrite),
}

#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    pool: AnyPool,
    writer: Writer,
    pub lease: Lease,
    pub lag: Arc<Lag>,
}

impl Store {
    /// Opens a database for writing, creating it if need be.
    pub async fn create(database: &Database) -> anyhow::Result<Self> {
        let opened = async {
            let store = Self::connect(database, true).await?;
            // Better to learn now than mid-game that it is read-only.
            writer::probe(&mut *store.pool.acquire().await?).await?;
            anyhow::Ok(store)
        };
        opened.await.map_err(|error| {
            if error.is::<Newer>() { error } else { database.unwritable(error.root_cause()) }
        })
    }

    /// Opens a database that must already exist.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        Self::connect(database, false).await.map_err(|error| {
            if error.is::<Newer>() {
                return error;
            }
            let cause = error.root_cause();
            anyhow::anyhow!("cannot open the database {database} ({cause}); give --database the one that the server uses")
        })
    }

    async fn connect(database: &Database, may_be_new: bool) -> anyhow::Result<Self> {
        database.migrate(may_be_new).await?;
        let pool = AnyPoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(matches!(database, Database::Postgres(_)))
            .after_connect(|db, _| Box::pin(Database::prepare(db)))
            .connect(&database.url())
            .await?;
        let (writer, database) = (Writer::start(database.clone())?, database.clone().into());
        Ok(Self { database, pool, writer, lease: Lease::new(), lag: Arc::default() })
    }

    /// This store under a study's lease, unless another server owns the study.
    pub async fn claim(&self, study: &str) -> Result<Option<Self>, NotStored> {
        Ok(self.writer.claim(study).await?.map(|lease| Self { lease, ..self.clone() }))
    }

    /// Returns once all of `writes` are on disk. On an error, either none is or the lease has ended.
    pub async fn commit(&self, writes: Vec<Write>) -> Result<(), NotStored> {
        let _waiting = self.lag.watch();
        self.writer.commit(writes, self.lease.clone()).await
    }

    pub fn is_down(&self) -> bool {
        self.writer.is_down()
    }

    /// Commits what is waiting, and ends every lease.
    pub async fn close(&self) {
        self.writer.close().await;
        self.lease.cancel();
        self.pool.close().await;
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values are plain data")
}

fn from_json<T: DeserializeOwned>(json: &str) -> sqlx::Result<T> {
    serde_json::from_str(json).map_err(sqlx::Error::decode)
}

fn from_optional_json<T: DeserializeOwned>(json: Option<String>) -> sqlx::Result<Option<T>> {
    json.as_deref().map(from_json).transpose()
}

/// The name that a plain enum value has in files and columns.
pub fn to_name(value: &impl Serialize) -> String {
    to_json(value).trim_matches('"').into()
}

fn from_name<T: DeserializeOwned>(name: &str) -> sqlx::Result<T> {
    crate::cli::by_name(name).map_err(sqlx::Error::decode)
}
