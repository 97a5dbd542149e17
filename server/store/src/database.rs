//! Where the data lives: all that differs between SQLite and PostgreSQL.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, bail, ensure};
use rustix::fs::{Access, access};
use sha2::{Digest, Sha256};
use sqlx::{
    AnyConnection, AnyPool, Connection, Executor, SqlSafeStr,
    any::AnyPoolOptions,
    migrate::{Migration, MigrationType, Migrator},
    query, query_scalar,
};
use url::Url;

use super::{
    driver,
    fault::{Damaged, Newer, explain},
};

/// In order. One that has been released is never edited.
const MIGRATIONS: [&str; 15] = [
    include_str!("../../../migrations/0001_games.sql"),
    include_str!("../../../migrations/0002_studies.sql"),
    include_str!("../../../migrations/0003_research.sql"),
    include_str!("../../../migrations/0004_stages_and_agents.sql"),
    include_str!("../../../migrations/0005_lookups.sql"),
    include_str!("../../../migrations/0006_texts_by_time.sql"),
    include_str!("../../../migrations/0007_restarts.sql"),
    include_str!("../../../migrations/0008_pictures.sql"),
    include_str!("../../../migrations/0009_groups.sql"),
    include_str!("../../../migrations/0010_chat_calls.sql"),
    include_str!("../../../migrations/0011_accounts.sql"),
    include_str!("../../../migrations/0012_uploads.sql"),
    include_str!("../../../migrations/0013_prolific.sql"),
    include_str!("../../../migrations/0014_ethics.sql"),
    include_str!("../../../migrations/0015_staged_imports.sql"),
];

/// Each commit is synced, and what is erased is overwritten.
const SQLITE_SESSION: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON";
/// Each game in play keeps dirtying a page of its own, so the cache holds thousands. A shorter log has
/// those pages copied into the file more often, and a longer one makes every game wait longer for
/// that. A statement of many rows keeps a journal, which would otherwise be a new file.
const SQLITE_WRITER: &str =
    "PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 5000; PRAGMA temp_store = MEMORY";
/// The writer speaks every second. One that falls silent has its locks taken away.
const POSTGRES_WRITER: &str = "
    SET idle_session_timeout = '10s'; SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl FromStr for Database {
    type Err = anyhow::Error;

    /// Takes a `postgres:` or `sqlite:` URL, or a plain path.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        let path = match text.split_once(':') {
            Some(("postgres" | "postgresql", _)) => {
                let url = text.parse().context("--database is not a well-formed URL")?;
                return Ok(Self::Postgres(url));
            }
            Some(("sqlite", rest)) => {
                rest.split_once('?').map_or(rest, |(path, _)| path).trim_start_matches("//")
            }
            Some((scheme, rest)) if rest.starts_with("//") => {
                bail!("{scheme} is not supported; give --database a file or a postgres:// URL")
            }
            _ => text,
        };
        ensure!(
            !["", ":memory:"].contains(&path),
            "games are kept on disk; give --database a file or a postgres:// URL"
        );
        Ok(Self::Sqlite(path.into()))
    }
}

/// Without the password, which may also stand in the query.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => write!(
                f,
                "postgres://{}{}",
                &url[url::Position::BeforeHost..url::Position::AfterPort],
                url.path()
            ),
        }
    }
}

impl Database {
    pub(super) fn url(&self) -> String {
        match self {
            Self::Sqlite(path) => sqlite_url(path, "mode=rw"),
            Self::Postgres(url) => url.to_string(),
        }
    }

    /// Opens an SQLite file in the way that leaves it, and its folder, as they were.
    pub(super) fn url_for_reading(&self) -> String {
        let Self::Sqlite(path) = self else { return self.url() };
        let Ok(file) = path.canonicalize() else { return self.url() };
        let is_writable = |path: &Path| access(path, Access::WRITE_OK).is_ok();
        let mode = if log_of(&file).exists() {
            // A server is running, or has crashed. A writer would fold the log into the file.
            "mode=ro"
        } else if is_writable(&file) && file.parent().is_some_and(is_writable) {
            // Any connection makes an empty log, and only a writer removes it again.
            "mode=rw"
        } else {
            "mode=ro&immutable=1"
        };
        sqlite_url(&file, mode)
    }

    pub(super) async fn connect(&self) -> sqlx::Result<AnyConnection> {
        driver::install();
        let mut db = AnyConnection::connect(&self.url()).await?;
        Self::prepare(&mut db).await?;
        Ok(db)
    }

    pub(super) fn pool(&self, connections: u32) -> sqlx::Result<AnyPool> {
        driver::install();
        AnyPoolOptions::new()
            .max_connections(connections)
            .test_before_acquire(matches!(self, Self::Postgres(_)))
            .after_connect(|db, _| Box::pin(Self::prepare(db)))
            .connect_lazy(&self.url())
    }

    async fn prepare(db: &mut AnyConnection) -> sqlx::Result<()> {
        if db.backend_name() == "SQLite" {
            db.execute(SQLITE_SESSION).await?;
        }
        Ok(())
    }

    pub(super) async fn connect_writer(&self) -> sqlx::Result<AnyConnection> {
        let mut db = self.connect().await?;
        let settings = match self {
            Self::Sqlite(_) => SQLITE_WRITER,
            Self::Postgres(_) => POSTGRES_WRITER,
        };
        db.execute(settings).await?;
        Ok(db)
    }

    /// Starts a transaction whose reads all see the same moment.
    pub(super) fn begin_snapshot(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "BEGIN",
            Self::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ",
        }
    }

    /// Brings the schema up to date. A newer version's database is refused before any write.
    pub(super) async fn migrate(&self) -> anyhow::Result<()> {
        if let Self::Sqlite(path) = self
            && !path.exists()
        {
            // It will hold platform ids. SQLite gives its other files the same mode.
            File::options().append(true).create(true).mode(0o600).open(path)?;
        }
        let mut db = self.connect().await?;
        self.known_migrations(&mut db).await?;
        if let Self::Sqlite(_) = self {
            db.execute("PRAGMA journal_mode = WAL").await?;
        }
        migrator(|_| true).run(&mut db).await?;
        Ok(db.close().await?)
    }

    /// Those that have been applied. It is an error if this version lacks one.
    pub(super) async fn known_migrations(
        &self,
        db: &mut AnyConnection,
    ) -> anyhow::Result<Vec<i64>> {
        let applied = self.migrations(db).await?;
        ensure!(applied.iter().all(|&version| version <= MIGRATIONS.len() as i64), Newer);
        Ok(applied)
    }

    pub(super) async fn migrations(&self, db: &mut AnyConnection) -> anyhow::Result<Vec<i64>> {
        self.check_length(db).await?;
        let is_listed = match self {
            Self::Sqlite(_) => "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'",
            Self::Postgres(_) => "SELECT 1 WHERE to_regclass('_sqlx_migrations') IS NOT NULL",
        };
        Ok(match query(is_listed).fetch_optional(&mut *db).await? {
            Some(_) => query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(db).await?,
            None => Vec::new(),
        })
    }

    /// SQLite notices a missing page, but reads the missing part of one as zeros.
    async fn check_length(&self, db: &mut AnyConnection) -> anyhow::Result<()> {
        let Self::Sqlite(path) = self else { return Ok(()) };
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let whole: i64 = query_scalar(sql).fetch_one(db).await?;
        let log = fs::metadata(log_of(&path.canonicalize()?)).map_or(0, |log| log.len());
        let length = fs::metadata(path)?.len();
        ensure!(
            log > 0 || length >= whole as u64,
            Damaged(format!("the file is cut short, at {length} of {whole} bytes"))
        );
        Ok(())
    }

    /// Keeps other servers off an SQLite file for as long as the result is held.
    pub fn reserve(&self) -> anyhow::Result<Option<File>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        let path = path.canonicalize().unwrap_or(path.clone()).with_added_extension("lock");
        let file = File::create(path).map_err(|error| self.unwritable(error.into()))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => bail!(
                "another server is using {self}; stop it, or give --database another file. Several servers need PostgreSQL"
            ),
            Err(TryLockError::Error(error)) => Err(self.unwritable(error.into())),
        }
    }

    pub(super) fn unwritable(&self, error: anyhow::Error) -> anyhow::Error {
        let cure = match self {
            Self::Sqlite(_) => "give --database a file in a folder that you can write to",
            Self::Postgres(_) => {
                "give --database a running database in which its user may create tables"
            }
        };
        explain(format_args!("cannot write to the database {self}"), error, cure)
    }

    pub(super) fn unreadable(&self, error: anyhow::Error) -> anyhow::Error {
        let cure = "give --database the one that the server uses";
        explain(format_args!("cannot read the database {self}"), error, cure)
    }

    /// Tells this file from one put in its place. SQLite would go on writing to a deleted file.
    pub(super) fn identity(&self) -> io::Result<Option<u64>> {
        match self {
            Self::Sqlite(path) => Ok(Some(fs::metadata(path)?.ino())),
            Self::Postgres(_) => Ok(None),
        }
    }

    /// Makes `db` the study's one owner until it unlocks or closes, unless another connection is.
    pub(super) async fn lock(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<bool> {
        let Self::Postgres(_) = self else { return Ok(true) };
        query_scalar("SELECT pg_try_advisory_lock($1)").bind(lock_key(study)).fetch_one(db).await
    }

    pub(super) async fn unlock(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let Self::Postgres(_) = self else { return Ok(()) };
        query("SELECT pg_advisory_unlock($1)").bind(lock_key(study)).execute(db).await.map(drop)
    }
}

fn sqlite_url(path: &Path, mode: &str) -> String {
    let path = path.to_string_lossy().replace('%', "%25").replace('?', "%3F");
    format!("sqlite:{}?{mode}", path.replace('#', "%23"))
}

/// SQLite's write-ahead log.
fn log_of(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

fn lock_key(study: &str) -> i64 {
    let digest = Sha256::digest(format!("deixis/{study}"));
    digest.iter().take(8).fold(0, |key, &byte| key << 8 | i64::from(byte))
}

pub(super) fn is_current(applied: &[i64]) -> bool {
    applied.len() == MIGRATIONS.len()
}

/// `sqlx::migrate!` would have every driver compiled a second time, for the macro.
pub(super) fn migrator(is_wanted: impl Fn(i64) -> bool) -> Migrator {
    let wanted = (1..).zip(MIGRATIONS).filter(|&(version, _)| is_wanted(version));
    let migration = |(version, sql): (i64, &'static str)| {
        Migration::new(version, "".into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations(wanted.map(migration).collect())
}
