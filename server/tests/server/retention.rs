//! Ids and text go when they have had their time, and not before.

use std::{fs, time::Duration};

use deixis_protocol::{Action, Stage};
use sqlx::Executor;

use crate::{growth::await_settled, support::*};

const PAYMENTS: &str = "/admin/study/test/payments";
const IDS: &str = "SELECT value FROM platform_ids ORDER BY 1";
const TEXTS: &str = "SELECT text FROM message_texts ORDER BY 1";

async fn await_column(server: &Server, sql: &'static str, wanted: &[&str]) {
    for _ in 0..300 {
        if server.column(sql).await == wanted {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("{sql} stayed {:?}", server.column(sql).await);
}

#[tokio::test]
async fn ids_go_once_paid_and_stay_masked_though_the_study_is_no_longer_served() {
    let mut server = serve_study("erase.ids_after_days = 0", "");
    let researcher = Researcher::signed_in(&server);
    let [paid, _] = play_through(&server, "test", ["ann", "bo"], ["hello ann", "blue"]).await;
    researcher.post(PAYMENTS, &[]);
    let file = researcher.link(PAYMENTS, &format!("{PAYMENTS}/"));
    researcher.get(&file);
    assert_eq!(researcher.post(&file, &[]).status, 303);
    play_through(&server, "test", ["owed-1", "owed-2"], ["green", "red"]).await;
    let mut reading = Client::new(&server, link("test", "reading")).await;
    reading.proceed_until(|stage| matches!(stage, Stage::Instructions { .. })).await;

    server.stop("KILL");
    let mut without = server.sibling(&format!("--admin-secret {SECRET}"));
    await_column(&without, IDS, &["owed-1", "owed-2", "reading"]).await;
    assert_eq!(without.column(TEXTS).await, ["blue", "green", "hello [id]", "red"]);
    let page = Researcher::signed_in(&without).get("/admin/study/test/export").text;
    assert!(page.contains("past their time for 3 participants"), "{page}");
    without.stop("KILL");

    server.crash();
    server.await_health("ok").await;
    assert!(paid.again(&server).await.farewell().await.link.is_some());
    assert_eq!(Client::new(&server, link("test", "ann")).await.stage().await, Stage::Recover);
    assert!(server.column("SELECT act FROM log").await.contains(&"erased old platform ids".into()));
}

#[tokio::test]
async fn text_goes_unless_it_is_in_play_or_awaits_a_ruling_and_choices_stay() {
    let mut server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let (mut reported, mut reporter) = enrol_pair(&server, "test", ["cy", "di"]).await;
    reported.say("rude").await.unwrap();
    reporter.act(|id, _| Action::Report { id, text: "see".into() }).await.unwrap();
    tokio::join!(reported.farewell(), reporter.farewell());
    await_settled(&server).await;
    let (mut playing, _partner) = enrol_pair(&server, "test", ["ed", "flo"]).await;
    playing.say("in play").await.unwrap();

    let file = study_file("erase = { text_after_days = 0, ids_after_days = 1 }");
    fs::write(server.folder.path().join("study.toml"), file).unwrap();
    server.crash();
    await_column(&server, TEXTS, &["in play", "rude"]).await;
    let answers = server.column("SELECT question FROM answers").await;
    assert!(answers.contains(&"native".into()) && !answers.contains(&"comments".into()));
    assert_eq!(server.column(IDS).await.len(), 6);
    assert_eq!(
        server.column("SELECT version FROM study_versions WHERE study = 'test'").await.len(),
        1
    );
    assert!(server.export("").1.contains("2 messages erased for age"));
}

#[tokio::test]
async fn the_demos_chat_goes_only_by_its_flag_and_only_when_old_enough() {
    let mut server = Server::start("");
    let (mut speaker, _listener) = pair(&server).await;
    speaker.say("old").await.unwrap();
    speaker.act(|id, _| Action::Leave { id }).await.unwrap();
    await_settled(&server).await;
    let ten_days_ago = "UPDATE games SET ended_at = ended_at - 864000000";
    server.database().await.execute(ten_days_ago).await.unwrap();

    for flags in ["", "--erase-demo-after-days 11"] {
        server.stop("KILL");
        server = server.sibling(flags);
        assert!(server.export("").1.contains("1 unclicked round"));
        assert_eq!(server.column(TEXTS).await, ["old"]);
    }
    server.stop("KILL");
    await_column(&server.sibling("--erase-demo-after-days 9"), TEXTS, &[]).await;
}
