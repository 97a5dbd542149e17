//! A study's participants. Their platform ids are read only where asked for by name.

use deixis_engine::{
    game::{Flag, GameId},
    intake::{Participant, Stored},
    names::to_name,
    player::Pseudonym,
    study::PlatformIds,
};
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, query_as, query_scalar};
use tokio::task::consume_budget;

use super::{
    Assignment, Report, Store, Write, from_json, from_name, from_optional_json,
    rows::{Kind, Row, Value, row},
    to_json,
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
        let Assignment { version, treatment, unmatched, group } = assignment;
        let group = Value::Text(group.map(|group| group.0));
        Self::Rows(vec![row!(Assignment, game, study, version, treatment, unmatched, group)])
    }

    pub fn consent_page(study: &str, browser: &str, is_open: bool) -> Self {
        let kind = if is_open { Kind::ConsentPageOpened } else { Kind::ConsentPageLeft };
        Self::Rows(vec![Row(kind, vec![browser.into(), study.into()])])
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

    /// What the link that somebody came by held, their own id first. A withdrawal erases it.
    pub async fn platform_ids(&self, id: &Pseudonym) -> sqlx::Result<PlatformIds> {
        let sql = "SELECT name, value FROM platform_ids WHERE participant = $1 ORDER BY position";
        query_as(sql).bind(&id.0).fetch_all(&self.pool).await
    }

    pub async fn withdrawn(&self, study: &str) -> sqlx::Result<Vec<Participant>> {
        self.with_ids("id IN (SELECT participant FROM withdrawals) AND study = $1", study, &[])
            .await
    }

    pub async fn flags_in(&self, game: &GameId) -> sqlx::Result<Vec<(Pseudonym, Flag)>> {
        let sql = "SELECT player, flag FROM flags WHERE game_id = $1 ORDER BY 1, 2";
        let rows: Vec<(String, String)> = query_as(sql).bind(&game.0).fetch_all(&self.pool).await?;
        rows.into_iter().map(|(player, flag)| Ok((Pseudonym(player), from_name(&flag)?))).collect()
    }

    /// Newest first.
    pub async fn reports_in(&self, game: &GameId) -> sqlx::Result<Vec<Report>> {
        let sql =
            "SELECT reporter, made_at, text FROM reports WHERE game_id = $1 ORDER BY made_at DESC";
        let rows = query_as(sql).bind(&game.0).fetch_all(&self.pool).await?.into_iter();
        let report = |(reporter, made_at, text)| Report {
            game: game.clone(),
            reporter: Pseudonym(reporter),
            made_at,
            text,
        };
        Ok(rows.map(report).collect())
    }

    /// All that a study's intake needs in order to go on.
    pub async fn intake(&self, study: &str) -> sqlx::Result<Stored> {
        let pages = query_scalar("SELECT browser FROM consent_pages WHERE study = $1");
        let alive_at = query_scalar("SELECT alive_at FROM heartbeats WHERE study = $1");
        Ok(Stored {
            admission: self.admission(study).await?,
            participants: self.with_ids("study = $1 AND ending IS NULL", study, &[]).await?,
            completions: self.completions(study).await?,
            consent_pages: pages.bind(study).fetch_all(&self.pool).await?,
            alive_at: alive_at.bind(study).fetch_optional(&self.pool).await?,
        })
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

    /// In `condition`, `$1` is the study, and `keys` follow.
    pub(super) async fn with_ids(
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
