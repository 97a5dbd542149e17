//! Those who took part in another study are kept out, and leave only a count.

use super::*;

#[test]
fn the_barred_are_counted_once_and_hold_no_place() {
    for admission in [Admission::Open, Admission::Paused, Admission::Closed] {
        let mut lab = Lab::new("");
        lab.set_admission(admission);
        lab.barred.insert("a".into());
        (0..2).for_each(|_| lab.arrive("a"));
        assert_eq!(
            lab.step("a", Step::Consent { device: Device::default() }),
            Err(Refusal::WrongStep)
        );
        assert_eq!(lab.farewell("a").link.as_deref(), Some("https://platform.test/other"));
        assert_eq!(lab.outcomes(), [Some(TurnedAway::Barred)]);
        assert!(lab.saved.is_empty() && lab.consent_pages.is_empty() && lab.intake.is_empty());
    }
}

#[test]
fn a_consent_page_that_was_opened_in_time_is_no_way_in() {
    let mut lab = Lab::new("");
    lab.arrive("a");
    lab.barred.insert("a".into());
    lab.go_on("a");
    assert!(lab.farewell("a").exit == Exit::StudyFull && lab.saved.is_empty());
}

#[test]
fn somebody_who_has_begun_goes_on_in_any_browser() {
    let mut lab = Lab::new("");
    lab.onboard("a");
    lab.barred.insert("a".into());
    lab.arrive("a");
    lab.arrive_as("phone", "a");
    assert!(matches!(lab.stage("a"), Some(Stage::Waiting { .. })));
    assert_eq!(lab.stage("phone"), Some(Stage::Recover));
}

#[test]
fn the_next_person_at_the_same_computer_is_let_in() {
    let mut lab = Lab::new("");
    lab.barred.insert("a".into());
    ["a", "b"].into_iter().for_each(|id| lab.arrive_as("lab computer", id));
    assert!(lab.is_at_consent("lab computer"));
}
