//! Withdrawal: a participant's words and platform ids go; the games that they sat in still rebuild.

use sqlx::{AnyConnection, Executor, query, query_as, query_scalar};

use super::{Database, Store};
use crate::{clock::Time, mask::mask_ids, player::Pseudonym};

const OWN_TEXT: [&str; 3] = [
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, game_id, round, messages.number
         FROM tenures AS own JOIN messages USING (game_id, seat)
         WHERE player = $1 AND NOT EXISTS (
             SELECT 1 FROM tenures AS next
             WHERE next.game_id = own.game_id AND next.seat = own.seat
               AND next.number > own.number AND next.from_round <= round))",
    "DELETE FROM answers WHERE participant = $1",
    "UPDATE reports SET text = '' WHERE reporter = $1",
];

/// Others' text in which the participant's id may stand: how to find it, and how to rewrite it.
const NEARBY_TEXT: [(&str, &str); 4] = [
    (
        "SELECT game_id, text FROM messages JOIN message_texts USING (sent_at, game_id, round, number)
         JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE message_texts SET text = $3 WHERE text = $2 AND (sent_at, game_id, round, number) IN (
             SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    ),
    (
        "SELECT game_id, text FROM reports JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE reports SET text = $3 WHERE game_id = $1 AND text = $2",
    ),
    (
        "SELECT game_id, reason FROM exclusions JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE exclusions SET reason = $3 WHERE game_id = $1 AND reason = $2",
    ),
    (
        "SELECT participant, answer FROM tenures AS own JOIN tenures AS other USING (game_id)
         JOIN answers ON participant = other.player WHERE own.player = $1",
        "UPDATE answers SET answer = $3 WHERE participant = $1 AND answer = $2",
    ),
];

/// Somebody who `has_bonus` keeps their one payable id until it is paid.
pub(super) async fn erase(
    db: &mut AnyConnection,
    id: &Pseudonym,
    has_bonus: bool,
    at: Time,
) -> sqlx::Result<()> {
    query("INSERT INTO withdrawals (participant, made_at) VALUES ($1, $2)")
        .bind(&id.0)
        .bind(at)
        .execute(&mut *db)
        .await?;
    for sql in OWN_TEXT {
        query(sql).bind(&id.0).execute(&mut *db).await?;
    }
    let ids: Vec<String> = query_scalar("SELECT value FROM platform_ids WHERE participant = $1")
        .bind(&id.0)
        .fetch_all(&mut *db)
        .await?;
    for (find, rewrite) in NEARBY_TEXT {
        for (owner, text) in
            query_as::<_, (String, String)>(find).bind(&id.0).fetch_all(&mut *db).await?
        {
            let masked = mask_ids(&text, &ids);
            if masked != text {
                query(rewrite).bind(owner).bind(text).bind(masked).execute(&mut *db).await?;
            }
        }
    }
    let sql =
        "DELETE FROM platform_ids WHERE participant = $1 AND (position > 0 OR $2 = 0 OR EXISTS (
                   SELECT 1 FROM bonuses JOIN bonus_files ON id = file
                   WHERE participant = $1 AND paid_at IS NOT NULL))";
    query(sql).bind(&id.0).bind(i64::from(has_bonus)).execute(db).await.map(drop)
}

impl Store {
    /// Empties SQLite's write-ahead log, which would otherwise keep what has just been erased.
    pub async fn scrub(&self) -> sqlx::Result<()> {
        if let Database::Sqlite(_) = *self.database {
            self.pool.execute("PRAGMA wal_checkpoint(TRUNCATE)").await?;
        }
        Ok(())
    }
}
