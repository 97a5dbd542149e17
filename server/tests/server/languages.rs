//! Languages other than those of the model's games.

use deixis_protocol::{Part, Phase, Stage, Step};
use serde_json::{Value, json};

use crate::support::*;

const SCORES: &str = "SELECT model FROM scores";

fn check(server: &Server) -> String {
    let output = server.command().args(["study", "check", "study.toml"]).output().unwrap();
    assert!(output.status.success());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_page_holds_only_its_own_language() {
    let server = Server::start("");
    let (_, page) = server.get("/play?way=stranger&lang=pt-BR");
    assert!(page.contains(r#"<html lang="pt""#) && page.contains("Procurando um parceiro"));
    assert!(!page.contains("Looking for a partner") && !page.contains("Buscando pareja"));
    assert!(server.get("/?lang=de").1.contains("hat ein Sprachmodell geschrieben"));
    assert!(server.get("/playground").1.contains(r#"<html lang="en""#));
}

#[tokio::test]
async fn a_non_native_speaker_is_flagged_in_any_language_but_left_out_only_of_english() {
    for (language, kept) in [("en", 0), ("es", 2)] {
        let server = serve_study(&format!("language = '{language}'\nsurvey.ask = ['native']"), "");
        let (mut speaker, mut listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
        win(&mut speaker, &mut listener, 1, "verde").await;
        win(&mut speaker, &mut listener, 2, "verde").await;
        speaker.proceed_until(|stage| matches!(stage, Stage::Survey { .. })).await;
        speaker.step(Step::Survey { answers: vec!["No".into()] }).await;
        speaker.farewell().await;
        assert_eq!(server.column("SELECT flag FROM flags").await, ["not_native"]);
        assert_eq!(server.export("--paper-exclusions").0.len(), kept);
    }
}

#[tokio::test]
async fn the_model_plays_spanish_in_each_seat_and_the_pages_say_how_little_it_knows() {
    let server = Server::start("--pace instant --feedback-ms 60000");
    let mut listener = Client::new(&server, with_model("es", Part::Listener)).await;
    listener.lines(1).await;
    listener.click(0).await.unwrap();

    let mut speaker = Client::new(&server, with_model("es", Part::Speaker)).await;
    speaker.round(1).await;
    speaker.say("verde claro").await.unwrap();
    speaker.until(|view, chat| chat.len() > 1 || matches!(view.phase, Phase::Over { .. })).await;
    assert!(speaker.view().shows_belief);
    for path in ["/?lang=es", "/play?lang=es", "/playground?lang=es"] {
        assert!(server.get(path).1.contains("solo conoce nombres de colores"), "{path}");
    }
    assert!(server.get("/play?lang=en").1.contains(r#""caveat":null"#));
}

#[tokio::test]
async fn in_a_language_that_it_has_nothing_in_the_model_only_listens() {
    let server =
        Server::start_with("--pace instant --translation sw.ftl", &[("sw.ftl", "send = Tuma\n")]);
    let (_, home) = server.get("/?lang=sw");
    assert!(home.contains("has not learnt this language"));
    assert!(home.contains("model&amp;part=speaker") && !home.contains("model&amp;part=listener"));
    let mut speaker = Client::new(&server, with_model("sw", Part::Speaker)).await;
    speaker.round(1).await;
    speaker.say("kijani").await.unwrap();
    speaker.until(|view, chat| chat.len() > 1 || matches!(view.phase, Phase::Over { .. })).await;

    for (language, knowledge, speaks) in [("sw", "nothing", false), ("ko", "names", true)] {
        let colours = [[0, 80, 50], [120, 80, 50], [240, 80, 50]];
        let question = json!({ "language": language, "colors": colours, "text": "a b" });
        let request = ureq::post(format!("http://{}/api/playground", server.address));
        let mut response =
            request.content_type("application/json").send(question.to_string()).unwrap();
        let answer: Value = response.body_mut().read_to_string().unwrap().parse().unwrap();
        assert_eq!((&answer["knowledge"], &answer["map"]), (&json!(knowledge), &json!([])));
        assert_eq!(answer["descriptions"][language].is_array(), speaks);
    }
}

#[tokio::test]
async fn a_spanish_study_is_not_scored_unless_it_asks() {
    let server = serve_study("language = 'es'", "");
    play_through(&server, "test", ["ann", "bo"], ["verde", "azul"]).await;
    assert_eq!(server.column(SCORES).await, [""; 0]);
    let dashboard = Researcher::signed_in(&server).get("/admin/study/test").text;
    for said in [check(&server), server.log(), dashboard] {
        assert!(said.contains("only colour names in es") && said.contains("not scored"), "{said}");
    }
    assert!(check(&server).contains("in English: "));
}

#[tokio::test]
async fn a_spanish_study_that_asks_is_scored_and_tells_its_participants_nothing() {
    let treatment = "treatment = [{ name = 'shown', show_score = true }]";
    let server =
        serve_study(&format!("language = 'es'\nmodel.any_language = true\n{treatment}"), "");
    let (mut speaker, _listener) = enrol_pair(&server, "test", ["ann", "bo"]).await;
    speaker.say("verde").await.unwrap();
    speaker.until(|view, _| matches!(view.phase, Phase::Describing { belief: Some(_), .. })).await;
    assert_eq!(server.column(SCORES).await.len(), 1);
    assert!(server.get("/study/test?PROLIFIC_PID=ann").1.contains(r#""caveat":null"#));
    let researcher = Researcher::signed_in(&server);
    let game = researcher.get(&researcher.link("/admin/study/test", "/admin/game/")).text;
    for said in [check(&server), game] {
        assert!(said.contains("only colour names in es"), "{said}");
    }
}
