//! Pictures, by digest. Studies share them, and they outlive their folders.

use anyhow::Context;
use deixis_tasks::pictures::{Digest, Picture, Pictures, Sources};
use sqlx::{AnyConnection, Connection, query, query_as};

use super::{Database, Store, StudyWrite, Write, driver};

/// Games in play share each commit, so it is kept to about these many bytes and pictures.
const BATCH_BYTES: usize = 1 << 20;
const BATCH: usize = 64;

pub(super) async fn save(
    db: &mut AnyConnection,
    source: &Digest,
    digest: &Digest,
    Picture { media_type, bytes }: &Picture,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO pictures (digest, media_type, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    query(sql).bind(digest).bind(*media_type).bind(&bytes[..]).execute(&mut *db).await?;
    let sql = "INSERT INTO picture_sources (source, digest) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    query(sql).bind(source).bind(digest).execute(db).await.map(drop)
}

impl Store {
    /// Returns once all are on disk. It comes before the study's version, which names them.
    pub async fn keep_pictures(&self, study: &str, pictures: Pictures) -> anyhow::Result<()> {
        let mut new = pictures.into_new().peekable();
        while new.peek().is_some() {
            let (mut writes, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && writes.len() < BATCH
                && let Some(next) = new.next()
            {
                let (source, digest, picture) = next?;
                bytes += picture.bytes.len();
                let write = StudyWrite::Picture { source, digest, picture };
                writes.push(Write::Study(study.into(), write));
            }
            self.commit(writes).await.with_context(|| {
                format!("cannot store the pictures of {study}; check that the disk has room")
            })?;
        }
        Ok(())
    }

    pub async fn picture_sources(&self) -> sqlx::Result<Sources> {
        let rows = query_as("SELECT source, digest FROM picture_sources").fetch_all(&self.research);
        Ok(Sources::from_iter(rows.await?))
    }

    /// Its media type and its bytes.
    pub async fn picture(&self, digest: &str) -> sqlx::Result<Option<(String, Vec<u8>)>> {
        let sql = "SELECT media_type, bytes FROM pictures WHERE digest = $1";
        query_as(sql).bind(digest).fetch_optional(&self.pictures).await
    }
}

impl Database {
    /// None if it is new, old or out of reach, which opening it deals with. It does not change.
    pub async fn picture_sources(&self) -> Sources {
        let read = async {
            driver::install();
            let mut db = AnyConnection::connect(&self.url_for_reading()).await?;
            let rows =
                query_as("SELECT source, digest FROM picture_sources").fetch_all(&mut db).await;
            db.close().await.and(rows)
        };
        Sources::from_iter(read.await.unwrap_or_default())
    }
}
