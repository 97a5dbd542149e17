//! Nobody who stayed is blamed, and nothing pays better than playing.

use deixis_engine::{
    game::Cause,
    time::{MINUTE, SECOND},
};
use deixis_protocol::ReportState;

use super::*;

const SONA: &str = "
id = 'test'
platform.participant = 'survey_code'
exit.completed = 'https://school.sona-systems.com/webstudy_credit.aspx?survey_code={survey_code}'
exit.other = 'https://school.sona-systems.com/'
";

fn with_file(file: &str) -> Lab {
    let mut lab = Lab::new("");
    lab.restart(Arc::new(study_of(file)));
    lab
}

#[test]
fn whoever_waited_most_of_the_time_was_never_matched_even_if_offline_at_the_end() {
    for (present, exit, pay) in
        [(23, Exit::NeverMatched, "0.55 USD"), (12, Exit::TimedOut, "0.03 USD")]
    {
        let mut lab = Lab::new("limits.waiting_seconds = 25");
        lab.onboard("a");
        lab.wait(present * SECOND);
        lab.depart("a");
        lab.wait(MINUTE);
        assert_eq!(lab.ending("a"), (exit, pay.into()));
    }
}

#[test]
fn missing_a_last_call_is_nobodys_fault() {
    let mut lab = Lab::new("limits.when_unmatched = 'model'");
    lab.onboard("a");
    lab.wait(10 * MINUTE);
    assert_eq!(lab.ending("a"), (Exit::NeverMatched, "1.16 USD".into()));

    let mut lab = Lab::new("");
    lab.onboard("a");
    lab.wait(5 * MINUTE - SECOND);
    lab.onboard("b");
    lab.wait(10 * MINUTE);
    assert_eq!(["a", "b"].map(|name| lab.ending(name).0), [Exit::NeverMatched, Exit::TimedOut]);
}

#[test]
fn a_refresh_at_the_end_of_the_wait_does_not_forfeit_the_model() {
    let mut lab = Lab::new("limits.when_unmatched = 'model'");
    lab.onboard("a");
    lab.wait(5 * MINUTE - SECOND);
    lab.depart("a");
    lab.wait(3 * SECOND);
    lab.arrive("a");
    lab.go_on("a");
    assert_eq!(lab.matches.len(), 1);
}

#[test]
fn a_report_gains_nothing_until_it_is_ruled_on() {
    let mut lab = Lab::new("limits.when_partner_lost = 'requeue'");
    lab.seat(["a", "b"]);
    let ids = ["a", "b"].map(|name| lab.participant(name).id.clone());
    lab.parts("a", SeatEnding::Reporting, 1, 1);
    lab.parts("b", SeatEnding::Lost(Cause::Reported), 1, 1);
    let standing = |lab: &Lab| ["a", "b"].map(|name| (lab.ending(name), lab.farewell(name).report));
    let by_the_round = || (Exit::Reported, "0.05 USD".into());
    assert_eq!(
        standing(&lab),
        [(by_the_round(), Some(ReportState::Made)), (by_the_round(), Some(ReportState::Received))]
    );
    for rulings in [[Ruling::AtFault, Ruling::InTheRight], [Ruling::InTheRight, Ruling::AtFault]] {
        lab.recall(vec!["a".into(), "b".into()]);
        ids.iter().zip(rulings).for_each(|(id, ruling)| lab.intake.rule(id, ruling));
        lab.settle();
        assert_eq!(
            standing(&lab),
            [
                (by_the_round(), Some(ReportState::Ruled)),
                ((Exit::PartnerLeft, "0.51 USD".into()), Some(ReportState::Upheld))
            ],
            "the first ruling stands"
        );
    }
}

#[test]
fn a_skip_of_the_clock_times_nobody_out_and_is_not_paid() {
    for skipped in [60 * MINUTE, -60 * MINUTE] {
        let mut lab = Lab::new("");
        ["called", "also called", "waiting"].into_iter().for_each(|name| lab.onboard(name));
        ["consent", "instructions"].into_iter().for_each(|name| lab.arrive(name));
        lab.go_on("instructions");
        lab.wait(10 * SECOND);
        lab.now += skipped;
        lab.intake.excuse(skipped, lab.now);
        lab.wait(19 * SECOND);
        assert!(
            lab.is_called("called")
                && ["consent", "instructions"].iter().all(|name| lab.right_step(name).is_some())
        );
        lab.wait(SECOND);
        assert!(!lab.is_called("called"));
        lab.wait(5 * MINUTE - 30 * SECOND);
        assert_eq!(lab.ending("waiting"), (Exit::NeverMatched, "1.10 USD".into()));
    }
}

#[test]
fn every_page_with_a_time_limit_gives_it() {
    let mut lab = Lab::new("");
    lab.arrive("a");
    for _ in 0..4 {
        assert!(
            matches!(lab.shown["a"], Showing::Stage { until, .. } if until == Some(lab.now + 30 * MINUTE))
        );
        lab.wait(MINUTE);
        lab.go_on("a");
    }
    assert!(matches!(lab.shown["a"], Showing::Stage { until: None, .. }));
}

#[test]
fn a_refusal_of_consent_can_be_taken_back() {
    let mut lab = Lab::new("");
    lab.arrive("a");
    lab.step("a", Step::Decline).unwrap();
    lab.step("a", Step::Reconsider).unwrap();
    lab.go_on("a");
    assert!(matches!(lab.stage("a"), Some(Stage::Instructions { .. })));
    assert_eq!(lab.outcomes(), [None]);
}

#[test]
fn a_recovery_code_is_taken_in_full_width_characters() {
    let mut lab = Lab::new("");
    lab.onboard("a");
    let wide = |c: char| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    let code = lab.participant("a").recovery_code.to_lowercase().chars().map(wide).collect();
    lab.arrive_as("phone", "a");
    assert_eq!(lab.step("phone", Step::Recover { code }), Ok(()));
}

#[test]
fn somebody_withdrawn_on_the_survey_keeps_their_credit_link() {
    let mut lab = with_file(SONA);
    lab.seat(["4711", "4712"]);
    lab.parts("4711", SeatEnding::Finished, 50, 50);
    assert!(lab.intake.withdraw(&lab.participant("4711").id.clone(), 0));
    lab.settle();
    let has_link = |lab: &Lab| {
        lab.farewell("4711").link.is_some_and(|link| link.ends_with("survey_code=4711"))
    };
    assert!(has_link(&lab));
    lab.restart(lab.intake.study().clone());
    lab.arrive("4711");
    assert!(has_link(&lab));
    lab.arrive_as("4711", "4799");
    assert_eq!(lab.farewell("4711").link, None, "it earns no credit for another code");
}

#[test]
fn pay_in_yen_is_whole() {
    let mut lab = with_file("id = 'test'\ngame.rounds = 3\npay = { currency = 'JPY', base = 500 }");
    lab.seat(["a", "b"]);
    let id = lab.participant("a").id.clone();
    lab.parts("a", SeatEnding::Lost(Cause::Left), 1, 1);
    assert_eq!(
        (lab.ending("a").1, lab.saved[&id].ending().unwrap().2.bonus.0),
        ("167 JPY".into(), 16_700)
    );
}
