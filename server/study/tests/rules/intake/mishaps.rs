//! The ways in which live studies go wrong for participants, one by one.

use deixis_engine::{
    game::Cause,
    time::{MINUTE, SECOND},
};

use super::*;

#[test]
fn a_closed_tab_is_not_paired() {
    let mut lab = Lab::new("");
    lab.onboard("gone");
    lab.depart("gone");
    lab.onboard("here");
    assert!(!lab.is_called("here"));
    lab.arrive("gone");
    assert!(lab.is_called("here"));
}

#[test]
fn an_idle_tab_misses_its_call_and_the_survivor_goes_back_to_the_front() {
    let mut lab = Lab::new("");
    for name in ["idle", "survivor", "later"] {
        lab.onboard(name);
        lab.wait(SECOND);
    }
    lab.go_on("survivor");
    lab.depart("later");
    lab.onboard("latest");
    lab.wait(30 * SECOND);
    lab.arrive("later");
    assert!(lab.matches.is_empty() && lab.is_called("survivor") && lab.is_called("latest"));
    assert!(matches!(lab.stage("idle"), Some(Stage::Waiting { missed_call: true, .. })));
    lab.go_on("idle");
    assert!(lab.is_called("idle"));
}

#[test]
fn a_wait_ends_at_its_countdown_with_pay() {
    let mut lab = Lab::new("");
    lab.onboard("a");
    assert_eq!(
        lab.stage("a"),
        Some(Stage::Waiting {
            until: 5 * MINUTE,
            missed_call: false,
            requeued: false,
            missing: None
        })
    );
    lab.wait(5 * MINUTE);
    assert_eq!(lab.ending("a"), (Exit::NeverMatched, "1.10 USD".into()));
}

#[test]
fn or_with_the_model_in_place_of_the_assigned_partner() {
    let mut lab = Lab::new("limits.when_unmatched = 'model'");
    lab.onboard("a");
    lab.wait(5 * MINUTE);
    lab.go_on("a");
    assert_eq!(
        (lab.matches[0].people.len(), lab.participant("a").treatment.as_deref()),
        (1, Some("people"))
    );
}

#[test]
fn a_timeout_and_a_match_are_one_decision() {
    let mut lab = Lab::new("");
    lab.onboard("early");
    lab.arrive("late");
    (0..3).for_each(|_| lab.go_on("late"));
    lab.now = 5 * MINUTE;
    lab.go_on("late");
    assert!(lab.ending("early").0 == Exit::NeverMatched && !lab.is_called("late"));

    lab.wait(5 * MINUTE - 1);
    lab.onboard("last");
    lab.wait(10 * SECOND);
    ["late", "last"].into_iter().for_each(|name| lab.go_on(name));
    assert_eq!(lab.matches.len(), 1);
}

#[test]
fn somebody_still_reading_is_empty_up() {
    let mut lab = Lab::new("");
    lab.arrive("reader");
    lab.go_on("reader");
    lab.seat(["a", "b"]);
    assert_eq!(lab.matches.len(), 1);
}

#[test]
fn a_full_quota_closes_intake_and_lets_those_inside_finish() {
    let mut lab = Lab::new("quota = 2");
    ["a", "b", "c"].into_iter().for_each(|name| lab.arrive(name));
    assert_eq!(lab.farewell("c").exit, Exit::StudyFull);
    lab.set_admission(Admission::Closed);
    lab.seat(["a", "b"]);
    assert_eq!(lab.matches.len(), 1);
}

#[test]
fn a_dropout_frees_a_place_and_an_odd_quota_strands_nobody() {
    let mut lab = Lab::new("quota = 1");
    lab.onboard("leaver");
    lab.step("leaver", Step::Leave).unwrap();
    lab.seat(["a", "b"]);
    lab.arrive("c");
    assert_eq!(lab.farewell("c").exit, Exit::StudyFull);
}

#[test]
fn somebody_who_only_looked_at_the_consent_page_soon_frees_their_place() {
    let mut lab = Lab::new("quota = 1");
    lab.arrive("looker");
    lab.depart("looker");
    lab.arrive("a");
    assert_eq!(lab.farewell("a").exit, Exit::StudyFull);
    lab.wait(10 * SECOND);
    lab.arrive("a");
    assert!(matches!(lab.stage("a"), Some(Stage::Consent { .. })));
}

#[test]
fn a_pause_holds_newcomers_until_intake_opens() {
    let mut lab = Lab::new("");
    lab.set_admission(Admission::Paused);
    lab.arrive("a");
    assert_eq!(lab.stage("a"), Some(Stage::Paused));
    lab.set_admission(Admission::Open);
    assert!(matches!(lab.stage("a"), Some(Stage::Consent { .. })));
}

#[test]
fn each_way_out_of_a_game_has_its_ending_its_link_and_its_pay() {
    for (ending, rounds, exit, pay) in [
        (SeatEnding::Finished, 50, Exit::Completed, "2.05 USD"),
        (SeatEnding::PartnerLost, 20, Exit::PartnerLeft, "0.85 USD"),
        (SeatEnding::PartnerLost, 5, Exit::PartnerLeft, "0.55 USD"),
        (SeatEnding::Lost(Cause::Left), 5, Exit::LeftEarly, "0.25 USD"),
        (SeatEnding::Lost(Cause::Idle), 5, Exit::TimedOut, "0.25 USD"),
        (SeatEnding::Lost(Cause::Reported), 5, Exit::Reported, "0.25 USD"),
        (SeatEnding::Reporting, 5, Exit::Reported, "0.25 USD"),
        (SeatEnding::Stopped, 5, Exit::TechnicalFailure, "0.55 USD"),
    ] {
        let mut lab = Lab::new("");
        lab.seat(["a", "b"]);
        lab.parts("a", ending, rounds, 5);
        // Somebody who never answers the survey still gets there.
        lab.wait(30 * MINUTE);
        assert_eq!(lab.ending("a"), (exit, pay.into()));
        assert_eq!(lab.farewell("a").link.unwrap().ends_with("/done"), exit == Exit::Completed);
    }
}

#[test]
fn somebody_requeued_goes_first_and_is_paid_for_both_games() {
    let mut lab = Lab::new("limits.when_partner_lost = 'requeue'");
    lab.seat(["a", "b"]);
    lab.parts("a", SeatEnding::PartnerLost, 10, 8);
    assert!(matches!(lab.stage("a"), Some(Stage::Waiting { requeued: true, .. })));
    lab.onboard("c");
    ["a", "c"].into_iter().for_each(|name| lab.go_on(name));
    lab.parts("a", SeatEnding::Finished, 50, 40);
    lab.go_on("a");
    assert_eq!(lab.ending("a"), (Exit::Completed, "2.88 USD".into()));
}

#[test]
fn somebody_requeued_who_leaves_or_walks_off_ends_as_if_released() {
    let goes: [fn(&mut Lab); 2] =
        [|lab| lab.step("a", Step::Leave).unwrap(), |lab| lab.depart("a")];
    for go in goes {
        let mut lab = Lab::new("limits.when_partner_lost = 'requeue'");
        lab.seat(["a", "b"]);
        lab.parts("a", SeatEnding::PartnerLost, 0, 0);
        go(&mut lab);
        lab.wait(60 * MINUTE);
        lab.arrive("a");
        assert_eq!(lab.ending("a"), (Exit::PartnerLeft, "0.50 USD".into()));
    }
}

#[test]
fn without_consent_only_a_count_is_kept() {
    let mut lab = Lab::new("");
    lab.arrive("a");
    lab.step("a", Step::Decline).unwrap();
    lab.depart("a");
    lab.arrive("a");
    assert_eq!(
        (lab.farewell("a").exit, lab.saved.len(), lab.outcomes()),
        (Exit::NoConsent, 0, vec![Some(TurnedAway::With(Exit::NoConsent))])
    );
}

#[test]
fn the_quiz_allows_two_tries_and_a_repeated_frame_costs_none() {
    let mut lab = Lab::new("");
    lab.arrive("a");
    (0..2).for_each(|_| lab.go_on("a"));
    let wrong = |attempt| Step::Quiz { attempt, choices: vec![1; 6] };
    lab.step("a", wrong(1)).unwrap();
    assert_eq!(lab.step("a", wrong(1)), Err(Refusal::WrongStep));
    assert!(matches!(lab.stage("a"), Some(Stage::Quiz { attempt: 2, .. })));
    lab.step("a", wrong(2)).unwrap();
    assert_eq!(lab.farewell("a").exit, Exit::FailedQuiz);
}

#[test]
fn no_step_can_be_skipped() {
    let (mut lab, mut path) = (Lab::new(""), Vec::new());
    lab.arrive("scout");
    for _ in 0..4 {
        path.push(lab.right_step("scout").unwrap());
        lab.go_on("scout");
    }
    path.extend([Step::Here, Step::Survey { answers: Vec::new() }]);
    lab.arrive("a");
    for reached in 0..4 {
        path[reached + 1..]
            .iter()
            .for_each(|later| assert_eq!(lab.step("a", later.clone()), Err(Refusal::WrongStep)));
        lab.go_on("a");
    }
}

#[test]
fn a_platform_id_alone_takes_no_seat_but_the_recovery_code_does() {
    let mut lab = Lab::new("");
    lab.seat(["a", "b"]);
    let (playing, stale) =
        (lab.intake.showing(&"a".into()), lab.participant("a").recovery_code.clone());
    lab.intake.reissue_code(&lab.participant("a").id.clone(), &mut lab.rng);
    lab.arrive_as("other browser", "a");
    assert_eq!(
        lab.intake.showing(&"other browser".into()),
        Showing::Stage { stage: Stage::Recover, recovery_code: None, until: None }
    );
    assert_eq!(lab.step("other browser", Step::Recover { code: stale }), Err(Refusal::WrongCode));
    let code = lab.participant("a").recovery_code.to_lowercase().replace('-', " ");
    lab.step("other browser", Step::Recover { code }).unwrap();
    assert_eq!(
        ["other browser", "a"].map(|browser| lab.intake.showing(&browser.into())),
        [playing, Showing::Nothing]
    );
}

#[test]
fn one_id_consents_once_and_plays_again_only_if_the_study_allows() {
    for repeat_play in [false, true] {
        let mut lab = Lab::new(&format!("repeat_play = {repeat_play}"));
        lab.arrive_as("twin", "a");
        lab.onboard("a");
        lab.go_on("twin");
        assert_eq!(lab.stage("twin"), Some(Stage::Recover));
        lab.step("a", Step::Leave).unwrap();
        lab.arrive_as("again", "a");
        assert_eq!(matches!(lab.stage("again"), Some(Stage::Consent { .. })), repeat_play);
    }
}

#[test]
fn the_survey_flags_the_papers_exclusions_and_rejects_nobody() {
    let expected = &[Flag::NotNative, Flag::Confused][..];
    for language in ["en", "zh", "es"] {
        let mut lab = Lab::new(&format!("language = '{language}'"));
        lab.seat(["a", "b"]);
        lab.parts("a", SeatEnding::Finished, 50, 0);
        let Some(Stage::Survey { questions, .. }) = lab.stage("a") else { panic!() };
        let answers = questions
            .iter()
            .map(|question| question.choices.last().cloned().unwrap_or_default())
            .collect();
        lab.step("a", Step::Survey { answers }).unwrap();
        assert_eq!((&lab.flags[..], lab.farewell("a").exit), (expected, Exit::Completed));
    }
}

#[test]
fn an_edited_file_changes_nothing_for_those_who_have_begun() {
    let mut lab = Lab::new("");
    lab.seat(["a", "b"]);
    lab.restart(Arc::new(study_of(&TERMS.replace("2.00", "1.00"))));
    lab.parts("a", SeatEnding::Finished, 50, 0);
    lab.go_on("a");
    assert_eq!(lab.ending("a").1, "2.00 USD");
}

#[test]
fn an_outage_times_nobody_out_and_is_not_paid() {
    let mut lab = Lab::new("");
    lab.onboard("a");
    lab.wait(20 * SECOND);
    lab.now = 600 * MINUTE;
    lab.restart(lab.intake.study().clone());
    lab.arrive("a");
    lab.onboard("b");
    assert!(lab.is_called("a"));
    assert_eq!(lab.participant("a").waited_ms, 21 * SECOND);
}

#[test]
fn somebody_who_has_ended_leaves_memory_and_still_gets_their_last_page() {
    let mut lab = Lab::new("quota = 2");
    lab.seat(["a", "b"]);
    let code = lab.participant("a").recovery_code.clone();
    for name in ["a", "b"] {
        lab.parts(name, SeatEnding::Finished, 50, 0);
        lab.go_on(name);
    }
    let farewell = lab.farewell("a");
    for restarts in [false, true] {
        if restarts {
            lab.restart(lab.intake.study().clone());
        }
        lab.shown.clear();
        lab.arrive("a");
        lab.arrive("c");
        assert_eq!(
            (lab.farewell("a"), lab.farewell("c").exit),
            (farewell.clone(), Exit::StudyFull)
        );
    }
    lab.arrive_as("phone", "a");
    lab.step("phone", Step::Recover { code }).unwrap();
    assert_eq!((lab.farewell("phone"), &lab.shown["a"]), (farewell, &Showing::Nothing));
    assert!(lab.intake.is_empty());
}

#[test]
fn an_id_that_ended_while_its_twin_was_reading_cannot_consent_again() {
    let mut lab = Lab::new("");
    lab.arrive_as("twin", "a");
    lab.onboard("a");
    lab.step("a", Step::Leave).unwrap();
    lab.go_on("twin");
    assert_eq!((lab.stage("twin"), lab.saved.len()), (Some(Stage::Recover), 1));
}

#[test]
fn a_withdrawal_covers_the_earlier_times_too() {
    let mut lab = Lab::new("repeat_play = true");
    lab.onboard("a");
    let first = lab.participant("a").id.clone();
    lab.step("a", Step::Leave).unwrap();
    lab.arrive_as("again", "a");
    lab.go_on("again");
    lab.recall(vec!["a".into()]);
    assert!(lab.intake.withdraw(&first, 0));
    lab.settle();
    let withdrawn: Vec<_> = lab.saved.values().map(|participant| participant.withdrawn).collect();
    assert_eq!((withdrawn, lab.farewell("again").exit), (vec![true; 2], Exit::LeftEarly));
}
