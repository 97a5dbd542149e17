//! Accuracy over settled games, from the counts that each left behind.

use deixis_engine::game::{GameId, Tally};
use sqlx::{AssertSqlSafe, Row, any::AnyRow, query, query_scalar};

use super::{Store, cells::EXCLUDED};

/// Rounds whose accuracy is given together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub task: String,
    pub players: String,
    pub treatment: Option<String>,
    pub stand_in: bool,
}

impl Store {
    /// Each group's tally for each kind of round, without excluded games.
    pub async fn tallies(&self, study: &str) -> sqlx::Result<Vec<(Group, usize, Tally)>> {
        let sql = format!(
            "SELECT task, players, treatment, kind,
                          stand_in + COALESCE(unmatched, 0) AS stood_in,
                          CAST(SUM(answered) AS BIGINT) AS answered,
                          CAST(SUM(won) AS BIGINT) AS won,
                          CAST(SUM(scored) AS BIGINT) AS scored,
                          CAST(SUM(model_right) AS BIGINT) AS model_right
                   FROM game_list JOIN tallies ON game_id = stored_as
                   WHERE study = $1 AND id NOT IN ({EXCLUDED}) GROUP BY 1, 2, 3, 4, 5"
        );
        query(AssertSqlSafe(sql))
            .bind(study)
            .fetch_all(&self.pool)
            .await?
            .iter()
            .map(summed)
            .collect()
    }

    /// Games that were settled by a version that kept no tallies.
    pub async fn untallied_games(&self) -> sqlx::Result<Vec<GameId>> {
        let sql = "SELECT id FROM games WHERE settled = 1
                   AND NOT EXISTS (SELECT 1 FROM tallies WHERE game_id = id)
                   AND EXISTS (SELECT 1 FROM responses WHERE game_id = id)";
        Ok(query_scalar(sql).fetch_all(&self.pool).await?.into_iter().map(GameId).collect())
    }
}

fn summed(row: &AnyRow) -> sqlx::Result<(Group, usize, Tally)> {
    let count = |column| super::load::index(row, column);
    let group = Group {
        task: row.try_get("task")?,
        players: row.try_get("players")?,
        treatment: row.try_get("treatment")?,
        stand_in: count("stood_in")? > 0,
    };
    let tally = Tally {
        answered: count("answered")?,
        won: count("won")?,
        scored: count("scored")?,
        model_right: count("model_right")?,
    };
    Ok((group, count("kind")?, tally))
}
