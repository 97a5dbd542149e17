use deixis_protocol::ChatRule;

use super::*;

const TWO_BY_TWO: &str = "
    [game]
    set = 4
    blocks = 2
    chat.speaker = 'one_message'
    [factor.length]
    short = {}
    long = { game.blocks = 6, text.debrief = 'That was long.' }
    [factor.backchannel]
    open = {}
    mute = { game.chat.listener = 'none' }
";

#[test]
fn factors_cross_with_each_other_and_with_treatments_in_the_files_order() {
    let names = |study: Study| Vec::from_iter(study.treatments.into_iter().map(|cell| cell.name));
    assert_eq!(
        names(beside(TWO_BY_TWO, &[]).unwrap()),
        ["short.open", "short.mute", "long.open", "long.mute"]
    );
    let treatments =
        "[[treatment]]\nname = 'pairs'\n[[treatment]]\nname = 'alone'\nlistener = 'nobody'";
    let crossed = names(beside(&format!("{TWO_BY_TWO}{treatments}"), &[]).unwrap());
    assert_eq!((crossed.len(), crossed[7].as_str()), (8, "alone.long.mute"));
}

#[test]
fn a_level_changes_only_what_it_names_and_survives_being_stored() {
    let study = beside(TWO_BY_TWO, &[]).unwrap();
    let (plan, cell) =
        (&colours(&study).cells["long.mute"], study.treatments[3].cell.clone().unwrap());
    assert_eq!(
        (&plan.game.chat.speaker, &plan.game.chat.listener),
        (&ChatRule::OneMessage, &ChatRule::None)
    );
    assert_eq!((cell.rounds, cell.debrief.as_deref()), (24, Some("That was long.")));
    assert_eq!(
        serde_json::from_str::<Study>(&serde_json::to_string(&study).unwrap()).unwrap(),
        study
    );
}

#[test]
fn a_level_may_put_a_list_in_place_of_the_set() {
    let text = "game = { set = 4, blocks = 2 }\n[factor.source]\ndrawn = {}\nlisted = { game.trials = 'l.csv' }";
    let study = beside(text, &[("l.csv", "target,context\nA,A;B")]).unwrap();
    assert_eq!(
        Vec::from_iter(study.treatments.iter().map(|one| one.cell.as_ref().unwrap().rounds)),
        [8, 1]
    );
}

#[test]
fn a_mistake_is_named_once_at_its_own_line() {
    let many: String =
        (0..9).map(|factor| format!("[factor.f{factor}]\na = {{}}\nb = {{}}\n")).collect();
    for (text, line, cure) in [
        (
            "[factor.f]\na = {}\nb = { game.feedbak = false }\n[factor.g]\nc = {}\nd = {}",
            5,
            "did you mean `feedback`",
        ),
        ("[factor.f]\na = { pay.base = '9' }", 4, "this table has game, model, text"),
        ("[factor.f]\na = { text.title = 'Hi' }", 4, "`title` is not a setting"),
        ("[factor.f]\na = true", 4, "must be a table"),
        ("[factor.f]", 3, "has no levels"),
        ("[factor.block]\na = {}", 3, "rename the factor"),
        (
            "[factor.f]\na = { game.set = 2 }\n[factor.g]\nb = { game.set = 3 }",
            6,
            "also set by the factor `f`",
        ),
        (&many, 3, "more than 256 cells"),
        ("game.set = 25", 3, "from 1 to 24"),
        ("game.rounds = 5", 3, "follows from `set` and `blocks`"),
        ("game.feedback = 'some'", 3, "or \"own\""),
        ("game.chat.speaker = 'none'", 3, "needs a description"),
        ("game = { round_seconds = 5, speak_seconds = 6 }", 3, "cannot be longer"),
        ("game.pictures = 'absent'", 3, "names absent"),
        ("[[treatment]]\nname = 't'\nspeaker = 'recording'", 5, "fill that column"),
    ] {
        let mistakes = beside(text, &[]).unwrap_err();
        assert!(
            mistakes.contains(&format!("line {line}: "))
                && mistakes.contains(cure)
                && mistakes.lines().count() == 2,
            "{mistakes}"
        );
    }
}
