//! Saves rows, many to a statement: a statement costs more than a row does.

use std::fmt::Write;

use sqlx::{AnyConnection, AssertSqlSafe, query};

/// On a busy machine, each statement also waits its turn for a core, twice.
const MOST_ROWS: usize = 512;
/// Longer statements come in powers of two, which keeps them few enough to stay prepared.
const ANY_LENGTH_UP_TO: usize = 32;

/// In an order that foreign keys allow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Staged,
    Game,
    Imported,
    Round,
    Began,
    Redealt,
    Tenure,
    Message,
    Text,
    Response,
    Score,
    Report,
    Ended,
    Settled,
    Tally,
    Participant,
    PlatformId,
    Answer,
    Assignment,
    Flag,
    ConsentPageOpened,
    ConsentPageLeft,
    Visit,
    Stage,
    Agent,
    AgentDeleted,
    Log,
}

pub struct Row(pub Kind, pub Vec<Value>);

pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
}

/// Every row starts with the id of its game or its participant.
macro_rules! row {
    ($kind:ident, $id:expr $(, $value:expr)* $(,)?) => {
        $crate::rows::Row(
            $crate::rows::Kind::$kind,
            vec![$id.0.as_str().into() $(, $value.into())*],
        )
    };
}
pub(super) use row;

impl Kind {
    /// What goes before and after the list of rows. Both databases name its columns `column1` on.
    fn statement(self) -> (&'static str, &'static str) {
        match self {
            Self::Staged => ("INSERT INTO staged_games (id, game_id, exclusion)", ""),
            Self::Game => (
                "INSERT INTO games (id, task, language, settings, created_at)",
                "ON CONFLICT (id) DO UPDATE SET settings = excluded.settings, created_at = excluded.created_at",
            ),
            Self::Imported => ("INSERT INTO imports (game_id, imported_at)", ""),
            Self::Round => ("INSERT INTO rounds (game_id, round, stimulus, started_at)", ""),
            Self::Began => (
                "UPDATE rounds SET started_at = column3 FROM (",
                ") AS given WHERE game_id = column1 AND round = column2",
            ),
            Self::Redealt => (
                "UPDATE rounds SET stimulus = column3 FROM (",
                ") AS given WHERE game_id = column1 AND round = column2",
            ),
            Self::Tenure => (
                "INSERT INTO tenures (game_id, seat, number, from_round, kind, player, started_at, cause)",
                "",
            ),
            Self::Message => (
                "INSERT INTO messages (game_id, round, number, seat, action_id, phase, sent_at, trace)",
                "",
            ),
            Self::Text => ("INSERT INTO message_texts (game_id, round, number, sent_at, text)", ""),
            Self::Response => (
                "INSERT INTO responses (game_id, round, seat, action_id, response, made_at, trace)",
                "",
            ),
            Self::Score => {
                ("INSERT INTO scores (game_id, round, number, model, belief, scored_at)", "")
            }
            Self::Report => (
                "INSERT INTO reports (game_id, reporter, action_id, made_at, text)",
                "ON CONFLICT DO NOTHING",
            ),
            Self::Ended => (
                "UPDATE games SET ending = column2, ended_at = column3 FROM (",
                ") AS given WHERE id = column1",
            ),
            Self::Settled => {
                ("UPDATE games SET settled = 1 FROM (", ") AS given WHERE id = column1")
            }
            Self::Tally => (
                "INSERT INTO tallies (game_id, players, kind, stand_in, answered, won, scored, model_right)",
                "ON CONFLICT DO NOTHING",
            ),
            Self::Participant => (
                "INSERT INTO participants (id, study, consented_at, state, browser, identity, treatment, ending)",
                "ON CONFLICT (id) DO UPDATE SET state = excluded.state, browser = excluded.browser,
                 treatment = excluded.treatment, ending = excluded.ending",
            ),
            Self::PlatformId => {
                ("INSERT INTO platform_ids (participant, position, name, value)", "")
            }
            Self::Answer => ("INSERT INTO answers (participant, question, answer)", ""),
            Self::Assignment => (
                "INSERT INTO study_games (game_id, study, version, treatment, unmatched, group_id)",
                "",
            ),
            Self::Flag => ("INSERT INTO flags (game_id, player, flag)", "ON CONFLICT DO NOTHING"),
            Self::ConsentPageOpened => {
                ("INSERT INTO consent_pages (browser, study)", "ON CONFLICT DO NOTHING")
            }
            Self::ConsentPageLeft => ("DELETE FROM consent_pages WHERE (browser, study) IN (", ")"),
            Self::Visit => (
                "INSERT INTO visits (study, browser, outcome)",
                "ON CONFLICT (study, browser) DO UPDATE SET outcome = excluded.outcome",
            ),
            Self::Stage => (
                "INSERT INTO stages (code, state, created_at)",
                "ON CONFLICT (code) DO UPDATE SET state = excluded.state",
            ),
            Self::Agent => (
                "INSERT INTO agents (name, key_digest)",
                "ON CONFLICT (name) DO UPDATE SET key_digest = excluded.key_digest",
            ),
            Self::AgentDeleted => ("DELETE FROM agents WHERE name IN (", ")"),
            Self::Log => (
                "INSERT INTO log (id, made_at, who, act, study, subject)",
                "ON CONFLICT DO NOTHING",
            ),
        }
    }
}

pub async fn save(db: &mut AnyConnection, mut rows: Vec<&Row>) -> sqlx::Result<()> {
    rows.sort_by_key(|row| row.0);
    let (mut left, is_sqlite) = (&rows[..], db.backend_name() == "SQLite");
    while let Some(first) = left.first() {
        let alike = left.iter().take(MOST_ROWS).take_while(|row| row.0 == first.0).count();
        let (chunk, rest) =
            left.split_at(if alike > ANY_LENGTH_UP_TO { 1 << alike.ilog2() } else { alike });
        let mut statement =
            query(AssertSqlSafe(sql(first.0, chunk.len(), first.1.len(), is_sqlite)));
        for value in chunk.iter().flat_map(|row| &row.1) {
            statement = match value {
                Value::Integer(number) => statement.bind(number),
                Value::Text(text) => statement.bind(text),
            };
        }
        statement.execute(&mut *db).await?;
        left = rest;
    }
    Ok(())
}

fn sql(kind: Kind, rows: usize, columns: usize, is_sqlite: bool) -> String {
    let (head, tail) = kind.statement();
    if is_sqlite {
        // It finds each `$n` by walking through all those before it.
        let row = format!("(?{})", ", ?".repeat(columns - 1));
        return format!("{head} VALUES {} {tail}", vec![row.as_str(); rows].join(", "));
    }
    let mut sql = format!("{head} VALUES ($1");
    for index in 1..rows * columns {
        _ = write!(sql, "{}${}", if index % columns == 0 { "), (" } else { ", " }, index + 1);
    }
    sql + ") " + tail
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(Some(number))
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Integer(Some(number as i64))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(Some(text))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
