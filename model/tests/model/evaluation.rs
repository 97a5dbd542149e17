use std::fs;

use deixis_model::{
    corpus::{Cells, Corpus, Kind, Message, Role, Round},
    evaluation::{self, Accuracy},
};
use serde_json::Value;

use crate::support::{csv, published, red_green_blue, round, shipped};

/// The output and the warnings.
fn run(rounds: &[Round], json: bool) -> Result<[String; 2], String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, csv(rounds, Cells::Guarded)).unwrap();
    let (mut out, mut warnings) = (Vec::new(), Vec::new());
    evaluation::run(&mut shipped(), &[file.path().into()], None, json, &mut out, &mut warnings)
        .map_err(|error| error.to_string())?;
    Ok([out, warnings].map(|bytes| String::from_utf8(bytes).unwrap()))
}

/// The target is red, whatever is said.
fn told(tag: &str, number: u32, text: &str) -> Round {
    let mut round = round(tag, number, |_| text.into());
    let [red, green, blue] = red_green_blue();
    (round.context.target, round.context.distractors) = (red, [green, blue]);
    round
}

#[test]
fn the_model_is_scored_beside_the_people_who_listened() {
    let mut rounds =
        [told("en", 0, "red"), told("en", 3, "red"), told("en", 6, "red"), told("en", 1, "blue")];
    rounds[0].clicked = 1;
    rounds[1].listener.kind = Kind::Model("v1".into());
    rounds[3].listener.kind = Kind::Agent("bot".into());
    let [out, _] = run(&rounds, true).unwrap();
    let json: Value = serde_json::from_str(&out).unwrap();
    let summary = |row: &Value| {
        format!(
            "{} {} {} {}",
            row["condition"], row["rounds"], row["listener"]["accuracy"], row["human"]["accuracy"]
        )
    };
    let summaries = json["results"].as_array().unwrap().iter().map(summary);
    assert_eq!(
        Vec::from_iter(summaries),
        [r#""all" 4 0.75 0.5"#, r#""far" 3 1.0 0.5"#, r#""split" 1 0.0 null"#]
    );
    assert!(run(&rounds, false).unwrap()[0].contains("75.00 (30.1-95.4)"));
}

#[test]
fn ties_score_as_chance() {
    let rounds: Vec<_> = (0..300).map(|number| told("en", number, " ")).collect();
    let evaluation = evaluation::evaluate(&mut shipped(), &rounds).unwrap();
    assert!((evaluation.results[0].listener.accuracy - 1.0 / 3.0).abs() < 0.08);
}

#[test]
fn overconfidence_shows_as_calibration_error() {
    let rounds: Vec<_> =
        (0..20).map(|n| told("en", n, if n < 10 { "red" } else { "blue" })).collect();
    let evaluation = evaluation::evaluate(&mut shipped(), &rounds).unwrap();
    assert!((evaluation.results[0].calibration_error - 0.5).abs() < 0.03);
}

#[test]
fn nothing_to_score_is_an_error() {
    assert!(run(&[], false).unwrap_err().contains("no round has a speaker's message"));
}

#[test]
fn it_says_what_the_model_lacks_and_scores_two_way_rounds_apart() {
    let mut rounds = [told("en", 0, "yes"), told("fr", 0, "rouge"), told("ja", 0, "赤")];
    let question =
        Message { role: Role::Listener, text: "is it red?".into(), sent_at: 1_700_000_000_000 };
    rounds[0].messages.insert(0, question);
    let [table, _] = run(&rounds, false).unwrap();
    assert!(
        table.contains("learnt only colour names in fr") && table.contains("learnt nothing in ja"),
        "{table}"
    );
    let json: Value = serde_json::from_str(&run(&rounds, true).unwrap()[0]).unwrap();
    let all = json["results"].as_array().unwrap().iter().filter(|row| row["condition"] == "all");
    let all = all.chain(json["two_way"].as_array().unwrap());
    let rows = all.map(|row| {
        format!("{} {} {}", row["language"], row["knowledge"], row["listener"]["accuracy"])
    });
    assert_eq!(
        Vec::from_iter(rows.map(|row| row.replace('"', ""))),
        ["en games 1.0", "fr names 1.0", "ja nothing 1.0", "en games 1.0"]
    );
}

#[test]
fn an_interval_is_wilsons_and_widens_when_games_differ() {
    let games = ["a", "b", "c", "d", "e"];
    let alike = Accuracy::of((0..100).map(|n| (games[n % 5], n < 80))).unwrap();
    assert!((alike.low - 0.7112).abs() < 1e-4 && (alike.high - 0.8666).abs() < 1e-4);
    let unlike = Accuracy::of((0..100).map(|n| (games[n / 20], n < 80))).unwrap();
    assert!(unlike.accuracy == alike.accuracy && unlike.low < 0.4);
}

/// It was trained on these games, so this catches a broken export or tokeniser and measures nothing.
#[test]
fn the_shipped_model_keeps_its_floors() {
    for (name, speaker, listener, error) in
        [("en-dev", 0.92, 0.925, 0.04), ("zh-dev", 0.86, 0.87, 0.07)]
    {
        let Some(path) = published(name) else { continue };
        let rounds = Corpus::read(&path, None).unwrap().rounds;
        let all = evaluation::evaluate(&mut shipped(), &rounds).unwrap().results.remove(0);
        assert!(all.speaker.accuracy >= speaker, "{all:?}");
        assert!(all.listener.accuracy >= listener, "{all:?}");
        assert!(all.calibration_error <= error, "{all:?}");
    }
}

#[test]
fn scoring_training_games_draws_a_warning() {
    let Some(path) = published("zh-train") else { return };
    let [_, warnings] = run(&Corpus::read(&path, None).unwrap().rounds[..20], false).unwrap();
    assert!(warnings.contains("20 of 20 rounds are from games that the model was trained on"));
}
