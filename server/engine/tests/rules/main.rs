//! The shared rules, for other numbers of seats than the colour game's two.

mod poll;

use deixis_engine::game::{Cause, Ending, SeatEnding, WHOLE_WIN};
use deixis_protocol::Refusal;
use proptest::{prelude::*, test_runner::RngSeed};

use poll::{IDLE, PAUSE, RIGHT, Table};

#[test]
fn a_round_waits_for_each_of_five_listeners() {
    let mut table = Table::with_speaker(5, 2);
    assert_eq!(table.awaited(), [0]);
    table.say(0).unwrap();
    for (listener, left) in [(4, &[1, 2, 3, 5][..]), (1, &[2, 3, 5]), (5, &[2, 3]), (2, &[3])] {
        table.click(listener, RIGHT).unwrap();
        assert_eq!(table.awaited(), left);
    }
    assert_eq!(table.click(4, RIGHT), Err(Refusal::WrongRound));
    table.wait(PAUSE);
    assert_eq!(table.game.round().number, 1);

    table.click(3, RIGHT).unwrap();
    let seats: Vec<_> = table.game.round().responses.iter().map(|given| given.seat.0).collect();
    assert_eq!(seats, [1, 2, 3, 4, 5]);
    table.wait(PAUSE);
    assert_eq!((table.game.round().number, table.awaited()), (2, vec![0]));
}

#[test]
fn only_the_listener_who_never_answers_is_blamed() {
    let mut table = Table::with_speaker(5, 2);
    table.say(0).unwrap();
    for listener in [1, 2, 4, 5] {
        table.click(listener, RIGHT).unwrap();
    }
    table.wait(IDLE);
    for seat in 0..=5 {
        let expected =
            if seat == 3 { SeatEnding::Lost(Cause::Idle) } else { SeatEnding::PartnerLost };
        assert_eq!(table.summary(seat).ending, expected, "seat {seat}");
    }
}

#[test]
fn one_person_plays_alone() {
    let mut table = Table::alone(2);
    for place in [RIGHT, RIGHT + 1] {
        assert_eq!(table.awaited(), [0]);
        table.click(0, place).unwrap();
        table.wait(PAUSE);
    }
    let summary = table.summary(0);
    assert_eq!((summary.ending, summary.rounds, summary.won), (SeatEnding::Finished, 2, 1));
    assert!(summary.partners.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_listener_wins_by_their_own_clicks_and_the_speaker_by_their_mean(
        order in (1..6usize).prop_flat_map(|listeners| Just(Vec::from_iter(1..=listeners)).prop_shuffle()),
        rounds in prop::collection::vec(any::<[bool; 6]>(), 1..5),
    ) {
        let mut table = Table::with_speaker(order.len(), rounds.len());
        for is_right in &rounds {
            table.say(0).unwrap();
            for &listener in &order {
                table.click(listener, RIGHT + usize::from(!is_right[listener])).unwrap();
            }
            table.wait(PAUSE);
        }
        prop_assert_eq!(table.game.record().ending.map(|(ending, _)| ending), Some(Ending::Finished));
        let won_by = |seat: usize| rounds.iter().filter(|is_right| is_right[seat]).count();
        let (all, speaker) = (order.iter().map(|&seat| won_by(seat)).sum::<usize>(), table.summary(0));
        prop_assert_eq!(WHOLE_WIN * speaker.won + speaker.part_won, WHOLE_WIN * all / order.len());
        for &listener in &order {
            prop_assert_eq!(table.summary(listener).won, won_by(listener));
        }
    }
}
