use std::collections::BTreeSet;

use super::*;

/// A study's file, in a folder of its own.
fn written(settings: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.toml");
    fs::write(&path, format!("id = 's'\n{settings}")).unwrap();
    (folder, path)
}

fn for_translator(settings: &str) -> String {
    entries(&written(settings).1).unwrap()
}

fn keys(file: &str) -> BTreeSet<&str> {
    let starts = file.lines().filter(|line| line.starts_with(char::is_alphabetic));
    starts.filter_map(|line| line.split(" =").next()).collect()
}

/// The entries that a Swahili study's check names, given this translation.
fn named(settings: &str, translation: &str) -> Vec<String> {
    let (folder, path) = written(&format!("language = 'sw'\n{settings}"));
    fs::write(folder.path().join("sw.ftl"), translation).unwrap();
    let translations = Translations::load(&[folder.path().join("sw.ftl")]).unwrap();
    let warnings = read(&path, &translations).unwrap().warnings;
    let lists = warnings.iter().filter_map(|it| it.split_once("in English: ")?.1.split('.').next());
    lists.flat_map(|list| list.split(", ")).map(String::from).collect()
}

/// Changes the letters of each line of text.
fn translated(file: &str) -> String {
    let line = |line: &str| match line.trim() {
        "" | "}" | "direction = ltr" => format!("{line}\n"),
        text if text.ends_with("->") => format!("{line}\n"),
        _ => format!("{line} sw\n"),
    };
    file.lines().map(line).collect()
}

#[test]
fn a_translator_is_shown_only_what_the_study_can_show() {
    for (settings, shown, spared) in [
        (
            "language = 'sw'",
            "send prompt-click study-consent study-instructions study-language-6 vision-title",
            "home-title stage-join seat-1 prompt-click-picture model-torn exit-pay belief
             study-say-rounds pronouns-gap quit-detail-credit",
        ),
        (
            "text = { consent = 'a', instructions = 'b' }\nquiz.language_check = false",
            "study-debrief study-quiz-target",
            "study-consent study-instructions study-language-1 quiz-picture",
        ),
        (
            "[[treatment]]\nname = 'm'\nlistener = 'model'",
            "model-torn debrief-model",
            "debrief-agent",
        ),
        ("[[treatment]]\nname = 'm'\nspeaker = 'model'", "study-consent-model", "model-torn"),
        (
            "task = 'reference'\ngame = { listeners = 2, round_seconds = 60 }
             platform.participant = 'survey_code'",
            "seat-3 note-late enlarge study-reference-voluntary survey-partner-left-credit-groups",
            "prompt-click vision-title survey-partner-left survey-partner-left-credit",
        ),
        ("task = 'pronouns'", "pronouns-gap study-survey-french", "send study-language-1 report"),
    ] {
        let file = for_translator(settings);
        let keys = keys(&file);
        shown.split_whitespace().for_each(|key| assert!(keys.contains(key), "{settings}: {key}"));
        spared.split_whitespace().for_each(|key| assert!(!keys.contains(key), "{settings}: {key}"));
    }
    let spanish = for_translator("language = 'es'");
    assert!(spanish.contains("# send = Send\nsend = Enviar\n"), "{spanish}");
}

#[test]
fn the_check_names_what_is_missing_faulty_or_left_in_english_and_nothing_else() {
    for settings in ["", "task = 'reference'\npartners.group = 4", "task = 'pronouns'"] {
        assert_eq!(named(settings, &translated(&for_translator(settings))), [""; 0], "{settings}");
    }
    let slips = translated(&for_translator(""))
        .replace("send = Send sw", "send = Send")
        .replace("chat = Chat sw", "chat = { \"Chat\" }")
        .replace("{ $score }", "{ $alama }")
        .replace("study-debrief =", "# study-debrief =");
    assert_eq!(named("", &slips), ["score", "send", "study-debrief"]);
    assert_eq!(named("text.debrief = 'Asante.'", &slips), ["score", "send"]);
}

#[test]
fn a_study_on_a_built_in_partial_translation_is_told_what_that_lacks() {
    let [(line, warning)] = &warnings("id = 's'\nlanguage = 'es'")[..] else { panic!() };
    assert!(*line == 2 && warning.contains(" consent-agree,") && !warning.contains(" send,"));
    assert_eq!(warnings("id = 's'\nlanguage = 'zh'"), []);
    let printed = warnings(&printed("es", Platform::Prolific));
    assert!(printed.iter().any(|(_, warning)| warning.contains("`consent` is still in English")));
}

#[test]
fn the_survey_asks_about_the_studys_own_language() {
    assert!(study_of("id = 's'\nlanguage = 'ko'").survey[1].text.contains("한국어"));
    let (folder, path) = written("language = 'sw'");
    fs::write(folder.path().join("sw.ftl"), "language-name = Kiswahili\n").unwrap();
    let translations = Translations::load(&[folder.path().join("sw.ftl")]).unwrap();
    let study = read(&path, &translations).unwrap().study;
    assert_eq!(study.survey[1].text, "Is Kiswahili your native language?");
}

#[test]
fn the_model_is_asked_for_each_seat_that_it_may_come_to_have() {
    let seated = |seats: &str| format!("[[treatment]]\nname = 'm'\n{seats}");
    for (settings, expected) in [
        (String::new(), [false, false]),
        (seated("listener = 'model'"), [true, false]),
        (seated("speaker = 'model'"), [false, true]),
        (seated("speaker = 'model'\nagent = 'outside'"), [false, false]),
        (format!("game.roles = 'swap'\n{}", seated("listener = 'model'")), [true, true]),
        (format!("game.listeners = 2\n{}", seated("listener = ['model']")), [true, true]),
        ("limits.when_partner_lost = 'model'".into(), [true, true]),
    ] {
        let model = read(&written(&settings).1, &TRANSLATIONS).unwrap().model;
        assert_eq!([model.listens, model.speaks], expected, "{settings}");
        assert!(model.scores && !model.any_language);
    }
    assert!(
        read(&written("model.any_language = true").1, &TRANSLATIONS).unwrap().model.any_language
    );
}
