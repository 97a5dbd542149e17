//! A visitor counts once, by what came of them last.

use super::*;

#[test]
fn however_late_and_in_whichever_browser_they_return() {
    let mut lab = Lab::new("");
    lab.set_admission(Admission::Closed);
    for browser in ["phone", "phone", "laptop"] {
        lab.arrive_as(browser, "a");
        lab.depart(browser);
        lab.wait(10 * deixis_engine::time::MINUTE);
        assert_eq!(lab.outcomes(), [Some(TurnedAway::With(Exit::StudyFull))]);
    }
    lab.set_admission(Admission::Open);
    ["phone", "laptop"].into_iter().for_each(|browser| lab.arrive_as(browser, "a"));
    lab.step("phone", Step::Decline).unwrap();
    lab.go_on("laptop");
    lab.arrive_as("tablet", "a");
    assert_eq!((lab.outcomes(), lab.saved.len()), (vec![None], 1));
}
