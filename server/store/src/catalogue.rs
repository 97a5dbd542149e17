//! Finding games, and what is known about them besides their record.

use deixis_engine::{
    game::{Flag, GameId},
    player::Pseudonym,
    time::Time,
};
use sqlx::{AssertSqlSafe, Row, any::AnyRow, query, query_as, query_scalar};

use super::{Assignment, Ids, Store, from_name};

const PAGE: i64 = 256;
/// Few, so that a search gives way to other reads, and stops soon after it is dropped.
const GAMES_A_SEARCH: usize = 32;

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

pub struct Hit {
    pub game: GameId,
    pub round: i64,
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
        let sql = "SELECT (SELECT COUNT(*) FROM messages WHERE game_id = $1),
                          (SELECT COUNT(*) FROM responses WHERE game_id = $1)";
        let counts: (i64, i64) = query_as(sql).bind(&game.0).fetch_one(&self.pool).await?;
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

    /// The newest messages that contain each of `words`, in any order and letter case.
    /// Where they are `masked`, as in an export, what is masked cannot be found either.
    pub async fn search(
        &self,
        study: &str,
        words: &str,
        masked: bool,
        most: usize,
    ) -> sqlx::Result<Vec<Hit>> {
        let (words, mut hits) = (words.to_lowercase(), Vec::new());
        // Matched here, as SQLite knows the case of ASCII letters only.
        let matches = |hit: &Hit| {
            let lower = hit.text.to_lowercase();
            words.split_whitespace().all(|word| lower.contains(word))
        };
        let sql = "SELECT id FROM game_list WHERE study = $1 ORDER BY created_at DESC, id DESC";
        let games: Vec<String> = query_scalar(sql).bind(study).fetch_all(&self.pool).await?;
        for games in games.chunks(GAMES_A_SEARCH) {
            let mut found = self.texts_of(games).await?;
            found.retain(matches);
            if masked {
                self.mask_hits(&mut found).await?;
                found.retain(matches);
            }
            hits.extend(found.into_iter().take(most - hits.len()));
            if hits.len() == most {
                break;
            }
        }
        Ok(hits)
    }

    async fn mask_hits(&self, hits: &mut [Hit]) -> sqlx::Result<()> {
        let (mut game, mut ids) = (None, Ids::default());
        for hit in hits {
            if game.as_ref() != Some(&hit.game) {
                (game, ids) = (Some(hit.game.clone()), self.ids_in(&hit.game).await?);
            }
            hit.text = ids.mask_all(&hit.text);
        }
        Ok(())
    }

    /// The newest game's first.
    async fn texts_of(&self, games: &[String]) -> sqlx::Result<Vec<Hit>> {
        let list: Vec<_> = (1..=games.len()).map(|number| format!("${number}")).collect();
        // A subquery, so that no planner reads through all the texts to join them.
        let sql = format!(
            "SELECT game_id, round, (
                 SELECT text FROM message_texts AS texts
                 WHERE (texts.sent_at, texts.game_id, texts.round, texts.number)
                     = (messages.sent_at, messages.game_id, messages.round, messages.number))
             FROM games JOIN messages ON game_id = id
             WHERE game_id IN ({}) ORDER BY created_at DESC, id DESC, round, number",
            list.join(", ")
        );
        let rows = query_as::<_, (String, i64, Option<String>)>(AssertSqlSafe(sql));
        let rows = games.iter().fold(rows, |rows, id| rows.bind(id)).fetch_all(&self.pool).await?;
        let hit = |(game, round, text): (_, _, Option<_>)| {
            Some(Hit { game: GameId(game), round, text: text? })
        };
        Ok(rows.into_iter().filter_map(hit).collect())
    }

    pub async fn answers(&self, participant: &Pseudonym) -> sqlx::Result<Vec<(String, String)>> {
        let sql = "SELECT question, answer FROM answers WHERE participant = $1 ORDER BY question";
        query_as(sql).bind(&participant.0).fetch_all(&self.pool).await
    }

    pub async fn counts(&self, study: &str) -> sqlx::Result<Vec<(String, i64)>> {
        query_as("SELECT name, total FROM study_counts WHERE study = $1")
            .bind(study)
            .fetch_all(&self.pool)
            .await
    }
}
