use deixis_model::{
    Colour, Condition,
    corpus::{Corpus, Role, Round},
};
use proptest::prelude::*;

use crate::support::{cases, language, published};

/// Model-written rows in the published English layout. The listener of round 1 clicks wrongly.
pub const SAMPLE: &str = "\
gameid,clkTime,roundNum,condition,clickStatus,clickColH,clickColS,clickColL,clickLocS,clickLocL,\
alt1Status,alt1ColH,alt1ColS,alt1ColL,alt1LocS,alt1LocL,\
alt2Status,alt2ColH,alt2ColS,alt2ColL,alt2LocS,alt2LocL,outcome,msgTime,role,contents
g1,9000,1,split,distr1,110,40,50,1,3,target,120,80,50,2,1,distr2,300,60,50,3,2,false,1000,speaker,green
g1,9000,1,split,distr1,110,40,50,1,3,target,120,80,50,2,1,distr2,300,60,50,3,2,false,2000,listener,which?
g1,19000,2,far,target,0,90,50,3,2,distr1,120,80,50,2,1,distr2,240,60,50,1,3,true,11000,speaker,red
";

fn parse(text: &str) -> Corpus {
    Corpus::parse(text.as_bytes(), None).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Corpus::parse(bytes, None).unwrap_err().to_string()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    SAMPLE.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn rows_become_rounds() {
    let corpus = parse(SAMPLE);
    assert_eq!((corpus.rounds.len(), corpus.skipped.len()), (2, 0));
    let round = &corpus.rounds[0];
    assert_eq!((&round.language, round.condition), (&language("en"), Condition::Split));
    assert_eq!(
        round.context.colours().map(Colour::hsl),
        [[120, 80, 50], [110, 40, 50], [300, 60, 50]]
    );
    assert_eq!((round.speaker.places, round.listener.places), ([1, 0, 2], [0, 2, 1]));
    assert_eq!(round.listener_view().0.map(|colour| colour.hsl()[0]), [120, 300, 110]);
    assert_eq!((round.clicked, round.clicked_at), (1, 9000));
    assert_eq!(
        Vec::from_iter(round.messages.iter().map(|m| m.role)),
        [Role::Speaker, Role::Listener]
    );
    assert_eq!(Vec::from_iter(round.descriptions()), ["green"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let lines: Vec<_> = SAMPLE.lines().collect();
    let saved = [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace(',', ";"),
        SAMPLE.replace(',', "\t"),
        SAMPLE.replace(lines[0], &lines[0].to_uppercase()),
        SAMPLE.replace("true", "TRUE").replace("speaker", "Speaker").replace("target", " TARGET "),
        SAMPLE.replace("9000,", "9000.0,").replace(",1000,", ",1E+03,"),
        SAMPLE.replace("split", "further").replace("far", "equal"),
        SAMPLE.replace('\n', "\n\n,,,\n"),
        format!("Colour study, spring\n\n{SAMPLE}"),
        format!("sep=;\n{}", SAMPLE.replace(',', ";")),
        format!("{SAMPLE}{}\n", lines[0]),
        each_line(|line| Vec::from_iter(line.split(',').rev()).join(",")),
        each_line(|line| format!("note,{line},")),
        [lines[0], lines[2], lines[3], lines[1]].join("\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace(',', ", "),
        SAMPLE.replace("g1,", "\u{200b}g1\u{a0},").replace(",1,split", ",１,split\u{feff}"),
        format!("X.U.FEFF.{SAMPLE}"),
        format!("{SAMPLE}\u{feff}{}\n", lines[0]),
        // R's `write.csv`, and its `write.table`, whose header is one cell short.
        each_line(|line| format!("\"7\",\"{}\"", line.replace(',', "\",\""))),
        SAMPLE.replace("g1,", "7,g1,"),
        // The two logs, merged in pandas or R.
        SAMPLE.replace("clkTime", "time_x").replace("msgTime", "time_y"),
        each_line(|line| Vec::from_iter(line.split(',').rev()).join(","))
            .replace("clkTime", "time.y")
            .replace("msgTime", "time.x"),
        SAMPLE.replace("clkTime", "time").replace("msgTime", "epochTime"),
        // Stacked with tables that have more columns.
        each_line(|line| match line.starts_with("gameid") {
            true => format!("{line},sender,language,speakerKind,listenerKind"),
            false => format!("{line},NA,NA,NA,"),
        }),
    ];
    for text in saved {
        assert_eq!(parse(&text), parse(SAMPLE), "{text}");
    }
}

#[test]
fn chinese_role_names_mean_chinese_unless_a_language_is_given() {
    let text =
        SAMPLE.replace("role", "sender").replace("speaker", "演说者").replace("listener", "倾听者");
    assert!(parse(&text).rounds.iter().all(|round| round.language == language("zh")));
    let told = Corpus::parse(text.as_bytes(), Some(&language("yue"))).unwrap();
    assert_eq!(told.rounds[1].language, language("yue"));
}

#[test]
fn a_broken_row_is_skipped_and_named_by_its_line() {
    let faults = [
        ("far", "easy", "condition is \"easy\", not far, split or close"),
        (",0,90,", ",0,9.5,", "clickColS is \"9.5\", not a whole number"),
        (",0,90,", ",400,90,", "h from 0 to 360"),
        ("far,target", "far,distr1", "none of its colours is the target"),
        ("90,50,3,2", "90,50,3,1", "places are [1, 1, 3]"),
        ("g1,19000", "NA,19000", "not a game's id"),
        (",red", ", ", "its message is empty"),
        (",red", "", "it ends before its message"),
        (",red", ",red,not blue", "more cells than the header"),
        ("19000,2", "19000,1", "differ from an earlier row"),
    ];
    for (good, bad, reason) in faults {
        let corpus = parse(&SAMPLE.replace(good, bad).replace('\n', "\r\n\r\n"));
        let [skipped] = &corpus.skipped[..] else { panic!("{bad}: {:?}", corpus.skipped) };
        assert_eq!((corpus.rounds.len(), skipped.line), (1, 7), "{bad}");
        assert!(skipped.reason.contains(reason), "{skipped}");
    }
}

#[test]
fn a_missing_worker_is_nobody_and_a_rewritten_one_is_the_same() {
    let speaker = |worker: &str| {
        let text = each_line(|line| format!("{line},{worker}")).replacen(
            &format!("contents,{worker}"),
            "contents,workerid_uniq",
            1,
        );
        parse(&text).rounds[0].speaker.pseudonym.clone()
    };
    for missing in
        ["", "NA", "<NA>", "#N/A", "n/a", "NaN", "nan", "NULL", "None", "undefined", ".", r"\N"]
    {
        assert_eq!(speaker(missing), "", "{missing}");
    }
    assert_eq!(
        ["619.0", "1e+05", "1e5", "007", "Nat"].map(speaker),
        ["619", "100000", "1e5", "007", "Nat"]
    );
}

#[test]
fn an_unclosed_quote_refuses_the_file_and_names_its_line() {
    let quoted = each_line(|line| format!("\"{}\"", line.replace(',', "\",\"")));
    for (text, line) in [
        (SAMPLE.replace(",green", ",\"green"), 2),
        (SAMPLE.replace(",green", ",\"green").replace("which?", "which?\""), 2),
        (
            SAMPLE
                .replace(",which", ",\"which")
                .replace(",red", ",\"red, hot\"")
                .replace('\n', "\r"),
            3,
        ),
        (SAMPLE.replace(",red", ",\"red"), 4),
        (quoted.replace("green\"", "green"), 2),
    ] {
        let said = refusal(text.as_bytes());
        assert!(said.starts_with(&format!("line {line} opens a quotation mark")), "{said}");
    }
    let message = "red\ntarget, distr1 or distr2?\n";
    let corpus = parse(&SAMPLE.replace(",red", &format!(",\"{message}\"")));
    assert_eq!(Vec::from_iter(corpus.rounds[1].descriptions()), [message]);
}

#[test]
fn an_unusable_file_is_refused_with_cause_and_cure() {
    assert!(refusal(b"").contains("give a Colors in Context CSV"));
    assert!(
        refusal(SAMPLE.replace("alt2ColS", "other").as_bytes()).contains("alt2ColS is missing")
    );
    assert!(
        refusal(SAMPLE.replace("outcome", "Contents").as_bytes())
            .contains("two columns are named contents")
    );
    let latin = [SAMPLE.as_bytes(), b"caf\xe9"].concat();
    assert_eq!(refusal(&latin), "line 5 is not UTF-8 text; save the file as \"CSV UTF-8\"");
}

#[test]
fn a_file_too_long_for_memory_gives_each_game_whole_wherever_its_rows_are() {
    const GAMES: usize = 30_000;
    let (header, rows) = SAMPLE.split_once('\n').unwrap();
    let apart = rows.lines().flat_map(|row| (0..GAMES).map(move |game| format!("{game}{row}\n")));
    let Corpus { rounds, skipped } =
        parse(&format!("{header}\n{}broken", String::from_iter(apart)));
    let expected = parse(SAMPLE).rounds.into_iter().flat_map(|round| {
        (0..GAMES).map(move |game| Round { game: format!("{game}g1"), ..round.clone() })
    });
    assert!(rounds.into_iter().eq(expected));
    assert_eq!(Vec::from_iter(skipped.iter().map(|row| row.line)), [3 * GAMES as u64 + 2]);
}

#[test]
fn the_published_corpora_have_the_published_counts() {
    let expected =
        [("en-dev", 15_670, 14_165, vec![]), ("zh-dev", 1_419, 1_219, vec![483, 484, 1512])];
    for (name, described, succeeded, broken) in expected {
        let Some(path) = published(name) else { continue };
        let Corpus { mut rounds, skipped } = Corpus::read(&path, None).unwrap();
        rounds.retain(|round| round.descriptions().next().is_some());
        assert_eq!(rounds.len(), described);
        assert_eq!(rounds.iter().filter(|round| round.succeeded()).count(), succeeded);
        assert_eq!(Vec::from_iter(skipped.iter().map(|row| row.line)), broken);
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_bytes_anywhere_make_no_more_rounds_than_lines(at: prop::sample::Index, junk: Vec<u8>) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        let at = at.index(bytes.len());
        bytes.splice(at..at, junk.into_iter().map(|byte| if at % 2 == 0 { byte } else { byte / 2 }));
        if let Ok(corpus) = Corpus::parse(&bytes, None) {
            prop_assert!(corpus.rounds.len() <= SAMPLE.lines().count());
        }
    }

    #[test]
    fn damage_to_the_last_row_spares_the_rest_or_is_named(back in 0..90usize, junk in "[\",;\r\n0-9a-z绿-]{0,6}") {
        let mut text = SAMPLE.to_owned();
        text.insert_str(SAMPLE.len() - back, &junk);
        match Corpus::parse(text.as_bytes(), None) {
            Ok(corpus) => prop_assert_eq!(&corpus.rounds[0], &parse(SAMPLE).rounds[0]),
            Err(error) => prop_assert!(junk.contains('"') && error.to_string().contains("quotation mark")),
        }
    }
}

#[test]
fn the_path_is_blamed_only_for_its_own_faults() {
    use std::io::{Error, ErrorKind};

    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("absent.csv")] {
        let said = Corpus::read(path, None).unwrap_err().to_string();
        assert!(said.ends_with("check the path and its permissions"), "{said}");
    }
    let said = |cause: Error| deixis_model::corpus::Unreadable::Io(cause).to_string();
    assert!(said(ErrorKind::PermissionDenied.into()).contains("check the path"));
    assert_eq!(said(Error::other("the disk failed")), "the disk failed");
    let memory = said(ErrorKind::OutOfMemory.into());
    assert!(memory.contains("not enough memory") && !memory.contains("path"), "{memory}");
}
