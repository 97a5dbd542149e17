//! Studies, and what the researcher does to them.

use std::{collections::HashMap, sync::Arc};

use deixis_engine::{
    game::GameId, intake::Admission, names::to_name, player::Pseudonym, study::Retention,
    time::Time,
};
use deixis_tasks::{
    Study,
    pictures::{Digest, Picture},
};
use serde::Serialize;
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{
    BonusFile, ChatCall, FileChange, OnProlific, RevisionWrite, Store, deletion::Deletion, erasure,
    from_json, from_name, from_optional_json, payments, pictures, pieces::Piece, to_json,
};

/// What a game's players were assigned to, whoever then sat in its seats.
#[derive(Clone, Debug, Serialize)]
pub struct Assignment {
    pub version: String,
    pub treatment: String,
    /// The model has a seat only because no person came in time.
    pub unmatched: bool,
    /// Present where its players play several games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<GameId>,
}

pub enum StudyWrite {
    /// A version by its name, in place of any that is stored under it.
    Version(String, Arc<Study>, Time),
    Picture {
        source: Digest,
        digest: Digest,
        picture: Picture,
    },
    Piece(Piece),
    Revision(RevisionWrite),
    Deletion(Deletion),
    Retention(Retention),
    Removal(erasure::Removal),
    Admission(Admission),
    /// With no reason, the game is taken back in.
    Exclusion(GameId, Option<String>, Time),
    Heartbeat(Time),
    Erasure(erasure::Erasure),
    /// Masks the ids of a participant's withdrawn partners in what has been written since.
    Mask(Pseudonym),
    BonusFile(BonusFile),
    FileChange(String, FileChange),
    /// With nothing, the study is no longer on Prolific.
    OnProlific(Option<OnProlific>),
    /// In place of any with its id.
    ChatCall(Box<ChatCall>),
}

impl StudyWrite {
    pub(super) async fn execute(&self, db: &mut AnyConnection, study: &str) -> sqlx::Result<()> {
        let statement = match self {
            Self::Version(version, terms, at) => query(
                "INSERT INTO study_versions (study, version, settings, first_served_at) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (study, version) DO UPDATE SET settings = excluded.settings",
            )
            .bind(study)
            .bind(version)
            .bind(to_json(&**terms))
            .bind(at),
            Self::Retention(Retention { ids_after_days, text_after_days }) => query(
                "INSERT INTO retentions (study, ids_after_days, text_after_days) VALUES ($1, $2, $3)
                 ON CONFLICT (study) DO UPDATE SET ids_after_days = $2, text_after_days = $3",
            ).bind(study).bind(ids_after_days).bind(text_after_days),
            Self::Removal(removal) => return removal.execute(db, study).await,
            Self::Admission(admission) => query(
                "INSERT INTO doors (study, door) VALUES ($1, $2)
                 ON CONFLICT (study) DO UPDATE SET door = excluded.door",
            ).bind(study).bind(to_name(admission)),
            Self::Exclusion(game, Some(reason), at) => query(
                "INSERT INTO exclusions (game_id, reason, made_at) VALUES ($1, $2, $3)
                 ON CONFLICT (game_id) DO UPDATE SET reason = excluded.reason",
            ).bind(&game.0).bind(reason).bind(at),
            Self::Exclusion(game, None, _) => query("DELETE FROM exclusions WHERE game_id = $1").bind(&game.0),
            Self::Heartbeat(at) => query(
                "INSERT INTO heartbeats (study, alive_at) VALUES ($1, $2)
                 ON CONFLICT (study) DO UPDATE SET alive_at = excluded.alive_at",
            ).bind(study).bind(at),
            Self::Picture { source, digest, picture } => return pictures::save(db, source, digest, picture).await,
            Self::Piece(piece) => return piece.execute(db, study).await,
            Self::Revision(write) => return write.execute(db, study).await,
            Self::Deletion(deletion) => return deletion.execute(db).await,
            Self::Erasure(erasure) => return erasure.execute(db).await,
            Self::Mask(id) => return erasure::mask_withdrawn(db, id).await,
            Self::BonusFile(file) => return payments::save_file(db, study, file).await,
            Self::ChatCall(call) => return call.save(db, study).await,
            Self::FileChange(file, change) => return change.execute(db, study, file).await,
            Self::OnProlific(Some(there)) => return there.save(db, study).await,
            Self::OnProlific(None) => query("DELETE FROM prolific_studies WHERE study = $1").bind(study),
        };
        statement.execute(db).await.map(drop)
    }
}

impl Store {
    pub async fn versions(&self, study: &str) -> sqlx::Result<HashMap<String, Arc<Study>>> {
        let sql = "SELECT version, settings FROM study_versions WHERE study = $1";
        let rows: Vec<(String, String)> = query_as(sql).bind(study).fetch_all(&self.pool).await?;
        rows.into_iter()
            .map(|(version, settings)| Ok((version, Arc::new(from_json(&settings)?))))
            .collect()
    }

    /// The version that was last taken up, or played.
    pub async fn latest_version(&self, study: &str) -> sqlx::Result<Option<Study>> {
        let sql = "SELECT settings FROM study_versions AS own WHERE study = $1 ORDER BY COALESCE((
                       SELECT MAX(created_at) FROM study_games JOIN games ON id = game_id
                       WHERE study = $1 AND version = own.version), first_served_at) DESC LIMIT 1";
        from_optional_json(query_scalar(sql).bind(study).fetch_optional(&self.pool).await?)
    }

    /// Those of its games or, before its first, that of its file. The demo and imports have none.
    pub async fn tasks_of(&self, study: &str) -> sqlx::Result<Vec<String>> {
        let sql =
            "SELECT DISTINCT task FROM study_games JOIN games ON id = game_id WHERE study = $1";
        let mut tasks: Vec<String> = query_scalar(sql).bind(study).fetch_all(&self.pool).await?;
        if tasks.is_empty() {
            tasks
                .extend(self.latest_version(study).await?.map(|terms| to_name(&terms.task.name())));
        }
        Ok(tasks)
    }

    pub async fn admission(&self, study: &str) -> sqlx::Result<Admission> {
        let admission: Option<String> = query_scalar("SELECT door FROM doors WHERE study = $1")
            .bind(study)
            .fetch_optional(&self.pool)
            .await?;
        admission.map_or(Ok(Admission::Open), |name| from_name(&name))
    }

    /// The secret of this name, and whether it was made just now, from `fresh`.
    pub async fn secret(&self, name: &str, fresh: String) -> sqlx::Result<(String, bool)> {
        let sql = "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let made =
            query(sql).bind(name).bind(fresh).execute(&self.pool).await?.rows_affected() == 1;
        Ok((
            query_scalar("SELECT value FROM secrets WHERE name = $1")
                .bind(name)
                .fetch_one(&self.pool)
                .await?,
            made,
        ))
    }
}
