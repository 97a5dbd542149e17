//! A study's participants. Only its desk gets their platform ids.

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, query_as, query_scalar};
use tokio::task::consume_budget;

use super::{
    Assignment, Store, Write, from_json, from_optional_json,
    rows::{Value, row},
    to_json, to_name,
};
use crate::{
    game::{Flag, GameId},
    intake::{Bygones, Participant},
    player::Pseudonym,
};

impl Write {
    pub fn participant(study: &str, participant: &Participant) -> Self {
        let Participant { id, consented_at, browser, identity, .. } = participant;
        Self::Rows(vec![row!(
            Participant,
            id,
            study,
            *consented_at,
            to_json(participant),
            browser.as_str(),
            identity.as_str(),
            Value::Text(participant.treatment.clone()),
            Value::Text(participant.exit().as_ref().map(to_name)),
        )])
    }

    pub fn platform_ids(Participant { id, ids, .. }: &Participant) -> Self {
        let rows = ids.iter().enumerate().map(|(position, (name, value))| {
            row!(PlatformId, id, position, name.as_str(), value.as_str())
        });
        Self::Rows(rows.collect())
    }

    pub fn answer(id: &Pseudonym, question: &str, answer: &str) -> Self {
        Self::Rows(vec![row!(Answer, id, question, answer)])
    }

    pub fn assignment(study: &str, game: &GameId, assignment: Assignment) -> Self {
        let Assignment { version, treatment, unmatched } = assignment;
        Self::Rows(vec![row!(Assignment, game, study, version, treatment, unmatched)])
    }

    pub fn flag(game: &GameId, id: &Pseudonym, flag: Flag) -> Self {
        Self::Rows(vec![row!(Flag, game, id.0.as_str(), to_name(&flag))])
    }
}

impl Store {
    /// In order of consent.
    pub async fn participants(&self, study: &str) -> sqlx::Result<Vec<Participant>> {
        let sql = "SELECT state FROM participants WHERE study = $1 ORDER BY consented_at, id";
        let mut states = query_scalar::<_, String>(sql).bind(study).fetch(&self.pool);
        let mut participants = Vec::new();
        while let Some(state) = states.try_next().await? {
            participants.push(from_json(&state)?);
            // A large study must not keep games from this thread.
            consume_budget().await;
        }
        Ok(participants)
    }

    /// Newest first.
    pub async fn some_participants(
        &self,
        study: &str,
        skip: usize,
        most: usize,
    ) -> sqlx::Result<Vec<Participant>> {
        let sql = "SELECT state FROM participants WHERE study = $1
                   ORDER BY consented_at DESC, id DESC LIMIT $2 OFFSET $3";
        let states = query_scalar::<_, String>(sql).bind(study).bind(most as i64).bind(skip as i64);
        states.fetch_all(&self.pool).await?.iter().map(|state| from_json(state)).collect()
    }

    pub async fn participant(
        &self,
        study: &str,
        id: &Pseudonym,
    ) -> sqlx::Result<Option<Participant>> {
        let sql = "SELECT state FROM participants WHERE study = $1 AND id = $2";
        let state = query_scalar(sql).bind(study).bind(&id.0).fetch_optional(&self.pool).await?;
        from_optional_json(state)
    }

    /// Whoever last consented under a platform id's keyed hash.
    pub async fn latest_under(
        &self,
        study: &str,
        identity: &str,
    ) -> sqlx::Result<Option<Pseudonym>> {
        let sql = "SELECT consented_at, id FROM participants WHERE study = $1 AND identity = $2";
        let all = query_as::<_, (i64, String)>(sql).bind(study).bind(identity);
        Ok(all.fetch_all(&self.pool).await?.into_iter().max().map(|(_, id)| Pseudonym(id)))
    }

    /// Those who have no ending yet.
    pub async fn taking_part(&self, study: &str) -> sqlx::Result<Vec<Participant>> {
        self.with_ids("study = $1 AND ending IS NULL", study, &[]).await
    }

    /// Those who have ended, and whose browser or identity is among `keys`.
    pub async fn ended_under(
        &self,
        study: &str,
        keys: &[String],
    ) -> sqlx::Result<Vec<Participant>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let list: Vec<_> = (2..2 + keys.len()).map(|number| format!("${number}")).collect();
        // With an OR, SQLite would read through the whole study.
        let [by_browser, by_identity] = ["browser", "identity"].map(|column| {
            let list = list.join(", ");
            format!("SELECT id FROM participants WHERE study = $1 AND {column} IN ({list})")
        });
        let condition = format!("ending IS NOT NULL AND id IN ({by_browser} UNION {by_identity})");
        self.with_ids(&condition, study, keys).await
    }

    pub async fn bygones(&self, study: &str) -> sqlx::Result<Bygones> {
        let sql = "SELECT treatment, COUNT(*), COUNT(CASE ending WHEN 'completed' THEN 1 END)
                   FROM participants WHERE study = $1 AND ending IS NOT NULL GROUP BY treatment";
        let groups = query_as::<_, (Option<String>, i64, i64)>(sql).bind(study);
        let mut bygones = Bygones::default();
        for (treatment, assigned, completed) in groups.fetch_all(&self.pool).await? {
            bygones.completed += completed as usize;
            bygones.assigned.extend(treatment.map(|name| (name, assigned as usize)));
        }
        Ok(bygones)
    }

    /// In `condition`, `$1` is the study, and `keys` follow.
    async fn with_ids(
        &self,
        condition: &str,
        study: &str,
        keys: &[String],
    ) -> sqlx::Result<Vec<Participant>> {
        let sql = format!(
            "SELECT id, state, name, value FROM participants LEFT JOIN platform_ids ON participant = id
             WHERE {condition} ORDER BY consented_at, id, position"
        );
        type Joined = (String, String, Option<String>, Option<String>);
        // Every length of list is another statement, and they would crowd the others out.
        let rows = query_as::<_, Joined>(AssertSqlSafe(sql)).persistent(false).bind(study);
        let rows = keys.iter().fold(rows, |rows, key| rows.bind(key)).fetch_all(&self.pool).await?;
        let participant = |rows: &[Joined]| {
            let mut participant: Participant = from_json(&rows[0].1)?;
            if !participant.withdrawn {
                let ids = rows.iter().map(|(.., name, value)| name.clone().zip(value.clone()));
                participant.ids = ids.flatten().collect();
            }
            Ok(participant)
        };
        rows.chunk_by(|one, next| one.0 == next.0).map(participant).collect()
    }
}
