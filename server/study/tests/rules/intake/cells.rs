//! Cells are drawn late and in blocks, and a game that does not count is played again.

use deixis_engine::{
    game::Cause,
    time::{MINUTE, SECOND},
};

use super::*;

const TWO: &str = "treatment = [{ name = 'x' }, { name = 'y', show_score = true }]";

impl Lab {
    fn cell(&self, name: &str) -> Option<String> {
        self.saved.values().find(|one| one.browser == name).unwrap().treatment.clone()
    }

    fn complete(&mut self, names: [&str; 2]) {
        for name in names {
            self.parts(name, SeatEnding::Finished, 50, 0);
            self.go_on(name);
        }
    }

    pub(super) fn exclude(&mut self, game: usize, excluded: bool) {
        self.intake.exclude(self.games[game].id.clone(), excluded.then(|| "a reason".into()));
        self.settle();
    }

    /// Leaves no trace of the asking.
    fn has_place(&mut self) -> bool {
        self.arrive("looker");
        let has_place = self.is_at_consent("looker");
        self.depart("looker");
        self.wait(10 * SECOND);
        has_place
    }

    fn games_in_both(&self) -> [usize; 2] {
        ["x", "y"].map(|cell| self.intake.games_in(cell))
    }
}

#[test]
fn nobody_has_a_cell_until_all_have_answered_the_call() {
    let mut lab = Lab::new(TWO);
    ["a", "idle", "b"].into_iter().for_each(|name| lab.onboard(name));
    lab.go_on("a");
    lab.wait(30 * SECOND);
    lab.go_on("a");
    assert_eq!(["a", "idle", "b"].map(|name| lab.cell(name)), [None, None, None]);
    lab.go_on("b");
    assert!(lab.cell("a").is_some() && lab.cell("a") == lab.cell("b"));
}

#[test]
fn every_block_has_each_cell_once_in_any_order() {
    let mut lab =
        Lab::new("quota = 400\ntreatment = [{ name = 'x' }, { name = 'y' }, { name = 'z' }]");
    for pair in 0..150 {
        lab.seat([&format!("a{pair}"), &format!("b{pair}")]);
        if pair % 7 == 0 {
            lab.restart(lab.intake.study().clone());
        }
    }
    let order = |block: &[StoredGame]| block.iter().map(|game| &*game.cell).collect::<String>();
    let orders: BTreeSet<_> = lab.games.chunks(3).map(order).collect();
    assert_eq!(Vec::from_iter(orders), ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"]);
}

#[test]
fn somebody_requeued_keeps_their_cell_and_it_is_kept_for_them() {
    for seed in 0..8 {
        let mut lab = Lab::new(&format!("{TWO}\nlimits.when_partner_lost = 'requeue'"));
        lab.rng = ChaCha8Rng::seed_from_u64(seed);
        lab.seat(["a", "b"]);
        let seen = lab.cell("a");
        ["c", "d", "e"].into_iter().for_each(|name| lab.onboard(name));
        lab.parts("b", SeatEnding::Lost(Cause::Left), 1, 1);
        lab.parts("a", SeatEnding::PartnerLost, 1, 1);
        ["c", "d", "e", "a"].into_iter().for_each(|name| lab.go_on(name));
        assert_eq!(
            (lab.cell("a"), lab.cell("e"), lab.games_in_both()),
            (seen.clone(), seen, [1, 1])
        );
    }
}

#[test]
fn two_who_were_requeued_in_different_cells_each_get_a_newcomer() {
    let mut lab = Lab::new(&format!("quota = 4\n{TWO}\nlimits.when_partner_lost = 'requeue'"));
    for [stays, leaves] in [["a", "b"], ["c", "d"]] {
        lab.seat([stays, leaves]);
    }
    for [stays, leaves] in [["a", "b"], ["c", "d"]] {
        lab.parts(leaves, SeatEnding::Lost(Cause::Left), 1, 1);
        lab.parts(stays, SeatEnding::PartnerLost, 1, 1);
    }
    assert!(!lab.is_called("a"));
    ["e", "f"].into_iter().for_each(|name| lab.onboard(name));
    ["a", "c", "e", "f"].into_iter().for_each(|name| lab.go_on(name));
    assert_eq!(lab.games_in_both(), [1, 1]);
}

#[test]
fn an_excluded_game_is_replaced_until_it_is_taken_back() {
    // In play, on the survey, and after the exit.
    for steps in 0..3 {
        let mut lab = Lab::new(&format!("quota = 4\n{TWO}"));
        [["a", "b"], ["c", "d"]].into_iter().for_each(|pair| lab.seat(pair));
        let step = |lab: &mut Lab, step| {
            for name in ["a", "b"] {
                if step == 0 {
                    lab.parts(name, SeatEnding::Finished, 50, 0)
                } else {
                    lab.go_on(name)
                }
            }
        };
        (0..steps).for_each(|number| step(&mut lab, number));
        lab.exclude(0, true);
        assert!(lab.has_place());
        lab.exclude(0, false);
        assert!(!lab.has_place() && lab.games_in_both() == [1, 1]);
        lab.exclude(0, true);
        (steps..2).for_each(|number| step(&mut lab, number));
        assert_eq!((lab.ending("a").0, lab.intake.completed()), (Exit::Completed, 0));
        lab.seat(["e", "f"]);
        assert!(lab.cell("e") == lab.cell("a") && !lab.has_place());
    }
}

#[test]
fn a_withdrawal_opens_the_places_of_the_whole_game() {
    let mut lab = Lab::new(&format!("quota = 4\n{TWO}"));
    [["a", "b"], ["c", "d"]].into_iter().for_each(|pair| lab.seat(pair));
    let id = lab.participant("a").id.clone();
    lab.complete(["a", "b"]);
    lab.recall(vec!["a".into()]);
    assert!(lab.intake.withdraw(&id, 0));
    lab.settle();
    lab.seat(["e", "f"]);
    assert!(lab.cell("e") == lab.cell("a") && !lab.has_place());
}

#[test]
fn a_game_counts_whatever_comes_of_the_survey() {
    let mut lab = Lab::new("quota = 2");
    lab.seat(["a", "b"]);
    ["a", "b"].into_iter().for_each(|name| lab.parts(name, SeatEnding::Finished, 50, 0));
    lab.go_on("a");
    lab.depart("b");
    lab.wait(60 * MINUTE);
    assert!(lab.intake.games_in("people") == 1 && !lab.has_place());
}

#[test]
fn a_game_with_a_stand_in_fills_a_place_but_no_cell() {
    let endings = [("a", SeatEnding::Finished), ("b", SeatEnding::Lost(Cause::Left))];
    for heard in [endings, [endings[1], endings[0]]] {
        let limits = "limits = { when_partner_lost = 'model', when_unmatched = 'model' }";
        let mut lab = Lab::new(&format!("{TWO}\n{limits}"));
        lab.seat(["a", "b"]);
        heard.into_iter().for_each(|(name, ending)| lab.parts(name, ending, 50, 0));
        lab.go_on("a");
        lab.onboard("c");
        lab.wait(5 * MINUTE);
        lab.go_on("c");
        lab.parts("c", SeatEnding::Finished, 50, 0);
        lab.go_on("c");
        assert_eq!((lab.games_in_both(), lab.intake.completed()), ([0, 0], 2));
    }
}

#[test]
fn a_quota_that_is_overrun_still_finds_a_partner_unless_the_model_can_stand_in() {
    for (when_unmatched, stretches) in [("release", true), ("model", false)] {
        let mut lab = Lab::new(&format!("quota = 2\nlimits.when_unmatched = '{when_unmatched}'"));
        lab.seat(["a", "b"]);
        lab.exclude(0, true);
        lab.onboard("c");
        lab.exclude(0, false);
        assert_eq!(lab.has_place(), stretches);
    }
}

#[test]
fn no_cell_runs_ahead_of_one_whose_agent_is_away() {
    let mut lab = Lab::new(
        "treatment = [{ name = 'x', speaker = 'model' }, { name = 'y', speaker = 'model', agent = 'bot' }]",
    );
    let names = ["a", "b", "c", "d"];
    for name in names {
        lab.onboard(name);
        lab.wait(SECOND);
    }
    assert_eq!(names.map(|name| lab.is_called(name)), [true, false, false, false]);
    lab.set_free(1);
    assert_eq!(names.map(|name| lab.is_called(name)), [true, true, true, false]);
    ["c", "a", "b"].into_iter().for_each(|name| lab.go_on(name));
    assert_eq!(lab.games_in_both(), [2, 1]);
    lab.wait(5 * MINUTE);
    assert_eq!(lab.ending("d").0, Exit::NeverMatched);
    assert!(lab.intake.lacking_agents().contains("bot"));
}

#[test]
fn those_whom_the_first_release_left_waiting_in_two_treatments_play_together() {
    let mut lab = Lab::new(TWO);
    ["a", "b"].into_iter().for_each(|name| lab.onboard(name));
    for (participant, cell) in lab.saved.values_mut().zip(["x", "y"]) {
        (participant.treatment, participant.size) = (Some(cell.into()), None);
    }
    lab.restart(lab.intake.study().clone());
    ["a", "b"].into_iter().for_each(|name| lab.arrive(name));
    ["a", "b"].into_iter().for_each(|name| lab.go_on(name));
    assert_eq!((lab.matches.len(), lab.cell("a")), (1, lab.cell("b")));
}
