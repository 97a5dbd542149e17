//! Who did what in the dashboard.

use deixis_engine::{game::GameId, player::Pseudonym, time::Time};
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as};

use super::{
    Store, Write, from_json,
    rows::{Kind, Row},
    to_json,
};

pub struct LogEntry {
    /// A second entry with the same one is dropped.
    pub id: String,
    pub made_at: Time,
    pub who: String,
    pub act: String,
    /// Empty for what concerns the whole server.
    pub study: String,
    pub subject: Subject,
}

/// What an act was done to. No withdrawal rewrites the log, so it holds only what one leaves.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Nothing,
    Person(Pseudonym),
    Game(GameId),
    /// Of a file, a format, an account or the like. Never a platform id, or text that could quote one.
    Name(String),
}

/// An empty field takes every entry.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LogFilter {
    pub who: String,
    pub act: String,
}

impl From<LogEntry> for Write {
    fn from(LogEntry { id, made_at, who, act, study, subject }: LogEntry) -> Self {
        let subject = to_json(&subject).into();
        let values = vec![id.into(), made_at.into(), who.into(), act.into(), study.into(), subject];
        Self::Rows(vec![Row(Kind::Log, values)])
    }
}

impl Store {
    /// Newest first. With `study` empty, those of the whole server.
    pub async fn log(
        &self,
        study: &str,
        filter: &LogFilter,
        skip: usize,
        most: usize,
    ) -> sqlx::Result<Vec<LogEntry>> {
        let sql = "SELECT id, made_at, who, act, study, subject FROM log
                   WHERE $1 IN ('', study) AND $2 IN ('', who) AND $3 IN ('', act)
                   ORDER BY made_at DESC, id LIMIT $4 OFFSET $5";
        let rows = query_as(sql).bind(study).bind(&filter.who).bind(&filter.act);
        let rows = rows.bind(most as i64).bind(skip as i64).fetch_all(&self.pool).await?;
        let entry = |(id, made_at, who, act, study, subject): (_, _, _, _, _, String)| {
            Ok(LogEntry { id, made_at, who, act, study, subject: from_json(&subject)? })
        };
        rows.into_iter().map(entry).collect()
    }

    /// Each name in that log, with each of its acts.
    pub async fn logged_acts(&self, study: &str) -> sqlx::Result<Vec<(String, String)>> {
        let sql = "SELECT DISTINCT who, act FROM log WHERE $1 IN ('', study)";
        query_as(sql).bind(study).fetch_all(&self.pool).await
    }

    pub async fn is_logged(&self, id: &str) -> sqlx::Result<bool> {
        let found = query("SELECT 1 FROM log WHERE id = $1").bind(id).fetch_optional(&self.pool);
        Ok(found.await?.is_some())
    }
}
