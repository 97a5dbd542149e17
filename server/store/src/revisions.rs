//! Studies that were made in the dashboard, and what each server is to serve.

use std::collections::{BTreeMap, BTreeSet};

use deixis_engine::time::Time;
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{Store, StoredFile, StudyWrite, Write, from_json, to_json};

/// One save of a study's folder. It may have mistakes.
#[derive(Clone, Default)]
pub struct Revision {
    /// Counts from 1.
    pub number: i64,
    pub made_at: Time,
    pub who: String,
    pub what: String,
    /// The study file.
    pub text: String,
    pub files: BTreeMap<String, StoredFile>,
}

#[derive(Clone, PartialEq)]
pub struct Serving {
    /// A study's id, or its pilot's.
    pub study: String,
    /// 0 for a study that only a file has.
    pub revision: i64,
    pub made_at: Time,
}

pub enum RevisionWrite {
    /// Refused if its number is taken.
    Save(Revision),
    Serve(i64, Time),
    /// Has each server read the study's file again.
    Reload(Time),
    Archive(bool),
}

impl RevisionWrite {
    pub fn of(self, study: &str) -> Write {
        Write::Study(study.into(), StudyWrite::Revision(self))
    }

    pub(super) async fn execute(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let statement = match self {
            Self::Save(Revision { number, made_at, who, what, text, files }) => {
                let sql = "INSERT INTO revisions (study, number, made_at, who, what, text, files)
                           VALUES ($1, $2, $3, $4, $5, $6, $7)";
                let save = query(sql).bind(study).bind(number).bind(made_at);
                save.bind(who).bind(what).bind(text).bind(to_json(files))
            }
            Self::Serve(revision, at) => {
                let sql = "INSERT INTO serving (study, revision, made_at) VALUES ($1, $2, $3)
                           ON CONFLICT (study) DO UPDATE
                           SET revision = excluded.revision, made_at = excluded.made_at";
                query(sql).bind(study).bind(revision).bind(at)
            }
            Self::Reload(at) => {
                let sql = "INSERT INTO serving (study, revision, made_at) VALUES ($1, 0, $2)
                           ON CONFLICT (study) DO UPDATE SET made_at = excluded.made_at";
                query(sql).bind(study).bind(at)
            }
            Self::Archive(true) => {
                query("INSERT INTO archives (study) VALUES ($1) ON CONFLICT DO NOTHING").bind(study)
            }
            Self::Archive(false) => query("DELETE FROM archives WHERE study = $1").bind(study),
        };
        statement.execute(db).await.map(drop)
    }
}

impl Store {
    /// The studies that have revisions, each with the number of its latest.
    pub async fn uploaded(&self) -> sqlx::Result<BTreeMap<String, i64>> {
        let sql = "SELECT study, MAX(number) FROM revisions GROUP BY study";
        Ok(query_as(sql).fetch_all(&self.pool).await?.into_iter().collect())
    }

    /// With no number, the latest.
    pub async fn revision(
        &self,
        study: &str,
        number: Option<i64>,
    ) -> sqlx::Result<Option<Revision>> {
        let sql = "SELECT number, made_at, who, what, text, files FROM revisions
                   WHERE study = $1 AND number BETWEEN $2 AND $3 ORDER BY number DESC LIMIT 1";
        let row =
            query_as(sql).bind(study).bind(number.unwrap_or(1)).bind(number.unwrap_or(i64::MAX));
        let revision = |(number, made_at, who, what, text, files): (_, _, _, _, _, String)| {
            Ok(Revision { number, made_at, who, what, text, files: from_json(&files)? })
        };
        row.fetch_optional(&self.pool).await?.map(revision).transpose()
    }

    /// Newest first, without their text and files.
    pub async fn history(
        &self,
        study: &str,
        skip: usize,
        most: usize,
    ) -> sqlx::Result<Vec<Revision>> {
        let sql = "SELECT number, made_at, who, what FROM revisions WHERE study = $1
                   ORDER BY number DESC LIMIT $2 OFFSET $3";
        let rows = query_as(sql).bind(study).bind(most as i64).bind(skip as i64);
        let revision = |(number, made_at, who, what)| Revision {
            number,
            made_at,
            who,
            what,
            ..Revision::default()
        };
        Ok(rows.fetch_all(&self.pool).await?.into_iter().map(revision).collect())
    }

    pub async fn serving(&self) -> sqlx::Result<Vec<Serving>> {
        let sql = "SELECT study, revision, made_at FROM serving ORDER BY study";
        let serving = |(study, revision, made_at)| Serving { study, revision, made_at };
        Ok(query_as(sql).fetch_all(&self.pool).await?.into_iter().map(serving).collect())
    }

    /// The revision that a study, or a pilot, is served from.
    pub async fn served_revision(&self, study: &str) -> sqlx::Result<Option<i64>> {
        let sql = "SELECT revision FROM serving WHERE study = $1 AND revision > 0";
        query_scalar(sql).bind(study).fetch_optional(&self.pool).await
    }

    pub async fn archived(&self) -> sqlx::Result<BTreeSet<String>> {
        Ok(query_scalar("SELECT study FROM archives")
            .fetch_all(&self.pool)
            .await?
            .into_iter()
            .collect())
    }
}
