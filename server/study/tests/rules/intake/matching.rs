//! People who could play together do, and nobody is seated opposite nobody.

use deixis_engine::{
    game::Cause,
    time::{MINUTE, SECOND},
};

use super::*;

const TWO_TREATMENTS: &str = "treatment = [{ name = 'x' }, { name = 'y', show_score = true }]";

impl Lab {
    fn edit_file(&mut self, file: &str) {
        self.restart(Arc::new(study_of(file)));
    }
}

#[test]
fn lost_games_do_not_upset_the_balance() {
    let mut lab = Lab::new(&format!("quota = 16\n{TWO_TREATMENTS}"));
    let (mut pairs, mut lost) = (0, 0);
    while lab.intake.completed() < 16 {
        let names = ["a", "b"].map(|seat| format!("{seat}{pairs}"));
        pairs += 1;
        lab.seat([&names[0], &names[1]]);
        if lost < 3 && lab.participant(&names[0]).treatment.as_deref() == Some("x") {
            lost += 1;
            lab.parts(&names[0], SeatEnding::Lost(Cause::Left), 0, 0);
            lab.parts(&names[1], SeatEnding::PartnerLost, 0, 0);
            lab.restart(lab.intake.study().clone());
            continue;
        }
        for name in &names {
            lab.parts(name, SeatEnding::Finished, 50, 0);
            lab.go_on(name);
        }
    }
    assert_eq!((lost, ["x", "y"].map(|name| lab.intake.games_in(name))), (3, [4, 4]));
}

#[test]
fn only_consent_and_the_game_split_the_waiting_room() {
    for (edit, versions, play_together) in [
        ("quota = 7", 1, true),
        ("repeat_play = true", 1, true),
        ("limits = { waiting_seconds = 60, step_minutes = 5 }", 1, true),
        ("platform = { record = ['wave'], export = ['wave'] }", 1, true),
        ("text.debrief = 'Thanks.'", 1, true),
        ("survey.ask = ['comments']", 2, true),
        ("text.consent = 'New.'", 2, false),
        ("game.rounds = 10", 2, false),
    ] {
        let mut lab = Lab::new("");
        lab.onboard("a");
        lab.edit_file(&format!("{TERMS}{edit}"));
        lab.arrive("a");
        lab.onboard("b");
        assert_eq!(
            (lab.versions.all.len(), lab.is_called("a")),
            (versions, play_together),
            "{edit}"
        );
    }
}

#[test]
fn a_mended_link_reaches_those_who_have_begun_whatever_else_has_changed() {
    for pay in ["2.00", "3.00"] {
        let mut lab = Lab::new("");
        lab.seat(["a", "b"]);
        lab.edit_file(&TERMS.replace("/done", "/mended").replace("2.00", pay));
        lab.parts("a", SeatEnding::Finished, 50, 0);
        lab.go_on("a");
        assert_eq!(lab.farewell("a").link.as_deref(), Some("https://platform.test/mended"));
    }
}

#[test]
fn a_closed_tab_soon_frees_its_place_and_may_still_come_back() {
    for steps in 1..=4 {
        let mut lab = Lab::new("quota = 1");
        lab.arrive("gone");
        (0..steps).for_each(|_| lab.go_on("gone"));
        let page = lab.stage("gone");
        lab.depart("gone");
        lab.wait(9 * SECOND);
        lab.arrive("a");
        assert!(!lab.is_at_consent("a"));
        lab.wait(SECOND);
        lab.arrive("a");
        lab.arrive("gone");
        assert!(lab.is_at_consent("a") && lab.stage("gone") == page);
    }
}

#[test]
fn one_id_on_several_consent_pages_holds_one_place() {
    let mut lab = Lab::new("quota = 2");
    for (browser, id) in [("laptop", "a"), ("phone", "a"), ("b", "b"), ("tablet", "a"), ("c", "c")]
    {
        lab.arrive_as(browser, id);
        assert_eq!(lab.is_at_consent(browser), id != "c", "{browser}");
    }
}

#[test]
fn a_restart_turns_nobody_off_the_consent_page() {
    for admission in [Admission::Closed, Admission::Paused, Admission::Open] {
        let mut lab = Lab::new("quota = 2");
        ["a", "gone"].into_iter().for_each(|name| lab.arrive(name));
        lab.set_admission(admission);
        lab.restart(lab.intake.study().clone());
        ["late", "a"].into_iter().for_each(|name| lab.arrive(name));
        assert!(lab.is_at_consent("a") && !lab.is_at_consent("late"));
        lab.go_on("a");
        lab.wait(MINUTE);
        assert!(lab.consent_pages.is_empty() && lab.participant("a").identity == "a");
    }
}

const AGENT: &str = "treatment = [{ name = 'llm', speaker = 'model', agent = 'bot' }]";

#[test]
fn people_are_held_until_their_agent_has_a_connection_for_each() {
    let mut lab = Lab::new(AGENT);
    for name in ["a", "b"] {
        lab.onboard(name);
        lab.wait(SECOND);
    }
    assert!(!lab.is_called("a"));
    lab.set_free(1);
    assert!(lab.is_called("a") && !lab.is_called("b"));
    lab.set_free(0);
    lab.go_on("a");
    assert!(
        lab.matches.is_empty()
            && matches!(lab.stage("a"), Some(Stage::Waiting { missed_call: false, .. }))
    );
    lab.set_free(1);
    lab.go_on("a");
    assert!(lab.matches.len() == 1 && !lab.is_called("b"));
}

#[test]
fn while_a_chat_model_fails_newcomers_are_held_and_nobody_is_seated_opposite_it() {
    let mut lab = Lab::new(
        "treatment = [{ name = 'llm', speaker = 'model', chat_model = 'a' }]
         chat_model.a = { url = 'http://127.0.0.1:1', model = 'm' }",
    );
    lab.arrive("a");
    lab.intake.set_failing_chat_models(["a".into()].into(), lab.now);
    lab.onboard("a");
    lab.arrive("b");
    lab.wait(SECOND);
    assert!(!lab.is_called("a") && lab.stage("b") == Some(Stage::Paused));
    lab.intake.set_failing_chat_models([].into(), lab.now);
    lab.set_free(0);
    assert!(lab.is_called("a") && lab.is_at_consent("b"));
}

#[test]
fn a_wait_for_an_agent_that_runs_out_holds_newcomers_until_it_is_back() {
    let mut lab = Lab::new(AGENT);
    lab.onboard("a");
    lab.wait(5 * MINUTE);
    lab.arrive("b");
    assert_eq!((lab.ending("a").0, lab.stage("b")), (Exit::NeverMatched, Some(Stage::Paused)));
    lab.set_free(1);
    assert!(lab.is_at_consent("b"));
}
