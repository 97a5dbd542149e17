//! Deletes a study whole, in commits small enough that no game waits for it.

use std::{collections::HashSet, sync::LazyLock};

use deixis_engine::names::PILOT;
use deixis_tasks::pictures::{Digest, sources_of};
use futures_util::TryStreamExt;
use regex::Regex;
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{LogEntry, NotStored, Store, StudyWrite, Write};

type Statements = &'static [&'static str];

const BATCH: usize = 16;

const SERVING: Statements = &["DELETE FROM serving WHERE study = $1"];
const GAME: Statements = &[
    "DELETE FROM chat_texts WHERE call_id IN (SELECT id FROM chat_calls WHERE game_id = $1)",
    "DELETE FROM chat_calls WHERE game_id = $1",
    "DELETE FROM message_texts WHERE (sent_at, game_id, round, number) IN (
         SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    "DELETE FROM scores WHERE game_id = $1",
    "DELETE FROM redactions WHERE game_id = $1",
    "DELETE FROM messages WHERE game_id = $1",
    "DELETE FROM responses WHERE game_id = $1",
    "DELETE FROM rounds WHERE game_id = $1",
    "DELETE FROM tenures WHERE game_id = $1",
    "DELETE FROM flags WHERE game_id = $1",
    "DELETE FROM reports WHERE game_id = $1",
    "DELETE FROM tallies WHERE game_id = $1",
    "DELETE FROM exclusions WHERE game_id = $1",
    "DELETE FROM expired_games WHERE game_id = $1",
    "DELETE FROM study_games WHERE game_id = $1",
    "DELETE FROM games WHERE id = $1",
];
const PARTICIPANT: Statements = &[
    "DELETE FROM platform_ids WHERE participant = $1",
    "DELETE FROM answers WHERE participant = $1",
    "DELETE FROM bonuses WHERE participant = $1",
    "DELETE FROM withdrawals WHERE participant = $1",
    "DELETE FROM participants WHERE id = $1",
];
const PICTURE: Statements =
    &["DELETE FROM picture_sources WHERE digest = $1", "DELETE FROM pictures WHERE digest = $1"];
/// One each time.
const PIECE: Statements = &["DELETE FROM pieces WHERE study = $1
     AND digest IN (SELECT digest FROM pieces WHERE study = $1 LIMIT 1)"];
/// Until these go, the study is listed, and a deletion that broke off can be repeated.
const THE_REST: Statements = &[
    "DELETE FROM chat_texts WHERE call_id IN (SELECT id FROM chat_calls WHERE study = $1)",
    "DELETE FROM chat_calls WHERE study = $1",
    "DELETE FROM bonus_files WHERE study = $1",
    "DELETE FROM consent_pages WHERE study = $1",
    "DELETE FROM doors WHERE study = $1",
    "DELETE FROM heartbeats WHERE study = $1",
    "DELETE FROM prolific_studies WHERE study = $1",
    "DELETE FROM retentions WHERE study = $1",
    "DELETE FROM visits WHERE study = $1",
    "DELETE FROM study_counts WHERE study = $1",
    "DELETE FROM study_versions WHERE study = $1",
    "DELETE FROM revisions WHERE study = $1",
    "DELETE FROM archives WHERE study = $1",
    "DELETE FROM grants WHERE study = $1",
];

static DIGEST: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9a-f]{64}").expect("well formed"));

pub struct Deletion(Statements, String);

impl Deletion {
    pub(super) async fn execute(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        for &sql in self.0 {
            query(sql).bind(&self.1).execute(&mut *db).await?;
        }
        Ok(())
    }
}

impl Store {
    /// With its pilot. No server may be running either. The log stays, and gains `entry` at the end.
    pub async fn delete_study(&self, study: &str, entry: LogEntry) -> anyhow::Result<()> {
        let both = [study.to_owned(), format!("{study}{PILOT}")];
        self.delete(SERVING, &both).await?;
        for id in &both {
            for (statements, keys) in [
                (GAME, "SELECT game_id FROM study_games WHERE study = $1"),
                (PARTICIPANT, "SELECT id FROM participants WHERE study = $1"),
                (PIECE, "SELECT study FROM pieces WHERE study = $1"),
            ] {
                let keys: Vec<String> = query_scalar(keys).bind(id).fetch_all(&self.pool).await?;
                self.delete(statements, &keys).await?;
            }
        }
        self.delete(PICTURE, &self.pictures_of_only(&both).await?).await?;
        let rest = both.iter().map(|id| deletion(THE_REST, id));
        Ok(self.commit(rest.chain([entry.into()]).collect()).await?)
    }

    async fn delete(&self, statements: Statements, keys: &[String]) -> Result<(), NotStored> {
        for keys in keys.chunks(BATCH) {
            self.commit(keys.iter().map(|key| deletion(statements, key)).collect()).await?;
        }
        Ok(())
    }

    /// Those that these studies' versions or uploads have, and no other's.
    async fn pictures_of_only(&self, studies: &[String]) -> sqlx::Result<Vec<Digest>> {
        // The others', then their own.
        let mut named: [HashSet<Digest>; 2] = Default::default();
        let sql = "SELECT study, settings FROM study_versions";
        let mut versions = query_as::<_, (String, String)>(sql).fetch(&self.research);
        while let Some((study, settings)) = versions.try_next().await? {
            let found = DIGEST.find_iter(&settings).map(|digest| digest.as_str().to_owned());
            named[usize::from(studies.contains(&study))].extend(found);
        }
        drop(versions);
        let sources = self.picture_sources().await?;
        for study in self.uploaded().await?.into_keys() {
            let named = &mut named[usize::from(studies.contains(&study))];
            self.each_file(&study, |file| {
                named.extend(
                    sources_of(&file.digest).iter().filter_map(|it| sources.get(it).cloned()),
                )
            })
            .await?;
        }
        Ok(named[1].difference(&named[0]).cloned().collect())
    }
}

fn deletion(statements: Statements, key: &str) -> Write {
    Write::Study(String::new(), StudyWrite::Deletion(Deletion(statements, key.into())))
}

#[tokio::test]
async fn deletion_knows_every_table() {
    let of_no_study = [
        "accounts",
        "agents",
        "imports",
        "log",
        "probe",
        "secrets",
        "sessions",
        "staged_games",
        "stages",
    ];
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(&super::Database::Sqlite(folder.path().join("db"))).await.unwrap();
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != '_sqlx_migrations'";
    let tables: Vec<String> = query_scalar(sql).fetch_all(&store.pool).await.unwrap();
    let statements = [SERVING, GAME, PARTICIPANT, PICTURE, PIECE, THE_REST].concat();
    for table in tables {
        let is_deleted =
            statements.iter().any(|sql| sql.starts_with(&format!("DELETE FROM {table} ")));
        assert!(is_deleted != of_no_study.contains(&&*table), "delete a study's rows from {table}");
    }
}
