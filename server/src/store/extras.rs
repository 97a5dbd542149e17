//! Stages and outside agents.

use sqlx::{query, query_as, query_scalar};

use super::{Store, from_json, to_json};
use crate::{clock::Time, game::GameId, stage::Stage};

impl Store {
    pub async fn save_stage(&self, code: &str, stage: &Stage, now: Time) -> sqlx::Result<()> {
        let sql = "INSERT INTO stages (code, state, created_at) VALUES ($1, $2, $3)
                   ON CONFLICT (code) DO UPDATE SET state = excluded.state";
        query(sql).bind(code).bind(to_json(stage)).bind(now).execute(&self.pool).await.map(drop)
    }

    pub async fn stage(&self, code: &str) -> sqlx::Result<Option<Stage>> {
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

    /// Replaces any earlier key of that name.
    pub async fn save_agent(&self, name: &str, key_digest: &str) -> sqlx::Result<()> {
        let sql = "INSERT INTO agents (name, key_digest) VALUES ($1, $2)
                   ON CONFLICT (name) DO UPDATE SET key_digest = excluded.key_digest";
        query(sql).bind(name).bind(key_digest).execute(&self.pool).await.map(drop)
    }

    /// Its games keep its name.
    pub async fn delete_agent(&self, name: &str) -> sqlx::Result<()> {
        query("DELETE FROM agents WHERE name = $1").bind(name).execute(&self.pool).await.map(drop)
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
