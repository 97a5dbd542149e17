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
use sha2::{Digest, Sha256};
use sqlx::{
    AnyConnection, Connection, Executor, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
    query, query_scalar,
};
use url::Url;

/// In order. One that has been released is never edited.
const MIGRATIONS: [&str; 7] = [
    include_str!("../../../migrations/0001_games.sql"),
    include_str!("../../../migrations/0002_studies.sql"),
    include_str!("../../../migrations/0003_research.sql"),
    include_str!("../../../migrations/0004_stages_and_agents.sql"),
    include_str!("../../../migrations/0005_lookups.sql"),
    include_str!("../../../migrations/0006_texts_by_time.sql"),
    include_str!("../../../migrations/0007_restarts.sql"),
];

/// Each commit is synced, and what is erased is overwritten.
const SQLITE_SESSION: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON";
/// Every game waits while the log is copied into the file, so that is done in small pieces.
const SQLITE_WRITER: &str = "PRAGMA wal_autocheckpoint = 400";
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
            Self::Sqlite(path) => {
                let path = path.to_string_lossy().replace('%', "%25").replace('?', "%3F");
                format!("sqlite:{}?mode=rw", path.replace('#', "%23"))
            }
            Self::Postgres(url) => url.to_string(),
        }
    }

    pub(super) async fn connect(&self) -> sqlx::Result<AnyConnection> {
        sqlx::any::install_default_drivers();
        let mut db = AnyConnection::connect(&self.url()).await?;
        Self::prepare(&mut db).await?;
        Ok(db)
    }

    pub(super) async fn prepare(db: &mut AnyConnection) -> sqlx::Result<()> {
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
    pub(super) async fn migrate(&self, may_be_new: bool) -> anyhow::Result<()> {
        if let (Self::Sqlite(path), true) = (self, may_be_new)
            && !path.exists()
        {
            // It will hold platform ids. SQLite gives its other files the same mode.
            File::options().append(true).create(true).mode(0o600).open(path)?;
        }
        let mut db = self.connect().await?;
        let applied = self.applied(&mut db).await?;
        ensure!(may_be_new || !applied.is_empty(), "it holds no Deixis data");
        if applied.iter().any(|&version| version > MIGRATIONS.len() as i64) {
            return Err(Newer.into());
        }
        if let (Self::Sqlite(_), true) = (self, may_be_new) {
            db.execute("PRAGMA journal_mode = WAL").await?;
        }
        // `sqlx::migrate!` would have every driver compiled a second time, for the macro.
        let migration = |(version, sql): (i64, &'static str)| {
            Migration::new(version, "".into(), MigrationType::Simple, sql.into_sql_str(), false)
        };
        Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
            .run(&mut db)
            .await?;
        Ok(db.close().await?)
    }

    async fn applied(&self, db: &mut AnyConnection) -> sqlx::Result<Vec<i64>> {
        let is_listed = match self {
            Self::Sqlite(_) => "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'",
            Self::Postgres(_) => "SELECT 1 WHERE to_regclass('_sqlx_migrations') IS NOT NULL",
        };
        match query(is_listed).fetch_optional(&mut *db).await? {
            Some(_) => query_scalar("SELECT version FROM _sqlx_migrations").fetch_all(db).await,
            None => Ok(Vec::new()),
        }
    }

    /// Keeps other servers off an SQLite file for as long as the result is held.
    pub fn reserve(&self) -> anyhow::Result<Option<File>> {
        let Self::Sqlite(path) = self else { return Ok(None) };
        let path = path.canonicalize().unwrap_or(path.clone()).with_added_extension("lock");
        let file = File::create(path).map_err(|error| self.unwritable(&error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => bail!(
                "another server is using {self}; stop it, or give --database another file. Several servers need PostgreSQL"
            ),
            Err(TryLockError::Error(error)) => Err(self.unwritable(&error)),
        }
    }

    pub(super) fn unwritable(&self, cause: &dyn std::error::Error) -> anyhow::Error {
        let cure = match self {
            Self::Sqlite(_) => "a file in a folder that you can write to",
            Self::Postgres(_) => "a running database in which its user may create tables",
        };
        anyhow::anyhow!("cannot write to the database {self} ({cause}); give --database {cure}")
    }

    /// Tells this file from one put in its place. SQLite would go on writing to a deleted file.
    pub(super) fn identity(&self) -> io::Result<Option<u64>> {
        match self {
            Self::Sqlite(path) => Ok(Some(fs::metadata(path)?.ino())),
            Self::Postgres(_) => Ok(None),
        }
    }

    /// Makes `db` the study's one owner until it closes, unless another connection is.
    pub(super) async fn lock(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<bool> {
        let Self::Postgres(_) = self else { return Ok(true) };
        let digest = Sha256::digest(format!("deixis/{study}"));
        let key = digest.iter().take(8).fold(0, |key, &byte| key << 8 | i64::from(byte));
        query_scalar("SELECT pg_try_advisory_lock($1)").bind(key).fetch_one(db).await
    }

    /// Writes a consistent copy, while a server goes on. The original is not even migrated.
    pub async fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let Self::Sqlite(path) = self else { bail!("PostgreSQL has its own tool; use pg_dump") };
        ensure!(path.exists(), "there is no such database");
        ensure!(!to.exists(), "{} exists; give --output a new name", to.display());
        let mut db = self.connect().await?;
        ensure!(!self.applied(&mut db).await?.is_empty(), "it holds no Deixis data");
        // Named only once it is whole, so that half a copy cannot pass for a backup.
        let copy = tempfile::NamedTempFile::new_in(std::path::absolute(to)?.with_file_name(""))?;
        query("VACUUM INTO $1").bind(copy.path().to_str()).execute(&mut db).await?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(to)?;
        Ok(db.close().await?)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the database is from a newer version of Deixis, and was left untouched; upgrade, or give --database another"
)]
pub struct Newer;

/// Whether the database refused these values in particular, and would still take others.
pub(super) fn is_about_the_values(error: &sqlx::Error) -> bool {
    const SQLITE_CONSTRAINT: u8 = 19;
    let Some(code) = error.as_database_error().and_then(|error| error.code()) else { return false };
    match code.len() {
        // PostgreSQL's classes for bad data, broken constraints and values past a limit.
        5 => ["22", "23", "54"].contains(&&code[..2]),
        _ => code.parse::<u32>().is_ok_and(|code| code as u8 == SQLITE_CONSTRAINT),
    }
}
