//! Erased means erased.

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
    time::Duration,
};

use deixis_protocol::{Action, Device, ServerFrame, Stage, Step};
use sqlx::Executor;

use crate::support::*;

const PAYMENTS: &str = "/admin/study/test/payments";

fn withdraw(researcher: &Researcher, client: &Client) -> String {
    let person = researcher.person(&client.platform_id());
    assert_eq!(researcher.post(&format!("{person}/withdraw"), &[]).status, 303);
    person
}

pub fn is_on_disk(server: &Server, text: &str) -> bool {
    let files = ["deixis.db", "deixis.db-wal"]
        .map(|name| fs::read(server.folder.path().join(name)).unwrap());
    String::from_utf8_lossy(&files.concat()).contains(text)
}

#[tokio::test]
async fn another_reader_leaves_an_erasure_pending_until_it_has_gone() {
    let mut server = serve_study("", "");
    let [speaker, _] = play_through(&server, "test", ["ann", "bo"], ["private", "blue"]).await;
    let researcher = Researcher::signed_in(&server);
    if on_postgres() {
        let page = researcher.get(&withdraw(&researcher, &speaker)).text;
        return assert!(page.contains("write-ahead log") && page.contains("VACUUM FULL"));
    }
    // In a process of its own: reading the file from this one would release this one's locks.
    let script = "import sqlite3, sys
db = sqlite3.connect('deixis.db', isolation_level=None)
db.execute('BEGIN'); print(db.execute('SELECT COUNT(*) FROM games').fetchone(), flush=True); sys.stdin.read()";
    let mut reader = Command::new(std::env::var("DEIXIS_PYTHON").expect("./run test sets it"));
    reader.args(["-c", script]).current_dir(server.folder.path());
    let mut reader = reader.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    reader.stdout.as_mut().unwrap().read_exact(&mut [0; 4]).unwrap();

    let person = withdraw(&researcher, &speaker);
    play_through(&server, "test", ["cy", "di"], ["green", "blue"]).await;
    assert!(researcher.get(&person).text.contains("pending") && is_on_disk(&server, "private"));
    assert!(!server.log().contains("the database is down"));
    server.crash();
    let researcher = Researcher::signed_in(&server);
    assert!(researcher.get(&person).text.contains("pending"));

    reader.wait().unwrap();
    for _ in 0..600 {
        if !researcher.get(&person).text.contains("pending") {
            return assert!(!is_on_disk(&server, "private"));
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("it stayed pending");
}

#[tokio::test]
async fn flags_the_device_and_the_colour_check_go_too() {
    let server = serve_study("survey.ask = ['understood']", "");
    let mut client = Client::new(&server, link("test", "ann")).await;
    client.stage().await;
    client.step(Step::Consent { device: Device { width: 98_765, ..Device::default() } }).await;
    let (_, mut partner) = tokio::join!(client.proceed(""), Client::enrol(&server, "test", "bo"));
    partner.act(|id, _| Action::Leave { id }).await.unwrap();
    client.stage().await;
    client.step(Step::Survey { answers: vec!["No".into()] }).await;
    client.farewell().await;
    let held = async || {
        let state = server
            .column("SELECT state FROM participants WHERE ending = 'partner_left'")
            .await
            .concat();
        let flags = server.column("SELECT flag FROM flags").await;
        [!flags.is_empty(), state.contains("98765"), state.contains("deutan")]
    };
    assert_eq!(held().await, [true; 3]);
    withdraw(&Researcher::signed_in(&server), &client);
    assert_eq!(held().await, [false; 3]);
}

#[tokio::test]
async fn what_an_earlier_release_left_of_a_withdrawal_goes_at_the_start() {
    let mut server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    server.stop("KILL");
    let as_it_was = r#"INSERT INTO withdrawals SELECT id, 0 FROM participants;
        UPDATE participants SET state = replace(state, '"withdrawn":false', '"withdrawn":true');
        INSERT INTO flags SELECT game_id, player, 'confused' FROM tenures"#;
    server.database().await.execute(as_it_was).await.unwrap();
    server.crash();
    server.await_health("ok").await;
    assert!(server.column("SELECT flag FROM flags").await.is_empty());
    assert!(!server.column("SELECT state FROM participants").await.concat().contains("computer"));
}

#[tokio::test]
async fn pronoun_judgements_go_and_are_still_paid() {
    let file = study_file("task = 'pronouns'")
        .replace("game = { rounds = 2, pause_seconds = 0 }", "")
        .replace("model.pace = 'instant'", "");
    let server = Server::start_with(
        &format!("--study study.toml --admin-secret {SECRET}"),
        &[("study.toml", &file)],
    );
    let mut judge = Client::enrol(&server, "test", "ann").await;
    let also = Vec::new();
    judge
        .act(|id, round| Action::Judge { id, round, choice: "il".into(), also, trace: None })
        .await
        .unwrap();
    judge.act(|id, _| Action::Leave { id }).await.unwrap();
    let farewell = judge.farewell().await;
    assert_eq!(server.export("").0.len(), 1);
    withdraw(&Researcher::signed_in(&server), &judge);
    assert!(
        server.export("").0.is_empty()
            && server.column("SELECT response FROM responses").await.is_empty()
    );
    assert!(farewell.pay.is_some() && judge.again(&server).await.farewell().await == farewell);
}

#[tokio::test]
async fn an_id_that_the_partner_types_after_the_withdrawal_never_comes_back() {
    for pays_first in [false, true] {
        let server = serve_study("", "");
        let researcher = Researcher::signed_in(&server);
        let (mut speaker, mut listener) =
            enrol_pair(&server, "test", ["worker-one", "worker-two"]).await;
        win(&mut speaker, &mut listener, 1, "green").await;
        win(&mut speaker, &mut listener, 2, "blue").await;
        speaker.farewell().await;
        withdraw(&researcher, &speaker);
        let pay = || {
            researcher.post(PAYMENTS, &[]);
            let file = researcher.link(PAYMENTS, &format!("{PAYMENTS}/"));
            researcher.get(&file);
            researcher.post(&file, &[]);
        };
        pays_first.then(pay);
        listener.proceed(&format!("{} was kind", speaker.platform_id())).await;
        pay();
        assert_eq!(researcher.exported("participant")[0]["survey"]["comments"], "[id] was kind");
        assert!(
            server.column("SELECT answer FROM answers").await.contains(&"[id] was kind".into())
        );
        assert_eq!(server.column("SELECT value FROM platform_ids").await, [listener.platform_id()]);
    }
}

#[tokio::test]
async fn a_withdrawal_reaches_an_export_that_is_under_way() {
    let server = serve_study("", "");
    let (mut talker, _partner) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    // Far more than a pipe holds, so that the export has to wait for its reader.
    for _ in 0..150 {
        talker.say(&"绿".repeat(500)).await.unwrap();
    }
    let (_, mut reporter) = enrol_pair(&server, "test", ["cy", "di"]).await;
    reporter.act(|id, _| Action::Report { id, text: "private".into() }).await.unwrap();
    reporter
        .find(|frame| {
            matches!(frame, ServerFrame::Stage { stage: Stage::Ended(_), .. }).then_some(())
        })
        .await;

    let mut export = server.command();
    let mut export =
        export.args(["export", "--format", "jsonl"]).stdout(Stdio::piped()).spawn().unwrap();
    export.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    withdraw(&Researcher::signed_in(&server), &reporter);
    let rest = String::from_utf8(export.wait_with_output().unwrap().stdout).unwrap();
    assert!(rest.contains(r#""reports":[{"#) && !rest.contains("private"));
}
