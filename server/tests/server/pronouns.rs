use std::collections::HashMap;

use deixis_model::Language;
use deixis_protocol::{Action, Entry, Exit, ItemView, Refusal, Stage};
use serde_json::Value;

use crate::support::*;

/// Four items with no antecedent, told apart by their last word.
const ITEMS: &str = "\
elle\telle\tIt is one\tREPLACE_0 est un\t0-0 1-1 2-2
elles\telles\tIt is two\tREPLACE_0 est deux\t0-0 1-1 2-2
ils\tils\tIt is three\tREPLACE_0 est trois\t0-0 1-1 2-2
on\ton\tIt is =four\t= REPLACE_0 est quatre\t0-1 1-2 2-3
";

fn serve_judging(game: &str) -> Server {
    let study = format!(
        "id = 'test'
         task = 'pronouns'
         game = {{ items = 'items.data', {game} }}
         pay.base = '2.00'
         quiz = {{ language_check = false, question = [{{ text = '?', choices = ['a', 'b'], answer = 'b' }}] }}"
    );
    let files = [("study.toml", study.as_str()), ("items.data", ITEMS)];
    Server::start_with(&format!("--study study.toml --admin-secret {SECRET}"), &files)
}

impl Client {
    async fn item(&mut self, round: usize) -> ItemView {
        while self.item.as_ref().is_none_or(|item| item.round != round) {
            self.next().await;
        }
        self.item.clone().unwrap()
    }

    async fn judge(&mut self, round: usize, choice: &str, also: &[&str]) -> Result<(), Refusal> {
        self.item(round).await;
        let (choice, also) = (choice.into(), also.iter().map(|&name| name.into()).collect());
        self.act(|id, _| Action::Judge { id, round, choice, also, trace: None }).await
    }
}

fn report(server: &Server) -> Value {
    let output = server.command().args(["report", "--json"]).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["pronouns"][0].take()
}

#[tokio::test]
async fn the_demo_reveals_only_after_the_judgement_and_resumes_after_a_crash() {
    let mut server = Server::start("");
    let mut player = Client::new(&server, Entry::Pronouns { language: Language::english() }).await;
    player.item(1).await;
    assert_eq!(player.act(|id, round| Action::Next { id, round }).await, Err(Refusal::Malformed));
    assert_eq!(player.judge(1, "lui", &[]).await, Err(Refusal::Malformed));
    assert_eq!(player.say("hello").await, Err(Refusal::Malformed));
    let early = player.received.concat();
    assert!(!early.contains("translator") && !early.contains("model"), "{early}");

    player.judge(1, "il", &["ça", "il", "ce", "ça"]).await.unwrap();
    assert_eq!(player.judge(1, "elle", &[]).await, Err(Refusal::AlreadyClicked));
    let shown = player.item(1).await;
    let reveal = shown.reveal.clone().unwrap();
    assert_eq!(reveal.also, ["ce", "ça"]);
    assert!((reveal.model.iter().sum::<f64>() - 1.0).abs() < 1e-4);
    assert_eq!(shown.score.unwrap()[0], usize::from(reveal.translator == "il"));

    server.crash();
    player.resume(&server).await;
    assert_eq!(player.item(1).await.reveal.unwrap().translator, reveal.translator);
    player.act(|id, round| Action::Next { id, round }).await.unwrap();
    assert!(player.item(2).await.reveal.is_none());
}

#[tokio::test]
async fn every_item_gets_its_judgements_though_a_player_leaves_and_the_server_dies() {
    let mut server = serve_judging("judgements = 2, items_each = 2, catch_items = 0");
    let mut quitter = Client::enrol(&server, "test", "quitter").await;
    quitter.act(|id, _| Action::Leave { id }).await.unwrap();
    assert_eq!(quitter.farewell().await.exit, Exit::LeftEarly);
    for name in ["ann", "bo", "cy", "di"] {
        let mut player = Client::enrol(&server, "test", name).await;
        player.judge(1, "ce", &["il"]).await.unwrap();
        assert!(!player.received.concat().contains("translator"));
        if name == "bo" {
            server.crash();
            player.resume(&server).await;
        }
        player.judge(2, "ce", &[]).await.unwrap();
        let farewell = player.farewell().await;
        assert_eq!((farewell.exit, farewell.pay.as_deref()), (Exit::Completed, Some("2.00 USD")));
        assert!(farewell.partners.is_none() && farewell.debrief.contains("pronouns"));
    }
    assert_eq!(
        Client::new(&server, link("test", "ed")).await.farewell().await.exit,
        Exit::StudyFull
    );

    let (rows, said) = server.export("");
    let mut judged = HashMap::<(&str, &str), usize>::new();
    rows.iter()
        .for_each(|row| *judged.entry((&*row["item"], &*row["translator"])).or_default() += 1);
    assert_eq!(
        judged,
        HashMap::from(
            [("1.1", "elle"), ("2.1", "elles"), ("3.1", "ils"), ("4.1", "on")]
                .map(|item| (item, 2))
        )
    );
    assert!(said.contains("8 judgements from 4 pronoun games"), "{said}");
    assert!(rows.iter().any(|row| row["french"].starts_with("'=")));
    assert!(
        server.export("--format cic").1.contains("5 games of a task that this format cannot hold")
    );

    let researcher = Researcher::signed_in(&server);
    let game = researcher.link("/admin/study/test", "/admin/game/");
    assert!(researcher.get(&game).text.contains("chose it"));
    assert!(
        researcher.get("/admin/study/test/download?format=jsonl").text.contains(r#""also":["il"]"#)
    );
    assert!(researcher.get("/admin/study/test/report").text.contains("8 judgements of 4 items"));
}

#[tokio::test]
async fn judgements_follow_their_text_when_the_file_is_edited() {
    let mut server = serve_judging("judgements = 1, items_each = 2, catch_items = 0");
    for name in ["ann", "bo"] {
        let mut player = Client::enrol(&server, "test", name).await;
        for round in [1, 2] {
            player.judge(round, "ce", &[]).await.unwrap();
        }
        player.farewell().await;
        std::fs::write(server.folder.path().join("items.data"), format!("\n{ITEMS}")).unwrap();
        server.crash();
    }
    let figures = report(&server);
    assert_eq!([&figures["items"], &figures["judgements"]], [4, 4]);
}

#[tokio::test]
async fn the_report_scores_the_model_by_what_careful_players_accept() {
    let server = serve_judging("judgements = 3, items_each = 4, catch_items = 1");
    let catches = deixis_pronouns::catch_items();
    for (name, choice) in [("ann", "ce"), ("bo", "il"), ("careless", "ce")] {
        let mut player = Client::enrol(&server, "test", name).await;
        for round in 1..=5 {
            let [start, pronoun, end] = player.item(round).await.passage.english;
            let english = start + &pronoun + &end;
            let catch = catches.iter().find(|item| {
                deixis_pronouns::readable(deixis_pronouns::Side::English, &item.sentence.english)
                    == english
            });
            let right = catch.map(|item| item.gold.unwrap().as_str());
            let answer =
                right.map_or(choice, |right| if name == "careless" { "OTHER" } else { right });

            player.judge(round, answer, &["ce", "cela", "ça", "OTHER"]).await.unwrap();
        }
        player.farewell().await;
    }
    assert_eq!(server.column("SELECT flag FROM flags").await, ["failed_catch"]);
    let figures = report(&server);
    for (name, value) in [
        ("players", 2.0),
        ("players_who_missed_a_catch", 1.0),
        ("judgements", 8.0),
        ("same_choice", 0.0),
        ("choice_accepted_by_other", 0.5),
        ("translator_accepted", 0.0),
    ] {
        assert_eq!(figures[name].as_f64(), Some(value), "{name} in {figures}");
    }
    let (rows, said) = server.export("--paper-exclusions");
    assert!(said.contains("1 game with a missed catch item (5 rows)"), "{said}");
    assert!(rows.iter().all(|row| row["item"].starts_with("catch-") == (row["catch"] == "true")));
    let guesses: Vec<_> = rows.iter().filter(|row| row["catch"] == "false").collect();
    let share = |hit: &dyn Fn(&HashMap<String, String>) -> bool| {
        guesses.iter().filter(|row| hit(row)).count() as f64 / 8.0
    };
    assert_eq!(guesses.len(), 8);
    assert_eq!(
        figures["model_accepted"],
        share(&|row| ["ce", "cela", "ça", "OTHER"].contains(&&*row["model_choice"]))
    );
    assert_eq!(
        figures["model_matches_translator"],
        share(&|row| row["model_choice"] == row["translator"])
    );
}

#[tokio::test]
async fn a_missed_catch_opens_its_place_again_and_the_report_names_what_is_unjudged() {
    let mut server = serve_judging("judgements = 1, items_each = 4, catch_items = 1");
    let mut careless = Client::enrol(&server, "test", "careless").await;
    let catches = deixis_pronouns::catch_items();
    let mut classes = deixis_protocol::PRONOUNS.into_iter();
    let wrong = classes.find(|&it| catches.iter().all(|item| item.gold.unwrap().as_str() != it));
    for round in 1..=5 {
        careless.judge(round, wrong.unwrap(), &[]).await.unwrap();
    }
    assert_eq!(careless.farewell().await.exit, Exit::Completed);
    assert_eq!(report(&server)["unjudged"], serde_json::json!(["1.1", "2.1", "3.1", "4.1"]));
    let mut next = Client::new(&server, link("test", "ann")).await;
    assert!(matches!(next.stage().await, Stage::Consent { .. }));
    next.step(deixis_protocol::Step::Decline).await;
    next.farewell().await;

    server.crash();
    let _judge = Client::enrol(&server, "test", "bo").await;
    let late = Client::new(&server, link("test", "cy")).await.farewell().await;
    assert_eq!(late.exit, Exit::StudyFull);
}

#[tokio::test]
async fn its_dashboard_has_nothing_of_the_colour_game_even_before_the_first_judgement() {
    let server = serve_judging("items_each = 2");
    let researcher = Researcher::signed_in(&server);
    let export = researcher.get("/admin/study/test/export").text;
    assert!(export.contains("Judgements CSV"));
    for other in ["Colors in Context", "/search", "after the click", "standing in"] {
        assert!(!export.contains(other), "{other}");
    }

    let waiting = researcher.get(&researcher.link("/admin/study/test", "/admin/study/test/report"));
    assert!(waiting.text.contains("Making the report"));
    let socket = waiting.after(r#"data-live=""#).replace("&amp;", "&");
    let mut progress = researcher.watch(&socket).await.unwrap();
    let report = loop {
        if let Some((_, rest)) = progress.next().await.unwrap().split_once(r#"href=""#) {
            break researcher.get(rest.split('"').next().unwrap()).text;
        }
    };
    assert!(report.contains("<title>Deixis report on test<") && !report.contains("Colours in"));
    assert!(report.contains("4 items with no judgement"), "{report}");
}
