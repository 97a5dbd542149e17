//! Bonus files. A participant's bonus is owed, then in one file, then paid.
//!
//! A file is either downloaded and pasted into a platform, or sent through Prolific's API.

use deixis_engine::{money::Money, player::Pseudonym, time::Time};
use sqlx::{AnyConnection, query, query_as};

use super::Store;

#[derive(Clone)]
pub struct BonusFile {
    pub id: String,
    pub currency: String,
    pub made_at: Time,
    pub downloaded_at: Option<Time>,
    pub paid_at: Option<Time>,
    /// With fees. Present only if it goes through Prolific's API.
    pub cost: Option<Money>,
    pub bonuses: Vec<Bonus>,
}

#[derive(Clone, Debug)]
pub struct Bonus {
    pub participant: Pseudonym,
    pub amount: Money,
    /// How many of the same amount Prolific had paid them, when it was asked to pay this.
    pub alike_before: i64,
}

impl BonusFile {
    pub fn total(&self) -> Money {
        self.bonuses.iter().map(|bonus| bonus.amount).sum()
    }

    /// Whether Prolific may have been asked to pay it, and has not said that it will.
    pub fn is_unsettled(&self) -> bool {
        self.cost.is_some() && self.paid_at.is_none()
    }
}

/// Each is safe to make twice, and does nothing to a file that is in no state for it.
pub enum FileChange {
    Downloaded(Time),
    Paid(Time),
    /// Takes back the researcher's word that it was paid.
    Unpaid,
    /// These people's bonuses are owed again, unless it has been downloaded or paid.
    Without(Vec<Pseudonym>),
}

impl FileChange {
    pub(super) async fn execute(
        &self,
        db: &mut AnyConnection,
        study: &str,
        file: &str,
    ) -> sqlx::Result<()> {
        let about = |sql: &'static str| query(sql).bind(file).bind(study);
        let statement = match self {
            Self::Downloaded(at) => about(
                "UPDATE bonus_files SET downloaded_at = $3 WHERE id = $1 AND study = $2 AND downloaded_at IS NULL",
            ).bind(at),
            Self::Paid(at) => about(
                "UPDATE bonus_files SET paid_at = $3 WHERE id = $1 AND study = $2 AND paid_at IS NULL",
            ).bind(at),
            Self::Unpaid => about("UPDATE bonus_files SET paid_at = NULL WHERE id = $1 AND study = $2 AND cost IS NULL"),
            Self::Without(people) => {
                // It locks the row, so that no other server can hand the file out meanwhile.
                let lock = about(
                    "UPDATE bonus_files SET made_at = made_at
                     WHERE id = $1 AND study = $2 AND downloaded_at IS NULL AND paid_at IS NULL",
                );
                if lock.execute(&mut *db).await?.rows_affected() == 0 {
                    return Ok(());
                }
                for person in people {
                    let sql = "DELETE FROM bonuses WHERE file = $1 AND participant = $2";
                    query(sql).bind(file).bind(&person.0).execute(&mut *db).await?;
                }
                about("DELETE FROM bonus_files WHERE id = $1 AND study = $2 AND NOT EXISTS (SELECT 1 FROM bonuses WHERE file = $1)")
            }
        };
        statement.execute(db).await.map(drop)
    }
}

/// It fails if anybody in it is in another, or if it would be the study's second unsettled one.
pub(super) async fn save_file(
    db: &mut AnyConnection,
    study: &str,
    file: &BonusFile,
) -> sqlx::Result<()> {
    let sql =
        "INSERT INTO bonus_files (id, study, currency, made_at, cost) VALUES ($1, $2, $3, $4, $5)";
    query(sql)
        .bind(&file.id)
        .bind(study)
        .bind(&file.currency)
        .bind(file.made_at)
        .bind(file.cost.map(|cost| cost.0))
        .execute(&mut *db)
        .await?;
    for Bonus { participant, amount, alike_before } in &file.bonuses {
        let sql = "INSERT INTO bonuses (participant, file, hundredths, alike_before) VALUES ($1, $2, $3, $4)";
        let insert = query(sql).bind(&participant.0).bind(&file.id).bind(amount.0);
        insert.bind(alike_before).execute(&mut *db).await?;
    }
    Ok(())
}

impl Store {
    /// Oldest first.
    pub async fn bonus_files(&self, study: &str) -> sqlx::Result<Vec<BonusFile>> {
        let sql = "SELECT id, currency, made_at, downloaded_at, paid_at, cost, participant, hundredths, alike_before
                   FROM bonus_files JOIN bonuses ON file = id WHERE study = $1 ORDER BY made_at, id";
        let mut files: Vec<BonusFile> = Vec::new();
        for (
            id,
            currency,
            made_at,
            downloaded_at,
            paid_at,
            cost,
            participant,
            amount,
            alike_before,
        ) in query_as(sql).bind(study).fetch_all(&self.pool).await?
        {
            let bonus =
                Bonus { participant: Pseudonym(participant), amount: Money(amount), alike_before };
            match files.last_mut().filter(|file| file.id == id) {
                Some(file) => file.bonuses.push(bonus),
                None => {
                    let (cost, bonuses) = (Option::map(cost, Money), vec![bonus]);
                    files.push(BonusFile {
                        id,
                        currency,
                        made_at,
                        downloaded_at,
                        paid_at,
                        cost,
                        bonuses,
                    })
                }
            }
        }
        Ok(files)
    }

    /// Each platform id's amount in a file, as platforms read it. A file that has been paid
    /// or sent to Prolific has none, so it cannot be paid again.
    pub async fn payees(&self, study: &str, file: &str) -> sqlx::Result<Vec<(String, String)>> {
        let sql = "SELECT value, currency, CAST(SUM(hundredths) AS BIGINT)
                   FROM bonus_files JOIN bonuses ON file = id JOIN platform_ids USING (participant)
                   WHERE id = $1 AND study = $2 AND paid_at IS NULL AND cost IS NULL AND position = 0
                   GROUP BY value, currency ORDER BY value";
        let rows = query_as(sql).bind(file).bind(study).fetch_all(&self.pool).await?;
        let line = |(id, currency, amount): (_, String, _)| {
            (id, Money(amount).decimal(&currency).to_string())
        };
        Ok(rows.into_iter().map(line).collect())
    }
}
