//! Crashes and faults. `./run soak` does the crashes in number.

use std::time::Duration;

use deixis_protocol::{Action, ClientFrame, Exit, Part, ServerFrame, Stage};
use sqlx::{AssertSqlSafe, Executor};
use tokio::time::sleep;

use crate::support::*;

const LIMITS: &str = "limits = { away_seconds = 8, idle_seconds = 8, waiting_seconds = 8 }";
const PAST_THE_LIMITS: Duration = Duration::from_secs(9);

/// A game in its second round, and somebody in the waiting room.
async fn scene(server: &Server) -> [Client; 3] {
    let (mut speaker, mut listener) = enrol_pair(server, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    speaker.round(2).await;
    let mut waiter = Client::new(server, link("test", "cy")).await;
    waiter.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    [speaker, listener, waiter]
}

fn blue() -> ClientFrame {
    ClientFrame::Action(Action::Say { id: "b".into(), round: 2, text: "blue".into(), trace: None })
}

/// Everybody is where they were, and the message in doubt arrives once.
async fn play_resumes(server: &Server, [mut speaker, mut listener, mut waiter]: [Client; 3]) {
    speaker.resume(server).await;
    listener.resume(server).await;
    let place = waiter.resume(server).await;
    assert!(matches!(place, ServerFrame::Stage { stage: Stage::Waiting { .. }, .. }), "{place:?}");
    speaker.send(blue()).await;
    speaker.answer().await.unwrap();
    listener.click(0).await.unwrap();
    assert_eq!(
        [speaker.farewell().await.exit, listener.farewell().await.exit],
        [Exit::Completed; 2]
    );
    assert_eq!(
        server.column("SELECT text FROM message_texts ORDER BY round").await,
        ["green", "blue"]
    );
}

/// `fault(true)` breaks the database, and `fault(false)` mends it.
async fn outlives(mut fault: impl AsyncFnMut(&Server, bool)) {
    let server = serve_study(LIMITS, "");
    let mut players = scene(&server).await;
    fault(&server, true).await;
    _ = futures_util::SinkExt::send(
        &mut players[0].socket,
        serde_json::to_string(&blue()).unwrap().into(),
    )
    .await;
    for player in &mut players {
        player.interrupted().await;
        let shown = player.received.concat();
        assert!(!shown.contains(r#""text":"blue""#) && !shown.contains(r#""ack","id":"b""#));
    }
    server.await_health("the database is down").await;
    assert_eq!(players[1].again(&server).await.next().await, ServerFrame::Unavailable);
    sleep(PAST_THE_LIMITS).await;
    fault(&server, false).await;
    play_resumes(&server, players).await;
}

#[tokio::test]
async fn a_locked_database_pauses_play() {
    let mut holder = None;
    // In the time that a lock is waited for, the idle limit passes too.
    outlives(async |server, broken| {
        holder = None;
        if broken {
            let lock =
                if on_postgres() { "BEGIN; LOCK messages, probe" } else { "BEGIN IMMEDIATE" };
            holder.insert(server.database().await).execute(lock).await.unwrap();
        }
    })
    .await;
}

#[tokio::test]
async fn an_absent_database_pauses_play() {
    outlives(async |server, broken| {
        if on_postgres() {
            let name = server.url.rsplit('/').next().unwrap();
            psql(&format!("ALTER DATABASE {name} ALLOW_CONNECTIONS {}", !broken));
            if broken {
                psql(&format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"));
            }
        } else {
            let [here, away] = ["deixis.db", "away.db"].map(|name| server.folder.path().join(name));
            if broken { std::fs::rename(here, away) } else { std::fs::rename(away, here) }.unwrap();
        }
    })
    .await;
}

/// SQLite's writes really fail, under a limit on file size. PostgreSQL raises its own error.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_pauses_play() {
    outlives(async |server, broken| {
        if !on_postgres() {
            let limit = (if broken { 0 } else { rlimit::INFINITY }, rlimit::INFINITY);
            let pid = server.process.id() as i32;
            return rlimit::prlimit(pid, rlimit::Resource::FSIZE, Some(limit), None).unwrap();
        }
        let sql = if broken {
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
             CREATE TRIGGER no_room BEFORE INSERT ON messages EXECUTE FUNCTION no_room();
             CREATE TRIGGER no_room BEFORE UPDATE ON probe EXECUTE FUNCTION no_room()"
        } else {
            "DROP FUNCTION no_room CASCADE"
        };
        server.database().await.execute(sql).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn a_long_crash_counts_against_nobody() {
    let mut server = serve_study(LIMITS, "");
    let mut players = scene(&server).await;
    players[0].send(blue()).await;
    server.stop("KILL");
    sleep(PAST_THE_LIMITS).await;
    server.crash();
    play_resumes(&server, players).await;
}

#[tokio::test]
async fn sigterm_tells_the_players_and_leaves_one_whole_file() {
    let mut server = serve_study("", "");
    let mut players = scene(&server).await;
    server.signal("TERM");
    for player in &mut players {
        player.interrupted().await;
    }
    assert!(server.process.wait().unwrap().success());
    assert!(!server.folder.path().join("deixis.db-wal").exists());
    server.crash();
    play_resumes(&server, players).await;
}

#[tokio::test]
async fn the_model_picks_up_its_turn_after_a_crash() {
    let mut server = Server::start("--feedback-ms 60000");
    let mut speaker = Client::new(&server, with_model("en", Part::Speaker)).await;
    speaker.round(1).await;
    speaker.say("green").await.unwrap();
    server.crash();
    speaker.resume(&server).await;
    speaker
        .until(|view, chat| {
            chat.len() > 1 || matches!(view.phase, deixis_protocol::Phase::Over { .. })
        })
        .await;
}

#[tokio::test]
async fn a_game_that_panics_is_stopped_and_the_others_go_on() {
    let mut server = serve_study("", "");
    let (mut doomed, _partner) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let game = server.column("SELECT id FROM games").await.remove(0);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["cy", "di"]).await;
    // No view can put a colour in the tenth place.
    let sql = format!(
        "UPDATE rounds SET stimulus = replace(stimulus, '\"places\"', '\"places\":[[9,9,9],[9,9,9]],\"was\"') WHERE game_id = '{game}'"
    );
    server.database().await.execute(AssertSqlSafe(sql)).await.unwrap();
    server.crash();
    speaker.resume(&server).await;
    listener.resume(&server).await;
    let ending = doomed.resume(&server).await;
    assert!(
        matches!(&ending, ServerFrame::Stage { stage: Stage::Ended(farewell), .. } if farewell.exit == Exit::TechnicalFailure),
        "{ending:?}"
    );
    assert!(server.log().contains("panicked"));
    win(&mut speaker, &mut listener, 1, "green").await;
}
