//! The model in games of pictures: its seats, its scores and its examples.

use std::collections::HashMap;

use deixis_protocol::{Action, ClientFrame, Entry, Part, Phase, Role, ServerFrame, Stage};
use serde_json::{Value, json};

use crate::{
    commands::pipe,
    pictures::{addresses, serve_beside_animals, study, target},
    support::*,
};

const NAMES: [&str; 4] = ["blorp", "snarf", "quux", "wibble"];
const LISTENS: &str = "treatment = [{ name = 'm', listener = 'model' }]";
const SPEAKS: &str = "treatment = [{ name = 'm', speaker = 'model' }]";

/// A person's names for pictures, by their addresses.
#[derive(Default)]
struct Names(HashMap<String, &'static str>);

impl Names {
    fn of(&mut self, address: &str) -> &'static str {
        let next = NAMES[self.0.len() % NAMES.len()];
        self.0.entry(address.into()).or_insert(next)
    }
}

fn serve(game: &str, settings: &str, table: &str) -> Server {
    let file = format!("{}{settings}", study(&format!("pictures = '.', {game}")));
    serve_beside_animals("--study study.toml", &[("study.toml", &file), ("t.csv", table)])
}

/// Says the target's name, and again at each question. Returns whether the model wrote.
async fn describe(speaker: &mut Client, round: usize, names: &mut Names) -> bool {
    speaker
        .until(|view, _| view.round == round && matches!(view.phase, Phase::Describing { .. }))
        .await;
    let Phase::Describing { target, .. } = speaker.view().phase else { unreachable!() };
    let text = format!("a {} with long thin legs", names.of(&addresses(speaker.view())[target]));
    let mut has_written = false;
    speaker.say(&text).await.unwrap();
    while speaker.view().round == round && !matches!(speaker.view().phase, Phase::Over { .. }) {
        if let ServerFrame::Said(line) = speaker.next().await
            && line.role == Role::Listener
        {
            has_written = true;
            if line.text.ends_with('?') {
                // Another listener's click may end the round first.
                let id = format!("again-{round}-{}", line.number);
                let again = Action::Say { id, round, text: text.clone(), trace: None };
                speaker.send(ClientFrame::Action(again)).await;
            }
        }
    }
    has_written
}

/// The model's first message of a round.
async fn heard(listener: &mut Client, round: usize) -> String {
    listener.until(|view, chat| view.round == round && !chat.is_empty()).await;
    listener.chat[0].text.clone()
}

#[tokio::test]
async fn it_asks_then_learns_then_speaks_in_its_partners_names_across_a_crash() {
    let mut server = serve("set = 2, blocks = 4, roles = 'swap_each_block'", LISTENS, "");
    let (mut person, mut names) = (Client::enrol(&server, "test", "ann").await, Names::default());
    for round in 1..=8 {
        if round == 3 {
            person.round(3).await;
            server.crash();
            person.resume(&server).await;
        }
        if (round - 1) / 2 % 2 == 0 {
            let has_asked = describe(&mut person, round, &mut names).await;
            assert!(has_asked == (round == 1) || round == 2, "round {round}");
        } else {
            let text = heard(&mut person, round).await;
            let is_meant = |address: &String| text.contains(names.0[address]);
            let place = addresses(person.view()).iter().position(is_meant);
            assert!(text.len() < "a quux with long thin legs".len(), "{text}");
            person.click(place.expect(&text)).await.unwrap();
        }
    }
    person.farewell().await;
    let (rows, _) = server.export("--format trials --seats model");
    assert!(rows[2..].iter().all(|row| row["correct"] == "true"), "{rows:?}");
    assert_eq!([&rows[0]["listener"], &rows[7]["speaker"]], ["pictures-2"; 2]);
}

#[tokio::test]
async fn without_feedback_a_listening_model_learns_nothing() {
    let server = serve("set = 2, blocks = 2, feedback = false", LISTENS, "");
    let (mut person, mut names) = (Client::enrol(&server, "test", "ann").await, Names::default());
    for round in 1..=4 {
        assert!(describe(&mut person, round, &mut names).await, "round {round}");
    }
}

#[tokio::test]
async fn in_a_group_each_of_its_seats_learns() {
    let server = serve("set = 2, blocks = 2, listeners = 2", LISTENS, "");
    let (mut person, mut names) = (Client::enrol(&server, "test", "ann").await, Names::default());
    for round in 1..=4 {
        let has_asked = describe(&mut person, round, &mut names).await;
        assert!(has_asked == (round == 1) || round == 2, "round {round}");
    }
    let (rows, _) = server.export("--format trials --seats model");
    assert!(rows.len() == 8 && rows[4..].iter().all(|row| row["correct"] == "true"), "{rows:?}");
}

#[tokio::test]
async fn as_a_stand_in_it_knows_what_its_seat_had_been_shown() {
    let table = "game,trial,context,target,description\ng,1,walrus,walrus,a ring";
    let settings = "model.examples = 't.csv'\nlimits.when_partner_lost = 'model'";
    let server = serve("set = 4, blocks = 2", settings, table);
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    let mut names = Names::default();
    play(&mut speaker, &mut listener, 4, &mut names).await;
    speaker.round(5).await;
    speaker.act(|id, _| Action::Leave { id }).await.unwrap();
    let text = heard(&mut listener, 5).await;
    assert!(NAMES.contains(&&*text), "{text}");
}

#[tokio::test]
async fn it_speaks_from_a_table_and_says_so_where_that_has_nothing() {
    let table = "game,trial,context,target,description\ng,1,walrus,walrus,a small ring";
    let server = serve("set = 4", &format!("model.examples = 't.csv'\n{SPEAKS}"), table);
    let (mut listener, mut said) = (Client::enrol(&server, "test", "ann").await, Vec::new());
    for round in 1..=4 {
        said.push(heard(&mut listener, round).await);
        listener.click(0).await.unwrap();
    }
    said.sort();
    assert!(said[2].starts_with("I have no words") && said[3] == "a small ring", "{said:?}");
}

/// Two people win so many rounds.
async fn play(speaker: &mut Client, listener: &mut Client, rounds: usize, names: &mut Names) {
    for round in 1..=rounds {
        let target = target(speaker, listener, round).await;
        speaker.say(names.of(&target)).await.unwrap();
        if speaker.view().shows_belief {
            speaker
                .until(|view, _| matches!(view.phase, Phase::Describing { belief: Some(_), .. }))
                .await;
        }
        let place = addresses(listener.view()).iter().position(|address| *address == target);
        listener.click(place.unwrap()).await.unwrap();
    }
}

#[tokio::test]
async fn live_scores_reach_the_speaker_the_export_the_dashboard_and_the_report() {
    let server = serve("blocks = 2", "treatment = [{ name = 'p', show_score = true }]", "");
    let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    play(&mut speaker, &mut listener, 8, &mut Names::default()).await;
    let phases = |client: &Client| {
        let frames = client.received.iter().map(|text| text.parse::<Value>().unwrap());
        Vec::from_iter(frames.map(|mut frame| frame["view"]["phase"].take()))
    };
    let last = phases(&speaker).into_iter().rfind(|phase| phase["belief"].is_array()).unwrap();
    assert!(last["belief"][last["target"].as_u64().unwrap() as usize].as_f64().unwrap() > 0.9);
    assert!(phases(&listener).iter().all(|phase| phase["belief"].is_null()));
    tokio::join!(speaker.farewell(), listener.farewell());

    let researcher = Researcher::signed_in(&server);
    let game = researcher.exported("game").remove(0);
    let score = &game["rounds"][0]["messages"][0]["score"];
    assert_eq!(
        [&score["model"], &score["probabilities"]],
        [&json!("pictures-2"), &json!(vec![0.25; 4])]
    );
    assert!(researcher.get("/admin/study/test").text.contains(">the model<"));
    let replay = researcher.get(&format!("/admin/game/{}", game["id"].as_str().unwrap())).text;
    assert!(replay.contains("built-in model’s belief after"), "{replay}");
    let report =
        server.command().args(["report", "--json", "--output", "r.html"]).output().unwrap();
    let report: Value = serde_json::from_slice(&report.stdout).unwrap();
    assert_eq!(report["studies"][0]["model"][0]["blocks"][1]["accuracy"]["value"], 1.0);
}

/// Two pairs have played `test`, and the model has spoken from their words in `second`.
/// Returns the file of `second`, its listener, and the speakers' ids.
async fn learn_from_a_study() -> (Server, String, Client, Vec<String>) {
    let people = study("pictures = '.'");
    let second =
        format!("{}model.examples = 'test'\n{SPEAKS}", people.replace("'test'", "'second'"));
    let files = [("a.toml", &*people), ("b.toml", &second)];
    let mut server = serve_beside_animals("--study a.toml --study b.toml", &files);
    let (mut names, mut speakers) = (Names::default(), Vec::new());
    let mut early = Client::new(&server, link("second", "al")).await;
    assert_eq!(early.stage().await, Stage::Paused);
    for ids in [["ann", "bo"], ["cy", "di"]] {
        let researcher = Researcher::signed_in(&server);
        assert!(researcher.get("/admin/study/second").text.contains("no words for 4 pictures"));
        assert!(researcher.get("/admin").text.contains("held for examples"));
        let (mut speaker, mut listener) = enrol_pair(&server, "test", ids).await;
        play(&mut speaker, &mut listener, 4, &mut names).await;
        tokio::join!(speaker.farewell(), listener.farewell());
        speakers.push(speaker.platform_id());
    }
    assert_eq!(early.proceed("").await, None);
    server.crash();
    let mut listener = Client::enrol(&server, "second", "ed").await;
    let text = heard(&mut listener, 1).await;
    assert!(NAMES.contains(&&*text), "{text}");
    (server, second, listener, speakers)
}

#[tokio::test]
async fn another_studys_games_are_examples_until_their_speakers_withdraw() {
    let (mut server, second, mut listener, speakers) = learn_from_a_study().await;
    // One speaker's words alone are not passed on.
    let researcher = Researcher::signed_in(&server);
    let person = researcher.person(&speakers[0]);
    assert_eq!(researcher.post(&format!("{person}/withdraw"), &[]).status, 303);
    listener.click(0).await.unwrap();
    assert!(heard(&mut listener, 2).await.starts_with("I have no words"));

    std::fs::write(server.folder.path().join("b.toml"), second.replace("'test'", "'tset'"))
        .unwrap();
    server.stop("KILL");
    let start = ["serve", "--listen", "127.0.0.1:0", "--study", "b.toml"];
    let refusal = String::from_utf8(server.command().args(start).output().unwrap().stderr).unwrap();
    assert!(refusal.contains("tset, which is neither a file nor a study"), "{refusal}");
}

#[tokio::test]
async fn a_redacted_message_is_no_example_from_the_next_move() {
    let (server, _, mut listener, _) = learn_from_a_study().await;
    let researcher = Researcher::signed_in(&server);
    let game = researcher.link("/admin/study/test", "/admin/game/");
    for round in ["1", "2", "3", "4"] {
        assert_eq!(crate::redaction::redact(&researcher, &game, round, "1"), 303);
    }
    listener.click(0).await.unwrap();
    assert!(heard(&mut listener, 2).await.starts_with("I have no words"));
}

#[tokio::test]
async fn the_demo_has_it_describe_the_figures_in_each_language() {
    let server = Server::start("--pace instant");
    assert!(server.get("/?lang=ko").1.contains("way=model&amp;part=listener&amp;figures=true"));
    for tag in ["en", "zh", "ko"] {
        let entry =
            Entry::Model { language: tag.parse().unwrap(), part: Part::Listener, figures: true };
        let text = heard(&mut Client::new(&server, entry).await, 1).await;
        assert!(text.contains([',', '，']) && text.is_ascii() == (tag == "en"), "{text}");
    }
}

#[test]
fn the_commands_take_pictures() {
    let line = json!({
        "language": "en", "pictures": ["cat", "dog"], "messages": ["the dancer"], "target": "dog",
        "earlier": [{ "target": "dog", "messages": ["a dancer with one leg up"] }],
    });
    let answer =
        |command, line: &Value| pipe(command, &line.to_string()).0.parse::<Value>().unwrap();
    assert!(answer("listen", &line)["probabilities"][1].as_f64().unwrap() > 0.6);
    let mut opening = line.clone();
    opening["messages"] = json!([]);
    assert_eq!(answer("speak", &opening)["text"], "dancer");
    for (command, key, value, cause) in [
        ("speak", "target", json!("cat"), "give it --examples"),
        ("speak", "target", json!("cow"), "must be one of the pictures"),
        ("listen", "pictures", json!(["cat", "cat"]), "twice"),
    ] {
        let mut bad = opening.clone();
        bad[key] = value;
        let complaint = pipe(command, &bad.to_string()).1;
        assert!(complaint.as_ref().is_some_and(|text| text.contains(cause)), "{complaint:?}");
    }
    assert!(pipe("listen --examples absent.csv", "").1.unwrap().contains("absent.csv"));
}

#[test]
fn examples_for_other_ids_or_in_another_language_are_not_passed_over_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let table = "game,trial,context,target,description,language\ng,1,A;B,A,a dancer,en";
    write("t.csv", table);
    write("png.csv", &table.replace('A', "A.png"));
    write("zh.csv", &table.replace(",en", ",zh"));
    for (command, language, printed) in [
        ("listen --examples t.csv", "en-gb", None),
        ("eval t.csv --examples t.csv", "en", None),
        ("listen --examples png.csv", "en", Some(r#"ids such as "A.png""#)),
        ("eval t.csv --examples png.csv", "en", Some(r#"ids such as "A.png""#)),
        ("listen --examples t.csv", "zh", Some("none in this language")),
        ("eval t.csv --examples zh.csv", "en", Some("none in this language")),
        ("speak --examples t.csv", "zh", Some("describe that picture in zh")),
    ] {
        let line =
            json!({ "language": language, "pictures": ["A", "B"], "target": "A", "messages": [] });
        write("in", &line.to_string());
        let input = std::fs::File::open(folder.path().join("in")).unwrap();
        let output = deixis(folder.path()).args(command.split(' ')).stdin(input).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(printed.map_or(said.is_empty(), |it| said.contains(it)), "{command}: {said}");
    }
}
