//! Clears what was erased from the database's own files, without holding up any game.

use std::time::Duration;

use sqlx::{Connection, Executor, query, query_as};
use tokio::{sync::watch, time};

use crate::{Database, Store};

const RETRY: Duration = Duration::from_secs(1);
/// How long the dashboard waits for it, before saying that it is pending.
const WORTH_WAITING: Duration = Duration::from_secs(2);

/// Games cannot write while a checkpoint waits for a reader, so it gives up almost at once.
const SQLITE_PATIENCE: &str = "PRAGMA busy_timeout = 20";
/// Without `FULL`, which would lock the tables. Analysing replaces the planner's samples of their text.
pub(super) const POSTGRES: &str =
    "VACUUM (ANALYZE) message_texts, answers, flags, reports, exclusions,
    responses, tallies, platform_ids, participants, chat_texts, stages, rounds, study_versions";

#[derive(Clone, Default)]
pub struct Scrubber(watch::Sender<Rounds>);

#[derive(Default)]
struct Rounds {
    asked: u64,
    done: u64,
}

impl Scrubber {
    /// Scrubs whenever asked, and keeps trying until it has worked.
    pub async fn follow(&self, store: &Store) -> sqlx::Result<()> {
        // The last server may have stopped with one pending.
        let erased = "SELECT 1 FROM withdrawals UNION ALL SELECT 1 FROM redactions UNION ALL
                      SELECT 1 FROM retentions WHERE COALESCE(ids_after_days, text_after_days) >= 0 LIMIT 1";
        if query(erased).fetch_optional(&store.pool).await?.is_some() {
            self.ask();
        }
        let (rounds, database) = (self.0.clone(), store.database.clone());
        tokio::spawn(async move {
            let mut changes = rounds.subscribe();
            while let Ok(asked) = changes.wait_for(Rounds::is_pending).await.map(|now| now.asked) {
                let scrubbed = scrub(&database).await;
                if let Ok(true) =
                    scrubbed.inspect_err(|error| tracing::debug!(%error, "could not scrub"))
                {
                    rounds.send_modify(|rounds| rounds.done = asked);
                } else {
                    time::sleep(RETRY).await;
                }
            }
        });
        Ok(())
    }

    pub fn ask(&self) {
        self.0.send_modify(|rounds| rounds.asked += 1);
    }

    /// Whether erased data is still on disk.
    pub fn is_pending(&self) -> bool {
        self.0.borrow().is_pending()
    }

    /// Returns when nothing is pending, or when that is taking long.
    pub async fn allow_a_moment(&self) {
        let mut changes = self.0.subscribe();
        _ = time::timeout(WORTH_WAITING, changes.wait_for(|now| !now.is_pending())).await;
    }
}

impl Rounds {
    fn is_pending(&self) -> bool {
        self.done < self.asked
    }
}

/// False if a reader still needs SQLite's write-ahead log, which has the old pages.
async fn scrub(database: &Database) -> sqlx::Result<bool> {
    let mut db = database.connect().await?;
    let is_done = match database {
        Database::Sqlite(_) => {
            db.execute(SQLITE_PATIENCE).await?;
            let checkpoint = query_as::<_, (i64,)>("PRAGMA wal_checkpoint(TRUNCATE)");
            let (blocked,) = checkpoint.fetch_one(&mut db).await?;
            blocked == 0
        }
        Database::Postgres(_) => db.execute(POSTGRES).await.map(|_| true)?,
    };
    db.close().await?;
    Ok(is_done)
}

impl Store {
    /// Whether erased data can outlast a scrub, in logs and pages that only the host can clear.
    pub fn keeps_traces(&self) -> bool {
        matches!(*self.database, Database::Postgres(_))
    }
}
