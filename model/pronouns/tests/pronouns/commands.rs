use serde_json::Value;

use crate::support::{DEMO, RAIN, file, items, run};

fn column(text: &str, index: usize) -> Vec<Option<&str>> {
    text.lines().map(|line| line.split('\t').nth(index)).collect()
}

#[test]
fn predict_changes_only_the_first_column() {
    let input = format!("\n{}", DEMO.replacen('\n', "\n\n", 1));
    let output = run("predict", &[file(&input).path()]).unwrap();
    for index in 1..5 {
        assert_eq!(column(&output, index), column(&input, index));
    }
    assert!(items(&output).iter().all(|item| item.gold.is_some()));
}

#[test]
fn predict_never_looks_at_the_first_two_columns() {
    let with = |start: &str| {
        let rests = DEMO.lines().map(|line| line.splitn(3, '\t').last().unwrap());
        let text: String = rests.map(|rest| format!("{start}\t{rest}\n")).collect();
        run("predict --json", &[file(&text).path()]).unwrap()
    };
    let honest = run("predict --json", &[file(DEMO).path()]).unwrap();
    for start in ["\t", "elles\telles", "not classes at all\t?"] {
        assert_eq!(with(start), honest);
    }
}

#[test]
fn json_names_the_gap_and_each_probability() {
    let output = run("predict --json", &[file(&format!("\n{RAIN}")).path()]).unwrap();
    let line: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((line["line"].as_u64(), line["gap"].as_u64()), (Some(2), Some(1)));
    assert!(line["probabilities"][line["class"].as_str().unwrap()].as_f64().unwrap() > 0.0);
    assert_eq!(line["probabilities"].as_object().unwrap().len(), 9);
}

#[test]
fn a_file_scores_full_marks_against_itself() {
    let demo = file(DEMO);
    let score = run("score --json", &[demo.path(), demo.path()]).unwrap();
    let score: Value = serde_json::from_str(&score).unwrap();
    assert_eq!([&score["fine_macro_f"], &score["coarse_macro_f"]], [100.0, 100.0]);
}

#[test]
fn a_malformed_line_is_named_with_its_file() {
    let bad = file(&format!("{RAIN}\nIt rains ."));
    let error = run("predict", &[bad.path()]).unwrap_err();
    assert!(error.starts_with(&format!("{}, line 2: ", bad.path().display())), "{error}");
}

#[test]
fn accents_read_alike_however_they_are_encoded() {
    let predict = |text: &str| run("predict --json", &[file(text).path()]).unwrap();
    assert_eq!(predict(&DEMO.replace('é', "e\u{301}")), predict(DEMO));
}

#[test]
fn an_empty_file_is_refused() {
    assert!(run("predict", &[file("\n").path()]).unwrap_err().ends_with("has no sentences"));
}
