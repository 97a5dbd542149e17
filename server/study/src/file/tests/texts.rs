use deixis_protocol::Role;

use super::*;

#[test]
fn every_printed_design_works_as_it_is_in_every_language() {
    for (words, start) in
        TRANSLATIONS.all().flat_map(|words| templates().map(move |start| (words, start)))
    {
        let study = study_of(&template(words, Platform::Prolific, start));
        let questions = study.quiz.questions.iter().map(|question| &question.text);
        for text in
            [&study.consent, &study.instructions, &study.debrief].into_iter().chain(questions)
        {
            assert!(!text.contains("study-") && !text.contains('{'), "{text}");
            assert!(deixis_tasks::markdown::is_plain(text), "{text}");
        }
        assert_eq!(
            study.task.check(0).is_some(),
            ["colours", "naming"].contains(&start.name),
            "{}",
            start.name
        );
    }
}

#[test]
fn the_instructions_practice_and_quiz_follow_from_the_settings() {
    let timed = "game = { set = 10, round_seconds = 60, feedback = false, chat = { speaker = 'one_message', listener = 'none' } }";
    let study = beside(timed, &[]).unwrap();
    for said in [
        "10 rounds",
        "same pictures",
        "only one message",
        "cannot write",
        "60 seconds",
        "not told how",
    ] {
        assert!(study.instructions.contains(said), "{said}: {}", study.instructions);
    }
    let chat = study
        .quiz
        .questions
        .iter()
        .find(|question| question.text.contains("listener can also write"));
    assert_eq!(chat.unwrap().answer, "False");
    assert!(!study.consent.contains("colour"));

    let alone =
        beside("game.set = 1\n[[treatment]]\nname = 't'\nlistener = 'nobody'", &[]).unwrap();
    let survey =
        Vec::from_iter(alone.survey.iter().map(|question| question.text.as_str())).concat();
    assert!(![alone.consent, alone.instructions, survey].concat().contains("partner"));
    assert_eq!(alone.task.practice().unwrap().roles, [Role::Speaker]);
}

#[test]
fn before_the_cell_is_drawn_nothing_is_said_or_asked_that_differs_among_cells() {
    let levels = "game.set = 4\n[factor.f]\nopen = {}\nmute = { game.chat.listener = 'none' }\nown = { text.instructions = '**Hush.**' }";
    let study = beside(levels, &[]).unwrap();
    assert!(
        !study.instructions.contains("can write in the chat")
            && study.instructions.contains("the rest of the rules")
    );
    assert!(study.quiz.questions.iter().all(|question| !question.text.contains("also write")));
    let cells = colours(&study).cells;
    assert!(cells["mute"].game.briefing.as_ref().unwrap().contains("The listener cannot write."));
    assert!(cells["own"].game.briefing.as_ref().unwrap().contains("<strong>Hush.</strong>"));
}

#[test]
fn a_text_may_be_a_file_with_pictures_beside_it() {
    let dot = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>"#;
    let files =
        [("texts/how.md", "\u{feff}# Look\r\n\r\n![a dot](dot.svg)\r\n"), ("texts/dot.svg", dot)];
    let study = beside("text.instructions = 'texts/how.md'", &files).unwrap();
    assert!(
        study.instructions.starts_with("# Look\n") && study.instructions.contains("/pictures/"),
        "{}",
        study.instructions
    );
    let mistakes = beside("text.debrief = 'texts/how.md'", &files[..1]).unwrap_err();
    assert!(mistakes.contains("line 3") && mistakes.contains("dot.svg"), "{mistakes}");
    let plain = beside("text.debrief = 'thanks.TXT'", &[("thanks.TXT", "Thanks.")]).unwrap();
    assert_eq!(plain.debrief, "Thanks.");
    let mistakes = beside("text.consent = 'form.docx'", &[("form.docx", "PK")]).unwrap_err();
    assert!(mistakes.contains("names form.docx, which is not text"), "{mistakes}");
    assert!(beside("text.consent = 'absent.md'", &[]).unwrap_err().contains("names absent.md"));
}
