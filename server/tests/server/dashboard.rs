use deixis_protocol::{Action, Exit, Stage};

use crate::support::*;

const STUDY: &str = "/admin/study/test";
const PAYMENTS: &str = "/admin/study/test/payments";

fn bonus_file(researcher: &Researcher) -> String {
    researcher.post(PAYMENTS, &[]);
    researcher.link(PAYMENTS, &format!("{PAYMENTS}/"))
}

#[tokio::test]
async fn nobody_is_paid_twice() {
    let server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let first = bonus_file(&researcher);
    assert_eq!(researcher.get(&first).text, "ann,0.10\nbo,0.10\n");
    assert_eq!(bonus_file(&researcher), first, "with nothing owed, no file is made");

    play_through(&server, "test", ["cy", "di"], ["green", "blue"]).await;
    assert_eq!(researcher.get(&bonus_file(&researcher)).text, "cy,0.10\ndi,0.10\n");
    researcher.post(&first, &[]);
    assert_eq!(researcher.get(&first).status, 409);
    assert_eq!(researcher.get(PAYMENTS).tiles(), ["0.00 USD", "0.20 USD", "0.20 USD"]);
}

#[tokio::test]
async fn a_withdrawal_erases_a_person_but_not_their_pay_or_the_bar_on_repeating() {
    let mut server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let (mut speaker, mut listener) =
        enrol_pair(&server, "test", ["worker-one", "worker-two"]).await;
    let id = speaker.platform_id();
    let person =
        researcher.post(&format!("{STUDY}/people"), &[("value", &id.to_uppercase())]).location;
    assert_eq!(
        researcher.post(&format!("{person}/withdraw"), &[]).status,
        409,
        "not in the middle of a game"
    );
    listener.say(&format!("hello {id}")).await.unwrap();
    win(&mut speaker, &mut listener, 1, "private green").await;
    win(&mut speaker, &mut listener, 2, "private blue").await;
    speaker.proceed("private remark").await;
    listener.proceed(&format!("{id} was kind")).await;

    researcher.post(&format!("{person}/withdraw"), &[]);
    let export = researcher.get(&format!("{STUDY}/download?format=jsonl")).text;
    assert!(
        !export.contains("private")
            && !export.contains(&id)
            && export.contains("hello [id]")
            && export.contains("[id] was kind"),
        "{export}"
    );
    assert!(server.export("").1.contains("2 messages erased"));
    let file = bonus_file(&researcher);
    assert!(researcher.get(&file).text.contains(&format!("{id},0.10")));
    researcher.post(&file, &[]);

    if !on_postgres() {
        let files = ["deixis.db", "deixis.db-wal"]
            .map(|name| std::fs::read(server.folder.path().join(name)).unwrap());
        let on_disk = String::from_utf8_lossy(&files.concat()).into_owned();
        assert!(
            on_disk.contains(&listener.platform_id())
                && !on_disk.contains(&id)
                && !on_disk.contains("private")
        );
    }
    server.crash();
    assert_eq!(Client::new(&server, link("test", &id)).await.stage().await, Stage::Recover);
}

#[tokio::test]
async fn a_pilot_touches_no_data_quota_or_exit_link() {
    let server = serve_study("quota = 2", "");
    let researcher = Researcher::signed_in(&server);
    let pilot = researcher.link(STUDY, "/study/test.pilot");
    assert!(researcher.get(&pilot).location.contains("PROLIFIC_PID=pilot-"));
    let [piloted, _] =
        play_through(&server, pilot.trim_start_matches("/study/"), ["ann", "bo"], ["trial", "run"])
            .await;
    assert!(!piloted.received.concat().contains("platform.test"));
    assert_eq!([server.export("").0.len(), server.export("--study test.pilot").0.len()], [0, 2]);
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    assert_eq!(server.export("").0.len(), 2);
}

#[tokio::test]
async fn intake_stays_as_it_was_set_through_a_restart() {
    let mut server = serve_study("", "");
    let set = |server: &Server, door| {
        Researcher::signed_in(server).post(&format!("{STUDY}/door"), &[("value", door)])
    };
    set(&server, "paused");
    server.crash();
    let mut held = Client::new(&server, link("test", "ann")).await;
    assert_eq!(held.stage().await, Stage::Paused);
    set(&server, "open");
    assert!(matches!(held.stage().await, Stage::Consent { .. }));
    set(&server, "closed");
    assert_eq!(
        Client::new(&server, link("test", "bo")).await.farewell().await.exit,
        Exit::StudyFull
    );
}

#[tokio::test]
async fn a_game_can_be_found_ended_and_excluded() {
    let server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "<b>100%</b> Émeraude").await;
    let game = researcher.link(&format!("{STUDY}/search?q=%C3%A9meraude+0%25"), "/admin/game/");
    assert!(researcher.get(&format!("{STUDY}/search?q=_")).text.contains("No message has that"));
    assert!(researcher.get(&format!("{game}?round=1")).text.contains("&lt;b&gt;100%"));

    researcher.post(&format!("{game}/end"), &[]);
    let farewell = speaker.farewell().await;
    assert_eq!(
        (farewell.exit, farewell.pay.as_deref()),
        (Exit::TechnicalFailure, Some("1.05 USD"))
    );
    assert_eq!(researcher.post(&format!("{game}/exclusion"), &[("value", " ")]).status, 409);
    researcher.post(&format!("{game}/exclusion"), &[("value", "a test")]);
    let (rows, account) = server.export("");
    assert!(
        rows.is_empty() && account.contains("1 game excluded by the researcher (1 row)"),
        "{account}"
    );
    assert_eq!(server.export("--with-excluded").0.len(), 1);
    researcher.post(&format!("{game}/exclusion"), &[]);
    assert_eq!(server.export("").0.len(), 1);
}

#[tokio::test]
async fn exports_hold_everything_but_what_identifies_a_person_or_earns_money() {
    let server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    play_through(
        &server,
        "test",
        ["4711", "4712"],
        ["=_=", "I am 4711, ann@example.org, +44 20 7946 0000"],
    )
    .await;
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["4713", "4714"]).await;
    speaker.say("never answered").await.unwrap();
    listener
        .act(|id, _| Action::Report { id, text: "4713 and 4714 do not get on".into() })
        .await
        .unwrap();
    speaker.farewell().await;

    let contents = |flags| {
        server.export(flags).0.iter().map(|row| row["contents"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(contents(""), ["'=_=", "I am [id], [email], [phone]"]);
    assert_eq!(contents("--verbatim")[0], "=_=");
    assert_eq!(
        server.export("").0[0]["workerid_uniq"],
        server.export("--study test").0[1]["workerid_uniq"]
    );

    let everything = researcher.get(&format!("{STUDY}/download?format=jsonl")).text;
    let lines: Vec<serde_json::Value> =
        everything.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: Vec<_> = lines.iter().map(|line| line["type"].as_str().unwrap()).collect();
    assert_eq!(
        kinds,
        ["game", "game", "study", "participant", "participant", "participant", "participant"]
    );
    assert!(lines[0]["rounds"][0]["messages"][0]["score"]["speaker_probabilities"].is_array());
    assert_eq!(lines[1]["rounds"][0]["messages"][0]["text"], "never answered");
    assert_eq!(lines[1]["reports"][0]["text"], "[id] and [id] do not get on");
    assert_eq!(lines[3]["survey"]["native"], "Yes");
    let card = researcher.get(&format!("{STUDY}/download?format=card")).text;
    assert!(
        card.contains("Exported 2 messages")
            && card.contains("`speakerKind`")
            && card.contains("2.00 USD"),
        "{card}"
    );
    for private in ["platform.test", "recovery", "\"4711", "identity"] {
        assert!(!everything.contains(private) && !card.contains(private), "{private}");
    }
}

#[tokio::test]
async fn the_papers_exclusions_drop_a_confused_players_game() {
    let server = serve_study("survey.ask = ['understood']", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    win(&mut speaker, &mut listener, 1, "green").await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    assert!(matches!(listener.stage().await, Stage::Survey { .. }));
    listener.step(deixis_protocol::Step::Survey { answers: vec!["I was confused".into()] }).await;
    listener.farewell().await;
    let (rows, account) = server.export("--paper-exclusions");
    assert!(
        rows.is_empty() && account.contains("1 game with a confused player (2 rows)"),
        "{account}"
    );
}
