//! Rows, back into games.

use std::{cmp::Reverse, sync::LazyLock};

use deixis_engine::{
    game::{Event, GameId, Message, Record, Response, Round, Score, Seat, Task, Tenure},
    player::{Player, Pseudonym},
    time::Time,
};
use deixis_tasks::{AnyRecord, Listed, each_task};
use serde::de::DeserializeOwned;
use sqlx::{Row, any::AnyRow, query, query_scalar};

use super::{Database, Store, from_json, from_name, from_optional_json};

/// Each part of a game: its table, and its columns.
const PARTS: [(&str, &str); 5] = [
    ("rounds", "round, stimulus, started_at"),
    ("tenures", "seat, number, from_round, kind, player, started_at, cause"),
    (
        "messages",
        // A subquery, so that no planner reads through all the texts to join them.
        "round, number, seat, action_id, phase, sent_at, trace, (
             SELECT text FROM message_texts AS texts
             WHERE (texts.sent_at, texts.game_id, texts.round, texts.number)
                 = (messages.sent_at, messages.game_id, messages.round, messages.number))",
    ),
    ("responses", "round, seat, action_id, response, made_at, trace"),
    ("scores", "round, number, model, belief, scored_at"),
];
type RoundRow = (usize, String, Option<Time>);
type TenureRow = (usize, usize, usize, String, String, Time, Option<String>);
type MessageRow = (usize, usize, usize, String, String, Time, Option<String>, Option<String>);
type ResponseRow = (usize, usize, String, String, Time, Option<String>);
type ScoreRow = (usize, usize, String, String, Time);

static FROM_SQLITE: LazyLock<String> =
    LazyLock::new(|| whole_game("json_group_array", "json_array"));
static FROM_POSTGRES: LazyLock<String> =
    LazyLock::new(|| whole_game("json_agg", "json_build_array"));

/// One row, with each part as JSON: fetching a row costs several times what reading it does.
fn whole_game(aggregate: &str, array: &str) -> String {
    let parts = PARTS.map(|(table, columns)| {
        format!(
            "(SELECT CAST({aggregate}({array}({columns})) AS TEXT)
              FROM {table} WHERE game_id = stored_as) AS {table}"
        )
    });
    format!(
        "SELECT games.*, {} FROM game_list JOIN games USING (id) WHERE id = $1",
        parts.join(", ")
    )
}

/// The rows of one game, whatever its task.
struct StoredGame(AnyRow);

impl Store {
    /// A consistent copy, even of a game in play.
    async fn stored_game(&self, id: &GameId) -> sqlx::Result<StoredGame> {
        let sql: &'static str = match *self.database {
            Database::Sqlite(_) => &FROM_SQLITE,
            Database::Postgres(_) => &FROM_POSTGRES,
        };
        query(sql).bind(&id.0).fetch_one(&self.pool).await.map(StoredGame)
    }

    pub async fn game<T: Task>(&self, id: &GameId) -> sqlx::Result<Record<T>> {
        self.stored_game(id).await?.read()
    }

    pub async fn any_game(&self, id: &GameId) -> sqlx::Result<AnyRecord> {
        let stored = self.stored_game(id).await?;
        let task: String = stored.0.try_get("task")?;
        let read = each_task!(T => T::NAMES.contains(&&*task).then(|| stored.read::<T>().map(T::any_record)));
        let unknown = || Err(sqlx::Error::Decode(format!("unknown task `{task}`").into()));
        read.into_iter().flatten().next().unwrap_or_else(unknown)
    }

    /// The demo game that a person sat down in.
    pub async fn game_of(&self, person: &Pseudonym) -> sqlx::Result<Option<GameId>> {
        let sql = "SELECT id FROM tenures JOIN game_list ON id = game_id
                   WHERE player = $1 ORDER BY started_at DESC LIMIT 1";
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
    fn part<R: DeserializeOwned>(&self, table: &str) -> sqlx::Result<Vec<R>> {
        Ok(from_optional_json(self.0.try_get(table)?)?.unwrap_or_default())
    }

    fn read<T: Task>(&self) -> sqlx::Result<Record<T>> {
        let mut rounds = self.part::<RoundRow>("rounds")?;
        let mut tenures = self.part::<TenureRow>("tenures")?;
        let mut messages = self.part::<MessageRow>("messages")?;
        let mut scores = self.part::<ScoreRow>("scores")?;
        rounds.sort_by_key(|&(round, ..)| round);
        tenures.sort_by_key(|&(seat, number, ..)| (seat, number));
        messages.sort_by_key(|&(round, number, ..)| (round, number));
        // The last applied wins, and the one that players saw is the earliest.
        scores.sort_by_key(|&(.., scored_at)| Reverse(scored_at));

        let (game, seats) = (&self.0, tenures.last().map_or(0, |&(seat, ..)| seat) + 1);
        let mut record = Record {
            id: GameId(game.try_get("id")?),
            language: game
                .try_get::<String, _>("language")?
                .parse()
                .map_err(sqlx::Error::decode)?,
            settings: from_json(&game.try_get::<String, _>("settings")?)?,
            created_at: game.try_get("created_at")?,
            tenures: vec![Vec::new(); seats],
            rounds: rounds.into_iter().map(dealt).collect::<sqlx::Result<_>>()?,
            ending: from_optional_json(game.try_get("ending")?)?.zip(game.try_get("ended_at")?),
        };
        let events = (tenures.into_iter().map(reseated))
            .chain(messages.into_iter().map(said))
            .chain(self.part("responses")?.into_iter().map(responded))
            .chain(scores.into_iter().map(scored));
        for event in events {
            record.apply(event?);
        }
        Ok(record)
    }
}

fn dealt<T: Task>((number, stimulus, started_at): RoundRow) -> sqlx::Result<Round<T>> {
    Ok(Round { started_at, ..Round::new(number, from_json(&stimulus)?) })
}

pub(super) fn index(row: &AnyRow, column: &str) -> sqlx::Result<usize> {
    row.try_get::<i64, _>(column)?.try_into().map_err(sqlx::Error::decode)
}

fn reseated<T: Task>(row: TenureRow) -> sqlx::Result<Event<T>> {
    let (seat, number, from_round, kind, name, started_at, cause) = row;
    let player = match kind.as_str() {
        "person" => Player::Person(Pseudonym(name)),
        "model" => Player::Model(name),
        "agent" => Player::Agent(name),
        "recording" => Player::Recording,
        "nobody" => Player::Nobody,
        other => {
            return Err(sqlx::Error::Decode(format!("unknown kind of player `{other}`").into()));
        }
    };
    let cause = cause.as_deref().map(from_name).transpose()?;
    let tenure = Tenure { player, from_round, started_at, cause };
    Ok(Event::Reseated { seat: Seat(seat), number, tenure })
}

fn said<T: Task>(row: MessageRow) -> sqlx::Result<Event<T>> {
    let (round, number, seat, action_id, phase, sent_at, trace, text) = row;
    let message = Message {
        seat: Seat(seat),
        action_id,
        text: text.unwrap_or_default(),
        after_click: phase == "after",
        sent_at,
        trace: from_optional_json(trace)?,
        score: None,
    };
    Ok(Event::Said { round, number, message })
}

fn responded<T: Task>(row: ResponseRow) -> sqlx::Result<Event<T>> {
    let (round, seat, action_id, choice, made_at, trace) = row;
    let (choice, trace) = (from_json(&choice)?, from_optional_json(trace)?);
    let response = Response { seat: Seat(seat), action_id, choice, made_at, trace };
    Ok(Event::Responded { round, response })
}

fn scored<T: Task>((round, number, model, belief, scored_at): ScoreRow) -> sqlx::Result<Event<T>> {
    let score = Score { model, belief: from_json(&belief)?, scored_at };
    Ok(Event::Scored { round, number, score })
}
