//! Changing partners, and parts.

use deixis_engine::{game::Cause, time::MINUTE};

use super::*;

const ROUND_ROBIN: &str = "partners.group = 4\nsurvey.ask = []\n";
const PARTS: &str = "survey.ask = []
part = [{ name = 'before', listener = 'nobody' }, { name = 'game' }, { name = 'after', listener = 'nobody' }]\n";
const ALL: [&str; 4] = ["a", "b", "c", "d"];

impl Lab {
    fn scheduled(settings: &str, names: &str) -> Self {
        let mut lab = Self::of_figures(settings);
        lab.join(names);
        lab.answer(names);
        lab
    }

    fn is_playing(&self, name: &str) -> bool {
        self.stage(name).is_none()
    }

    fn partner(&self, name: &str) -> &'static str {
        let game = |name: &str| match &self.shown[name] {
            Showing::Game(game, _) => Some(game),
            _ => None,
        };
        ALL.into_iter().find(|other| *other != name && game(other) == game(name)).unwrap()
    }

    fn pair_finishes(&mut self, name: &str) {
        for name in [self.partner(name), name] {
            self.parts(name, SeatEnding::Finished, 5, 4);
        }
    }

    fn play_out(&mut self) {
        while let Some(name) = ALL.into_iter().find(|name| self.is_playing(name)) {
            self.pair_finishes(name);
        }
    }
}

fn paid(exit: Exit, amount: &str) -> (Exit, String) {
    (exit, format!("{amount} USD"))
}

#[test]
fn everybody_plays_everybody_and_is_paid_once() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    lab.play_out();
    let pairs = lab.matches.iter().map(|one| BTreeSet::from_iter(&one.people));
    assert_eq!((BTreeSet::from_iter(pairs).len(), lab.matches.len()), (6, 6));
    assert_eq!(ALL.map(|name| lab.ending(name)), ALL.map(|_| paid(Exit::Completed, "2.12")));
    assert_eq!((lab.intake.games_in("people"), lab.intake.completed()), (1, 4));
    assert!(lab.intake.is_empty());
}

#[test]
fn whoever_is_ahead_is_paid_for_waiting_while_they_are_there_and_the_server_is_up() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    let ahead = lab.partner("a");
    lab.pair_finishes("a");
    assert_eq!(lab.stage("a"), Some(Stage::Between { is_new_partner: true }));
    lab.wait(MINUTE);
    lab.depart(ahead);
    lab.wait(MINUTE);
    lab.now += 10 * MINUTE;
    lab.restart(lab.intake.study().clone());
    ALL.into_iter().for_each(|name| lab.arrive(name));
    lab.now += 5 * MINUTE;
    lab.intake.excuse(5 * MINUTE, lab.now);
    lab.wait(MINUTE);
    lab.play_out();
    // The server may have lived for up to a second after its last sign of life.
    assert_eq!(lab.ending("a"), paid(Exit::Completed, "2.49"));
    assert_eq!(lab.ending(ahead), paid(Exit::Completed, "2.36"));
}

#[test]
fn the_others_skip_somebody_who_has_left_and_finish() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    let deserted = lab.partner("a");
    lab.parts(deserted, SeatEnding::PartnerLost, 3, 0);
    lab.parts("a", SeatEnding::Lost(Cause::Left), 3, 0);
    lab.play_out();
    assert_eq!(lab.ending("a"), paid(Exit::LeftEarly, "0.40"));
    assert_eq!(
        ["b", "c", "d"].map(|name| lab.ending(name)),
        [0; 3].map(|_| paid(Exit::Completed, "2.08"))
    );
    assert_eq!((lab.matches.len(), lab.intake.games_in("people")), (4, 1));
}

#[test]
fn a_report_costs_whoever_is_reported_only_that_pairing() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    let reported = lab.partner("a");
    lab.parts(reported, SeatEnding::Lost(Cause::Reported), 3, 0);
    lab.parts("a", SeatEnding::Reporting, 3, 0);
    lab.play_out();
    assert_eq!(lab.ending("a"), paid(Exit::Reported, "0.40"));
    assert_eq!(lab.ending(reported), paid(Exit::Completed, "2.08"));
}

#[test]
fn a_group_that_nobody_completes_is_replaced() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    for name in ["a", "b", "c"] {
        lab.parts(name, SeatEnding::Lost(Cause::Idle), 0, 0);
    }
    assert_eq!(lab.intake.games_in("people"), 1);
    lab.parts("d", SeatEnding::PartnerLost, 0, 0);
    assert_eq!(
        (lab.ending("d"), lab.intake.games_in("people")),
        (paid(Exit::PartnerLeft, "0.50"), 0)
    );
}

#[test]
fn so_is_one_with_an_excluded_game() {
    let mut lab = Lab::scheduled(ROUND_ROBIN, "a b c d");
    lab.intake.exclude(lab.matches[1].game.clone(), Some("spam".into()));
    lab.settle();
    lab.play_out();
    assert_eq!((lab.intake.games_in("people"), lab.intake.completed()), (0, 0));
    assert_eq!(lab.ending("a"), paid(Exit::Completed, "2.12"));
}

#[test]
fn parts_run_in_order_alone_or_together() {
    let mut lab = Lab::scheduled(PARTS, "a b");
    lab.parts("a", SeatEnding::Finished, 5, 0);
    assert_eq!(lab.stage("a"), Some(Stage::Between { is_new_partner: false }));
    for name in ["b", "a", "b", "a", "b"] {
        lab.parts(name, SeatEnding::Finished, 5, 0);
    }
    let played = lab.matches.iter().map(|one| {
        format!("{} {}", one.in_group.as_ref().unwrap().part.as_ref().unwrap(), one.people.len())
    });
    assert_eq!(Vec::from_iter(played), ["before 1", "before 1", "game 2", "after 1", "after 1"]);
    assert_eq!(lab.ending("a"), paid(Exit::Completed, "2.00"));
}

#[test]
fn nobody_waits_for_a_part_that_can_no_longer_be_played() {
    let mut lab = Lab::scheduled(PARTS, "a b");
    lab.parts("a", SeatEnding::Finished, 5, 0);
    lab.parts("b", SeatEnding::Lost(Cause::Away), 1, 0);
    assert_eq!(lab.ending("a"), paid(Exit::PartnerLeft, "0.67"));
    assert_eq!(lab.ending("b"), paid(Exit::TimedOut, "0.14"));
}

#[test]
fn a_group_starts_its_part_without_somebody_who_left_while_waiting() {
    let mut lab = Lab::scheduled(&format!("game.listeners = 3\n{PARTS}"), "a b c d");
    ["a", "b", "c"].into_iter().for_each(|name| lab.parts(name, SeatEnding::Finished, 5, 0));
    lab.step("a", Step::Leave).unwrap();
    lab.parts("d", SeatEnding::Finished, 5, 0);
    let (game, cell) = (&lab.matches[4], &lab.intake.study().treatments[0]);
    assert_eq!(game.players(cell, "model", &mut lab.rng).len(), 3);
    assert_eq!(lab.ending("a"), paid(Exit::LeftEarly, "0.67"));
}
