//! Reports, stalls, restarts and edits, as they reach people's endings and pay.

use std::{fs, time::Duration};

use deixis_protocol::{Action, Entry, Exit, ReportState, ServerFrame, Stage};
use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use crate::support::*;

const STUDY: &str = "/admin/study/test";
const PAYMENTS: &str = "/admin/study/test/payments";

fn report(id: String, _: usize) -> Action {
    Action::Report { id, text: "rude".into() }
}

fn rule(researcher: &Researcher, right: &str) -> u16 {
    let game = researcher.link(STUDY, "/admin/game/");
    researcher.post(&format!("{game}/ruling"), &[("value", right)]).status
}

#[tokio::test]
async fn a_report_is_ruled_on_before_anybody_is_paid() {
    for (right, paid) in [
        ("reporter", [false, true]),
        ("partner", [true, false]),
        ("both", [true; 2]),
        ("neither", [false; 2]),
    ] {
        let mut server = serve_study("limits.when_partner_lost = 'model'", "");
        let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
        listener.act(report).await.unwrap();
        for (client, state) in
            [(&mut speaker, ReportState::Received), (&mut listener, ReportState::Made)]
        {
            let farewell = client.farewell().await;
            assert_eq!(
                (farewell.exit, farewell.pay, farewell.report),
                (Exit::Reported, None, Some(state))
            );
        }

        server.crash();
        let researcher = Researcher::signed_in(&server);
        assert!(researcher.get(STUDY).text.contains("Rule on 1 report"));
        assert!(researcher.get(PAYMENTS).text.contains("rude"));
        assert_eq!(researcher.post(PAYMENTS, &[]).status, 409);
        assert_eq!([rule(&researcher, right), rule(&researcher, "both")], [303, 409]);
        assert_eq!(researcher.post(PAYMENTS, &[]).status, 303);
        let bonuses =
            "SELECT value || ' ' || hundredths FROM bonuses JOIN platform_ids USING (participant)";
        let bonuses = server.column(bonuses).await;
        for (client, paid) in [speaker, listener].into_iter().zip(paid) {
            let farewell = client.again(&server).await.farewell().await;
            let (exit, state) = if paid {
                (Exit::PartnerLeft, ReportState::Upheld)
            } else {
                (Exit::Reported, ReportState::Ruled)
            };
            assert_eq!((farewell.exit, farewell.report), (exit, Some(state)), "{right}");
            assert_eq!(bonuses.contains(&format!("{} 50", client.platform_id())), paid);
        }
        assert!(researcher.exported("participant").iter().all(|line| line["ruling"].is_string()));
    }
}

#[tokio::test]
async fn on_sona_whoever_was_in_the_right_is_listed_for_credit_even_after_a_withdrawal() {
    let link = "https://school.sona-systems.com/webstudy_credit.aspx?survey_code={PROLIFIC_PID}";
    let file = study_file("")
        .replace("https://platform.test/done", link)
        .replace("released = '0.50'", "released = 0");
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("study.toml", &file)]);
    let researcher = Researcher::signed_in(&server);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["code4711", "code4712"]).await;
    listener.act(report).await.unwrap();
    speaker.farewell().await;
    listener.farewell().await;
    let (code, person) = (speaker.platform_id(), researcher.person(&speaker.platform_id()));
    researcher.post(&format!("{person}/withdraw"), &[]);

    assert!(researcher.get(PAYMENTS).text.contains("earns the credit"));
    rule(&researcher, "partner");
    assert!(researcher.get(STUDY).text.contains("Grant credit to 1 participant."));
    let page = researcher.get(PAYMENTS).text;
    assert!(
        page.contains(&format!("survey_code={code}")) && !page.contains(&listener.platform_id())
    );
    researcher.post(&format!("{person}/credited"), &[]);
    assert!(!researcher.get(PAYMENTS).text.contains("Credit to grant"));
    assert_eq!(server.column("SELECT value FROM platform_ids").await, [listener.platform_id()]);
}

#[tokio::test]
async fn a_frozen_server_times_nobody_out_and_pays_for_no_wait() {
    let server = serve_study("limits = { idle_seconds = 6, waiting_seconds = 7 }", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let mut waiter = Client::new(&server, link("test", "cy")).await;
    waiter.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    speaker.say("green").await.unwrap();
    server.signal("STOP");
    sleep(Duration::from_secs(9)).await;
    server.signal("CONT");
    // Long enough for the server to have timed them out, and well within their own time.
    sleep(Duration::from_millis(300)).await;
    if on_postgres() {
        listener.resume(&server).await;
        waiter.resume(&server).await;
    }
    assert_eq!(listener.click(0).await, Ok(()));
    assert_eq!(waiter.farewell().await.exit, Exit::NeverMatched);
    let people = Researcher::signed_in(&server).exported("participant");
    let waited = people.iter().find(|line| line["ending"] == "never_matched").unwrap();
    assert!(waited["waited_ms"].as_i64().unwrap() < 9000, "{waited}");
}

#[tokio::test]
async fn a_restart_pays_for_the_wait_before_it_and_not_for_the_outage() {
    let mut server = serve_study("", "");
    let began = Instant::now();
    let mut waiter = Client::new(&server, link("test", "ann")).await;
    waiter.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    server.stop("KILL");
    let most = began.elapsed().as_millis() as i64 + 1000;
    sleep(Duration::from_secs(3)).await;
    server.crash();
    waiter.resume(&server).await;
    let waited =
        Researcher::signed_in(&server).exported("participant")[0]["waited_ms"].as_i64().unwrap();
    assert!((1..=most).contains(&waited), "{waited} of {most}");
}

#[tokio::test]
async fn a_new_quota_and_link_part_nobody_and_a_closed_study_keeps_its_readers() {
    let mut server = serve_study("", "");
    let mut early = Client::new(&server, link("test", "ann")).await;
    early.proceed_until(|stage| matches!(stage, Stage::Waiting { .. })).await;
    let mut reader = Client::new(&server, link("test", "bo")).await;
    assert!(matches!(reader.next().await, ServerFrame::Stage { until: Some(_), .. }));
    Researcher::signed_in(&server).post(&format!("{STUDY}/door"), &[("value", "closed")]);

    let mended = study_file("quota = 9").replace("/other", "/mended");
    fs::write(server.folder.path().join("study.toml"), mended).unwrap();
    server.crash();
    server.await_health("ok").await;
    let (mut early, mut reader) = (early.again(&server).await, reader.again(&server).await);
    assert_eq!(tokio::join!(early.proceed(""), reader.proceed("")), (None, None));
    early.act(|id, _| Action::Leave { id }).await.unwrap();
    assert_eq!(early.farewell().await.link.as_deref(), Some("https://platform.test/mended"));
    let versions = Researcher::signed_in(&server).exported("study");
    assert!(versions.len() == 1 && versions[0]["settings"]["quota"] == 9);
    assert!(server.column("SELECT browser FROM consent_pages").await.is_empty());
}

#[tokio::test]
async fn a_bonus_file_has_at_most_two_hundred_lines_and_a_yen_has_no_fractions() {
    let file = study_file(
        "quota = 300\nlimits.waiting_seconds = 1\ntreatment = [{ name = 'm', speaker = 'model' }]",
    )
    .replace(
        "base = '2.00', per_correct_round = '0.05', released = '0.50'",
        "currency = 'JPY', per_waiting_minute = 1",
    );
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("study.toml", &file)]);
    join_all((0..201).map(async |number| {
        let mut client = Client::new(&server, link("test", &format!("w{number}"))).await;
        client.proceed_until(|stage| matches!(stage, Stage::Called { .. })).await;
        client.step(deixis_protocol::Step::Leave).await;
        assert_eq!(client.farewell().await.pay.as_deref(), Some("1 JPY"));
    }))
    .await;
    let researcher = Researcher::signed_in(&server);
    researcher.post(PAYMENTS, &[]);
    let mut lengths = Vec::new();
    for file in server.column("SELECT id FROM bonus_files").await {
        let lines = researcher.get(&format!("{PAYMENTS}/{file}")).text;
        assert!(lines.lines().all(|line| line.ends_with(",1")), "{lines}");
        lengths.push(lines.lines().count());
    }
    lengths.sort();
    assert_eq!(lengths, [1, 200]);
}

#[tokio::test]
async fn recorded_values_are_shown_exported_only_if_named_and_masked_only_if_ids() {
    let server =
        serve_study("platform = { record = ['group', 'wave', 'session'], export = ['wave'] }", "");
    let enrol = async |id: &str| {
        let ids = [("PROLIFIC_PID", id), ("group", "A"), ("wave", "2"), ("session", "sitting42")];
        let ids = ids.map(|(name, value)| (name.into(), value.into())).into();
        let mut client = Client::new(&server, Entry::Study { study: "test".into(), ids }).await;
        client.proceed("").await;
        client
    };
    let mut pair = <[_; 2]>::from(tokio::join!(enrol("ann"), enrol("bo")));
    pair.sort_by_key(|client| client.view().role() as u8);
    let [speaker, listener] = &mut pair;
    win(speaker, listener, 1, "a shade 2 darker").await;
    win(speaker, listener, 2, "a sitting42 blue").await;
    tokio::join!(speaker.proceed(""), listener.proceed(""));

    let researcher = Researcher::signed_in(&server);
    let person = researcher.person(&listener.platform_id());
    assert!(researcher.get(&person).text.contains("sitting42"));
    assert_eq!(
        researcher.exported("participant")[0]["recorded"],
        serde_json::json!({ "wave": "2" })
    );
    let said = ["a shade 2 darker", "a [id] blue"];
    assert_eq!(server.export("").0.iter().map(|row| &row["contents"]).collect::<Vec<_>>(), said);
    researcher.post(&format!("{person}/withdraw"), &[]);
    assert_eq!(server.column("SELECT text FROM message_texts ORDER BY round").await, said);
}
