//! Rows, back into games.

use deixis_engine::{
    game::{Event, GameId, Message, Record, Response, Round, Score, Seat, Task, Tenure},
    player::{Player, Pseudonym},
};
use deixis_tasks::{AnyRecord, Listed, each_task};
use sqlx::{Row, any::AnyRow, query, query_scalar};

use super::{Store, from_json, from_name, from_optional_json};

/// A game's rounds, and then its events in an order in which they can be applied.
const PARTS: [&str; 5] = [
    "SELECT round, stimulus, started_at FROM rounds WHERE game_id = $1 ORDER BY round",
    "SELECT * FROM tenures WHERE game_id = $1 ORDER BY seat, number",
    "SELECT messages.*, text
     FROM messages LEFT JOIN message_texts USING (sent_at, game_id, round, number)
     WHERE game_id = $1 ORDER BY round, number",
    "SELECT * FROM responses WHERE game_id = $1",
    // The last applied wins, and the one that players saw is the earliest.
    "SELECT * FROM scores WHERE game_id = $1 ORDER BY scored_at DESC",
];

/// The rows of one game, whatever its task.
struct StoredGame {
    game: AnyRow,
    parts: [Vec<AnyRow>; PARTS.len()],
}

impl Store {
    /// A consistent copy, even of a game in play.
    async fn stored_game(&self, id: &GameId) -> sqlx::Result<StoredGame> {
        let mut snapshot = self.pool.begin_with(self.database.begin_snapshot()).await?;
        let game = query("SELECT * FROM games WHERE id = $1").bind(&id.0);
        let mut stored =
            StoredGame { game: game.fetch_one(&mut *snapshot).await?, parts: Default::default() };
        for (sql, rows) in PARTS.into_iter().zip(&mut stored.parts) {
            *rows = query(sql).bind(&id.0).fetch_all(&mut *snapshot).await?;
        }
        Ok(stored)
    }

    pub async fn game<T: Task>(&self, id: &GameId) -> sqlx::Result<Record<T>> {
        self.stored_game(id).await?.read()
    }

    pub async fn any_game(&self, id: &GameId) -> sqlx::Result<AnyRecord> {
        let stored = self.stored_game(id).await?;
        let task: String = stored.game.try_get("task")?;
        let read = each_task!(T => T::NAMES.contains(&&*task).then(|| stored.read::<T>().map(T::any_record)));
        let unknown = || Err(sqlx::Error::Decode(format!("unknown task `{task}`").into()));
        read.into_iter().flatten().next().unwrap_or_else(unknown)
    }

    /// The demo game that a person sat down in.
    pub async fn game_of(&self, person: &Pseudonym) -> sqlx::Result<Option<GameId>> {
        let sql = "SELECT game_id FROM tenures WHERE player = $1 ORDER BY started_at DESC LIMIT 1";
        Ok(query_scalar(sql).bind(&person.0).fetch_optional(&self.pool).await?.map(GameId))
    }

    /// A study's games that are in play or still lack a score.
    pub async fn unsettled_games(&self, study: &str) -> sqlx::Result<Vec<GameId>> {
        let sql = "SELECT id FROM game_list WHERE settled = 0 AND study = $1";
        let ids = query_scalar(sql).bind(study).fetch_all(&self.pool).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }
}

impl StoredGame {
    fn read<T: Task>(&self) -> sqlx::Result<Record<T>> {
        let Self { game, parts: [rounds, tenures, messages, responses, scores] } = self;
        let seats = tenures.last().map_or(Ok(0), |last| index(last, "seat"))? + 1;
        let mut record = Record {
            id: GameId(game.try_get("id")?),
            language: game
                .try_get::<String, _>("language")?
                .parse()
                .map_err(sqlx::Error::decode)?,
            settings: from_json(&game.try_get::<String, _>("settings")?)?,
            created_at: game.try_get("created_at")?,
            tenures: vec![Vec::new(); seats],
            rounds: rounds.iter().map(dealt).collect::<sqlx::Result<_>>()?,
            ending: from_optional_json(game.try_get("ending")?)?.zip(game.try_get("ended_at")?),
        };
        let events = (tenures.iter().map(reseated))
            .chain(messages.iter().map(said))
            .chain(responses.iter().map(responded))
            .chain(scores.iter().map(scored));
        for event in events {
            record.apply(event?);
        }
        Ok(record)
    }
}

fn dealt<T: Task>(row: &AnyRow) -> sqlx::Result<Round<T>> {
    let deal = from_json(&row.try_get::<String, _>("stimulus")?)?;
    Ok(Round { started_at: row.try_get("started_at")?, ..Round::new(index(row, "round")?, deal) })
}

pub(super) fn index(row: &AnyRow, column: &str) -> sqlx::Result<usize> {
    row.try_get::<i64, _>(column)?.try_into().map_err(sqlx::Error::decode)
}

fn reseated<T: Task>(row: &AnyRow) -> sqlx::Result<Event<T>> {
    let name = row.try_get("player")?;
    let player = match row.try_get::<String, _>("kind")?.as_str() {
        "person" => Player::Person(Pseudonym(name)),
        "model" => Player::Model(name),
        "agent" => Player::Agent(name),
        "recording" => Player::Recording,
        "nobody" => Player::Nobody,
        other => {
            return Err(sqlx::Error::Decode(format!("unknown kind of player `{other}`").into()));
        }
    };
    let tenure = Tenure {
        player,
        from_round: index(row, "from_round")?,
        started_at: row.try_get("started_at")?,
        cause: row.try_get::<Option<String>, _>("cause")?.as_deref().map(from_name).transpose()?,
    };
    Ok(Event::Reseated { seat: Seat(index(row, "seat")?), number: index(row, "number")?, tenure })
}

fn said<T: Task>(row: &AnyRow) -> sqlx::Result<Event<T>> {
    let message = Message {
        seat: Seat(index(row, "seat")?),
        action_id: row.try_get("action_id")?,
        text: row.try_get::<Option<String>, _>("text")?.unwrap_or_default(),
        after_click: row.try_get::<String, _>("phase")? == "after",
        sent_at: row.try_get("sent_at")?,
        trace: from_optional_json(row.try_get("trace")?)?,
        score: None,
    };
    Ok(Event::Said { round: index(row, "round")?, number: index(row, "number")?, message })
}

fn responded<T: Task>(row: &AnyRow) -> sqlx::Result<Event<T>> {
    let response = Response {
        seat: Seat(index(row, "seat")?),
        action_id: row.try_get("action_id")?,
        choice: from_json(&row.try_get::<String, _>("response")?)?,
        made_at: row.try_get("made_at")?,
        trace: from_optional_json(row.try_get("trace")?)?,
    };
    Ok(Event::Responded { round: index(row, "round")?, response })
}

fn scored<T: Task>(row: &AnyRow) -> sqlx::Result<Event<T>> {
    let score = Score {
        model: row.try_get("model")?,
        belief: from_json(&row.try_get::<String, _>("belief")?)?,
        scored_at: row.try_get("scored_at")?,
    };
    Ok(Event::Scored { round: index(row, "round")?, number: index(row, "number")?, score })
}
