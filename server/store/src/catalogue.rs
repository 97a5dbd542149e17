//! Finding games, and what is known about them besides their record.

use std::collections::HashMap;

use deixis_engine::{
    game::{Flag, GameId},
    player::Pseudonym,
    time::Time,
};
use sqlx::{AssertSqlSafe, Row, any::AnyRow, query, query_as};

use super::{Assignment, Store, from_name};

const PAGE: i64 = 256;

#[derive(Clone, Debug)]
pub struct Listing {
    pub id: GameId,
    pub task: String,
    pub study: String,
    pub language: String,
    pub created_at: Time,
    pub ended_at: Option<Time>,
    /// It is over, and has all its scores.
    pub settled: bool,
    pub assignment: Option<Assignment>,
    pub exclusion: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Which {
    InPlay,
    Ended,
    All,
}

pub struct Report {
    pub game: GameId,
    pub reporter: Pseudonym,
    pub made_at: Time,
    pub text: String,
}

fn listing(row: AnyRow) -> sqlx::Result<Listing> {
    let assignment = match row.try_get("version")? {
        Some(version) => Some(Assignment {
            version,
            treatment: row.try_get("treatment")?,
            unmatched: row.try_get::<i64, _>("unmatched")? == 1,
            group: row.try_get::<Option<_>, _>("group_id")?.map(GameId),
        }),
        None => None,
    };
    Ok(Listing {
        id: GameId(row.try_get("id")?),
        task: row.try_get("task")?,
        study: row.try_get("study")?,
        language: row.try_get("language")?,
        created_at: row.try_get("created_at")?,
        ended_at: row.try_get("ended_at")?,
        settled: row.try_get::<i64, _>("settled")? == 1,
        assignment,
        exclusion: row.try_get("exclusion")?,
    })
}

impl Store {
    pub async fn listing(&self, id: &GameId) -> sqlx::Result<Option<Listing>> {
        query("SELECT * FROM game_list WHERE id = $1")
            .bind(&id.0)
            .fetch_optional(&self.pool)
            .await?
            .map(listing)
            .transpose()
    }

    /// Those of these games that are stored.
    pub async fn listings_by_id(&self, ids: &[&str]) -> sqlx::Result<HashMap<GameId, Listing>> {
        let mut found = HashMap::new();
        for ids in ids.chunks(PAGE as usize) {
            let places =
                Vec::from_iter((1..=ids.len()).map(|place| format!("${place}"))).join(", ");
            let sql = AssertSqlSafe(format!("SELECT * FROM game_list WHERE id IN ({places})"));
            let rows = ids.iter().fold(query(sql), |rows, id| rows.bind(id));
            for row in rows.fetch_all(&self.pool).await? {
                let listing = listing(row)?;
                found.insert(listing.id.clone(), listing);
            }
        }
        Ok(found)
    }

    /// The next few games, in order of creation.
    pub async fn listings_after(&self, last: Option<&Listing>) -> sqlx::Result<Vec<Listing>> {
        let (time, id) = last.map_or((Time::MIN, ""), |last| (last.created_at, &last.id.0));
        let sql = "SELECT * FROM game_list WHERE (created_at, id) > ($1, $2) ORDER BY created_at, id LIMIT $3";
        query(sql)
            .bind(time)
            .bind(id)
            .bind(PAGE)
            .fetch_all(&self.pool)
            .await?
            .into_iter()
            .map(listing)
            .collect()
    }

    /// Newest first.
    pub async fn listings_of(&self, study: &str) -> sqlx::Result<Vec<Listing>> {
        let sql = "SELECT * FROM game_list WHERE study = $1 ORDER BY created_at DESC, id";
        query(sql).bind(study).fetch_all(&self.pool).await?.into_iter().map(listing).collect()
    }

    /// Newest first.
    pub async fn some_listings(
        &self,
        study: &str,
        which: Which,
        skip: usize,
        most: usize,
    ) -> sqlx::Result<Vec<Listing>> {
        let condition = match which {
            Which::InPlay => "AND settled = 0 AND ended_at IS NULL",
            Which::Ended => "AND ended_at IS NOT NULL",
            Which::All => "",
        };
        let sql = format!(
            "SELECT * FROM game_list WHERE study = $1 {condition}
             ORDER BY created_at DESC, id DESC LIMIT $2 OFFSET $3"
        );
        let rows = query(AssertSqlSafe(sql)).bind(study).bind(most as i64).bind(skip as i64);
        rows.fetch_all(&self.pool).await?.into_iter().map(listing).collect()
    }

    /// A study's games in play, and those that have ended.
    pub async fn game_counts(&self, study: &str) -> sqlx::Result<(usize, usize)> {
        let sql = "SELECT COUNT(*), COUNT(ended_at) FROM game_list WHERE study = $1";
        let (all, ended): (i64, i64) = query_as(sql).bind(study).fetch_one(&self.pool).await?;
        Ok(((all - ended) as usize, ended as usize))
    }

    /// Everything that games or participants are filed under, with its games and how many have ended.
    pub async fn studies(&self) -> sqlx::Result<Vec<(String, i64, i64)>> {
        let sql = "SELECT study, COUNT(id), COUNT(ended_at)
                   FROM (SELECT study, id, ended_at FROM game_list
                         UNION ALL SELECT study, NULL, NULL FROM study_versions
                         UNION ALL SELECT study, NULL, NULL FROM revisions WHERE number = 1) AS filed
                   GROUP BY study ORDER BY study";
        query_as(sql).fetch_all(&self.pool).await
    }

    /// Each study's tasks, by its games.
    pub async fn tasks(&self) -> sqlx::Result<Vec<(String, String)>> {
        query_as("SELECT DISTINCT study, task FROM game_list").fetch_all(&self.pool).await
    }

    /// A game's messages, and its responses.
    pub async fn move_counts(&self, game: &GameId) -> sqlx::Result<(usize, usize)> {
        let sql = "SELECT (SELECT COUNT(*) FROM messages WHERE game_id = stored_as),
                          (SELECT COUNT(*) FROM responses WHERE game_id = stored_as)
                   FROM game_list WHERE id = $1";
        let counts = query_as(sql).bind(&game.0).fetch_optional(&self.pool).await?;
        let counts: (i64, i64) = counts.unwrap_or_default();
        Ok((counts.0 as usize, counts.1 as usize))
    }

    pub async fn flags(&self, study: &str) -> sqlx::Result<Vec<(GameId, Pseudonym, Flag)>> {
        let sql = "SELECT game_id, player, flag FROM flags JOIN study_games USING (game_id) WHERE study = $1 ORDER BY 1, 2, 3";
        let rows: Vec<(String, String, String)> =
            query_as(sql).bind(study).fetch_all(&self.pool).await?;
        rows.into_iter()
            .map(|(game, player, flag)| Ok((GameId(game), Pseudonym(player), from_name(&flag)?)))
            .collect()
    }

    /// Newest first.
    pub async fn reports(&self, study: &str) -> sqlx::Result<Vec<Report>> {
        let sql =
            "SELECT game_id, reporter, made_at, text FROM reports JOIN game_list ON id = game_id
                   WHERE study = $1 ORDER BY made_at DESC";
        let rows = query_as(sql).bind(study).fetch_all(&self.pool).await?.into_iter();
        Ok(rows
            .map(|(game, reporter, made_at, text)| Report {
                game: GameId(game),
                reporter: Pseudonym(reporter),
                made_at,
                text,
            })
            .collect())
    }

    pub async fn answers(&self, participant: &Pseudonym) -> sqlx::Result<Vec<(String, String)>> {
        let sql = "SELECT question, answer FROM answers WHERE participant = $1 ORDER BY question";
        query_as(sql).bind(&participant.0).fetch_all(&self.pool).await
    }

    /// A study's, each after its participant and its question. The latest to consent come first.
    pub async fn all_answers(&self, study: &str) -> sqlx::Result<Vec<(Pseudonym, String, String)>> {
        let sql = "SELECT id, question, answer FROM participants JOIN answers ON participant = id
                   WHERE study = $1 ORDER BY consented_at DESC, id";
        let rows = query_as(sql).bind(study).fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(|(id, question, answer)| (Pseudonym(id), question, answer)).collect())
    }
}
