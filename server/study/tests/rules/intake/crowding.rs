//! The waiting room, when the server cannot start every game that is ready.

use deixis_engine::time::{MINUTE, SECOND};

use super::*;

fn held_back(settings: &str, names: &[&str]) -> Lab {
    let mut lab = Lab::new(settings);
    lab.allowance.games = 0;
    for name in names {
        lab.onboard(name);
        lab.wait(SECOND);
    }
    lab
}

#[test]
fn games_start_in_the_order_in_which_they_were_ready_whatever_their_treatment() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let mut lab =
        held_back("treatment = [{ name = 'x' }, { name = 'y', show_score = true }]", &names);
    for games in 0..=4 {
        let called: Vec<_> = names.into_iter().filter(|name| lab.is_called(name)).collect();
        assert_eq!(called, names[..2 * games]);
        lab.allowance.games = 1;
        lab.wait(SECOND);
    }
}

#[test]
fn a_line_is_backed_up_from_a_long_hold_until_it_clears() {
    let mut lab = held_back("", &["a"]);
    lab.wait(MINUTE);
    lab.onboard("b");
    assert!(!lab.intake.is_backed_up(), "waiting for a partner is not the server's doing");
    lab.wait(10 * SECOND);
    assert!(lab.intake.is_backed_up());
    lab.allowance.games = 1;
    lab.wait(SECOND);
    assert!(!lab.intake.is_backed_up() && lab.is_called("a"));
}

#[test]
fn a_full_server_releases_with_pay_and_seats_no_stand_in() {
    for settings in
        ["limits.when_unmatched = 'model'", "treatment = [{ name = 'm', speaker = 'model' }]"]
    {
        let mut lab = held_back(settings, &["a"]);
        lab.allowance.is_full = true;
        lab.wait(5 * MINUTE);
        assert_eq!(lab.ending("a"), (Exit::NeverMatched, "1.10 USD".into()));
    }
}
