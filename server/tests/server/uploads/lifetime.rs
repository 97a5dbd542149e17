//! From the pilot to deletion, with no restart but the ones that are tested.

use std::{fs, time::Duration};

use deixis_protocol::{Exit, Stage};

use super::*;

async fn consent(server: &Server, slug: &str) -> String {
    match Client::new(server, link(slug, "newcomer")).await.stage().await {
        Stage::Consent { text } => text.lines().next().unwrap().into(),
        other => panic!("{other:?}"),
    }
}

/// A server that takes over before it has followed a publication interrupts its players twice.
async fn await_grey_page(server: &Server) {
    for _ in 0..300 {
        if server.get("/study/test?PROLIFIC_PID=ann").1.contains(r#"data-background="grey""#) {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("it never followed the publication");
}

#[tokio::test]
async fn a_draft_is_piloted_and_published_under_a_game_and_outlives_its_server() {
    let (mut server, owner) = empty_server("", &[]);
    owner.create("test", "colours");
    owner.write(&study_file("text.consent = 'First'"));
    assert_eq!(server.get("/study/test?PROLIFIC_PID=ann").0, 404);
    owner.publish();
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;

    let second = study_file("text.consent = 'Second'").replace("'2.00'", "'3.00'");
    owner.write(&second.replace("rounds = 2", "rounds = 2, background = 'grey'"));
    let pilot = owner.press("pilot", "3").location;
    assert_eq!(consent(&server, pilot.trim_start_matches("/study/")).await, "Second");
    assert_eq!(consent(&server, "test").await, "First");
    win(&mut speaker, &mut listener, 1, "green").await;

    let standby = on_postgres().then(|| server.sibling(&format!("--admin-secret {SECRET}")));
    owner.publish();
    speaker.interrupted().await;
    speaker.resume(&server).await;
    assert_eq!(consent(&server, "test").await, "Second");
    match standby {
        Some(standby) => {
            assert_eq!(standby.get("/healthz").1, "standing by\n");
            assert_eq!(Researcher::signed_in(&standby).press("publish", "2").status, 503);
            await_grey_page(&standby).await;
            server = standby;
        }
        None => server.crash(),
    }
    speaker.resume(&server).await;
    listener.resume(&server).await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    assert!(speaker.farewell().await.pay.unwrap().contains("2.10"));
}

#[tokio::test]
async fn a_file_is_reloaded_unless_it_has_a_mistake() {
    let server = serve_study("text.consent = 'First'", "");
    let owner = Researcher::signed_in(&server);
    let reload = |text: String| {
        fs::write(server.folder.path().join("study.toml"), text).unwrap();
        owner.press("reload", "")
    };
    assert!(reload(study_file("quota = 'many'")).text.contains("line 7: `quota`"));
    assert!(
        reload(study_file("").replace("id = 'test'", "id = 'other'")).text.contains("must stay")
    );
    assert_eq!(consent(&server, "test").await, "First");
    assert_eq!(reload(study_file("text.consent = 'Second'")).status, 303);
    assert_eq!(consent(&server, "test").await, "Second");
    owner.press("archive", "true");
    assert!(owner.press("delete", "test").text.contains("again from its file"));
}

#[tokio::test]
async fn an_archived_study_takes_nobody_and_a_deleted_one_leaves_only_the_log() {
    let (server, owner) = empty_server("", &[]);
    let (ann, _) = owner.invite("Ann", "researcher", "demo");
    ann.create("test", "colours");
    ann.upload(&[("shared.svg", &square("red"))]);
    ann.write(&study_file("text.debrief = '![](pictures/shared.svg)'"));
    assert_eq!(ann.create("kept", "copy:test"), 303);
    ann.upload(&[("own.svg", &square("blue"))]);
    ann.write(&study_file(
        "text = { debrief = '![](pictures/shared.svg)', instructions = '![](pictures/own.svg)' }",
    ));
    ann.publish();
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["worker-a", "worker-b"]).await;
    assert!(ann.press("delete", "test").text.contains("Archive the study first"));

    ann.press("archive", "true");
    assert_eq!(
        Client::new(&server, link("test", "late")).await.farewell().await.exit,
        Exit::StudyFull
    );
    assert_eq!(ann.post("/admin/study/test/door", &[("value", "open")]).status, 409);
    assert_eq!(ann.post(DESIGN, &[("base", &ann.latest()), ("quota", "9")]).status, 409);
    assert!(ann.press("delete", "test").text.contains("still taking part"));
    win(&mut speaker, &mut listener, 1, "green").await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    for client in [&mut speaker, &mut listener] {
        assert_eq!(client.farewell().await.exit, Exit::Completed);
    }
    ann.post("/admin/study/test/payments", &[]);
    assert_eq!(ann.press("delete", "tset").status, 409);
    assert_eq!(ann.press("delete", "test").status, 303);

    assert_eq!(
        [server.get("/study/test").0, ann.get(DESIGN).status, owner.get(DESIGN).status],
        [404, 403, 404]
    );
    let left = "SELECT id FROM games UNION SELECT text FROM message_texts UNION SELECT id FROM participants
                UNION SELECT id FROM bonus_files UNION SELECT study FROM study_versions UNION SELECT study FROM serving
                UNION SELECT study FROM pieces UNION SELECT study FROM revisions";
    assert_eq!(server.column(left).await, ["kept"]);
    assert_eq!(server.column("SELECT digest FROM pictures").await.len(), 1);
    assert!(owner.get("/admin/log").text.contains("deleted the study"));
    assert_eq!([ann.create("test", "colours"), owner.create("test", "colours")], [409, 303]);
}

#[tokio::test]
async fn games_that_all_have_the_model_are_not_downloaded_as_an_empty_file() {
    let server = serve_study("treatment = [{ name = 'model', listener = 'model' }]", "");
    let owner = Researcher::signed_in(&server);
    assert!(
        owner.get("/admin/study/test/export").text.contains(r#"name="model" value="true" checked"#)
    );
    let _speaker = Client::enrol(&server, "test", "ann").await;
    let empty = owner.get("/admin/study/test/download?format=cic");
    assert!(empty.status == 409 && empty.text.contains("would have no games"));
    assert_eq!(owner.get("/admin/study/test/download?format=cic&model=true").status, 200);
}

#[tokio::test]
async fn a_change_that_is_sent_twice_is_logged_once_and_one_that_is_made_again_twice() {
    let (server, owner) = empty_server("", &[]);
    let race = |path: &str, form: &[(&str, &str)]| Researcher::race(&[&owner; 4], path, form);
    let press =
        |button: &str, value: &str| race(&format!("{DESIGN}/{button}"), &[("value", value)]);
    owner.create("test", "colours");
    owner.write(&study_file(""));
    owner.publish();
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let payments = "/admin/study/test/payments";
    owner.post(payments, &[]);
    let file = owner.link(payments, &format!("{payments}/"));
    owner.get(&file);
    for action in ["", "/unpaid", ""] {
        race(&format!("{file}{action}"), &[]);
    }
    let game = owner.link("/admin/study/test", "/admin/game/");
    for round in ["1", "2"] {
        race(&format!("{game}/redaction"), &[("round", round), ("number", "1")]);
    }
    for value in ["true", "false", "true"] {
        press("archive", value);
    }
    press("delete", "test");
    assert_eq!(owner.create("test", "colours"), 303);
    press("archive", "true");
    press("delete", "test");

    let log = server.column("SELECT act FROM log").await;
    let acts = ["as paid", "as not paid", "redacted", "archived", "out of the archive", "deleted"];
    let times = acts.map(|act| log.iter().filter(|logged| logged.contains(act)).count());
    assert_eq!(times, [2, 1, 2, 3, 1, 2], "{log:?}");
}
