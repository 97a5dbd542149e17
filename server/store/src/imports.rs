use deixis_engine::{
    game::{Record, Task},
    names::IMPORTED,
    time::Time,
};
use sqlx::query;

use super::{Store, StudyWrite, Write, rows};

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

/// The file still has the words that were redacted here.
const REDACT_AGAIN: &str = "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
     SELECT sent_at, game_id, round, number FROM messages JOIN redactions USING (game_id, round, number)
     WHERE game_id = $1)";

impl Store {
    /// Saves all of `records` or none, each in place of an earlier import of the same game, and
    /// with any reason for which it is excluded.
    pub async fn import<T: Task>(
        &self,
        records: impl Iterator<Item = (Record<T>, Option<String>)>,
        now: Time,
    ) -> sqlx::Result<()> {
        let mut transaction = self.pool.begin().await?;
        for (record, exclusion) in records {
            for sql in FORGET {
                query(sql).bind(&record.id.0).execute(&mut *transaction).await?;
            }
            rows::save(&mut transaction, Write::game(&record).rows().iter().collect()).await?;
            query(REDACT_AGAIN).bind(&record.id.0).execute(&mut *transaction).await?;
            let sql =
                "INSERT INTO imports (game_id, imported_at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
            query(sql).bind(&record.id.0).bind(now).execute(&mut *transaction).await?;
            if exclusion.is_some() {
                let write = StudyWrite::Exclusion(record.id, exclusion, now);
                write.execute(&mut transaction, IMPORTED).await?;
            }
        }
        transaction.commit().await
    }
}
