use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn dealt(size: usize, places: Places, roles: Roles, seed: u64) -> Vec<Deal> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let dealing = Dealing { blocks: Some(6), order: Order::Shuffled, places, ..Dealing::default() };
    let items = dealing.sequence(Item::set(figures(), size, rng), rng);
    dealing.deal(items, roles, 2, rng)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn each_picture_is_the_target_once_a_block_and_never_twice_running(size in 2..=24_usize, seed: u64) {
        let deals = dealt(size, Places::EachRound, Roles::SwapEachBlock, seed);
        for (index, block) in deals.chunks(size).enumerate() {
            let targets: HashSet<_> = block.iter().map(|deal| deal.stimulus.target_name()).collect();
            prop_assert_eq!(targets, HashSet::from_iter(deals[0].stimulus.referents()));
            prop_assert!(block.iter().all(|deal| (deal.block, deal.speaker) == (Some(index + 1), Seat(index % 2))));
        }
        prop_assert!(deals.windows(2).all(|two| two[0].stimulus.target() != two[1].stimulus.target()));
    }

    #[test]
    fn places_change_as_often_as_the_study_says(seed: u64) {
        for (places, screens) in [(Places::Listed, 1), (Places::EachGame, 2), (Places::EachRound, 2 * 6 * 24)] {
            let deals = dealt(24, places, Roles::Fixed, seed);
            let all: HashSet<_> = deals.iter().flat_map(|deal| &deal.places).collect();
            prop_assert_eq!(all.len(), screens);
            prop_assert!(all.iter().all(|screen| (0..24).all(|place| screen.contains(&place))));
        }
    }
}

#[test]
fn no_way_of_placing_drawn_colours_favours_a_place_for_the_target() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let contexts = Settings { rounds: 600, ..Settings::default() }.draw(rng).unwrap();
    for places in [Places::EachGame, Places::Listed] {
        let deals = Dealing { places, ..Dealing::default() }.deal(
            Item::colours(&contexts),
            Roles::Fixed,
            2,
            rng,
        );
        let counts =
            [0, 1, 2].map(|place| deals.iter().filter(|deal| deal.places[1][0] == place).count());
        assert!(counts.iter().all(|count| (160..240).contains(count)), "{counts:?}");
    }
}
