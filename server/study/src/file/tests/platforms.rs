use super::*;

const CREDIT: &str =
    "https://x.sona-systems.com/webstudy_credit.aspx?experiment_id=x&credit_token=x";

/// The printed file with its placeholders filled in, after `edits`.
fn edited(platform: Platform, edits: &[(&str, &str)]) -> String {
    let filled = printed("en", platform).replace("REPLACE", "x");
    edits.iter().fold(filled, |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

/// There is one warning, on the line that starts with `key`.
fn assert_warns(text: &str, key: &str, cure: &str) {
    let warnings = warnings(text);
    let [(line, said)] = &warnings[..] else { panic!("{cure}: {warnings:#?}") };
    let line = text.lines().nth(line - 1).unwrap();
    assert!(line.starts_with(key) && said.contains(cure), "{line}: {said}");
}

#[test]
fn a_printed_file_warns_only_of_its_placeholders() {
    let words = TRANSLATIONS.get(&Language::english()).unwrap();
    for platform in [Platform::Prolific, Platform::Sona] {
        for task in templates() {
            let file = template(words, platform, task);
            assert_warns(&file, "completed", "fill in each REPLACE");
            assert!(!file.contains("-consent"), "a text that the locales lack is shown as its key");
        }
    }
}

#[test]
fn prolifics_rules_and_unfair_pay_are_warned_of() {
    let unpaid_wait = [("\"0.14\"", "0"), ("\"0.50\"", "0")];
    for (edits, key, cure) in [
        (&[("\"USD\"", "\"EUR\"")][..], "currency", "GBP or USD"),
        (&[("tries = 2", "tries = 1")], "tries", "two tries"),
        (&[("language_check = false", "language_check = true")], "language_check", "prescreener"),
        (&[("language_check = false", "")], "[quiz]", "prescreener"),
        (&unpaid_wait, "released", "unpaid"),
        (&[("?cc=x-COMPLETED", "")], "completed", "no completion code"),
        (&[("x-RETURNED", "x-COMPLETED")], "other", "leaving earns `base`"),
        (&[("\"0.50\"", "2.01")], "released", "above `base`"),
    ] {
        assert_warns(&edited(Platform::Prolific, edits), key, cure);
    }
    let allowed =
        [("check = false", "check = true"), ("ned = false", "ned = true"), ("USD", "gbp")];
    assert_eq!(warnings(&edited(Platform::Prolific, &allowed)), []);
}

#[test]
fn a_study_in_a_lab_has_no_platforms_rules_but_its_currencys() {
    let lab = "id = 's'\nquiz.tries = 1\n[pay]\ncurrency = 'JPY'\nbase = 500\nreleased = 0.50";
    assert_eq!(study_of(lab).platform(), None);
    assert_warns(lab, "released", "JPY has no fractions");
}

#[test]
fn connects_partial_link_would_pay_twice() {
    assert_warns(&edited(Platform::Connect, &[]), "other", "pay twice");
    let front_page = ("x-WITH-THE-PARTIAL-REDIRECT", "");
    assert_eq!(warnings(&edited(Platform::Connect, &[front_page])), []);
    let default_id = edited(Platform::Connect, &[front_page, ("participant = ", "# ")]);
    assert_warns(&default_id, "[platform]", "participantId");
}

#[test]
fn sonas_credit_link_carries_the_survey_code_however_it_was_written() {
    let link = |text: &str, name: &str| {
        study_of(text).exit_link(Exit::NeverMatched, &vec![(name.into(), "4711".into())])
    };
    let (right, expected) =
        ("&survey_code={survey_code}", Some(format!("{CREDIT}&survey_code=4711")));
    for ending in
        ["&survey_code=XXXX", "&survey_code=", "&survey_code=%SURVEY_CODE%", "&Survey_Code=12", ""]
    {
        let text = edited(Platform::Sona, &[(right, ending)]);
        assert_warns(&text, "completed", "end the link in survey_code={survey_code}");
        assert_eq!(link(&text, "survey_code"), expected, "{ending}");
        assert_eq!(link(&text.replace("\"survey_code\"", "\"id\""), "id"), expected);
        assert_eq!(study_of(&text).exit_link(Exit::Completed, &Vec::new()), None);
    }
    for (from, to) in [(right, right), ("&", "&amp;"), ("token=x", "token=\u{200b}x")] {
        let text = edited(Platform::Sona, &[(from, to)]);
        assert_eq!((link(&text, "survey_code"), warnings(&text)), (expected.clone(), vec![]));
    }
}

#[test]
fn sonas_other_pitfalls_are_warned_of() {
    let credit_for_all = format!("other = \"{CREDIT}&survey_code={{survey_code}}\"");
    for (from, to, key, cure) in [
        ("never_matched = ", "# ", "other", "`never_matched` grants no credit"),
        ("&credit_token=x", "", "completed", "credit_token"),
        ("webstudy_credit.aspx", "services/SonaAPI.svc/WebstudyCredit", "completed", "client-side"),
        ("other = \"https://x.sona-systems.com/\"", &credit_for_all, "other", "never began"),
    ] {
        assert_warns(&edited(Platform::Sona, &[(from, to)]), key, cure);
    }
    assert_warns("id = 's'\nplatform.participant = 'survey_code'", "id", "grant each credit");
}

#[test]
fn consent_on_sona_speaks_of_credit_and_not_of_pay() {
    let words = TRANSLATIONS.get(&Language::english()).unwrap();
    for (task, name) in [
        (start("colours"), "colours"),
        (start("tangrams"), "reference"),
        (start("pronouns"), "pronouns"),
    ] {
        let bare = format!("id = 's'\ntask = '{name}'\nplatform.participant = 'survey_code'");
        for text in [template(words, Platform::Sona, task), bare] {
            let consent = study_of(&text).consent;
            assert!(
                consent.contains("give you credit")
                    && consent.contains("earns the credit")
                    && !consent.contains("pay"),
                "{consent}"
            );
        }
    }
    assert!(!study_of(&printed("en", Platform::Prolific)).consent.contains("credit"));
}
