//! Erases less than a person: a message that is redacted, or whatever has had its time.

use deixis_engine::{game::GameId, names::PILOT, player::Pseudonym, time::Time};
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::ids::mask_own;
use crate::{Store, StudyWrite, Write, to_json};

/// Keeps an import from moving the game's rows meanwhile.
const HOLD_STAGED: &str = "UPDATE staged_games SET is_current = is_current WHERE game_id = $1";
/// Also from any replacement that an import has staged.
const MESSAGE: &str = "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
    SELECT sent_at, game_id, round, number FROM messages WHERE round = $2 AND number = $3
    AND game_id IN ($1, (SELECT id FROM staged_games WHERE game_id = $1)))";
/// Each prompt repeats the game so far.
const CALLS_FROM_ROUND: &str = "DELETE FROM chat_texts WHERE call_id IN (
    SELECT id FROM chat_calls WHERE game_id = $1 AND round >= $2)";

const GAME_TEXT: [&str; 3] = [
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    "DELETE FROM chat_texts WHERE call_id IN (SELECT id FROM chat_calls WHERE game_id = $1)",
    "UPDATE reports SET text = '' WHERE game_id = $1",
];

/// These take some JSON, what replaces it, a study and its pilot.
const LISTED: [&str; 2] = [
    "UPDATE rounds SET stimulus = replace(stimulus, $1, $2) WHERE stimulus <> replace(stimulus, $1, $2)
     AND game_id IN (SELECT game_id FROM study_games WHERE study IN ($3, $4))",
    "UPDATE study_versions SET settings = replace(settings, $1, $2) WHERE study IN ($3, $4)",
];

#[derive(Clone, PartialEq)]
pub struct MessageAt {
    pub game: GameId,
    pub round: usize,
    /// From 1.
    pub number: usize,
}

/// Doing any of them again is safe.
pub enum Removal {
    Message(MessageAt, Time),
    /// Rewrites a trial list's description, wherever the study or its pilot has stored it.
    Description {
        old: String,
        new: String,
    },
    /// Its chat, its reports and its calls to chat models.
    GameText(GameId, Time),
    /// By its question.
    Answer(Pseudonym, String),
    Ids(Pseudonym),
    Stage(String),
}

/// Why a game lacks words, other than a withdrawal.
#[derive(Default)]
pub struct Erased {
    /// Rounds and numbers.
    pub redacted: Vec<(i64, i64)>,
    pub is_expired: bool,
}

impl Removal {
    pub fn of(self, study: &str) -> Write {
        Write::Study(study.into(), StudyWrite::Removal(self))
    }

    pub(crate) async fn execute(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let statements = match self {
            Self::Message(MessageAt { game, round, number }, at) => {
                let (round, number) = (*round as i64, *number as i64);
                let on = |sql: &'static str| query(sql).bind(&game.0).bind(round);
                let note =
                    on("INSERT INTO redactions VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
                vec![
                    query(HOLD_STAGED).bind(&game.0),
                    on(MESSAGE).bind(number),
                    on(CALLS_FROM_ROUND),
                    note.bind(number).bind(at),
                ]
            }
            Self::Description { old, new } => {
                let [old, new] =
                    [old, new].map(|text| format!(r#""description":{}"#, to_json(text)));
                let study = study.trim_end_matches(PILOT);
                let values = [old, new, study.into(), format!("{study}{PILOT}")];
                LISTED
                    .map(|sql| values.iter().fold(query(sql), |query, it| query.bind(it.clone())))
                    .into()
            }
            Self::GameText(game, at) => {
                let on = |sql: &'static str| query(sql).bind(&game.0);
                let note = on("INSERT INTO expired_games VALUES ($1, $2) ON CONFLICT DO NOTHING");
                Vec::from_iter(GAME_TEXT.map(on).into_iter().chain([note.bind(at)]))
            }
            Self::Answer(id, question) => {
                let sql = "DELETE FROM answers WHERE participant = $1 AND question = $2";
                vec![query(sql).bind(&id.0).bind(question)]
            }
            Self::Ids(id) => {
                mask_own(db, id).await?;
                vec![query("DELETE FROM platform_ids WHERE participant = $1").bind(&id.0)]
            }
            Self::Stage(code) => vec![query("DELETE FROM stages WHERE code = $1").bind(code)],
        };
        for statement in statements {
            statement.execute(&mut *db).await?;
        }
        Ok(())
    }
}

impl Store {
    pub async fn erased_in(&self, game: &GameId) -> sqlx::Result<Erased> {
        let redacted = query_as("SELECT round, number FROM redactions WHERE game_id = $1");
        let expired = query("SELECT 1 FROM expired_games WHERE game_id = $1");
        Ok(Erased {
            redacted: redacted.bind(&game.0).fetch_all(&self.pool).await?,
            is_expired: expired.bind(&game.0).fetch_optional(&self.pool).await?.is_some(),
        })
    }

    /// It changes whenever words go from a study's games, other than by a withdrawal.
    pub async fn removals_in(&self, study: &str) -> sqlx::Result<i64> {
        let sql = "SELECT (SELECT COUNT(*) FROM redactions) + (
                       SELECT COUNT(*) FROM study_games JOIN expired_games USING (game_id) WHERE study = $1)";
        query_scalar(sql).bind(study).fetch_one(&self.pool).await
    }

    /// Each time that a recording has said exactly this, with its study.
    pub async fn recordings_of(&self, text: &str) -> sqlx::Result<Vec<(String, MessageAt)>> {
        let sql = "SELECT study, game_id, round, number
                   FROM messages JOIN message_texts USING (sent_at, game_id, round, number)
                   JOIN study_games USING (game_id)
                   WHERE text = $1 AND (game_id, seat) IN (
                       SELECT game_id, seat FROM tenures WHERE player = 'recording' AND kind = 'recording')
                   ORDER BY 1, 2, 3, 4";
        let rows = query_as(sql).bind(text).fetch_all(&self.pool).await?;
        let place = |(study, game, round, number): (_, _, i64, i64)| {
            (
                study,
                MessageAt { game: GameId(game), round: round as usize, number: number as usize },
            )
        };
        Ok(rows.into_iter().map(place).collect())
    }
}
