//! Reads a database without changing it, whichever version wrote it.

use std::path::PathBuf;

use anyhow::ensure;
use futures_util::{TryStreamExt, stream::TryChunksError};
use sqlx::{
    AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, Row, any::AnyPoolOptions, query,
    query_as, query_scalar,
};

use super::{
    Database, Lease, Store, Writer,
    database::{is_current, migrator},
    fault::explain,
};

const ROWS_A_STATEMENT: usize = 256;

impl Store {
    /// Runs `job` on a store that takes no writes.
    pub async fn read<T>(
        database: &Database,
        job: impl AsyncFnOnce(&Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let original = one_connection(&database.url_for_reading())?;
        let outcome = async { job(&Self::current(database, &original).await?).await }.await;
        // Only an orderly close removes the files that SQLite puts beside a database.
        original.close().await;
        outcome.map_err(|error| {
            let is_ours = error.chain().any(|cause| cause.is::<sqlx::Error>());
            if is_ours { database.unreadable(error) } else { error }
        })
    }

    /// The original, or a copy of it if it lacks a migration.
    async fn current(database: &Database, original: &AnyPool) -> anyhow::Result<Self> {
        let opened = async {
            let mut snapshot = original.begin_with(database.begin_snapshot()).await?;
            let applied = database.known_migrations(&mut snapshot).await?;
            ensure!(!applied.is_empty(), "it holds no Deixis data");
            Ok((snapshot, applied))
        };
        let (mut snapshot, applied) = opened.await.map_err(|error| database.unreadable(error))?;
        let (database, pool) = if is_current(&applied) {
            (database.clone(), original.clone())
        } else {
            migrated_copy(&mut snapshot, &applied).await.map_err(|error| {
                let failed = format!("cannot bring a temporary copy of {database} up to date");
                explain(
                    failed,
                    error,
                    "check that you may read all its tables, and write to TMPDIR",
                )
            })?
        };
        Ok(Self {
            database: database.into(),
            research: pool.clone(),
            pictures: pool.clone(),
            pool,
            writer: Writer::closed(),
            lease: Lease::new(),
            lag: Default::default(),
        })
    }
}

/// It is kept for good, since a temporary database ends with its connection.
fn one_connection(url: &str) -> sqlx::Result<AnyPool> {
    super::driver::install();
    let options = AnyPoolOptions::new().max_connections(1).test_before_acquire(false);
    options.idle_timeout(None).max_lifetime(None).connect_lazy(url)
}

async fn migrated_copy(
    original: &mut AnyConnection,
    applied: &[i64],
) -> anyhow::Result<(Database, AnyPool)> {
    // With no name, SQLite makes a private file and unlinks it at once, so not even a kill leaves it.
    let database = Database::Sqlite(PathBuf::new());
    let pool = one_connection(&database.url())?;
    let copy = &mut *pool.acquire().await?;
    migrator(|version| applied.contains(&version)).run(&mut *copy).await?;
    copy.execute("PRAGMA foreign_keys = OFF").await?;
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'";
    for table in query_scalar::<_, String>(sql).fetch_all(&mut *copy).await? {
        copy_table(original, copy, &table).await?;
    }
    copy.execute("PRAGMA foreign_keys = ON").await?;
    migrator(|_| true).run(copy).await?;
    Ok((database, pool))
}

/// Every column of every table is `TEXT`, `BYTEA` or `BIGINT`.
async fn copy_table(
    original: &mut AnyConnection,
    copy: &mut AnyConnection,
    table: &str,
) -> sqlx::Result<()> {
    let sql = "SELECT name, type FROM pragma_table_info($1) ORDER BY cid";
    let columns = query_as::<_, (String, String)>(sql).bind(table).fetch_all(&mut *copy).await?;
    let (names, types): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let mut copy = copy.begin().await?;
    // A migration may have put rows there.
    copy.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
    let all = query(AssertSqlSafe(format!("SELECT {} FROM {table}", names.join(", "))));
    let mut chunks = all.fetch(original).try_chunks(ROWS_A_STATEMENT);
    while let Some(rows) = chunks.try_next().await.map_err(|TryChunksError(_, error)| error)? {
        let values =
            vec![format!("({})", vec!["?"; names.len()].join(", ")); rows.len()].join(", ");
        let mut insert = query(AssertSqlSafe(format!("INSERT INTO {table} VALUES {values}")));
        for row in &rows {
            for (column, kind) in types.iter().enumerate() {
                insert = match kind.as_str() {
                    "TEXT" => insert.bind(row.try_get::<Option<String>, _>(column)?),
                    "BYTEA" => insert.bind(row.try_get::<Vec<u8>, _>(column)?),
                    _ => insert.bind(row.try_get::<Option<i64>, _>(column)?),
                };
            }
        }
        insert.execute(&mut *copy).await?;
    }
    copy.commit().await
}
