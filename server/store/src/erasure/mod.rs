//! Withdrawal: what a participant gave goes; the games that they sat in still rebuild.

mod ids;
mod removal;
mod retention;
mod scrubber;
#[cfg(test)]
mod tests;

use deixis_engine::{intake::Participant, money::Money, player::Pseudonym, time::Time};
use deixis_tasks::Study;
use sqlx::{AnyConnection, query};

use super::{StudyWrite, Write};

pub(super) use ids::mask_withdrawn;
pub use removal::{Erased, MessageAt, Removal};
pub use scrubber::Scrubber;

const OWN_DATA: [&str; 5] = [
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, game_id, round, messages.number
         FROM tenures AS own JOIN messages USING (game_id, seat)
         WHERE player = $1 AND NOT EXISTS (
             SELECT 1 FROM tenures AS next
             WHERE next.game_id = own.game_id AND next.seat = own.seat
               AND next.number > own.number AND next.from_round <= round))",
    // Each prompt repeats the game so far.
    "DELETE FROM chat_texts WHERE call_id IN (
         SELECT id FROM chat_calls JOIN tenures USING (game_id) WHERE player = $1)",
    "DELETE FROM answers WHERE participant = $1",
    "DELETE FROM flags WHERE player = $1 AND game_id IN (SELECT game_id FROM tenures WHERE player = $1)",
    "UPDATE reports SET text = '' WHERE reporter = $1",
];

const OWN_RESPONSES: [&str; 2] = [
    "DELETE FROM responses WHERE (game_id, seat) IN (SELECT game_id, seat FROM tenures WHERE player = $1)",
    "DELETE FROM tallies WHERE game_id IN (SELECT game_id FROM tenures WHERE player = $1)",
];

/// `$2` keeps the id that names them until their bonus is paid, and `$3` keeps it regardless.
const OWN_IDS: &str =
    "DELETE FROM platform_ids WHERE participant = $1 AND (position > 0 OR $3 = 0 AND (
    $2 = 0 OR EXISTS (SELECT 1 FROM bonuses JOIN bonus_files ON id = file
                      WHERE participant = $1 AND paid_at IS NOT NULL)))";

/// Doing it again is safe, and erases an id that is no longer needed.
pub struct Erasure {
    id: Pseudonym,
    with_responses: bool,
    may_have_bonus: bool,
    awaits_credit: bool,
    at: Time,
}

impl Write {
    pub fn erasure(participant: &Participant, terms: &Study, at: Time) -> Self {
        let has_bonus = participant.ending().is_some_and(|(.., pay)| pay.bonus > Money(0));
        let erasure = Erasure {
            id: participant.id.clone(),
            with_responses: terms.task.erases_responses(),
            may_have_bonus: has_bonus || participant.awaits_ruling(),
            awaits_credit: participant.awaits_credit(terms),
            at,
        };
        Self::Study(terms.id.clone(), StudyWrite::Erasure(erasure))
    }

    pub fn erases(&self) -> bool {
        matches!(
            self,
            Self::Study(_, StudyWrite::Erasure(_) | StudyWrite::Mask(_) | StudyWrite::Removal(_))
        )
    }
}

impl Erasure {
    pub(super) async fn execute(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        let id = &self.id.0;
        let sql =
            "INSERT INTO withdrawals (participant, made_at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        query(sql).bind(id).bind(self.at).execute(&mut *db).await?;
        for sql in
            OWN_DATA.into_iter().chain(OWN_RESPONSES.into_iter().filter(|_| self.with_responses))
        {
            query(sql).bind(id).execute(&mut *db).await?;
        }
        mask_withdrawn(db, &self.id).await?;
        let [until_paid, regardless] = [self.may_have_bonus, self.awaits_credit].map(i64::from);
        query(OWN_IDS).bind(id).bind(until_paid).bind(regardless).execute(db).await.map(drop)
    }
}
