//! Clears up after an import, however it ended. No step changes what anybody sees.

use std::time::Duration;

use sqlx::{AnyConnection, query, query_as};
use tokio::time::{Instant, sleep};

use super::Session;
use crate::Store;

/// A game's next message may have to wait this long.
const LONGEST_COMMIT: Duration = Duration::from_millis(15);
const EVERY: Duration = Duration::from_secs(60);

/// In an order that foreign keys allow.
const FORGET: [&str; 6] = [
    "DELETE FROM tallies WHERE game_id = $1",
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    "DELETE FROM messages WHERE game_id = $1",
    "DELETE FROM responses WHERE game_id = $1",
    "DELETE FROM rounds WHERE game_id = $1",
    "DELETE FROM tenures WHERE game_id = $1",
];

/// To the id `$1`, from `$2`. With no list of columns, each fails if its table gains one.
const COPY: [&str; 6] = [
    "INSERT INTO tenures SELECT $1, seat, number, from_round, kind, player, started_at, cause
     FROM tenures WHERE game_id = $2",
    "INSERT INTO rounds SELECT $1, round, stimulus, started_at FROM rounds WHERE game_id = $2",
    "INSERT INTO responses SELECT $1, round, seat, action_id, response, made_at, trace
     FROM responses WHERE game_id = $2",
    "INSERT INTO messages SELECT $1, round, number, seat, action_id, phase, sent_at, trace
     FROM messages WHERE game_id = $2",
    "INSERT INTO message_texts SELECT $1, round, number, sent_at, text
     FROM messages JOIN message_texts USING (sent_at, game_id, round, number) WHERE game_id = $2",
    "INSERT INTO tallies SELECT $1, players, kind, stand_in, answered, won, scored, model_right
     FROM tallies WHERE game_id = $2",
];

/// A staged game's id, its own id, and whether it counts.
type Staged = (String, String, i64);

impl Session {
    /// Only with the lock.
    pub(super) async fn tidy(&mut self, progress: impl Fn(f64)) -> sqlx::Result<()> {
        let all = query_as("SELECT id, game_id, is_current FROM staged_games ORDER BY id");
        let all: Vec<Staged> = all.fetch_all(&mut self.db).await?;
        let mut left = all.iter();
        while left.len() > 0 {
            progress(1.0 - left.len() as f64 / all.len() as f64);
            let mut turn = self.take_turn().await?;
            let began = Instant::now();
            for staged in left.by_ref() {
                unstage(&mut turn, staged).await?;
                if began.elapsed() > LONGEST_COMMIT {
                    break;
                }
            }
            turn.commit().await?;
        }
        Ok(())
    }
}

async fn unstage(db: &mut AnyConnection, (id, game, is_current): &Staged) -> sqlx::Result<()> {
    // First, so that a redaction comes wholly before the copy or after it.
    query("DELETE FROM staged_games WHERE id = $1").bind(id).execute(&mut *db).await?;
    if *is_current == 1 {
        for sql in FORGET {
            query(sql).bind(game).execute(&mut *db).await?;
        }
        for sql in COPY {
            query(sql).bind(game).bind(id).execute(&mut *db).await?;
        }
    }
    let rest = ["DELETE FROM imports WHERE game_id = $1", "DELETE FROM games WHERE id = $1"];
    for sql in FORGET.into_iter().chain(rest) {
        query(sql).bind(id).execute(&mut *db).await?;
    }
    Ok(())
}

impl Store {
    /// Clears what any import that was killed has left: now, and then every minute.
    pub fn tidy_after_imports(&self) {
        let store = self.clone();
        tokio::spawn(self.lease.clone().run_until_cancelled_owned(async move {
            loop {
                if let Err(error) = store.tidy().await {
                    tracing::debug!(%error, "could not clear up after an import");
                }
                sleep(EVERY).await;
            }
        }));
    }

    async fn tidy(&self) -> sqlx::Result<()> {
        let any = query("SELECT 1 FROM staged_games LIMIT 1");
        if any.fetch_optional(&self.research).await?.is_none() {
            return Ok(());
        }
        let mut session = Session::open(&self.database).await?;
        if session.try_lock().await? {
            session.tidy(|_| {}).await?;
        }
        session.close().await
    }
}
