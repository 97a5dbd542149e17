use std::fs;

use super::*;

fn with_file(name: &str, text: &str) -> anyhow::Result<Translations> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    Translations::load(&[folder.path().join(name)])
}

#[test]
fn each_whole_language_has_every_english_key_and_no_other_variable() {
    let english = parse(deixis_words::ENGLISH).unwrap();
    for (_, source) in WHOLE {
        let own = parse(source).unwrap();
        assert_eq!(keys(&own), keys(&english));
        assert_eq!(sound_part(source, &own, &own, &english).1, [""; 0]);
    }
}

#[test]
fn each_partial_language_has_all_that_the_demo_shows_with_the_same_variables() {
    let english = parse(deixis_words::ENGLISH).unwrap();
    for (tag, source) in deixis_words::PARTIAL {
        let own = parse(source).unwrap();
        let given = keys(&own);
        let lacking =
            Vec::from_iter(usage::of_demo().into_iter().filter(|key| !given.contains(key)));
        assert_eq!(lacking, [""; 0], "{tag}");
        assert!(given.is_subset(&keys(&english)) && source.contains("Model-written"), "{tag}");
        let [own_entries, english_entries] = [&own, &english].map(|file| Entries::of(&[file]));
        for key in given {
            assert_eq!(own_entries.variables(key), english_entries.variables(key), "{tag}: {key}");
        }
        assert_eq!(sound_part(source, &own, &own, &english).1, [""; 0]);
    }
    assert_eq!(Translations::load(&[]).unwrap().demo_warnings(), [""; 0]);
}

#[test]
fn counts_take_their_languages_plural() {
    let translations = Translations::load(&[]).unwrap();
    for (tag, key, count, expected) in [
        ("ru", "stage-you", 21, "21 очко"),
        ("ru", "stage-you", 3, "3 очка"),
        ("ru", "stage-you", 11, "11 очков"),
        ("pt", "stage-you", 0, "0 acertos"),
        ("ar", "refused-too-long", 500, "500 حرف."),
        // English words keep English plurals in another language's place.
        ("ru", "study-say-rounds", 21, "21 rounds"),
    ] {
        let values = ["wins", "limit", "count"].map(|name| (name, count.into()));
        let text = translations.get(&tag.parse().unwrap()).unwrap().format(key, &values);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_translation_is_marked_as_model_written_until_a_file_replaces_it() {
    let note = |source: &str| {
        let translations = with_file("es.ftl", source).unwrap();
        translations.get(&"es".parse().unwrap()).unwrap().get("language-note")
    };
    assert!(note("send = Mandar\n").contains("modelo"));
    assert_eq!(note(&deixis_words::ENGLISH.replace("language-note", "# language-note")), "");
}

/// A language with nothing built in, as the server and as a browser have them, and the file's warnings.
fn added(source: &str) -> ([Words; 2], Vec<String>) {
    let translations = with_file("lb.ftl", source).unwrap();
    let words = translations.get(&"lb".parse().unwrap()).unwrap();
    let (own, english) = (parse(source).unwrap(), parse(deixis_words::ENGLISH).unwrap());
    let (_, warnings) = sound_part(source, &own, &english, &english);
    ([words.clone(), Words::new(words.public().clone())], warnings)
}

#[test]
fn an_entry_that_would_show_braces_is_named_and_the_built_in_one_is_shown() {
    for (entry, line, cure) in [
        ("{ $punkte } Punkte", 5, "no variable $punkte; use $score"),
        ("{ $score ->\n [one] Ein Punkt\n *[other] { $scor } Punkte\n }", 7, "$scor;"),
        ("{ $punkte ->\n *[other] Punkte\n }", 5, "$punkte"),
        ("{ NUMBER($Score) }", 5, "$Score"),
        ("{ score_ } Punkte", 5, "`score_`"),
        ("{ -punkte }", 5, "`-punkte`"),
        ("{ send.label }", 5, "`send.label`"),
        ("{ -mit }\n-mit = { $score }", 6, "no variable $score"),
        ("{ round-of }", 5, "no variable $round"),
        ("{ study-true }", 5, "`study-true`"),
        ("{ ZAHL($score) }", 5, "ZAHL()"),
        ("｛$score｝ Punkte", 5, "write { $score }"),
        ("{ score }", 5, "refers to itself"),
        ("\n .label = Punkte", 5, "no text"),
    ] {
        let (both, warnings) = added(&format!("rules =\n  Eins.\n\n  Zwei.\nscore = {entry}\n"));
        let [warning] = &warnings[..] else { panic!("{entry}: {warnings:?}") };
        assert!(
            warning.starts_with(&format!("line {line}: `score` ")) && warning.contains(cure),
            "{warning}"
        );
        for words in both {
            assert_eq!(words.format("score", &[("score", 3.into())]), "Score 3", "{entry}");
            assert_eq!(words.get("rules"), "Eins.\n\nZwei.");
        }
    }
}

#[test]
fn number_and_terms_work_on_the_server_and_in_the_browser() {
    let term = "-punkt = { $fall ->\n [dativ] Punkten\n *[sonst] Punkte\n }";
    for (entry, value, expected) in [
        ("{ NUMBER($score) } { -punkt }", 3.into(), "3 Punkte"),
        ("{ NUMBER($score, minimumFractionDigits: 1) }", 3.into(), "3.0"),
        ("{ NUMBER($score, minimumFractionDigits: 0) }", 3.into(), "3"),
        ("{ NUMBER($score) ->\n [one] Ein Punkt\n *[other] Viele\n }", 1.into(), "Ein Punkt"),
        ("{ NUMBER($score) } { -punkt(fall: \"dativ\") }", "2,10 EUR".into(), "2,10 EUR Punkten"),
    ] {
        let (both, warnings) = added(&format!("{term}\nscore = {entry}\n"));
        assert_eq!(warnings, [""; 0]);
        let values = [("score", value)];
        assert_eq!(both.map(|words| words.format("score", &values)), [expected; 2]);
    }
}

#[test]
fn a_file_with_no_wording_for_credit_keeps_its_own() {
    let ([words, browser], _) =
        added("study-consent =\n  Wir laden\n\n  Sie ein.\nquit-detail = Endgültig.\n");
    assert_eq!(words.get("study-consent-credit"), "Wir laden\n\nSie ein.");
    let mut page = browser.public().clone();
    page.sources.push("quit-detail = { quit-detail-credit }".into());
    assert_eq!(Words::new(page).get("quit-detail"), "Endgültig.");
    assert!(added("quit-detail-credit = { quit-detail }").1[0].contains("does not have"));
}

#[test]
fn a_file_with_no_wording_for_the_demo_keeps_its_own() {
    let ([_, browser], _) = added("unavailable = Paus.\n");
    assert_eq!(browser.get("unavailable-demo"), "Paus.");
}

#[test]
fn the_browsers_preference_picks_the_language() {
    let translations = Translations::load(&[]).unwrap();
    for (accepted, expected) in [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("sw,zh-TW", "zh"),
        ("pt-BR,pt;q=0.9,en;q=0.8", "pt"),
        ("es-419", "es"),
        ("ar-EG", "ar"),
        ("fr-CA", "fr"),
        ("sw", "en"),
        ("", "en"),
    ] {
        assert_eq!(translations.negotiate(accepted).language().as_str(), expected, "{accepted}");
    }
}

#[test]
fn a_partial_file_saved_on_windows_falls_back_to_english() {
    let translations =
        with_file("FA.ftl", "\u{feff}direction = rtl\r\n\r\nsend = بفرست\r\n").unwrap();
    let persian = translations.get(&"fa".parse().unwrap()).unwrap();
    assert_eq!(
        ["direction", "send", "leave"].map(|key| persian.get(key)),
        ["rtl", "بفرست", "Leave"]
    );
}

#[test]
fn mistakes_are_named() {
    for (name, text, cause) in [
        ("ar.ftl", "send = a\nleave: b\n", "line 2"),
        ("ar.ftl", "rules =\n\ta\n", "indent with spaces"),
        ("ar.ftl", "rules = a\n\u{a0}\u{a0}b\n", "U+00A0"),
        ("ar.ftl", "score = {\u{a0}$score }\n", "U+00A0"),
        ("ar.ftl", "send\u{200b} = a\n", "invisible"),
        ("ar.ftl", "sned = a\n", "sned"),
        ("ar.ftl", "direction = left\n", "ltr or rtl"),
        ("arabic.ftl", "send = a\n", "name the file"),
    ] {
        let error = format!("{:#}", with_file(name, text).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}
