use std::{
    io::{self, BufRead, BufReader, BufWriter, Write},
    thread,
};

use deixis_model::{Belief, Style, lines};

use crate::support::{likeliest, shipped};

const GREEN: &str = r#"{"language":"en","colors":[[0,80,50],[120,80,50],[240,80,50]],"messages":["green"],"target":1}"#;

fn listen(input: &[u8]) -> (Vec<Belief>, Result<(), String>) {
    let mut out = Vec::new();
    // A small buffer, so that lines arrive in pieces.
    let outcome = lines::listen(&mut shipped(), BufReader::with_capacity(40, input), &mut out);
    let beliefs = out.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (beliefs.collect(), outcome.map_err(|error| error.to_string()))
}

fn speak(seed: u64, input: &str) -> Result<String, String> {
    let mut out = Vec::new();
    lines::speak(&mut shipped(), Style::Plain, seed, input.as_bytes(), &mut out)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn each_line_gets_one_answer() {
    let blue = GREEN.replace("\"en\"", "\"zh\"").replace("green", "蓝色");
    let (beliefs, outcome) = listen(format!("\u{feff}{GREEN}\r\n\n{blue}").as_bytes());
    assert_eq!(outcome, Ok(()));
    assert_eq!(
        Vec::from_iter(beliefs.iter().map(|belief| likeliest(belief.probabilities))),
        [1, 2]
    );
}

#[test]
fn a_bad_line_is_named_after_the_good_ones_are_answered() {
    let faults = [
        (b"green".to_vec(), "expected value at column 1"),
        (b"\xff".to_vec(), "not UTF-8"),
        (GREEN.replace("messages", "said").into(), "missing field `messages`"),
        (GREEN.replace("[0,80,50],", "").into(), "three colors, not 2"),
        (GREEN.replace("240", "361").into(), "h from 0 to 360"),
        (GREEN.replace("\"en\"", "\"French\"").into(), "not a language tag"),
        (
            GREEN.replace("\"green\"", r#"{"role":"judge","text":"a"}"#).into(),
            "speaker or listener",
        ),
        (GREEN.replace("\"green\"", "7").into(), "a string, or an object with role and text"),
    ];
    for (line, fault) in faults {
        let (beliefs, outcome) =
            listen(&[GREEN.as_bytes(), b"\n\n", &line, b"\n", GREEN.as_bytes()].concat());
        let error = outcome.unwrap_err();
        assert!(error.starts_with("line 3: ") && error.contains(fault), "{error}");
        assert_eq!(beliefs.len(), 1);
    }
    assert_eq!(
        speak(0, &GREEN.replace(":1}", ":3}")).unwrap_err(),
        "line 1: the target is 3; it must be 0, 1 or 2"
    );
}

#[test]
fn a_message_may_be_either_players() {
    let asked = r#"{"role":"listener","text":"is it blue?"}"#;
    let (beliefs, _) = listen(GREEN.replace("\"green\"", &format!("{asked},\"yes\"")).as_bytes());
    assert_eq!(likeliest(beliefs[0].probabilities), 2);
    assert!(speak(0, &GREEN.replace("\"green\"", asked)).unwrap().starts_with(r#"{"text":"no, "#));
}

#[test]
fn speech_follows_the_seed() {
    let input = format!("{GREEN}\n").repeat(30);
    let spoken = speak(5, &input).unwrap();
    assert_eq!(spoken.lines().filter(|line| line.starts_with(r#"{"text":""#)).count(), 30);
    assert_eq!(speak(5, &input).unwrap(), spoken);
    let floats = input.replace(",50]", ",50.0]").replace(":1}", ":1.0}");
    assert_eq!(speak(5, &floats).unwrap(), spoken);
    assert_ne!(speak(500, &input).unwrap(), spoken);
}

#[test]
fn a_pipe_is_answered_before_it_closes() {
    let (input, mut questions) = io::pipe().unwrap();
    let (answers, out) = io::pipe().unwrap();
    let listener =
        thread::spawn(|| lines::listen(&mut shipped(), BufReader::new(input), BufWriter::new(out)));
    writeln!(questions, "{GREEN}").unwrap();
    assert!(BufReader::new(answers).lines().next().unwrap().unwrap().contains("probabilities"));
    drop(questions);
    listener.join().unwrap().unwrap();
}
