use proptest::prelude::*;
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::*;

const ABLE: Abilities =
    Abilities { describes_colours: true, describes_figures: true, chat_model_sees: false };

/// Guest `n` is called "guest n", and their browser is `n`.
fn room(game: Game, guests: usize) -> Stage {
    let mut stage = Stage::new(Language::english(), game, &mut StdRng::seed_from_u64(0));
    for number in 0..guests {
        let join = json!({ "type": "join", "text": format!("guest {number}") });
        guest(&mut stage, number, join).unwrap();
    }
    stage
}

fn guest(stage: &mut Stage, number: usize, action: Value) -> Result<(), Objection> {
    stage.guest_moves(&number.to_string(), serde_json::from_value(action).unwrap())
}

fn press(stage: &mut Stage, action: Value) -> Result<(), Objection> {
    let rng = &mut StdRng::seed_from_u64(stage.step as u64);
    stage.presenter_moves(serde_json::from_value(action).unwrap(), ABLE, rng)
}

/// Guest 0 describes, and the model is right. Returns the target.
fn describe(stage: &mut Stage, text: &str) -> Place {
    let begin = json!({ "type": "begin", "round": stage.next_round(), "speaker": 0 });
    press(stage, begin).unwrap();
    guest(stage, 0, json!({ "type": "say", "text": text })).unwrap();
    let round = stage.round.as_mut().unwrap();
    let places = 0..round.referents.size();
    round.belief = Some(places.map(|place| f64::from(place == round.target)).collect());
    round.target
}

fn vote(stage: &mut Stage, number: usize, place: Place) -> Result<(), Objection> {
    let round = stage.round.as_ref().map_or(1, |round| round.number);
    guest(stage, number, json!({ "type": "vote", "round": round, "place": place }))
}

fn step(stage: &mut Stage, name: &str) -> Result<(), Objection> {
    press(stage, json!({ "type": name }))
}

#[test]
fn a_tie_shares_its_rank_and_is_listed_whole() {
    let mut stage = room(Game::Colours, 152);
    for voters in [1..3, 1..152] {
        let target = describe(&mut stage, "green");
        voters.for_each(|number| vote(&mut stage, number, target).unwrap());
        step(&mut stage, "reveal").unwrap();
    }
    assert_eq!([2, 1, 0].map(|wins| stage.rank(wins)), [1, 3, 152]);
    assert_eq!(stage.leaders().len(), 151);
}

#[test]
fn a_round_that_0_1_0_scored_keeps_its_votes_when_a_voter_is_removed() {
    let stored = r#"{"language":"en","guests":[{"browser":"0","name":"ann","removed":false,
        "volunteers":false,"vote":2,"wins":1}],"round":{"number":1,"colours":[[1,2,50],[90,50,50],
        [200,50,50]],"target":2,"speaker":null,"messages":["blue"],"belief":[0.1,0.1,0.8],
        "revealed":true},"score":[1,1],"finished":false}"#;
    let mut stage: Stage = serde_json::from_str(stored).unwrap();
    assert_eq!(json!(stage), stored.parse::<Value>().unwrap());
    press(&mut stage, json!({ "type": "remove", "guest": 0 })).unwrap();
    assert_eq!((stage.votes(), stage.score), (vec![0, 0, 1], [1, 1]));
}

#[test]
fn after_an_undone_reveal_only_those_who_had_not_voted_can() {
    let mut stage = room(Game::Colours, 3);
    let target = describe(&mut stage, "green");
    vote(&mut stage, 1, (target + 1) % 3).unwrap();
    step(&mut stage, "reveal").unwrap();
    step(&mut stage, "undo").unwrap();
    assert_eq!(vote(&mut stage, 1, target), Err("stage-vote-stands"));
    vote(&mut stage, 2, target).unwrap();
    step(&mut stage, "reveal").unwrap();
    assert_eq!(Verdict::of_votes(&stage.votes(), target), Verdict::Tie);
    assert_eq!(stage.score, [0, 1]);
}

#[test]
fn each_refusal_has_its_own_reason() {
    let mut stage = room(Game::Colours, 3);
    let stage = &mut stage;
    assert_eq!(vote(stage, 9, 0), Err("stage-join-first"));
    assert_eq!(guest(stage, 1, json!({ "type": "join", "text": "b" })), Err("stage-already-in"));
    assert_eq!(vote(stage, 1, 0), Err("stage-no-round"));
    assert_eq!(step(stage, "undo"), Err("stage-nothing-to-undo"));
    let begin = |speaker| json!({ "type": "begin", "round": 1, "speaker": speaker });
    assert_eq!(press(stage, begin(7)), Err("stage-guest-gone"));
    press(stage, begin(0)).unwrap();
    assert_eq!(vote(stage, 1, 0), Err("stage-not-described"));
    let say = json!({ "type": "say", "text": "red", "after": 0 });
    assert_eq!(guest(stage, 1, say.clone()), Err("stage-not-speaker"));
    for _ in 0..2 {
        guest(stage, 0, say.clone()).unwrap();
    }
    assert_eq!(stage.round.as_ref().unwrap().messages, ["red"]);
    assert_eq!(vote(stage, 0, 0), Err("stage-speaker-votes"));
    assert_eq!(vote(stage, 1, 3), Err("stage-no-such-place"));
    assert_eq!(step(stage, "reveal"), Err("stage-thinking"));
    press(stage, json!({ "type": "remove", "guest": 2 })).unwrap();
    assert_eq!(vote(stage, 2, 0), Err("stage-removed"));
    step(stage, "finish").unwrap();
    assert_eq!(vote(stage, 1, 0), Err("stage-over"));

    // The new game has a first round too.
    press(stage, json!({ "type": "restart", "game": "colours" })).unwrap();
    describe(stage, "red");
    let old = json!({ "type": "vote", "round": 1, "round_id": 1, "place": 0 });
    assert_eq!(guest(stage, 1, old), Err("stage-too-late"));
    stage.chat_model = Some("blind".into());
    let figures = json!({ "type": "restart", "game": "figures" });
    assert_eq!(press(stage, figures), Err("stage-cannot-see"));
}

#[test]
fn the_figures_end_on_their_curve_without_a_removed_speakers_words() {
    let mut stage = room(Game::Figures, 3);
    for round in 0..16 {
        let target = describe(&mut stage, &"word ".repeat(8 >> (round / 4)));
        vote(&mut stage, 1, target).unwrap();
        vote(&mut stage, 2, (target + usize::from(round < 4)) % 4).unwrap();
        step(&mut stage, "reveal").unwrap();
    }
    assert_eq!(press(&mut stage, json!({ "type": "begin", "round": 17 })), Err("stage-over"));
    let naming = stage.naming.clone().unwrap();
    let curve = stage.curve(&naming);
    let blocks = curve.blocks.iter().map(|block| (block.words, block.room.unwrap(), block.model));
    assert_eq!(
        Vec::from_iter(blocks),
        [(8.0, 0.5, 1.0), (4.0, 1.0, 1.0), (2.0, 1.0, 1.0), (1.0, 1.0, 1.0)]
    );
    assert!(curve.names.iter().all(|names| names.called.len() == 4));

    press(&mut stage, json!({ "type": "remove", "guest": 0 })).unwrap();
    let after = stage.curve(&naming);
    assert!(after.blocks == curve.blocks && after.names.iter().all(|it| it.called.is_empty()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_press_counts_once_and_an_undo_takes_it_back_after_a_restart(
        figures: bool,
        moves in prop::collection::vec((0..9_usize, 0..4_usize), 0..40),
    ) {
        let mut stage = room(if figures { Game::Figures } else { Game::Colours }, 4);
        for (kind, number) in moves {
            let mut action = match kind {
                0 => json!({ "type": "begin", "round": stage.next_round(), "speaker": number }),
                1 | 2 => json!({ "type": "reveal" }),
                3 => json!({ "type": "remove", "guest": number }),
                4 => json!({ "type": "finish" }),
                5 => json!({ "type": "restart", "game": (["colours", "figures"][number % 2]) }),
                6 => json!({ "type": "undo" }),
                _ => {
                    if let Some(round) = stage.round.as_mut().filter(|round| !round.revealed) {
                        round.messages = vec!["green".into()];
                        round.belief = Some(vec![0.25; round.referents.size()]);
                    }
                    _ = vote(&mut stage, number, kind - 7);
                    _ = guest(&mut stage, number, json!({ "type": "volunteer", "wants": true }));
                    continue;
                }
            };
            action["step"] = stage.step.into();
            let before = stage.clone();
            if press(&mut stage, action.clone()).is_ok() && kind != 6 {
                let mut stored: Stage = serde_json::from_value(json!(stage)).unwrap();
                step(&mut stored, "undo").unwrap();
                for browser in ["0", "1", "2", "3"].map(Some) {
                    prop_assert!(stored.view(browser, ABLE) == before.view(browser, ABLE));
                }
                prop_assert_eq!(stored.volunteers(), before.volunteers());
                prop_assert_eq!((stored.votes(), &stored.naming), (before.votes(), &before.naming));
            }
            let once = stage.clone();
            prop_assert!(press(&mut stage, action).is_err());
            prop_assert_eq!(&stage, &once);
        }
    }
}
