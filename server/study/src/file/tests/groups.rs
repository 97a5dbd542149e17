use deixis_protocol::PlayerKind::{Model, Person, Recording};

use super::*;

const SAID: (&str, &str) = ("said.csv", "target,context,description\nA,A;B,a bird");

#[test]
fn the_number_of_listeners_may_be_a_factor_and_any_seat_the_models() {
    let text = "game = { conditions = ['far'], least_size = 4 }
        factor.size = { two = {}, three = { game.listeners = 2 }, six = { game.listeners = 5 } }
        treatment = [{ name = 'mixed', listener = ['model'] }]";
    let study = beside(text, &[]).unwrap();
    assert_eq!(study.treatments[1].seats, [Person, Model, Person]);
    assert_eq!(Vec::from_iter(study.treatments.iter().map(|cell| cell.people())), [1, 2, 5]);
    let design = colours(&study);
    assert_eq!(["three", "six"].map(|cell| design.cells[cell].game.least_size), [Some(3), Some(4)]);
    assert!(design.cells["six"].game.briefing.as_ref().unwrap().contains("a group of 6"));
}

#[test]
fn parts_run_in_order_alone_or_together_and_a_round_robin_fills_those_played_together() {
    let text = "game = { set = 4, blocks = 2 }
        partners.group = 4
        [[part]]
        name = 'before'
        speaker = 'recording'
        trials = 'said.csv'
        instructions = 'On your own.'
        [[part]]
        name = 'game'
        game.feedback = false";
    let study = beside(text, &[SAID]).unwrap();
    let legs = &study.treatments[0].schedule;
    let outline = Vec::from_iter(
        legs.iter().map(|leg| (leg.part.as_deref().unwrap(), leg.pairing, leg.tables.len())),
    );
    assert_eq!(
        outline,
        [("before", None, 4), ("game", Some(1), 2), ("game", Some(2), 2), ("game", Some(3), 2)]
    );
    assert_eq!(
        (&legs[0].seats[..], study.treatments[0].people(), study.task.rounds()),
        (&[Recording, Person][..], 4, 25)
    );
    let design = colours(&study);
    assert!(design.plan.game.briefing.as_ref().unwrap().contains("On your own."));
    assert!(design.cells["people/game"].new_partner.as_ref().unwrap().contains("new partner"));
    assert!(study.instructions.contains("2 parts") && study.instructions.contains("3 partners"));
}

#[test]
fn a_design_that_cannot_be_played_is_named_at_its_line() {
    for (text, line, cure) in [
        ("game.listeners = 8", 3, "from 1 to 7"),
        ("partners.group = 3", 3, "must be even"),
        ("[partners]", 3, "add group = 4"),
        ("game.listeners = 2\npartners.group = 4", 4, "games of two people"),
        ("partners.group = 4\nlimits.when_partner_lost = 'requeue'", 4, "must be \"release\""),
        ("[[part]]\nname = 'a'\n[[part]]\nname = 'a'", 6, "earlier part's"),
        ("[[part]]\nname = 'a'\nfeedbak = false", 5, "did you mean `feedback`"),
        ("[[part]]\nname = 'a'\n[[part]]\nname = 'b'\nlisteners = 2", 4, "alone or all together"),
        ("[[treatment]]\nname = 't'\nlistener = ['person', 'person']", 5, "raise `listeners`"),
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
