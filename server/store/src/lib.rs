//! All the SQL. Outside `database.rs` it keeps to what SQLite and PostgreSQL share.
//!
//! It knows records, not rooms, pages or flags.

mod accounts;
mod backup;
mod bars;
mod catalogue;
mod cells;
mod chat_calls;
mod database;
mod deletion;
mod driver;
mod erasure;
mod extras;
mod fault;
mod groups;
mod imports;
mod lag;
mod load;
mod log;
mod mask;
mod participants;
mod payments;
mod pictures;
mod pieces;
mod prolific;
mod reading;
mod revisions;
mod rows;
mod save;
mod search;
mod studies;
mod tallies;
mod visits;
mod writer;

use std::sync::Arc;

use deixis_engine::names::by_name;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{AnyPool, query};

pub use accounts::{Account, AccountWrite, EVERY_STUDY, Role};
pub use catalogue::{Listing, Report, Which};
pub use chat_calls::{CallOutcome, ChatCall, ChatUsage};
pub use database::Database;
pub use erasure::{Erased, MessageAt, Removal, Scrubber};
pub use imports::Import;
pub use lag::Lag;
pub use log::{LogEntry, LogFilter, Subject};
pub use mask::Ids;
pub use payments::{Bonus, BonusFile, FileChange};
pub use pieces::{Keeper, PIECE, StoredFile};
pub use prolific::OnProlific;
pub use revisions::{Revision, RevisionWrite, Serving};
pub use search::Search;
pub use studies::{Assignment, StudyWrite};
pub use tallies::Group;
use writer::Writer;
pub use writer::{COMMIT_SECONDS, FAILURES, NotStored};

const READERS: u32 = 4;
const RESEARCH_READERS: u32 = 2;
/// Apart, so that neither an arrival waits for pictures nor a picture for an export.
const PICTURE_READERS: u32 = 1;

/// The right to write a study's games and participants. Whatever holds their state in memory
/// must stop when it is cancelled.
pub type Lease = tokio_util::sync::CancellationToken;

pub enum Write {
    Rows(Vec<rows::Row>),
    Study(String, StudyWrite),
    Account(AccountWrite),
}

#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    pool: AnyPool,
    research: AnyPool,
    pictures: AnyPool,
    writer: Writer,
    pub lease: Lease,
    pub lag: Arc<Lag>,
}

impl Store {
    /// Opens a database for writing, creating it if need be.
    pub async fn create(database: &Database) -> anyhow::Result<Self> {
        let opened = async {
            database.migrate().await?;
            let (pool, research) = (database.pool(READERS)?, database.pool(RESEARCH_READERS)?);
            let pictures = database.pool(PICTURE_READERS)?;
            // Better to learn now than mid-game that it is read-only.
            writer::probe(&mut *pool.acquire().await?).await?;
            let (writer, database) = (Writer::start(database.clone())?, database.clone().into());
            let (lease, lag) = (Lease::new(), Arc::default());
            Ok(Self { database, pool, research, pictures, writer, lease, lag })
        };
        opened.await.map_err(|error| database.unwritable(error))
    }

    /// This store on connections apart from those that arrivals and games need.
    pub fn for_research(&self) -> Self {
        Self { pool: self.research.clone(), ..self.clone() }
    }

    /// This store under a study's lease, unless another server owns the study.
    pub async fn claim(&self, study: &str) -> Result<Option<Self>, NotStored> {
        Ok(self.writer.claim(study).await?.map(|lease| Self { lease, ..self.clone() }))
    }

    /// Lets another server have a study, once its lease has ended.
    pub async fn release(&self, study: &str) {
        self.writer.release(study).await
    }

    /// Returns once all of `writes` are on disk. On an error, either none is or the lease has ended.
    pub async fn commit(&self, writes: Vec<Write>) -> Result<(), NotStored> {
        let _waiting = self.lag.watch();
        self.writer.commit(writes, self.lease.clone()).await
    }

    pub fn is_down(&self) -> bool {
        self.writer.is_down()
    }

    /// The readers can fail while the writer's connection lives on.
    pub async fn check_reads(&self) -> sqlx::Result<()> {
        writer::in_time(query("SELECT written_at FROM probe").execute(&self.pool)).await.map(drop)
    }

    /// Commits what is waiting, and ends every lease.
    pub async fn close(&self) {
        self.writer.close().await;
        self.lease.cancel();
        self.research.close().await;
        self.pictures.close().await;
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

fn from_name<T: DeserializeOwned>(name: &str) -> sqlx::Result<T> {
    by_name(name).map_err(sqlx::Error::decode)
}
