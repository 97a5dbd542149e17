//! Which study on Prolific recruits for one of ours.

use sqlx::{AnyConnection, query, query_as};

use super::Store;

#[derive(Clone)]
pub struct OnProlific {
    pub id: String,
    pub workspace: String,
    pub currency: String,
}

impl OnProlific {
    /// It fails if the study has one already.
    pub(super) async fn save(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let sql =
            "INSERT INTO prolific_studies (study, id, workspace, currency) VALUES ($1, $2, $3, $4)";
        let insert = query(sql).bind(study).bind(&self.id).bind(&self.workspace);
        insert.bind(&self.currency).execute(db).await.map(drop)
    }
}

impl Store {
    pub async fn on_prolific(&self, study: &str) -> sqlx::Result<Option<OnProlific>> {
        let sql = "SELECT id, workspace, currency FROM prolific_studies WHERE study = $1";
        let row = query_as(sql).bind(study).fetch_optional(&self.pool).await?;
        Ok(row.map(|(id, workspace, currency)| OnProlific { id, workspace, currency }))
    }
}
