//! Uploaded files. A study's revisions share their pieces, by digest.

use std::collections::{BTreeMap, HashSet};

use deixis_engine::time::{MINUTE, Millis, Time};
use deixis_tasks::pictures::{Digest, digest};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, query, query_scalar};

use super::{NotStored, Store, StudyWrite, Write, from_json};

/// Bytes. It is well within what a proxy takes in one request by default.
pub const PIECE: usize = 512 << 10;
/// Pieces in one commit, which games in play share.
const BATCH: usize = 64;
/// How long a piece waits for a revision to name it.
const UNCLAIMED: Millis = 6 * 60 * MINUTE;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredFile {
    pub size: u64,
    pub digest: Digest,
    pieces: Vec<Digest>,
}

pub enum Piece {
    Keep(Digest, Vec<u8>, Time),
    /// Unless it has been sent again since this time.
    Forget(Digest, Time),
}

impl Piece {
    pub(super) async fn execute(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let statement = match self {
            Self::Keep(digest, bytes, at) => {
                // Changing a row rewrites its bytes, so a recent one is left alone.
                let sql = "INSERT INTO pieces (study, digest, size, sent_at, bytes) VALUES ($1, $2, $3, $4, $5)
                           ON CONFLICT (study, digest) DO UPDATE SET sent_at = excluded.sent_at
                           WHERE pieces.sent_at < $6";
                let keep = query(sql).bind(study).bind(digest).bind(bytes.len() as i64);
                keep.bind(at).bind(&bytes[..]).bind(at - UNCLAIMED / 2)
            }
            Self::Forget(digest, before) => {
                let sql = "DELETE FROM pieces WHERE study = $1 AND digest = $2 AND sent_at < $3";
                query(sql).bind(study).bind(digest).bind(before)
            }
        };
        statement.execute(db).await.map(drop)
    }
}

/// Stores files in small commits. They are all on disk once [`Self::finish`] has returned.
pub struct Keeper<'a> {
    store: &'a Store,
    study: &'a str,
    now: Time,
    writes: Vec<Write>,
    bytes: usize,
}

impl Keeper<'_> {
    pub async fn keep(&mut self, file: &[u8]) -> Result<StoredFile, NotStored> {
        let mut pieces = Vec::new();
        for bytes in file.chunks(PIECE) {
            let own = digest(bytes);
            pieces.push(own.clone());
            let piece = StudyWrite::Piece(Piece::Keep(own, bytes.into(), self.now));
            self.writes.push(Write::Study(self.study.into(), piece));
            self.bytes += bytes.len();
            if self.bytes > PIECE || self.writes.len() >= BATCH {
                self.bytes = 0;
                self.store.commit(std::mem::take(&mut self.writes)).await?;
            }
        }
        Ok(StoredFile { size: file.len() as u64, digest: digest(file), pieces })
    }

    pub async fn finish(self) -> Result<(), NotStored> {
        self.store.commit(self.writes).await
    }
}

impl Store {
    pub fn keeper<'a>(&'a self, study: &'a str, now: Time) -> Keeper<'a> {
        Keeper { store: self, study, now, writes: Vec::new(), bytes: 0 }
    }

    pub async fn piece(&self, study: &str, digest: &str) -> sqlx::Result<Option<Vec<u8>>> {
        let sql = "SELECT bytes FROM pieces WHERE study = $1 AND digest = $2";
        query_scalar(sql).bind(study).bind(digest).fetch_optional(&self.research).await
    }

    pub async fn file(&self, study: &str, file: &StoredFile) -> sqlx::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for digest in &file.pieces {
            bytes.extend(self.piece(study, digest).await?.ok_or(sqlx::Error::RowNotFound)?);
        }
        Ok(bytes)
    }

    /// Of all its revisions, and of uploads under way.
    pub async fn uploaded_bytes(&self, study: &str) -> sqlx::Result<u64> {
        let sql = "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM pieces WHERE study = $1";
        let bytes: i64 = query_scalar(sql).bind(study).fetch_one(&self.research).await?;
        Ok(bytes as u64)
    }

    /// Those of archives that have been unpacked, and of uploads that were refused or broken off.
    pub async fn forget_unclaimed_pieces(&self, study: &str, now: Time) -> anyhow::Result<()> {
        let (sql, before) =
            ("SELECT digest FROM pieces WHERE study = $1 AND sent_at < $2", now - UNCLAIMED);
        let old = query_scalar(sql).bind(study).bind(before).fetch_all(&self.research).await?;
        let mut old: HashSet<Digest> = old.into_iter().collect();
        self.each_file(study, |file| file.pieces.iter().for_each(|piece| _ = old.remove(piece)))
            .await?;
        for digest in old {
            let forget = StudyWrite::Piece(Piece::Forget(digest, before));
            self.commit(vec![Write::Study(study.into(), forget)]).await?;
        }
        Ok(())
    }

    /// In each of the study's revisions.
    pub(super) async fn each_file(
        &self,
        study: &str,
        mut visit: impl FnMut(StoredFile),
    ) -> sqlx::Result<()> {
        let sql = "SELECT DISTINCT files FROM revisions WHERE study = $1";
        let mut rows = query_scalar::<_, String>(sql).bind(study).fetch(&self.research);
        while let Some(files) = rows.try_next().await? {
            from_json::<BTreeMap<String, StoredFile>>(&files)?.into_values().for_each(&mut visit);
        }
        Ok(())
    }
}
