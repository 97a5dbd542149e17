//! Bonus files. A participant's bonus is owed, then exported in one file, then paid.

use deixis_engine::{money::Money, player::Pseudonym, time::Time};
use sqlx::{AnyConnection, query, query_as};

use super::Store;

#[derive(Clone)]
pub struct BonusFile {
    pub id: String,
    pub currency: String,
    pub made_at: Time,
    pub paid_at: Option<Time>,
    pub bonuses: Vec<(Pseudonym, Money)>,
}

impl BonusFile {
    pub fn total(&self) -> Money {
        self.bonuses.iter().map(|&(_, amount)| amount).sum()
    }
}

pub(super) async fn save_file(
    db: &mut AnyConnection,
    study: &str,
    file: &BonusFile,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO bonus_files (id, study, currency, made_at) VALUES ($1, $2, $3, $4)";
    query(sql)
        .bind(&file.id)
        .bind(study)
        .bind(&file.currency)
        .bind(file.made_at)
        .execute(&mut *db)
        .await?;
    for (participant, amount) in &file.bonuses {
        let sql = "INSERT INTO bonuses (participant, file, hundredths) VALUES ($1, $2, $3)";
        query(sql).bind(&participant.0).bind(&file.id).bind(amount.0).execute(&mut *db).await?;
    }
    Ok(())
}

impl Store {
    /// Oldest first.
    pub async fn bonus_files(&self, study: &str) -> sqlx::Result<Vec<BonusFile>> {
        let sql = "SELECT id, currency, made_at, paid_at, participant, hundredths
                   FROM bonus_files JOIN bonuses ON file = id WHERE study = $1 ORDER BY made_at, id";
        let mut files: Vec<BonusFile> = Vec::new();
        for (id, currency, made_at, paid_at, participant, amount) in
            query_as(sql).bind(study).fetch_all(&self.pool).await?
        {
            let bonus = (Pseudonym(participant), Money(amount));
            match files.last_mut().filter(|file| file.id == id) {
                Some(file) => file.bonuses.push(bonus),
                None => {
                    files.push(BonusFile { id, currency, made_at, paid_at, bonuses: vec![bonus] })
                }
            }
        }
        Ok(files)
    }

    /// Each platform id's amount in a file, as platforms read it. A file that has been paid has none, so it cannot be paid again.
    pub async fn payees(&self, study: &str, file: &str) -> sqlx::Result<Vec<(String, String)>> {
        let sql = "SELECT value, currency, CAST(SUM(hundredths) AS BIGINT)
                   FROM bonus_files JOIN bonuses ON file = id JOIN platform_ids USING (participant)
                   WHERE id = $1 AND study = $2 AND paid_at IS NULL AND position = 0
                   GROUP BY value, currency ORDER BY value";
        let rows = query_as(sql).bind(file).bind(study).fetch_all(&self.pool).await?;
        let line = |(id, currency, amount): (_, String, _)| {
            (id, Money(amount).decimal(&currency).to_string())
        };
        Ok(rows.into_iter().map(line).collect())
    }
}
