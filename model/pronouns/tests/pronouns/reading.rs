use std::fs::File;

use deixis_pronouns::{
    Class, Item, LONGEST_TOKEN, MOST_BYTES, MOST_LINKS, MOST_TOKENS, catch_items, demo_items,
    is_gap, parse_items, read_items,
};
use proptest::prelude::*;

use crate::support::{DEMO, RAIN, cases, file, items, published};

#[test]
fn an_item_knows_its_gap_its_pronoun_and_the_line_before() {
    let two = "ils OTHER\tIls l'\tThey have it .\tREPLACE_0 REPLACE_2 ont .\t0-0 1-2 2-1 3-3";
    let found = items(&format!("{RAIN}\n\n{two}\n"));
    let summary: Vec<_> =
        found.iter().map(|item| (item.id.to_string(), item.pronoun, item.gap, item.gold)).collect();
    assert_eq!(
        summary,
        [
            ("1.1".into(), 0, 0, Some(Class::Il)),
            ("3.1".into(), 0, 0, Some(Class::Ils)),
            ("3.2".into(), 2, 1, Some(Class::Other)),
        ]
    );
    assert_eq!(found[0].previous, None);
    assert_eq!(found[2].previous.as_ref(), Some(&found[0].sentence));
    assert_eq!(found[2].sentence.gaps().collect::<Vec<_>>(), [0, 1]);
    assert_eq!(found[2].sentence.alignments, [(0, 0), (1, 2), (2, 1), (3, 3)]);
}

#[test]
fn the_first_two_columns_may_be_empty() {
    assert_eq!(items(&RAIN.replace("il\tIl", "\t"))[0].gold, None);
}

#[test]
fn a_bare_gap_finds_its_pronoun_through_the_alignments() {
    assert_eq!(items("\t\tNow it rains\tREPLACE pleut\t1-0 2-1")[0].pronoun, 1);
}

#[test]
fn files_from_windows_and_spreadsheets_read_alike() {
    for line_end in ["\r\n", "\r", "\t\t\n", " \n"] {
        let text = format!("\u{feff}{}\t\t\t\t\n", DEMO.replace('\n', line_end));
        assert_eq!(items(&text), demo_items(), "{line_end:?}");
    }
}

#[test]
fn a_spreadsheets_quoting_is_undone_and_the_texts_own_is_kept() {
    for line in [
        "ce\tC'\t\" It is \"\t\" REPLACE_1 est \"\t1-1 2-2",
        "ce\tC'\tIt is \" red \"\tREPLACE_0 est \" rouge \"\t0-0 1-1",
    ] {
        let quoted = line.split('\t').map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
        assert_eq!(items(&quoted.collect::<Vec<_>>().join("\t")), items(line));
        assert_eq!(items(line)[0].sentence.english.last().unwrap(), "\"");
    }
}

#[test]
fn files_from_pandas_r_and_web_pages_read_alike() {
    let clean = "\t\tA \" cat \"\tUn chat\t0-0\nce\tC'\tIt is\tREPLACE_0 est\t0-0 1-1";
    let expected = items(&format!("\n{clean}"));
    for text in [
        format!("\t0\t1\t2\t3\t4\n0\t{}", clean.replace('\n', "\n1\t")),
        [
            r#""V1"|"V2"|"V3"|"V4"|"V5""#,
            r#""1"|NA|NA|"A \" cat \""|"Un chat"|"0-0""#,
            r#""2"|"ce"|"C'"|"It is"|"REPLACE_0 est"|"0-0 1-1""#,
        ]
        .join("\n")
        .replace('|', "\t"),
        format!(
            "\u{200b}\n{}\u{200b}",
            clean.replace(' ', "\u{a0}").replace("ce\t", "c’\t").replace("REP", "\u{200b}REP")
        ),
    ] {
        assert_eq!(items(&text), expected, "{text}");
    }
}

#[test]
fn a_malformed_line_is_named_with_its_fault() {
    for (from, to, fault) in [
        ("il\tIl\t", "", "3 tab-separated columns"),
        ("2-2", "2-2\tnote", "6 tab-separated columns"),
        ("il\t", "lui\t", "`lui` is not a class"),
        ("il\t", "il on\t", "classes number 2, and its gaps 1"),
        ("REPLACE_0", "REPLACE_1", "`REPLACE_1` must end in the index"),
        ("REPLACE_0", "REPLACE_x", "`REPLACE_x` must end in the index"),
        ("REPLACE_0 pleut", "pleut REPLACE", "aligned to no `it` or `they`"),
        ("2-2", "2-3", "`2-3` points outside"),
        ("2-2", "2:2", "`2:2` is not an alignment"),
        ("rains", "r\0a\0", "not UTF-8"),
        ("rains", &"a ".repeat(MOST_TOKENS), "more than 1000 tokens"),
        ("rains", &"a".repeat(LONGEST_TOKEN + 1), "more than 1000 bytes"),
        ("2-2", &"2-2 ".repeat(MOST_LINKS), "more than 4000 alignments"),
    ] {
        let text = format!("{RAIN}\n\n{}", RAIN.replace(from, to));
        let error = parse_items(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(fault), "{error}");
    }
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let large = file("");
    File::create(&large).unwrap().set_len(MOST_BYTES as u64 + 1).unwrap();
    assert!(read_items(large.path()).unwrap_err().to_string().contains("larger than 128 MiB"));
}

#[test]
fn classes_and_items_survive_json() {
    let names = serde_json::to_string(&Class::ALL).unwrap();
    assert_eq!(names, r#"["ce","cela","elle","elles","il","ils","on","ça","OTHER"]"#);
    assert_eq!(Class::ALL.map(|class| class.as_str().parse()), Class::ALL.map(Ok));
    let json = serde_json::to_string(&demo_items()).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Item>>(&json).unwrap(), demo_items());
}

#[test]
fn the_samples_cover_every_class_and_bring_their_own_context() {
    let (demo, catch) = (demo_items(), catch_items());
    assert_eq!((demo.len(), catch.len()), (30, 6));
    assert!(Class::ALL.iter().all(|&class| demo.iter().any(|item| item.gold == Some(class))));
    for item in demo.iter().chain(&catch) {
        assert!(item.gold.is_some());
        assert!(item.sentence.alignments.contains(&(item.pronoun, item.gap)));
        assert_eq!(item.previous.as_ref().unwrap().gaps().count(), 0);
    }
}

#[test]
fn the_dev_set_has_747_items() {
    let Some(dev) = published("TEDdev.data") else { return };
    assert_eq!(read_items(&dev).unwrap().len(), 747);
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_damaged_file_gives_sound_items_or_a_line_that_exists(
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"\t\n -_019"[..])]),
            1..4,
        ),
    ) {
        let mut bytes = format!("{RAIN}\n{RAIN}\n").into_bytes();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        match parse_items(&bytes) {
            Ok(items) => for Item { sentence, pronoun, gap, .. } in items {
                prop_assert!(is_gap(&sentence.french[gap]));
                prop_assert!(sentence.english[pronoun].eq_ignore_ascii_case("it"));
            },
            Err(line) => prop_assert!(line.number <= bytes.split(|&byte| byte == b'\n').count()),
        }
    }
}
