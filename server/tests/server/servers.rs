//! Several servers on one database.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

use deixis_protocol::{Exit, ServerFrame};
use sqlx::{AssertSqlSafe, Executor};

use crate::{read_only::is_root, support::*};

#[tokio::test]
async fn sqlite_refuses_a_second_server_and_postgres_has_it_take_over() {
    let mut owner = serve_study("", "");
    let (mut speaker, mut listener) = enrol_pair(&owner, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    if !on_postgres() {
        let second = owner.command().args(["serve", "--listen", "127.0.0.1:0"]).output().unwrap();
        assert!(String::from_utf8(second.stderr).unwrap().contains("another server is using"));
        return win(&mut speaker, &mut listener, 2, "blue").await;
    }
    let standby = owner.sibling("--study study.toml");
    assert!(standby.printed[0].ends_with("(standing by)"));
    assert_eq!(standby.get("/healthz"), (200, "standing by\n".into()));
    owner.stop("KILL");
    speaker.resume(&standby).await;
    listener.resume(&standby).await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    assert_eq!(speaker.farewell().await.exit, Exit::Completed);
}

#[tokio::test]
async fn each_study_has_one_owner_and_one_that_lost_its_lock_cannot_write() {
    if !on_postgres() {
        return eprintln!("skipped: only PostgreSQL has several servers");
    }
    let first = serve_study("", "");
    let folder = first.folder.path();
    let study = fs::read_to_string(folder.join("study.toml")).unwrap();
    fs::write(folder.join("other.toml"), study.replace("id = 'test'", "id = 'other'")).unwrap();
    let second = first.sibling("--study study.toml --study other.toml");
    let (mut speaker, mut listener) = enrol_pair(&first, "test", ["ann", "bo"]).await;
    let _elsewhere = enrol_pair(&second, "other", ["cy", "di"]).await;
    assert_eq!(speaker.again(&second).await.next().await, ServerFrame::Unavailable);

    // Frozen, it loses its connection and its lock, and wakes believing that it still has them.
    first.signal("STOP");
    let stale = r#"{"type":"say","id":"s","round":1,"text":"stale"}"#;
    speaker.send_raw(stale.into()).await;
    listener.resume(&second).await;
    first.signal("CONT");
    speaker.interrupted().await;
    first.await_health("standing by").await;
    speaker.resume(&second).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    assert_eq!(second.column("SELECT text FROM message_texts").await, ["green"]);
}

/// The owner's writer keeps its connection throughout. `ROLE_` stands for the owner's own role.
async fn an_owner_gives_way(fault: &str, mending: &str) {
    let mut standby = serve_study("", "");
    standby.stop("KILL");
    let role = standby.url.rsplit('/').next().unwrap().to_owned();
    let mut db = standby.database().await;
    let mut execute =
        async |sql: &str| db.execute(AssertSqlSafe(sql.replace("ROLE_", &role))).await.unwrap();
    execute("CREATE ROLE ROLE_ LOGIN; GRANT ALL ON SCHEMA public TO ROLE_; GRANT ALL ON ALL TABLES IN SCHEMA public TO ROLE_").await;
    let url = format!("{}?user={role}", standby.url);
    let owner = Server::spawn(standby.folder.clone(), url, "--study study.toml");
    let (mut speaker, mut listener) = enrol_pair(&owner, "test", ["ann", "bo"]).await;

    execute(fault).await;
    let _arrival = Client::new(&owner, link("test", "cy")).await;
    owner.await_health("a study cannot be read").await;
    assert_eq!(owner.get("/healthz").0, 503);
    standby.crash();
    speaker.resume(&standby).await;
    listener.resume(&standby).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    execute(mending).await;
    owner.await_health("standing by").await;
}

#[tokio::test]
async fn an_owner_that_cannot_read_says_so_and_gives_up_its_lock() {
    if !on_postgres() {
        return eprintln!("skipped: only PostgreSQL has several servers");
    }
    let no_readers = "ALTER ROLE ROLE_ NOLOGIN; COMMIT;
                      SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'ROLE_'
                      AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')";
    an_owner_gives_way(no_readers, "ALTER ROLE ROLE_ LOGIN").await;
    an_owner_gives_way(
        "REVOKE SELECT ON platform_ids FROM ROLE_",
        "GRANT SELECT ON platform_ids TO ROLE_",
    )
    .await;
}

struct Pooler(Child);

impl Drop for Pooler {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[tokio::test]
async fn servers_take_over_from_each_other_through_a_default_pgbouncer() {
    if !on_postgres() || Command::new("pgbouncer").arg("--version").output().is_err() {
        return eprintln!("skipped: this one needs PostgreSQL and pgbouncer");
    }
    let mut direct = serve_study("", "");
    direct.stop("KILL");
    let mut url = url::Url::parse(&direct.url).unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let settings = format!(
        "[databases]\n* = host=127.0.0.1 port={} user={}\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n",
        url.port().unwrap(),
        url.username()
    );
    fs::write(direct.folder.path().join("pgbouncer.ini"), settings).unwrap();
    let mut command = Command::new("pgbouncer");
    command.arg("pgbouncer.ini").args(is_root().then_some("--user=nobody"));
    let _pooler =
        Pooler(command.current_dir(direct.folder.path()).stderr(Stdio::null()).spawn().unwrap());
    for _ in (0..600).take_while(|_| TcpStream::connect(("127.0.0.1", port)).is_err()) {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    url.set_port(Some(port)).unwrap();

    let mut owner = Server::spawn(direct.folder.clone(), url.into(), "--study study.toml");
    let standby = owner.sibling("--study study.toml");
    let (mut speaker, mut listener) = enrol_pair(&owner, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    assert_eq!(standby.get("/healthz"), (200, "standing by\n".into()));
    owner.stop("KILL");
    speaker.resume(&standby).await;
    listener.resume(&standby).await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    assert_eq!(standby.export("").0.len(), 2);
}
