mod chat_models;
mod examples;
mod factors;
mod groups;
mod languages;
mod links;
mod lists;
mod platforms;
mod survey;
mod texts;

use std::{fs, sync::LazyLock};

use deixis_engine::time::SECOND;
use deixis_engine::{
    money::Money,
    study::{Design, Platform},
};
use deixis_model::Condition;
use deixis_protocol::Exit;
use deixis_tasks::{
    AnyDesign,
    reference::{self, Settings},
    study_file::TaskTemplate,
    templates,
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::template::template;

static TRANSLATIONS: LazyLock<Translations> = LazyLock::new(|| Translations::load(&[]).unwrap());

fn study_of(text: &str) -> Study {
    parse(text).unwrap()
}

fn colours(study: &Study) -> reference::Design {
    let AnyDesign::Reference(design) = &study.task else { panic!("another task") };
    design.clone()
}

fn parse(text: &str) -> Result<Study, Mistakes> {
    Ok(crate::parse(text, Path::new("study.toml"), &TRANSLATIONS)?.0)
}

fn warnings(text: &str) -> ByLine {
    crate::parse(text, Path::new("study.toml"), &TRANSLATIONS).unwrap().1
}

fn printed(language: &str, platform: Platform) -> String {
    template(TRANSLATIONS.get(&language.parse().unwrap()).unwrap(), platform, start("colours"))
}

fn start(name: &str) -> &'static TaskTemplate {
    templates().find(|start| start.name == name).unwrap()
}

/// Reads a reference study from a folder that also holds `files`.
fn beside(settings: &str, files: &[(&str, &str)]) -> Result<Study, String> {
    warned_beside(settings, files).map(|(study, _)| study)
}

fn warned_beside(settings: &str, files: &[(&str, &str)]) -> Result<(Study, String), String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let text = format!("id = 's'\ntask = 'reference'\n{settings}");
    let read = crate::parse(&text, &folder.path().join("study.toml"), &TRANSLATIONS);
    read.map(|(study, warnings)| (study, format!("{warnings:?}")))
        .map_err(|mistakes| mistakes.to_string())
}

#[test]
fn pictures_in_a_folder_within_the_pool_are_not_left_out_in_silence() {
    let dot = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>"#;
    for (other, is_warned) in [("pool/more/b.svg", true), ("pool/notes/b.txt", false)] {
        let files = [("pool/a.svg", dot), (other, dot)];
        let (_, warnings) = warned_beside("game.pictures = 'pool'", &files).unwrap();
        assert_eq!(warnings.contains("leaves out those in"), is_warned, "{warnings}");
    }
}

#[test]
fn the_printed_file_is_the_papers_protocol() {
    for (language, platform) in [("en", Platform::Prolific), ("zh", Platform::Connect)] {
        let study = study_of(&printed(language, platform));
        let limits = Settings {
            away_limit_ms: 90 * SECOND,
            idle_limit_ms: Some(2 * MINUTE),
            ..Settings::default()
        };
        assert_eq!(
            (&colours(&study).plan.game, study.pay.base, study.pay.per_correct_round),
            (&limits, Money(200), Money(1))
        );
        assert_eq!((study.exits.len(), study.language.as_str()), (Exit::ALL.len(), language));
        assert!(
            crate::warnings(&study).iter().any(|warning| warning.text.contains("REPLACE"))
                && !study.model_may_play()
                && study.consent.contains("2.00 USD")
        );
    }
}

#[test]
fn the_printed_values_are_the_defaults_apart_from_pay_and_platform() {
    let printed = study_of(&printed("en", Platform::Connect));
    let bare = study_of("id = 'colours-en'");
    assert!(printed.consent.starts_with(&bare.consent));
    let Study { pay, parameters, exits, consent, .. } = printed.clone();
    assert_eq!(Study { pay, parameters, exits, consent, ..bare }, printed);
}

#[test]
fn the_printed_pronoun_study_checks_french_and_has_room_for_every_judgement() {
    let words = TRANSLATIONS.get(&Language::english()).unwrap();
    let text = template(words, Platform::Connect, start("pronouns"));
    let (study, items) = (study_of(&text), deixis_pronouns::demo_items().len());
    assert_eq!((study.task.rounds(), study.quota), (22, (items * 3).div_ceil(20)));
    assert!(!study.model_may_play() && study.quiz.language_bank[0].text.contains("siroter"));
    for (line, cure) in [
        ("game.items = 'absent.data'", "absent.data"),
        ("game.items_each = 500", "lower"),
        ("game.rounds = 5", "not a setting"),
        ("limits.when_unmatched = 'model'", "not a setting"),
        ("repeat_play = true", "twice"),
    ] {
        let mistakes =
            parse(&format!("id = 's'\ntask = 'pronouns'\n{line}")).unwrap_err().to_string();
        assert!(mistakes.contains("line 3") && mistakes.contains(cure), "{mistakes}");
    }
}

#[test]
fn every_commented_example_is_valid() {
    let is_example = |line: &&str| {
        line.starts_with("[[")
            || line
                .split_once(" = ")
                .is_some_and(|(key, _)| !key.contains(' ') && key != "contexts")
    };
    let text = printed("en", Platform::Prolific);
    let lines: Vec<_> = text
        .lines()
        .map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line))
        .collect();
    let study = study_of(&lines.join("\n"));
    assert_eq!(
        (study.quiz.questions.len(), study.survey.len(), colours(&study).plan.model_seed),
        (1, 7, Some(1))
    );
}

#[test]
fn a_file_saved_on_windows_is_the_same_study() {
    let text = printed("zh", Platform::Prolific);
    let windows = format!(
        "\u{feff}{}",
        text.replace('\n', "\r\n").replace("\"fixed\"", "\"Fixed\"").replace("\"2.00\"", "2.0")
    );
    assert_eq!(study_of(&windows).version(), study_of(&text).version());
}

#[test]
fn each_mistake_is_given_with_its_line_and_its_cure() {
    let lines = [
        ("id = 'my study'", "letters, digits"),
        ("quotta = 5", "did you mean `quota`"),
        ("language = 'sw'", "--translation"),
        ("rounds = 5", "move or remove"),
        ("[game]", ""),
        ("rounds = '50'", "whole number from 1 to 1000"),
        ("roles = 'swop'", "`fixed`, `swap`"),
        ("near = 4", "no \"split\" contexts"),
        ("[[treatment]]", "`name` is missing"),
        ("speaker = 'model'", ""),
        ("listener = 'model'", "both the model"),
        ("[pay]", ""),
        ("base = 2.005", "two decimals"),
        ("[exit]", "`other` is missing"),
        ("completed = 'https://example.org/?id={PID}'", "{PROLIFIC_PID}"),
        ("left_early = 'javascript:alert(1)'", "https://"),
        ("[[quiz.question]]", ""),
        ("text = 'Which?'", ""),
        ("choices = ['a', 'b']", ""),
        ("answer = 'c'", "one of `choices`"),
        ("[survey]", ""),
        ("ask = ['comments']", "partner_human"),
    ];
    let found = parse(&lines.map(|(line, _)| line).join("\n")).unwrap_err().lines;
    let expected: Vec<_> = (1..).zip(lines).filter(|(_, (_, cure))| !cure.is_empty()).collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for ((line, said), (expected_line, (_, cure))) in found.iter().zip(expected) {
        assert!(*line == expected_line && said.contains(cure), "line {line}: {said}");
    }
}

#[test]
fn what_pasting_leaves_behind_is_named_or_does_no_harm() {
    for (line, cause) in [
        ("language = “en”", "curly quotation mark (U+201C)"),
        ("language\u{a0}= 'en'", "no-break or wide space (U+00A0)"),
        ("\u{200b}quota = 5", "invisible character (U+200B)"),
        ("quota ＝ 5", "full-width"),
    ] {
        let (number, said) = &parse(&format!("id = 'a'\n{line}")).unwrap_err().lines[0];
        assert!(*number == 2 && said.contains(cause), "{said}");
    }
    let pasted = "id = '\u{200b}a'\npay.currency = 'GBP\u{a0}'\nplatform.record = ['wave\u{feff}']";
    assert_eq!(study_of(pasted), study_of(&pasted.replace(|c: char| !c.is_ascii(), "")));
}

#[test]
fn only_what_is_recorded_and_names_nobody_is_exported() {
    let with = |names| {
        format!(
            "id = 's'\n[platform]\nrecord = ['wave', 'prolific_pid', 'SESSION_ID']\nexport = {names}"
        )
    };
    assert_eq!(study_of(&with("['wave']")).exported, ["wave"]);
    for (names, cure) in [
        ("['group']", "`record` does not"),
        ("['PROLIFIC_PID']", "never"),
        ("['prolific_pid']", "never"),
    ] {
        let (line, said) = &parse(&with(names)).unwrap_err().lines[0];
        assert!(*line == 4 && said.contains(cure), "{said}");
    }
    assert!(
        warnings(&with("['SESSION_ID']"))
            .iter()
            .any(|(line, said)| *line == 4 && said.contains("who"))
    );
}

/// Were each compared with those before it, or its line counted from the top, this would take many minutes.
#[test]
fn a_very_long_file_is_checked_to_its_end() {
    const COUNT: usize = 20_000;
    let each =
        |form: &str| String::from_iter((0..COUNT).map(|n| form.replace('#', &n.to_string())));
    let text = [
        format!("id = 's'\nplatform.record = [{}]\n", each("'p#',")),
        format!(
            "exit = {{ completed = 'https://a.test/{}', other = 'https://a.test' }}\n",
            each("{p#}")
        ),
        each("unknown# = 1\n"),
        each("[[survey.question]]\nid = 'q#'\ntext = '?'\n"),
        each("[[treatment]]\nname = 't#'\n"),
        "[[treatment]]\nname = 't0'".into(),
    ];
    let found = parse(&text.concat()).unwrap_err().lines;
    assert_eq!((found.len(), found[COUNT].0), (COUNT + 1, 6 * COUNT + 5));
}

#[test]
fn consent_says_so_wherever_the_model_may_play() {
    for setting in [
        "[limits]\nwhen_unmatched = 'model'",
        "[limits]\nwhen_partner_lost = 'model'",
        "[[treatment]]\nname = 'm'\nspeaker = 'model'",
    ] {
        let study = study_of(&format!("id = 's'\ntext.consent = 'Our own.'\n{setting}"));
        assert!(
            study.consent.starts_with("Our own.") && study.consent.contains("computer program")
        );
    }
    assert!(!study_of("id = 's'").consent.contains("computer program"));
}

#[test]
fn a_seed_or_a_file_fixes_the_contexts() {
    let seeded =
        |seed| colours(&study_of(&format!("id = 's'\ngame.seed = {seed}"))).plan.contexts.unwrap();
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));

    let folder = tempfile::tempdir().unwrap();
    let with_file = |lines: &str| {
        fs::write(folder.path().join("c.jsonl"), lines).unwrap();
        crate::parse(
            "id = 's'\n[game]\nrounds = 1\ncontexts = 'c.jsonl'",
            &folder.path().join("s.toml"),
            &TRANSLATIONS,
        )
        .map(|(study, _)| study)
    };
    let study = with_file(
        "\u{feff}\r\n{\"colors\":[[120.0,60,50],[130,25,50],[280,50,50]],\"target\":1}\r\n",
    )
    .unwrap();
    let (condition, context) = colours(&study).plan.contexts.unwrap()[0];
    assert_eq!(
        (condition, context.target.hsl(), context.distractors[0].hsl()),
        (Condition::Split, [130, 25, 50], [120, 60, 50])
    );
    assert!(
        with_file("\n{}")
            .unwrap_err()
            .to_string()
            .contains("line 4: `contexts` names c.jsonl: its line 2")
    );
    let pasted = "{“colours”:\u{a0}[[120,60,50],[130,25,50],[280,50,50]],“target”:1.0}\u{200b}\r";
    assert_eq!(with_file(pasted).unwrap(), study);
    assert!(with_file("").unwrap_err().to_string().contains("lower `rounds`"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_anywhere_are_taken_or_named(at: prop::sample::Index, junk: Vec<u8>) {
        let mut bytes = printed("en", Platform::Prolific).into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..at, junk);
        if let Err(mistakes) = parse(&String::from_utf8_lossy(&bytes)) {
            prop_assert!(!mistakes.lines.is_empty());
        }
    }

    #[test]
    fn any_value_on_any_line_is_taken_or_named(
        line: prop::sample::Index,
        value in r#"-?[0-9]{1,20}|[0-9]\.[0-9]|nan|true|\[\]|\[1\]|\{\}|\[\{\}\]|".{0,5}"|.{0,5}"#,
    ) {
        let mut lines: Vec<_> = printed("en", Platform::Prolific).lines().map(String::from).collect();
        let settings: Vec<_> = (0..lines.len()).filter(|&at| !lines[at].starts_with('#') && lines[at].contains(" = ")).collect();
        let at = *line.get(&settings);
        lines[at] = format!("{} = {value}", lines[at].split(' ').next().unwrap());
        match parse(&lines.join("\n")) {
            Ok(study) => prop_assert_eq!(serde_json::from_str::<Study>(&serde_json::to_string(&study).unwrap()).unwrap(), study),
            Err(mistakes) => prop_assert!(!mistakes.lines.is_empty() && mistakes.lines.iter().all(|(line, _)| *line <= lines.len())),
        }
    }
}
