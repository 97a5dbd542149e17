//! How many came to a study, and how many of them were turned away before consent.

use std::collections::HashMap;

use deixis_engine::intake::TurnedAway;
use sqlx::query_as;

use super::{
    Store, Write,
    rows::{Kind, Row, Value},
};

impl Write {
    pub fn visit(study: &str, browser: &str, outcome: Option<TurnedAway>) -> Self {
        let outcome = Value::Text(outcome.map(|why| why.name().into()));
        Self::Rows(vec![Row(Kind::Visit, vec![study.into(), browser.into(), outcome])])
    }
}

impl Store {
    /// Under `arrived`, and under each name of a [`TurnedAway`]. `study_full` includes its causes.
    pub async fn counts(&self, study: &str) -> sqlx::Result<HashMap<String, i64>> {
        let older = query_as("SELECT name, total FROM study_counts WHERE study = $1").bind(study);
        let mut counts: HashMap<String, i64> =
            older.fetch_all(&self.pool).await?.into_iter().collect();
        let sql = "SELECT outcome, COUNT(*) FROM visits WHERE study = $1 GROUP BY outcome";
        let visits: Vec<(Option<String>, i64)> =
            query_as(sql).bind(study).fetch_all(&self.pool).await?;
        let causes = [TurnedAway::Barred, TurnedAway::CrowdedOut].map(TurnedAway::name);
        for (outcome, count) in visits {
            let full =
                outcome.as_deref().filter(|name| causes.contains(name)).map(|_| "study_full");
            for name in [Some("arrived"), outcome.as_deref(), full].into_iter().flatten() {
                *counts.entry(name.into()).or_default() += count;
            }
        }
        Ok(counts)
    }
}
