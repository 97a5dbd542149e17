//! What has come of a study's games, for its cells and its quota.

use std::collections::{HashMap, HashSet};

use deixis_engine::{
    game::{Ending, GameId},
    intake::{CellGame, Completions, Participant, Standing},
};
use sqlx::{AssertSqlSafe, query_as, query_scalar};

use super::{Store, from_optional_json};

/// Games of any study, with the other games of their groups. The researcher makes each by hand, so they are few.
pub(crate) const EXCLUDED: &str = "WITH own AS (SELECT game_id FROM exclusions UNION
        SELECT game_id FROM tenures WHERE player IN (SELECT participant FROM withdrawals))
    SELECT game_id FROM own UNION SELECT game_id FROM study_games WHERE group_id IN
        (SELECT group_id FROM study_games WHERE game_id IN (SELECT game_id FROM own))";

/// These are played again as well, though exports and accuracy keep them.
const MISSED_A_CATCH: &str = "SELECT game_id FROM flags WHERE flag = 'failed_catch'";

impl Store {
    /// Those that were excluded by hand, by a withdrawal, or with another game of their group.
    pub async fn excluded_games(&self) -> sqlx::Result<HashSet<GameId>> {
        Ok(query_scalar(EXCLUDED).fetch_all(&self.pool).await?.into_iter().map(GameId).collect())
    }

    pub async fn cell_games(&self, study: &str) -> sqlx::Result<Vec<CellGame>> {
        let sql = format!(
            "SELECT id, group_id, treatment, ending,
                    CAST(CASE WHEN id IN ({EXCLUDED}) OR id IN ({MISSED_A_CATCH})
                         THEN 1 ELSE 0 END AS BIGINT),
                    unmatched + (
                        SELECT COUNT(*) FROM tenures AS own JOIN tenures AS later USING (game_id, seat)
                        WHERE own.game_id = games.id AND own.kind = 'person'
                          AND later.kind IN ('model', 'agent'))
             FROM study_games JOIN games ON id = game_id WHERE study = $1"
        );
        type Found = (String, Option<String>, String, Option<String>, i64, i64);
        let rows =
            query_as::<_, Found>(AssertSqlSafe(sql)).bind(study).fetch_all(&self.pool).await?;
        let groups = self.group_standings(study).await?;
        let game = |(id, group, cell, ending, excluded, stand_ins): Found| {
            let standing = match (group.as_ref(), from_optional_json(ending)?) {
                _ if excluded > 0 => Standing::Excluded,
                (Some(group), _) => groups.get(group).copied().unwrap_or(Standing::Lost),
                (_, Some(Ending::Lost { .. } | Ending::Stopped { .. })) => Standing::Lost,
                _ if stand_ins > 0 => Standing::StoodIn,
                (_, Some(Ending::Finished)) => Standing::Finished,
                (_, None) => Standing::InPlay,
            };
            Ok(CellGame { id: GameId(id), group: group.map(GameId), cell, standing })
        };
        rows.into_iter().map(game).collect()
    }

    /// A group with a schedule is finished once a member completes the study. Those that are lost are left out.
    async fn group_standings(&self, study: &str) -> sqlx::Result<HashMap<String, Standing>> {
        let sql = "SELECT group_id, COUNT(participants.ending)
                   FROM study_games JOIN tenures USING (game_id) JOIN participants ON id = player
                   WHERE study_games.study = $1 AND group_id IS NOT NULL
                     AND COALESCE(participants.ending, 'completed') = 'completed'
                   GROUP BY group_id";
        let rows: Vec<(String, i64)> = query_as(sql).bind(study).fetch_all(&self.pool).await?;
        let standing =
            |completed| if completed > 0 { Standing::Finished } else { Standing::InPlay };
        Ok(rows.into_iter().map(|(group, completed)| (group, standing(completed))).collect())
    }

    pub async fn completions(&self, study: &str) -> sqlx::Result<Completions> {
        let games = self.cell_games(study).await?;
        let condition = "study = $1 AND ending = 'completed'";
        let sql = format!("SELECT COUNT(*) FROM participants WHERE {condition}");
        let all: i64 = query_scalar(AssertSqlSafe(sql)).bind(study).fetch_one(&self.pool).await?;
        let condition = format!(
            "{condition} AND id IN (SELECT player FROM tenures WHERE game_id IN (
                 {EXCLUDED} UNION {MISSED_A_CATCH}))"
        );
        let excluded = CellGame::excluded(&games);
        // Of somebody who was requeued, it may be only the first game that is excluded.
        let is_replaced =
            |one: &Participant| one.counted_game().is_some_and(|game| excluded.contains(game));
        let people = self.with_ids(&condition, study, &[]).await?;
        let completed = all as usize - people.into_iter().filter(is_replaced).count();
        Ok(Completions { games, completed })
    }
}
