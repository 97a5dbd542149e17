use deixis_model::{
    corpus::Cells,
    trials::{Kind, Layout, Trial, Trials, Writer, words},
};
use proptest::prelude::*;

use crate::support::cases;

const LEAST: &str = "game,trial,context,target,description";

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn trial(number: u32, messages: &[&str]) -> Trial {
    let description = messages.join("\n");
    Trial {
        study: "s".into(),
        game: "g".into(),
        treatment: "pair".into(),
        factors: pairs(&[("feedback", "none")]),
        block: 2,
        trial: number,
        repetition: 3,
        context: vec!["A".into(), "#336699".into()],
        target: "A".into(),
        own: pairs(&[("shift", "-1")]),
        words: words(&description),
        messages: messages.iter().filter(|text| !text.is_empty()).count(),
        description,
        ..Trial::default()
    }
}

fn csv(trials: &[Trial]) -> String {
    let mut writer = Writer::new(Vec::new(), Layout::of(trials), Cells::Guarded).unwrap();
    trials.iter().for_each(|trial| writer.write(trial).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn read(text: &str) -> Vec<Trial> {
    let read = Trials::parse(text.as_bytes()).unwrap();
    assert_eq!(read.skipped, []);
    read.rows
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn what_is_written_reads_back(
        text in "['=+@\t\n\", ;a绿😀-]{0,8}|NA|none",
        listener_kind in prop::sample::select(&Kind::ALL),
        click_ms in prop::option::of(0..200_000u64),
    ) {
        prop_assume!(text.is_empty() || words(&text) > 0);
        let mut trial = Trial { listener_kind, excluded: true, ..trial(1, &[&text]) };
        if listener_kind != Kind::Nobody && click_ms.is_some() {
            (trial.choice, trial.correct) = (Some("#336699".into()), Some(false));
            trial.click_ms = click_ms;
        }
        let trials = [trial];
        prop_assert_eq!(read(&csv(&trials)), trials);
    }
}

#[test]
fn factors_follow_the_treatment_and_only_typed_text_is_guarded() {
    let other = Trial { factors: pairs(&[("chat", "mute")]), own: vec![], ..trial(2, &[]) };
    assert_eq!(
        csv(&[trial(1, &["=1+1", "the bird"]), other]),
        "study,game,group,treatment,feedback,chat,part,block,trial,repetition,item,context,target,\
         speaker,listener,speaker_kind,listener_kind,description,words,messages,choice,correct,\
         timed_out,first_key_ms,click_ms,excluded,shift\n\
         s,g,,pair,none,,,2,1,3,,A;#336699,A,,,person,person,\"'=1+1\nthe bird\",3,2,,,false,,,false,-1\n\
         s,g,,pair,,mute,,2,2,3,,A;#336699,A,,,person,person,,0,0,,,false,,,false,\n"
    );
}

#[test]
fn words_are_counted_with_spaces_or_without() {
    let texts = ["", " the  T-shaped one, isn't it? ", "像一只兔子，在跳舞。", "蓝色 bird"];
    assert_eq!(texts.map(words), [0, 5, 5, 2]);
}

#[test]
fn what_follows_from_the_rest_is_filled_in_whatever_the_order_of_rows() {
    let rows = read(&format!(
        "{LEAST},choice,listener,timed_out\ng,3,A;B,A,bird,,p,1\ng,1,A;B,A,\"a bird\nflying\",A,p,0\n\
         g,1,A;B,A,\"a bird\nflying\",B,q,0\ng,2,A;B,B,,,p,0\nh,1,A;B,A,'-ish,A,p,0"
    ));
    let filled = rows.iter().map(|t| (t.block, t.repetition, t.words, t.messages, t.correct));
    assert_eq!(
        Vec::from_iter(filled),
        [
            (2, 2, 1, 1, Some(false)),
            (1, 1, 3, 2, Some(true)),
            (1, 1, 3, 2, Some(false)),
            (1, 1, 0, 0, None),
            (1, 1, 1, 1, Some(true)),
        ]
    );
    assert_eq!(rows[4].description, "'-ish");
}

#[test]
fn tables_read_alike_from_spreadsheets_pandas_and_r() {
    let clean = read(&format!(
        "{LEAST},choice,correct,click_ms\ng,1,007;8,007,a bird,007,true,1500\ng,2,007;8,8,,,,"
    ));
    let header = format!("{LEAST},choice,correct,click_ms");
    let semicolons = header.to_uppercase().replace(',', ";");
    for saved in [
        format!(",{header}\n0,g,1,007;8,7,a bird,7.0,True,1500.0\n1,g,2,007;8,8,,,,"),
        format!("{header}\n\"1\",g,1,007;8,7,a bird,7,TRUE,1.5e+03\n\"2\",g,2,007;8,8,NA,NA,NA,NA"),
        format!(
            "\u{feff}Pilot;;\r\n\r\n{semicolons}\r\ng;1,0;\"007;8\";7;a bird;7;1;1499,6\r\n;;;\r\n\
             g ;2;\"007; 8\";8;;;;\r\n"
        ),
    ] {
        assert_eq!(read(&saved), clean, "{saved}");
    }
}

#[test]
fn a_broken_row_is_skipped_with_its_line_and_cause() {
    for (row, cause) in [
        ("g,x,A;B,A,hi,,,", "trial is \"x\", not a whole number"),
        (",2,A;B,A,hi,,,", "game is \"\""),
        ("g,2,A;B,C,hi,,,", "target is \"C\", not one of its context"),
        ("g,2,A;B,A,hi,C,,", "choice is \"C\""),
        ("g,2,A;B,A,hi,B,true,", "correct is \"true\", not what its choice and target give"),
        ("g,2,A;B,A,hi,,maybe,", "not true or false"),
        ("g,2,A;B,A,hi,,,\"2,500\"", "no separator of thousands"),
        ("g,2,A;B,A,hi,,,,there", "more cells than the header"),
        ("g,2,A;B,A", "ends before its description"),
        ("g,1,A;B,B,hi,,,", "the game, trial and listener of line 2"),
    ] {
        let text = format!("{LEAST},choice,correct,click_ms\ng,1,A;B,A,hi,,,\n\n{row}");
        let Trials { rows, skipped } = Trials::parse(text.as_bytes()).unwrap();
        assert_eq!((rows.len(), skipped[0].line), (1, 4));
        assert!(skipped[0].reason.contains(cause), "{row}: {}", skipped[0]);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    for (text, cause) in [
        ("a,b\n1,2".into(), "no header names game, trial"),
        ("game,trial,context,target\ng,1,A,A".into(), "the column description is missing"),
        (format!("{LEAST},Trial\n"), "two columns are named trial"),
        (format!("{LEAST}\ng,1,A B,A,hi"), "no row can be read; line 2: target"),
        (format!("{LEAST}\ng,1,A,A,\"hi\ng,2,A,A,ho"), "line 2 opens a quotation mark"),
    ] {
        let error = Trials::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
