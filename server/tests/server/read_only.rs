//! Commands that only read change nothing, in the database of an older release either.

use std::{
    collections::BTreeMap,
    env, fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
};

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, query_scalar};
use tempfile::TempDir;

use crate::{
    releases::{EVERYTHING, assert_whole},
    support::*,
};

pub fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases/0.1.0")
}

pub fn folder_with_release() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(release().join("release.db"), folder.path().join("release.db")).unwrap();
    folder
}

pub fn is_root() -> bool {
    Command::new("id").arg("-u").output().unwrap().stdout == b"0\n"
}

async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

/// What `arguments` print. They must leave no temporary file, and root is held to permissions.
fn run(database: &str, arguments: &str) -> String {
    let scratch = TempDir::new().unwrap();
    let mut command = Command::new("env");
    if cfg!(target_os = "linux") && is_root() {
        command.args(["setpriv", "--bounding-set=-dac_override"]);
    }
    command.arg(env!("CARGO_BIN_EXE_deixis")).args(arguments.split(' '));
    let output = command.args(["--database", database]).env("TMPDIR", scratch.path()).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
    String::from_utf8(output.stdout).unwrap()
}

fn is_read_whole(database: &str) {
    assert_whole(&release(), &run(database, EVERYTHING));
    let report: serde_json::Value = run(database, "report --json").parse().unwrap();
    let rounds =
        report["measures"].as_array().unwrap().iter().filter(|row| row["measure"] == "success");
    assert_eq!(rounds.map(|row| row["count"].as_u64().unwrap()).sum::<u64>(), 3);
}

/// Each file's bytes, but for the index that all of SQLite's readers share.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        // Closing the file in this process would drop the locks of a test's own connection.
        let mut bytes = Command::new("cat").arg(&path).output().unwrap().stdout;
        bytes.retain(|_| !path.to_string_lossy().ends_with("-shm"));
        (path, bytes)
    };
    paths.map(read).collect()
}

fn is_left_alone(folder: &Path) {
    let (before, file) = (contents(folder), folder.join("release.db").display().to_string());
    is_read_whole(&file);
    let elsewhere = TempDir::new().unwrap();
    let copy = elsewhere.path().join("copy.db").display().to_string();
    run(&file, &format!("backup --output {copy}"));
    assert_whole(&release(), &run(&copy, EVERYTHING));
    let after = contents(folder);
    assert!(before == after, "{:?}", after.keys());
}

#[tokio::test]
async fn an_older_file_is_left_alone_in_use_at_rest_and_when_it_is_read_only() {
    let folder = folder_with_release();
    let (folder, file) = (folder.path(), folder.path().join("release.db"));
    let mut older_server = connect(&format!("sqlite:{}", file.display())).await;
    // The answers are then in the log alone.
    let writes = "CREATE TEMP TABLE kept AS SELECT * FROM answers; DELETE FROM answers;
                  PRAGMA journal_mode = WAL; INSERT INTO answers SELECT * FROM kept";
    older_server.execute(writes).await.unwrap();
    is_left_alone(folder);
    older_server.close().await.unwrap();

    for (file_mode, folder_mode) in [(0o600, 0o700), (0o400, 0o700), (0o400, 0o500)] {
        fs::set_permissions(&file, PermissionsExt::from_mode(file_mode)).unwrap();
        fs::set_permissions(folder, PermissionsExt::from_mode(folder_mode)).unwrap();
        is_left_alone(folder);
    }
    fs::set_permissions(folder, PermissionsExt::from_mode(0o700)).unwrap();
}

#[tokio::test]
async fn an_older_postgres_database_is_left_alone_and_needs_only_the_right_to_read() {
    let Ok(cluster) = env::var("DEIXIS_TEST_POSTGRES") else {
        return eprintln!("skipped: this one is for PostgreSQL");
    };
    let name = format!("test{:x}", rand::random::<u64>());
    psql(&format!("CREATE DATABASE {name}"));
    let (url, folder) = (format!("{cluster}/{name}"), folder_with_release());
    let mut db = connect(&url).await;
    for migration in [
        include_str!("../../../migrations/0001_games.sql"),
        include_str!("../../../migrations/0002_studies.sql"),
        include_str!("../../../migrations/0003_research.sql"),
        include_str!("../../../migrations/0004_stages_and_agents.sql"),
        "CREATE TABLE _sqlx_migrations AS SELECT generate_series(1::BIGINT, 4) AS version",
    ] {
        db.execute(migration).await.unwrap();
    }
    let mut file = connect(&format!("sqlite:{}/release.db", folder.path().display())).await;
    let dumps =
        "SELECT format('SELECT ''INSERT INTO %s VALUES ('' || %s || '')'' FROM %s', tables.name,
                     group_concat('quote(' || columns.name || ')', ' || '','' || '), tables.name)
                 FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                 WHERE tables.type = 'table' AND tables.name <> '_sqlx_migrations'
                 GROUP BY tables.name ORDER BY tables.rowid";
    for dump in query_scalar::<_, String>(dumps).fetch_all(&mut file).await.unwrap() {
        let inserts = query_scalar::<_, String>(AssertSqlSafe(dump)).fetch_all(&mut file).await;
        db.execute(AssertSqlSafe(inserts.unwrap().join(";"))).await.unwrap();
    }

    is_read_whole(&url);
    let versions = query_scalar::<_, i64>("SELECT COUNT(*) FROM _sqlx_migrations");
    assert_eq!(versions.fetch_one(&mut db).await.unwrap(), 4);
    psql(&format!(
        "CREATE ROLE {name} LOGIN IN ROLE pg_read_all_data;
         ALTER ROLE {name} SET default_transaction_read_only = on"
    ));
    is_read_whole(&format!("{url}?user={name}"));
}
