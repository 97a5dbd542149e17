//! Copies an SQLite database, while a server goes on.

use std::path::{self, Path};

use anyhow::{bail, ensure};
use sqlx::{AnyConnection, Connection, query, query_scalar};
use tempfile::NamedTempFile;

use super::{
    Database, driver,
    fault::{Damaged, explain},
};

impl Database {
    /// Writes a consistent copy, or nothing. The original does not change.
    pub async fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let Self::Sqlite(path) = self else { bail!("PostgreSQL has its own tool; use pg_dump") };
        ensure!(path.exists(), "there is no such database as {self}; check --database");
        ensure!(!to.exists(), "{} exists; give --output a new name", to.display());
        let copied = async {
            driver::install();
            let mut db = AnyConnection::connect(&self.url_for_reading()).await?;
            let copied = self.copy(&mut db, to).await;
            db.close().await?;
            copied
        };
        let cure = "give --database the one that the server uses, and --output a folder that you can write to";
        let failed = format!("cannot copy {self} to {}", to.display());
        copied.await.map_err(|error| explain(failed, error, cure))
    }

    async fn copy(&self, db: &mut AnyConnection, to: &Path) -> anyhow::Result<()> {
        ensure!(!self.migrations(db).await?.is_empty(), "it holds no Deixis data");
        // The copy itself would pass over much damage, and leave out the rows that it hides.
        let verdict: String = query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut *db).await?;
        ensure!(verdict == "ok", Damaged(verdict.replace('\n', " ")));
        // Named only once it is whole, so that half a copy cannot pass for a backup.
        let copy = NamedTempFile::new_in(path::absolute(to)?.with_file_name(""))?;
        query("VACUUM INTO $1").bind(copy.path().to_str()).execute(db).await?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(to)?;
        Ok(())
    }
}
