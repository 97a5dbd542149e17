//! What has come of a study's games, for its cells and its quota.

use deixis_engine::{
    game::{Ending, GameId},
    intake::{CellGame, Completions, Participant, Standing},
};
use sqlx::{AssertSqlSafe, query_as, query_scalar};

use super::{Store, from_optional_json};

/// Games of any study. The researcher makes each by hand, so they are few.
const EXCLUDED: &str = "SELECT game_id FROM exclusions UNION
    SELECT game_id FROM tenures WHERE player IN (SELECT participant FROM withdrawals)";

impl Store {
    pub async fn cell_games(&self, study: &str) -> sqlx::Result<Vec<CellGame>> {
        let sql = format!(
            "SELECT id, treatment, ending, CAST(CASE WHEN id IN ({EXCLUDED}) THEN 1 ELSE 0 END AS BIGINT),
                    unmatched + (
                        SELECT COUNT(*) FROM tenures AS own JOIN tenures AS later USING (game_id, seat)
                        WHERE own.game_id = games.id AND own.kind = 'person' AND later.kind <> 'person')
             FROM study_games JOIN games ON id = game_id WHERE study = $1"
        );
        let rows = query_as::<_, (String, String, Option<String>, i64, i64)>(AssertSqlSafe(sql));
        let game = |(id, cell, ending, excluded, stand_ins)| {
            let standing = match from_optional_json(ending)? {
                _ if excluded > 0 => Standing::Excluded,
                Some(Ending::Lost { .. } | Ending::Stopped) => Standing::Lost,
                _ if stand_ins > 0 => Standing::StoodIn,
                Some(Ending::Finished) => Standing::Finished,
                None => Standing::InPlay,
            };
            Ok(CellGame { id: GameId(id), cell, standing })
        };
        rows.bind(study).fetch_all(&self.pool).await?.into_iter().map(game).collect()
    }

    pub async fn completions(&self, study: &str) -> sqlx::Result<Completions> {
        let games = self.cell_games(study).await?;
        let condition = "study = $1 AND ending = 'completed'";
        let sql = format!("SELECT COUNT(*) FROM participants WHERE {condition}");
        let all: i64 = query_scalar(AssertSqlSafe(sql)).bind(study).fetch_one(&self.pool).await?;
        let condition = format!(
            "{condition} AND id IN (SELECT player FROM tenures WHERE game_id IN ({EXCLUDED}))"
        );
        let excluded = CellGame::excluded(&games);
        // Of somebody who was requeued, it may be only the first game that is excluded.
        let is_replaced =
            |one: &Participant| one.games().last().is_some_and(|game| excluded.contains(game));
        let people = self.with_ids(&condition, study, &[]).await?;
        let completed = all as usize - people.into_iter().filter(is_replaced).count();
        Ok(Completions { games, completed })
    }
}
