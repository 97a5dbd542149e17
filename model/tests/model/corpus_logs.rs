//! The original game's separate logs of clicks and of messages.

use std::fs;

use deixis_model::corpus::{Corpus, Round};

use crate::{corpus_reading::SAMPLE, support::published};

/// The sample's clicks, as the logger writes them.
fn clicks() -> String {
    let mut lines: Vec<_> =
        SAMPLE.lines().map(|line| line.rsplitn(4, ',').last().unwrap()).collect();
    lines.dedup();
    lines.join("\n").replace("clkTime", "time").replace("split", "further").replace("far", "equal")
        + "\n"
}

const MESSAGES: &str = "\
gameid,time,roundNum,sender,contents
g1,1000,1,speaker,\"green\"
g1,2000,1,listener,\"which?\"
g1,11000,2,speaker,\"red\"
";

/// The rounds and the warnings, or the refusal. The files are named 0, 1 and so on.
fn read(files: &[&str]) -> Result<(Vec<Round>, String), String> {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = (0..files.len()).map(|name| folder.path().join(name.to_string())).collect();
    paths.iter().zip(files).for_each(|(path, text)| fs::write(path, text).unwrap());
    let mut warnings = Vec::new();
    let rounds =
        Corpus::read_all(&paths, None, &mut warnings).map_err(|error| error.to_string())?;
    Ok((rounds, String::from_utf8(warnings).unwrap()))
}

#[test]
fn logs_are_joined_into_the_rounds_of_the_corpus() {
    let (clicks, expected) = (clicks(), read(&[SAMPLE]));
    let empty = MESSAGES.lines().next().unwrap();
    for files in [
        &[&clicks, MESSAGES][..],
        &[MESSAGES, &clicks],
        &[&clicks, &MESSAGES.replace("time", "epochTime")],
        &[&clicks.replace("LocL,alt", "LocLalt"), MESSAGES],
        &[&clicks, empty, MESSAGES, &clicks, MESSAGES],
    ] {
        assert_eq!(read(files), expected, "{files:?}");
    }
}

#[test]
fn a_logged_message_keeps_its_unescaped_quotes_and_commas() {
    for (logged, said) in [
        ("\"the \"hot\" one\"", "the \"hot\" one"),
        ("\"\"hot\", not dull\"", "\"hot\", not dull"),
        ("red, not blue", "red, not blue"),
        ("\"the \"\"hot\"\", red one\"", "the \"hot\", red one"),
    ] {
        let (rounds, warnings) = read(&[&clicks(), &MESSAGES.replace("\"red\"", logged)]).unwrap();
        assert_eq!((rounds[1].messages[0].text.as_str(), warnings.as_str()), (said, ""));
    }
}

#[test]
fn what_does_not_join_is_accounted_for() {
    let second = clicks().lines().nth(1).unwrap().replace("9000", "9500").replace("110", "111");
    let messages = MESSAGES.replace(",2,speaker", ",3,speaker");
    let (rounds, warnings) = read(&[&(clicks() + &second), &messages]).unwrap();
    assert_eq!(rounds, read(&[SAMPLE]).unwrap().0[..1]);
    for part in [
        "0: only a round's earliest click counts; another is on line 4",
        "1: a message whose round has no click is left out, on line 4",
        "1 of 2",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
}

#[test]
fn a_log_that_cannot_be_joined_says_why() {
    let clicks = clicks();
    for (files, cure) in [
        (&[&*clicks][..], "name the log of messages too"),
        (&[&clicks, &MESSAGES.replace("contents", "text")], "contents is missing"),
        (&[SAMPLE, MESSAGES], "name the log of clicks too"),
        (&[&clicks, &MESSAGES.replace("g1", "g2")], "the same games' logs"),
        (&[&clicks, &MESSAGES.replace("green\"", "green")], "line 2 opens a quotation mark"),
    ] {
        assert!(read(files).unwrap_err().contains(cure), "{cure}");
    }
}

#[test]
fn the_chinese_corpus_is_the_join_of_its_two_halves() {
    let Some(path) = published("zh-train") else { return };
    let mut halves = [(); 2].map(|()| csv::Writer::from_writer(Vec::new()));
    for row in csv::ReaderBuilder::new().has_headers(false).from_path(&path).unwrap().records() {
        let row = row.unwrap();
        let row: Vec<_> = row.iter().collect();
        halves[0].write_record(&row[..5]).unwrap();
        halves[1].write_record([&[row[0], row[2]], &row[5..]].concat()).unwrap();
    }
    let [messages, clicks] =
        halves.map(|half| String::from_utf8(half.into_inner().unwrap()).unwrap());
    let logs =
        [clicks.replacen("clkTime", "time", 1), messages.replacen("msgTime", "epochTime", 1)];
    assert!(read(&[&logs[0], &logs[1]]).unwrap().0 == Corpus::read(&path, None).unwrap().rounds);
}
