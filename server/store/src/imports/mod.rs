//! Imports games in commits small enough that no game waits for one, and yet all or none.
//!
//! Each game is staged, which keeps it out of `game_list`. One last commit shows them all.

mod session;
mod texts;
mod tidy;

use std::mem;

use deixis_engine::{
    game::{GameId, Record, Task},
    time::Time,
};
use sqlx::query;

use super::{
    Store, Write,
    rows::{self, Kind, Row, Value, row},
};
use session::Session;
use texts::Texts;

/// About 15 ms of SQLite's time.
const ROWS_A_COMMIT: usize = 4096;

/// This and the next make the last commit.
const EXCLUDE: &str = "INSERT INTO exclusions (game_id, reason, made_at)
     SELECT game_id, exclusion, $1 FROM staged_games WHERE exclusion IS NOT NULL
     ON CONFLICT (game_id) DO UPDATE SET reason = excluded.reason";
const SHOW: [&str; 4] = [
    "DELETE FROM staged_games WHERE id = game_id",
    "UPDATE staged_games SET is_current = 1",
    "UPDATE games SET settings = next.settings, created_at = next.created_at, ended_at = next.ended_at
     FROM staged_games JOIN games AS next USING (id) WHERE games.id = game_id",
    // A replacement may have words that were redacted while it was on its way.
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, id, messages.round, messages.number
         FROM redactions JOIN staged_games USING (game_id) JOIN messages
         ON (messages.game_id, messages.round, messages.number) = (id, redactions.round, redactions.number))",
];

/// The one import under way. If it is dropped, the next import or a server clears what it wrote.
pub struct Import {
    session: Session,
    now: Time,
    unsaved: Vec<Row>,
    texts: Texts,
}

impl Store {
    /// Waits for any other import to end, after telling `waiting` so, and clears what one has left.
    pub async fn begin_import(
        &self,
        now: Time,
        waiting: impl FnOnce(),
        tidying: impl Fn(f64),
    ) -> sqlx::Result<Import> {
        let mut session = Session::open(&self.database).await?;
        session.lock(waiting).await?;
        session.tidy(tidying).await?;
        Ok(Import { session, now, unsaved: Vec::new(), texts: Texts::default() })
    }
}

impl Import {
    /// A game whose id no other has, with any reason for which it is excluded.
    pub async fn add<T: Task>(
        &mut self,
        record: Record<T>,
        exclusion: Option<String>,
    ) -> sqlx::Result<()> {
        self.stage(record.id.clone(), record, exclusion).await
    }

    /// As [`Self::add`], in place of an earlier import of the same game.
    pub async fn replace<T: Task>(
        &mut self,
        record: Record<T>,
        exclusion: Option<String>,
    ) -> sqlx::Result<()> {
        // No game has this id, since ids are trimmed as they are read.
        let (id, spare) = (record.id.clone(), GameId(format!(" {}", record.id.0)));
        self.stage(id, Record { id: spare, ..record }, exclusion).await
    }

    /// Shows every game at once.
    pub async fn commit(&mut self) -> sqlx::Result<()> {
        self.save_texts().await?;
        self.save(1).await?;
        let mut turn = self.session.take_turn().await?;
        query(EXCLUDE).bind(self.now).execute(&mut *turn).await?;
        for sql in SHOW {
            query(sql).execute(&mut *turn).await?;
        }
        turn.commit().await
    }

    /// Clears what was not committed, and what was replaced. `progress` is told the share that is done.
    pub async fn close(mut self, progress: impl Fn(f64)) -> sqlx::Result<()> {
        self.session.tidy(progress).await?;
        self.session.close().await
    }

    async fn stage<T: Task>(
        &mut self,
        id: GameId,
        record: Record<T>,
        exclusion: Option<String>,
    ) -> sqlx::Result<()> {
        // First, so that no commit has a game without it.
        self.unsaved.push(row!(Staged, record.id, id.0.as_str(), Value::Text(exclusion)));
        if let Write::Rows(rows) = Write::game(&record) {
            self.unsaved.extend(rows.into_iter().filter(|row| row.0 != Kind::Text));
        }
        self.unsaved.extend((record.id == id).then(|| row!(Imported, id, self.now)));
        self.texts.add(record);
        if self.texts.is_full() {
            self.save_texts().await?;
        }
        self.save(ROWS_A_COMMIT).await
    }

    /// They follow their messages, through which they are cleared.
    async fn save_texts(&mut self) -> sqlx::Result<()> {
        for row in mem::take(&mut self.texts).into_rows() {
            self.unsaved.push(row);
            self.save(ROWS_A_COMMIT).await?;
        }
        Ok(())
    }

    /// Until there are fewer than `least` left. A long game takes several commits.
    async fn save(&mut self, least: usize) -> sqlx::Result<()> {
        let mut saved = 0;
        for rows in self.unsaved.chunks(ROWS_A_COMMIT).filter(|rows| rows.len() >= least) {
            let mut turn = self.session.take_turn().await?;
            rows::save(&mut turn, rows.iter().collect()).await?;
            turn.commit().await?;
            saved += rows.len();
        }
        self.unsaved.drain(..saved);
        Ok(())
    }
}
