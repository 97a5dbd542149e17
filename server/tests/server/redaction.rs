//! One message goes, from wherever its words went.

use std::fs;

use deixis_protocol::Part;

use crate::{erasure::is_on_disk, support::*};

const STUDY: &str = "/admin/study/test";

pub fn redact(researcher: &Researcher, game: &str, round: &str, number: &str) -> u16 {
    researcher.post(&format!("{game}/redaction"), &[("round", round), ("number", number)]).status
}

#[tokio::test]
async fn it_leaves_screens_searches_exports_and_the_disk_and_the_game_goes_on() {
    let mut server = serve_study("", "");
    let researcher = Researcher::signed_in(&server);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    speaker.say("I live in Tadcaster").await.unwrap();
    listener.say("which one?").await.unwrap();
    let game = researcher.link(STUDY, "/admin/game/");
    let offer = researcher.link(&game, &format!("{game}/redaction"));
    assert!(researcher.get(&offer).text.contains("Tadcaster"));

    let asked = [("1", "0"), ("1", "3"), ("2", "1"), ("1", "1"), ("1", "1")];
    let answers = asked.map(|(round, number)| redact(&researcher, &game, round, number));
    assert_eq!(answers, [404, 404, 404, 303, 303]);
    for player in [&mut speaker, &mut listener] {
        player.until(|_, chat| chat.iter().map(|line| &line.text).eq(["", "which one?"])).await;
    }
    listener.resume(&server).await;
    assert!(!listener.received.concat().contains("Tadcaster"));
    assert!(on_postgres() || !is_on_disk(&server, "Tadcaster"));

    server.crash();
    tokio::join!(speaker.resume(&server), listener.resume(&server));
    win(&mut speaker, &mut listener, 1, "green").await;
    win(&mut speaker, &mut listener, 2, "blue").await;
    let researcher = Researcher::signed_in(&server);
    for page in ["/search", "/download?format=jsonl", "/download?format=trials", "/log"] {
        assert!(!researcher.get(&format!("{STUDY}{page}")).text.contains("Tadcaster"), "{page}");
    }
    let (rows, account) = server.export("");
    assert!(rows.len() == 3 && account.contains("Left out 1 message redacted"), "{account}");
    assert_eq!(
        server.column("SELECT act FROM log WHERE study = 'test' AND act LIKE 'red%'").await.len(),
        1
    );
}

#[tokio::test]
async fn a_chat_model_forgets_it_even_in_the_middle_of_a_call() {
    let choice = Reply::Text(r#"{"choice":1}"#);
    let service = StandIn::start([choice.clone(), choice, Reply::Never]);
    let seat = "treatment = [{ name = 'llm', listener = 'model', chat_model = 'local' }]";
    let file =
        study_file(&format!("{seat}{}", service.table(""))).replace("rounds = 2", "rounds = 3");
    let flags = format!("--study study.toml --admin-secret {SECRET}");
    let server = Server::start_with(&flags, &[("study.toml", &file)]);
    let mut person = Client::enrol(&server, "test", "ann").await;
    for (round, text) in [(1, "teal"), (2, "I live in Tadcaster"), (3, "mauve")] {
        person.round(round).await;
        person.say(text).await.unwrap();
    }
    assert!(service.call(3).await.text().contains("Tadcaster"));

    let researcher = Researcher::signed_in(&server);
    redact(&researcher, &researcher.link(STUDY, "/admin/game/"), "2", "1");
    let prompt = service.call(4).await.text();
    assert!(prompt.contains("teal") && prompt.contains("mauve") && !prompt.contains("Tadcaster"));
    person.farewell().await;
    let kept = server.column("SELECT prompt FROM chat_texts").await;
    assert!(kept.len() == 1 && kept[0].contains("teal"), "{kept:?}");
}

#[tokio::test]
async fn the_built_in_model_plays_on_in_the_demo() {
    let server = Server::start(&format!("--admin-secret {SECRET} --pace instant --feedback-ms 0"));
    let mut person = Client::new(&server, with_model("en", Part::Listener)).await;
    person.lines(1).await;
    let researcher = Researcher::signed_in(&server);
    redact(&researcher, &researcher.link("/admin/study/demo", "/admin/game/"), "1", "1");
    person.until(|_, chat| chat[0].text.is_empty()).await;
    person.click(0).await.unwrap();
    person.until(|view, chat| view.round == 2 && !chat.is_empty()).await;
    assert!(!person.chat[0].text.is_empty());
}

#[tokio::test]
async fn recordings_of_it_go_with_it_from_another_studys_games_and_versions() {
    let list = "target,context,description\n#ff0000,#ff0000;#0000ff,ask [email] in Tadcaster\n";
    let listening = crate::pictures::study("trials = 'list.csv'").replace("'test'", "'heard'")
        + "treatment = [{ name = 'r', speaker = 'recording' }]";
    let files = [("a.toml", &*study_file("")), ("b.toml", &listening), ("list.csv", list)];
    let flags = format!("--study a.toml --study b.toml --admin-secret {SECRET}");
    let mut server = Server::start_with(&flags, &files);
    play_through(&server, "test", ["ann", "bo"], ["ask ann@example.org in Tadcaster", "blue"])
        .await;
    for id in ["cy", "di"] {
        let mut listener = Client::enrol(&server, "heard", id).await;
        listener.lines(1).await;
        listener.click(0).await.unwrap();
        listener.farewell().await;
    }
    fs::write(server.folder.path().join("list.csv"), list.replace("Tadcaster", "town")).unwrap();
    server.crash();

    let owner = Researcher::signed_in(&server);
    let path = format!("{}/redaction", owner.link(STUDY, "/admin/game/"));
    let offer = |browser: &Researcher| browser.get(&format!("{path}?round=1")).text;
    let outsider = offer(&owner.invite("Res", "researcher", "test").0);
    assert!(outsider.contains("not yours") && !outsider.contains("with_recordings"));
    assert!(offer(&owner).contains("the same 2 other times in heard"));
    let stored = || owner.get("/admin/study/heard/download?format=jsonl").text;
    assert_eq!(stored().matches("Tadcaster").count(), 5);
    owner.post(&path, &[("round", "1"), ("number", "1"), ("with_recordings", "true")]);
    assert!(!stored().contains("Tadcaster") && stored().contains("[redacted]"));
    assert!(on_postgres() || !is_on_disk(&server, "Tadcaster"));
}

#[tokio::test]
async fn importing_a_game_again_does_not_bring_it_back() {
    let columns = ["click", "alt1", "alt2"].map(|place| {
        ["Status", "ColH", "ColS", "ColL", "LocS", "LocL"]
            .map(|it| format!("{place}{it}"))
            .join(",")
    });
    let colours = "target,0,80,50,1,1,distr1,120,80,50,2,2,distr2,240,80,50,3,3";
    let row = |text, at| format!("g1,1,far,speaker,{text},{at},1500000009000,true,en,{colours}\n");
    let file = format!(
        "gameid,roundNum,condition,role,contents,msgTime,clkTime,outcome,language,{}\n{}{}",
        columns.join(","),
        row("Tadcaster", "1500000001000"),
        row("red", "1500000002000")
    );
    let server = Server::start_with(&format!("--admin-secret {SECRET}"), &[("in.csv", &file)]);
    let import =
        || assert!(server.command().args(["import", "in.csv"]).status().unwrap().success());
    import();
    let researcher = Researcher::signed_in(&server);
    let game = server.column("SELECT game_id FROM imports").await.concat();
    assert_eq!(redact(&researcher, &format!("/admin/game/{game}"), "1", "1"), 303);
    import();
    assert_eq!(server.column("SELECT text FROM message_texts").await, ["red"]);
}
