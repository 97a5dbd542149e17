//! Who has taken part in other studies, by the keyed hash of their platform id.

use deixis_engine::{names::PILOT, study::Bar};
use deixis_tasks::Study;
use sqlx::{AssertSqlSafe, query_scalar};

use super::Store;

impl Store {
    /// Those of `identities` that have consented to a study which this one bars.
    pub async fn barred(&self, study: &Study, identities: &[String]) -> sqlx::Result<Vec<String>> {
        let mut others = match &study.bar {
            Some(Bar::All) if !identities.is_empty() => self.study_ids().await?,
            Some(Bar::Studies(ids)) if !identities.is_empty() => ids.clone(),
            _ => Vec::new(),
        };
        others.retain(|id| *id != study.id && !id.ends_with(PILOT));
        if others.is_empty() {
            return Ok(Vec::new());
        }
        // Naming the studies lets the index by study and identity serve.
        let marks: Vec<_> =
            (1..=others.len() + identities.len()).map(|n| format!("${n}")).collect();
        let (studies, people) = marks.split_at(others.len());
        let sql = format!(
            "SELECT identity FROM participants WHERE study IN ({}) AND identity IN ({})",
            studies.join(", "),
            people.join(", ")
        );
        let query = query_scalar(AssertSqlSafe(sql)).persistent(false);
        let values = others.iter().chain(identities);
        values.fold(query, |query, value| query.bind(value)).fetch_all(&self.pool).await
    }

    /// A warning for each id under `bar` that no study here has ever had.
    pub async fn idle_bars(&self, study: &Study) -> sqlx::Result<Vec<String>> {
        let Some(Bar::Studies(ids)) = &study.bar else { return Ok(Vec::new()) };
        let known = self.study_ids().await?;
        let warning = |id| {
            format!(
                "`bar` names “{id}”, but this server has never had a study with that id, so it keeps nobody out. Check its spelling."
            )
        };
        Ok(ids.iter().filter(|id| !known.contains(id)).map(warning).collect())
    }

    async fn study_ids(&self) -> sqlx::Result<Vec<String>> {
        query_scalar("SELECT DISTINCT study FROM study_versions").fetch_all(&self.pool).await
    }
}
