//! Stages and outside agents.

use deixis_engine::{game::GameId, time::Time};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query_as, query_scalar};

use super::{
    Store, Write, from_json,
    rows::{Kind, Row},
    to_json,
};

impl Write {
    /// A stage's whole state.
    pub fn stage(code: &str, stage: &impl Serialize, now: Time) -> Self {
        Self::Rows(vec![Row(Kind::Stage, vec![code.into(), to_json(stage).into(), now.into()])])
    }

    /// Replaces any earlier key of that name.
    pub fn agent(name: &str, key_digest: &str) -> Self {
        Self::Rows(vec![Row(Kind::Agent, vec![name.into(), key_digest.into()])])
    }

    /// Its games keep its name.
    pub fn agent_deleted(name: &str) -> Self {
        Self::Rows(vec![Row(Kind::AgentDeleted, vec![name.into()])])
    }
}

impl Store {
    pub async fn stage<S: DeserializeOwned>(&self, code: &str) -> sqlx::Result<Option<S>> {
        let state: Option<String> = query_scalar("SELECT state FROM stages WHERE code = $1")
            .bind(code)
            .fetch_optional(&self.pool)
            .await?;
        state.as_deref().map(from_json).transpose()
    }

    /// The latest few, newest first.
    pub async fn stages(&self) -> sqlx::Result<Vec<(String, Time)>> {
        query_as("SELECT code, created_at FROM stages ORDER BY created_at DESC LIMIT 10")
            .fetch_all(&self.pool)
            .await
    }

    /// The games in play in which an agent has a seat, each with its study.
    pub async fn games_of_agent(&self, name: &str) -> sqlx::Result<Vec<(GameId, String)>> {
        let sql = "SELECT id, study FROM tenures JOIN game_list ON id = game_id
                   WHERE player = $1 AND kind = 'agent' AND ended_at IS NULL";
        let rows = query_as(sql).bind(name).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(game, study)| (GameId(game), study)).collect())
    }

    pub async fn agent(&self, key_digest: &str) -> sqlx::Result<Option<String>> {
        query_scalar("SELECT name FROM agents WHERE key_digest = $1")
            .bind(key_digest)
            .fetch_optional(&self.pool)
            .await
    }

    pub async fn agents(&self) -> sqlx::Result<Vec<String>> {
        query_scalar("SELECT name FROM agents ORDER BY name").fetch_all(&self.pool).await
    }
}
