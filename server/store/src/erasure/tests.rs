//! Holds the schema to the erasure, so that a new table or column cannot be forgotten.

use sqlx::query_scalar;

use super::*;
use crate::{Database, Store};

/// What withdrawal deletes or rewrites, with every column that it has thought of.
const ERASED: [(&str, &str); 9] = [
    ("answers", "participant question answer"),
    ("chat_texts", "call_id prompt reply problem"),
    ("exclusions", "game_id reason made_at"),
    ("flags", "game_id player flag"),
    ("message_texts", "game_id round number sent_at text"),
    ("platform_ids", "participant position name value"),
    ("reports", "game_id reporter action_id made_at text"),
    ("responses", "game_id round seat action_id response made_at trace"),
    ("tallies", "game_id players kind stand_in answered won scored model_right"),
];

/// What it leaves, because it is about no participant, or is the game's and under a pseudonym.
const KEPT: [(&str, &str); 36] = [
    ("accounts", "id name login role password link link_expires_at"),
    ("agents", "name key_digest"),
    ("archives", "study"),
    ("bonus_files", "id study currency made_at paid_at downloaded_at cost"),
    ("bonuses", "participant file hundredths alike_before"),
    (
        "chat_calls",
        "id study name game_id round seat model settings started_at outcome took_ms status answered_by input_tokens output_tokens charged_tokens",
    ),
    ("consent_pages", "browser study"),
    ("doors", "study door"),
    ("expired_games", "game_id made_at"),
    ("games", "id task language settings created_at ended_at ending settled"),
    ("grants", "account study"),
    ("heartbeats", "study alive_at"),
    ("imports", "game_id imported_at"),
    ("log", "id made_at who act study subject"),
    ("messages", "game_id round number seat action_id phase sent_at trace"),
    ("picture_sources", "source digest"),
    ("pictures", "digest media_type bytes"),
    ("pieces", "study digest size sent_at bytes"),
    ("probe", "written_at"),
    ("prolific_studies", "study id workspace currency"),
    ("redactions", "game_id round number made_at"),
    ("retentions", "study ids_after_days text_after_days"),
    ("revisions", "study number made_at who what text files"),
    ("rounds", "game_id round stimulus started_at"),
    ("scores", "game_id round number model belief scored_at"),
    ("secrets", "name value"),
    ("serving", "study revision made_at"),
    ("sessions", "digest account expires_at"),
    ("staged_games", "id game_id exclusion is_current"),
    ("stages", "code state created_at"),
    ("study_counts", "study name total"),
    ("study_games", "game_id study version treatment unmatched group_id"),
    ("study_versions", "study version settings first_served_at"),
    ("tenures", "game_id seat number from_round kind player started_at cause"),
    ("visits", "study browser outcome"),
    ("withdrawals", "participant made_at"),
];

/// [`Participant::erase`] sees to `state`.
const REWRITTEN: (&str, &str) =
    ("participants", "id study consented_at state browser identity treatment ending");

#[tokio::test]
async fn erasure_knows_every_table_and_column() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(&Database::Sqlite(folder.path().join("db"))).await.unwrap();
    let sql = "SELECT name || ': ' || (SELECT group_concat(name, ' ') FROM pragma_table_info(own.name))
               FROM sqlite_schema AS own WHERE type = 'table' AND name != '_sqlx_migrations' ORDER BY 1";
    let schema: Vec<String> = query_scalar(sql).fetch_all(&store.pool).await.unwrap();
    let known = ERASED.iter().chain(&KEPT).chain([&REWRITTEN]);
    let mut known: Vec<_> = known.map(|(table, columns)| format!("{table}: {columns}")).collect();
    known.sort();
    assert_eq!(schema, known, "erase what is new if it is about a person, and then list it here");

    let rewrites = ids::NEARBY_TEXT.map(|(_, rewrite)| rewrite);
    let statements = [&OWN_DATA[..], &OWN_RESPONSES, &[OWN_IDS], &rewrites].concat();
    for (table, _) in ERASED {
        let changes = |sql: &&str| {
            ["DELETE FROM", "UPDATE"]
                .iter()
                .any(|verb| sql.starts_with(&format!("{verb} {table} ")))
        };
        assert!(statements.iter().any(changes) && scrubber::POSTGRES.contains(table), "{table}");
    }
}
