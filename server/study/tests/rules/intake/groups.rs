//! Gathering more than two.

use deixis_engine::time::SECOND;

use super::*;

const FIGURES: &str = "task = 'reference'\nlimits.waiting_seconds = 100\ngame.set = 5\n";
const FOUR: &str = "game.listeners = 3\n";
const TWO_OR_SIX: &str = "factor.size = { two = {}, six = { game.listeners = 5 } }\n";

impl Lab {
    pub(super) fn of_figures(settings: &str) -> Self {
        Self::new(&format!("{FIGURES}{settings}"))
    }

    /// From the link to the waiting room, in a study with no colour check.
    pub(super) fn join(&mut self, names: &str) {
        for name in names.split(' ') {
            self.arrive(name);
            (0..3).for_each(|_| self.go_on(name));
        }
    }

    pub(super) fn answer(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.go_on(name));
    }

    /// Those who come at the same instant have no order.
    fn join_later(&mut self, names: &str) {
        self.wait(1);
        self.join(names);
    }

    fn missing(&self, name: &str) -> Option<usize> {
        let Some(Stage::Waiting { missing, .. }) = self.stage(name) else {
            panic!("{:?}", self.stage(name))
        };
        missing
    }

    /// A study of two sizes, in which the pairs are ahead.
    fn due_a_six() -> Self {
        let seeded = (0..).map(|seed| {
            let mut lab = Self::of_figures(TWO_OR_SIX);
            lab.rng = ChaCha8Rng::seed_from_u64(seed);
            lab.join("x y");
            lab
        });
        let mut lab = seeded.into_iter().find(|lab| lab.is_called("x")).unwrap();
        lab.answer("x y");
        lab
    }
}

#[test]
fn everybody_sees_how_many_of_those_present_are_missing() {
    let mut lab = Lab::of_figures(FOUR);
    lab.join("a b c");
    assert_eq!(["a", "b", "c"].map(|name| lab.missing(name)), [Some(1); 3]);
    lab.depart("b");
    assert_eq!(["a", "c"].map(|name| lab.missing(name)), [Some(2); 2]);
    lab.join("d");
    assert!(lab.missing("a") == Some(1) && !lab.is_called("d"));
    lab.arrive("b");
    assert!(["a", "b", "c", "d"].iter().all(|name| lab.is_called(name)));
}

#[test]
fn those_who_answered_a_failed_call_keep_their_places() {
    let mut lab = Lab::of_figures(FOUR);
    lab.join("a b c d");
    ["e", "f"].into_iter().for_each(|name| lab.join_later(name));
    lab.answer("a b c");
    lab.wait(lab.intake.study().limits.ready_ms);
    assert!(["a", "b", "c", "e"].iter().all(|name| lab.is_called(name)));
    assert_eq!(["d", "f"].map(|name| lab.missing(name)), [None, Some(3)]);
}

#[test]
fn a_pair_is_held_for_a_six_for_half_of_its_wait() {
    let mut lab = Lab::due_a_six();
    lab.join("a b");
    lab.join_later("c");
    lab.wait(50 * SECOND - 2);
    assert_eq!(lab.missing("a"), Some(3));
    lab.wait(1);
    assert!(lab.is_called("a") && lab.is_called("b"));
    lab.answer("a b");
    assert_eq!((lab.intake.games_in("two"), lab.missing("c")), (2, Some(5)));
    // The six is still the furthest behind, so the next who come are gathered for it.
    lab.join("d e f g h");
    lab.answer("c d e f g h");
    assert_eq!(lab.intake.games_in("six"), 1);
}

#[test]
fn it_is_held_longer_while_the_rest_are_on_their_way_but_never_released_for_that() {
    let mut lab = Lab::due_a_six();
    lab.join("a b");
    ["c", "d", "e", "f"].into_iter().for_each(|name| lab.arrive(name));
    lab.wait(90 * SECOND - 1);
    assert_eq!(lab.missing("a"), Some(4));
    lab.wait(1);
    assert!(lab.is_called("a") && lab.is_called("b"));
}

#[test]
fn in_a_steady_stream_no_size_starves() {
    let sizes =
        "factor.size = { two = {}, four = { game.listeners = 3 }, eight = { game.listeners = 7 } }";
    let mut lab = Lab::new(&format!("quota = 1000\n{FIGURES}{sizes}"));
    let names = Vec::from_iter((0..140).map(|number| number.to_string()));
    for (number, name) in names.iter().enumerate() {
        lab.join(name);
        let called = Vec::from_iter(names[..=number].iter().filter(|name| lab.is_called(name)));
        called.into_iter().for_each(|name| lab.go_on(name));
        lab.wait(5 * SECOND);
    }
    assert_eq!(["two", "four", "eight"].map(|cell| lab.intake.games_in(cell)), [10; 3]);
}

#[test]
fn a_group_waits_for_a_connection_to_each_of_its_agents_seats() {
    let seats = "treatment = [{ name = 'bots', listener = 'model', agent = 'bot' }]";
    let mut lab = Lab::of_figures(&format!("{FOUR}{seats}"));
    lab.set_free(2);
    lab.join("a");
    assert!(!lab.is_called("a"));
    lab.set_free(3);
    assert!(lab.is_called("a"));
}
