use deixis_model::{Condition, Context};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[derive(Clone, Debug)]
enum Move {
    Say(Seat, String),
    Click(Seat, usize),
    Score,
    Wait(Time),
    Depart(Seat),
    Arrive(Seat),
    Leave(Seat),
    Restart,
    ArriveUnready(Seat),
    Signal(Seat, Action),
}

fn moves(seats: usize) -> impl Strategy<Value = Vec<Move>> {
    let seat = || (0..seats).prop_map(Seat);
    let one = prop_oneof![
        30 => (seat(), ".{0,8}").prop_map(|(seat, text)| Move::Say(seat, text)),
        30 => (seat(), 0..4_usize).prop_map(|(seat, place)| Move::Click(seat, place)),
        10 => Just(Move::Score),
        20 => (0..20_000_i64).prop_map(Move::Wait),
        3 => seat().prop_map(Move::Depart),
        10 => seat().prop_map(Move::Arrive),
        1 => seat().prop_map(Move::Leave),
        2 => Just(Move::Restart),
        5 => seat().prop_map(Move::ArriveUnready),
        5 => seat().prop_map(|seat| Move::Signal(seat, Action::Briefed)),
        15 => (seat(), 0..5_usize).prop_map(|(seat, round)| Move::Signal(seat, Action::Loaded { round })),
    ];
    prop::collection::vec(one, 0..120)
}

impl Table {
    /// Makes another of four pictures the target of each round.
    fn retarget(&mut self) {
        let mut record = self.game.record().clone();
        for round in &mut record.rounds {
            let Stimulus::Listed { target, .. } = &mut round.deal.stimulus else { unreachable!() };
            *target = (*target + 1) % 4;
        }
        self.game = Game::resume(record, None, 0);
    }

    fn make(&mut self, next: &Move) {
        match *next {
            // The room admits nobody to a seat that has been left.
            Move::Depart(seat) | Move::Arrive(seat) | Move::ArriveUnready(seat)
                if *self.game.record().holder(seat) == Player::Nobody => {}
            Move::Say(seat, ref text) => _ = self.say(seat, text),
            Move::Click(seat, place) => _ = self.click(seat, place),
            Move::Score => self.score([0.7, 0.2, 0.1]),
            Move::Wait(millis) => self.wait(millis),
            Move::Depart(seat) => self.game.depart(seat, self.now),
            Move::Arrive(seat) => self.game.arrive(seat, self.now),
            Move::ArriveUnready(seat) => self.game.arrive_unready(seat, self.now),
            Move::Signal(seat, ref action) => _ = self.game.signal(seat, action, self.now),
            Move::Leave(seat) => _ = self.act(seat, |id, _| Action::Leave { id }),
            Move::Restart => {
                self.game = Game::resume(self.game.record().clone(), Some(model()), self.now)
            }
        }
    }
}

/// The same screens for both players, with a distractor as the target.
fn retargeted(deal: &Deal) -> Deal {
    let [target, first, second] = deal.stimulus.colours().unwrap();
    let context = Context { target: first, distractors: [second, target] };
    let mut places = deal.places.clone();
    places.iter_mut().for_each(|places| places.rotate_left(1));
    Deal {
        stimulus: Stimulus::Colours { condition: Condition::Close, context },
        places,
        ..deal.clone()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn conditions_come_in_equal_shares(rounds in 1..60_usize, seed: u64) {
        let deals = deal(&Settings { rounds, ..Settings::default() }, seed);
        prop_assert_eq!(deals.len(), rounds);
        for condition in Condition::ALL {
            let share = deals.iter().filter(|deal| deal.stimulus.condition() == Some(condition)).count();
            prop_assert!(share == rounds / 3 || share == rounds.div_ceil(3));
        }
    }

    #[test]
    fn until_the_click_the_listener_sees_the_same_whatever_the_target(seed: u64, moves in moves(2)) {
        let settings = Settings { rounds: 2, show_belief: true, idle_limit_ms: Some(60_000), ..Settings::default() };
        let deals = deal(&settings, seed);
        let mut other = Table::dealt(settings.clone(), deals.iter().map(retargeted).collect());
        let mut table = Table::dealt(settings, deals);
        for next in moves.iter().filter(|next| !matches!(next, Move::Click(..))) {
            table.make(next);
            other.make(next);
            prop_assert_eq!(table.view(LISTENER), other.view(LISTENER));
            prop_assert_ne!(table.view(SPEAKER), other.view(SPEAKER));
        }
    }

    #[test]
    fn a_picture_game_hides_its_target_and_ends_whatever_its_rules(timed: bool, briefed: bool, moves in moves(2)) {
        let settings = Settings {
            round_ms: timed.then_some(30_000),
            briefing: briefed.then(|| "Read.".into()),
            idle_limit_ms: Some(60_000),
            feedback: false,
            scoring: false,
            ..Settings::default()
        };
        let [mut table, mut other] = [0, 1].map(|_| Table::of_figures(settings.clone(), people(2)));
        other.retarget();
        for next in &moves {
            table.make(next);
            other.make(next);
            prop_assert_eq!(table.view(LISTENER), other.view(LISTENER));
        }
        table.wait(1_000_000);
        prop_assert!(table.game.is_over());
    }

    #[test]
    fn a_group_hides_its_target_and_leaves_a_sound_record(timed: bool, swaps: bool, moves in moves(5)) {
        let settings = Settings {
            round_ms: timed.then_some(30_000),
            roles: if swaps { Roles::Swap } else { Roles::Fixed },
            idle_limit_ms: Some(60_000),
            least_size: Some(3),
            feedback: false,
            scoring: false,
            ..Settings::default()
        };
        let [mut table, mut other] = [0, 1].map(|_| Table::of_figures(settings.clone(), people(5)));
        other.retarget();
        for next in &moves {
            table.make(next);
            other.make(next);
            for seat in table.game.round().deal.listeners() {
                prop_assert_eq!(table.view(seat), other.view(seat));
            }
        }
        table.wait(2_000_000);
        let record = table.game.record();
        prop_assert!(table.game.is_over() && record.taken().count() >= 3);
        for round in record.begun() {
            let is_there = |seat| record.holder_in(seat, round.number).is_person();
            prop_assert!(is_there(round.deal.speaker) && round.deal.listeners().all(is_there));
            prop_assert!(round.messages.iter().all(|message| is_there(message.seat)));
            prop_assert!(round.responses.iter().all(|click| round.deal.listeners().any(|seat| seat == click.seat)));
        }
        for player in people(5) {
            let Player::Person(person) = player else { unreachable!() };
            prop_assert!(record.summary(&person).is_some_and(|(summary, _)| summary.won <= summary.rounds));
        }
    }

    #[test]
    fn any_play_leaves_a_sound_record_and_comes_to_an_end(seed: u64, stand_in: bool, moves in moves(2)) {
        let settings = Settings { rounds: 4, roles: Roles::Swap, stand_in, idle_limit_ms: Some(60_000), ..Settings::default() };
        let mut table = Table::dealt(settings.clone(), deal(&settings, seed));
        moves.iter().for_each(|next| table.make(next));
        table.wait(600_000);
        prop_assert!(table.game.is_over());
        for round in &table.game.record().rounds {
            prop_assert!(round.started_at.is_some() || round.messages.is_empty());
            for click in &round.responses {
                prop_assert_eq!(Some(click.seat), round.deal.listener());
                prop_assert!(descriptions(round).next().is_some());
            }
            let describes = |message: &Message| message.seat == round.deal.speaker && !message.after_click;
            prop_assert!(round.messages.iter().all(|message| message.score.is_none() || describes(message)));
        }
    }
}

#[test]
fn one_players_places_say_nothing_about_the_others() {
    let mut counts = [[0; 3]; 3];
    for deal in
        deal(&Settings { rounds: 1800, conditions: vec![Condition::Far], ..Settings::default() }, 1)
    {
        counts[deal.places[0][0]][deal.places[1][0]] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| (150..250).contains(count)), "{counts:?}");
}
