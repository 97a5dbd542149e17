//! What has a time for erasure, and what is old enough.

use std::collections::{BTreeMap, HashSet};

use deixis_engine::{game::GameId, player::Pseudonym, study::Retention, time::Time};
use sqlx::{query_as, query_scalar};

use crate::Store;

impl Store {
    /// By study, for those that erase anything.
    pub async fn retentions(&self) -> sqlx::Result<BTreeMap<String, Retention>> {
        let sql = "SELECT study, ids_after_days, text_after_days FROM retentions";
        let rows = query_as(sql).fetch_all(&self.pool).await?.into_iter();
        let all = rows.map(|(study, ids_after_days, text_after_days)| {
            (study, Retention { ids_after_days, text_after_days })
        });
        Ok(all.filter(|(_, retention)| !retention.keeps_all()).collect())
    }

    /// A study's participants of whose link anything is left.
    pub async fn id_holders(&self, study: &str) -> sqlx::Result<HashSet<Pseudonym>> {
        let sql =
            "SELECT id FROM participants JOIN platform_ids ON participant = id WHERE study = $1";
        let ids = query_scalar(sql).bind(study).fetch_all(&self.pool).await?;
        Ok(ids.into_iter().map(Pseudonym).collect())
    }

    /// Those that had ended by then, have all their scores, and still have their text.
    pub async fn games_to_expire(&self, study: &str, by: Time) -> sqlx::Result<Vec<GameId>> {
        let sql = "SELECT id FROM game_list WHERE study = $1 AND settled = 1 AND ended_at <= $2
                   AND NOT EXISTS (SELECT 1 FROM expired_games WHERE game_id = id)";
        let ids = query_scalar(sql).bind(study).bind(by).fetch_all(&self.pool).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }

    pub async fn stages_opened_by(&self, by: Time) -> sqlx::Result<Vec<String>> {
        let sql = "SELECT code FROM stages WHERE created_at <= $1";
        query_scalar(sql).bind(by).fetch_all(&self.pool).await
    }
}
