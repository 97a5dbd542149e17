//! A release's participants carry on under this version, and its database opens on PostgreSQL too.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use deixis_protocol::{Action, Exit, Farewell, Partners, Role, ServerFrame, Stage};
use serde_json::{Map, Value};
use sqlx::{
    AnyConnection, AssertSqlSafe, Column, Connection, Row, SqlSafeStr,
    any::AnyRow,
    migrate::{Migration, MigrationType, Migrator},
    query, query_scalar,
};
use tempfile::TempDir;

use crate::support::*;

const MIGRATIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../migrations");
/// Its participants are named for where it left them.
pub const IN_FLIGHT: &str = "0.1.0-ee4471e";

pub fn release(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases").join(name)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
    paths.sort();
    paths
}

pub fn copy_of(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for path in files_in(&release(name)) {
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    folder
}

/// Builds on PostgreSQL what the release would have left there: its schema, with the same rows.
async fn move_to_postgres(file: &str) -> String {
    let name = format!("release{:x}", rand::random::<u64>());
    psql(&format!("CREATE DATABASE {name}"));
    let url = format!("{}/{name}", env::var("DEIXIS_TEST_POSTGRES").unwrap());
    sqlx::any::install_default_drivers();
    let mut from = AnyConnection::connect(file).await.unwrap();
    let mut to = AnyConnection::connect(&url).await.unwrap();

    let applied = query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version");
    let applied: Vec<i64> = applied.fetch_all(&mut from).await.unwrap();
    let migration = |(version, path): (i64, PathBuf)| {
        let sql = AssertSqlSafe(fs::read_to_string(path).unwrap()).into_sql_str();
        Migration::new(version, "".into(), MigrationType::Simple, sql, false)
    };
    let migrations = applied.into_iter().zip(files_in(Path::new(MIGRATIONS))).map(migration);
    Migrator::with_migrations(migrations.collect()).run(&mut to).await.unwrap();

    // In the order of their creation, which suits the foreign keys. The migrations fill the two left out.
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table'
                  AND name NOT IN ('_sqlx_migrations', 'probe') ORDER BY rowid";
    let tables: Vec<String> = query_scalar(tables).fetch_all(&mut from).await.unwrap();
    for table in tables {
        let rows = query(AssertSqlSafe(format!("SELECT * FROM {table}")));
        let rows: Value = rows.fetch_all(&mut from).await.unwrap().iter().map(as_json).collect();
        let insert = format!(
            "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::text::json)"
        );
        query(AssertSqlSafe(insert)).bind(rows.to_string()).execute(&mut to).await.unwrap();
    }
    from.close().await.unwrap();
    url
}

/// Every column is a whole number, text or bytes.
fn as_json(row: &AnyRow) -> Map<String, Value> {
    let value = |name: &str| match row.try_get::<Option<i64>, _>(name) {
        Ok(number) => Value::from(number),
        Err(_) => match row.try_get::<Option<String>, _>(name) {
            Ok(text) => text.into(),
            Err(_) => format!("\\x{}", hex::encode(row.get::<Vec<u8>, _>(name))).into(),
        },
    };
    row.columns().iter().map(|column| (column.name().into(), value(column.name()))).collect()
}

/// A copy of a release, and its database on whichever engine this run tests.
async fn restore(name: &str) -> (TempDir, String) {
    let folder = copy_of(name);
    let file = format!("sqlite:{}", folder.path().join("release.db").display());
    (folder, if on_postgres() { move_to_postgres(&file).await } else { file })
}

pub async fn serve_in_flight() -> Server {
    let (folder, url) = restore(IN_FLIGHT).await;
    let studies =
        "--study study.toml --study steps.toml --study stand-in.toml --study judging.toml";
    let server = Server::spawn(folder.into(), url, &format!("{studies} --admin-secret {SECRET}"));
    server.await_health("ok").await;
    server
}

/// Comes back in the browser that the release knew.
async fn come_back(server: &Server, study: &str, name: &str) -> Client {
    let token = name.repeat(20).chars().take(64).collect();
    Client::greet(server, token, link(study, name)).await
}

/// Takes two participants to their seats, and has them win from `round` to the end.
async fn finish(mut pair: [Client; 2], round: usize) {
    let [first, second] = &mut pair;
    assert_eq!(tokio::join!(first.proceed(""), second.proceed("")), (None, None));
    pair.sort_by_key(|client| client.view().role() == Role::Listener);
    let [speaker, listener] = &mut pair;
    assert_eq!(speaker.view().round, round);
    for round in round..=2 {
        win(speaker, listener, round, "blue").await;
    }
    for client in [speaker, listener] {
        assert_ending(&client.farewell().await, Exit::Completed, "2.10 USD");
    }
}

#[track_caller]
fn assert_ending(farewell: &Farewell, exit: Exit, pay: &str) {
    let page = if exit == Exit::Completed { "done" } else { "other" };
    assert_eq!((farewell.exit, farewell.pay.as_deref()), (exit, Some(pay)));
    assert_eq!(farewell.link, Some(format!("https://platform.test/{page}")));
}

/// The lines of the bonus file that the researcher has, or now makes.
fn bonuses(server: &Server, study: &str) -> Vec<String> {
    let (researcher, page) =
        (Researcher::signed_in(server), format!("/admin/study/{study}/payments"));
    assert_eq!(researcher.post(&page, &[]).status, 303);
    let file = researcher.get(&researcher.link(&page, &format!("{page}/"))).text;
    let mut lines: Vec<_> = file.lines().map(String::from).collect();
    lines.sort();
    lines
}

/// `releases.rs` holds the SQLite file's export to the release's own.
#[tokio::test]
async fn every_release_is_the_same_on_postgres() {
    if !on_postgres() {
        return;
    }
    for path in files_in(&release("")) {
        let (folder, url) = restore(path.file_name().unwrap().to_str().unwrap()).await;
        let [moved, original] = [url.as_str(), "release.db"].map(|database| {
            let export = "export --format jsonl --seats people,model,stand-in --with-excluded";
            let mut command = deixis(folder.path());
            let output = command.args(export.split(' ')).args(["--database", database]).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        });
        assert!(original.lines().count() > 6);
        assert_eq!(moved, original, "{}", path.display());

        let flags = format!("--study study.toml --admin-secret {SECRET}");
        let server = Server::spawn(folder.into(), url, &flags);
        server.await_health("ok").await;
        let researcher = Researcher::signed_in(&server);
        assert!(researcher.get("/admin/agents").text.contains("oracle"));
        assert_eq!(researcher.get(&researcher.link("/admin/stage", "/admin/stage/")).status, 200);
        assert_eq!(bonuses(&server, "test"), ["ann,0.10", "bo,0.10"]);
        assert_eq!(researcher.rounds_counted("test"), 3);
        assert_eq!(Client::new(&server, link("test", "ann")).await.stage().await, Stage::Recover);
        finish([come_back(&server, "test", "cy").await, come_back(&server, "test", "di").await], 2)
            .await;
    }
}

#[tokio::test]
async fn participants_go_on_from_every_step_and_are_paid() {
    let server = serve_in_flight().await;
    for names in [["waiting", "vision"], ["quiz", "instructions"]] {
        let mut pair = Vec::new();
        for name in names {
            let mut client = come_back(&server, "steps", name).await;
            let stage = serde_json::to_value(client.stage().await).unwrap();
            assert_eq!(stage["name"], name);
            pair.push(client.again(&server).await);
        }
        finish([pair.remove(0), pair.remove(0)], 1).await;
    }

    let mut surveyed = come_back(&server, "steps", "surveyed").await;
    assert!(matches!(surveyed.stage().await, Stage::Survey { partner_left: false, .. }));
    for (name, exit, pay) in [
        ("surveyed", Exit::Completed, "2.05 USD"),
        ("withdrawn", Exit::Completed, "2.05 USD"),
        ("reporter", Exit::PartnerLeft, "1.05 USD"),
        ("reported", Exit::Reported, "1.05 USD"),
    ] {
        assert_ending(&come_back(&server, "steps", name).await.farewell().await, exit, pay);
    }

    // That release had no rulings, so its report still awaits one.
    let game = server.column("SELECT game_id FROM reports").await.concat();
    let ruling = format!("/admin/game/{game}/ruling");
    assert_eq!(Researcher::signed_in(&server).post(&ruling, &[("value", "reporter")]).status, 303);
    assert_eq!(
        bonuses(&server, "steps").join(" "),
        "instructions,0.10 quiz,0.10 reported,1.05 reporter,1.05 surveyed,0.05 vision,0.10 \
         waiting,0.10 withdrawn,0.05"
    );
    let withdrawn = "SELECT state FROM participants JOIN withdrawals ON participant = id";
    let state: Value = server.column(withdrawn).await.concat().parse().unwrap();
    assert!(state["withdrawn"] == true && state["device"].is_null() && state["check"].is_null());
}

#[tokio::test]
async fn a_stand_in_finishes_its_game() {
    let server = serve_in_flight().await;
    let mut stayer = come_back(&server, "stand-in", "stayer").await;
    stayer.round(2).await;
    stayer.say("blue").await.unwrap();
    let farewell = stayer.farewell().await;
    assert_ending(&farewell, Exit::Completed, "2.00 USD");
    assert_eq!(farewell.partners, Some(Partners::Both));
    let farewell = come_back(&server, "stand-in", "leaver").await.farewell().await;
    assert_ending(&farewell, Exit::LeftEarly, "1.00 USD");
    assert_eq!(bonuses(&server, "stand-in"), ["leaver,1.00"]);
}

#[tokio::test]
async fn a_judge_finishes_their_items() {
    let server = serve_in_flight().await;
    let mut judge = come_back(&server, "judging", "judging").await;
    assert!(matches!(judge.next().await, ServerFrame::Item { view, .. } if view.round == 2));
    let (choice, also) = ("on".into(), Vec::new());
    judge.act(|id, _| Action::Judge { id, round: 2, choice, also, trace: None }).await.unwrap();
    assert_ending(&judge.farewell().await, Exit::Completed, "1.00 USD");
    let account = server.export("--study judging").1;
    assert!(account.contains("6 judgements from 3 pronoun games"), "{account}");
    let latecomer = Client::new(&server, link("judging", "late")).await.farewell().await;
    assert_eq!(latecomer.exit, Exit::StudyFull);
}
