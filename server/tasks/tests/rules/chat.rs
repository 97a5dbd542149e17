//! What goes to a chat model, and what is taken from its reply.

use deixis_protocol::Role;
use deixis_tasks::chat::{Move, Moves, Part, Question, Scene};
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn a_reply_counts_only_as_a_move_that_the_seat_may_make() {
    let say = |text: &str| Some(Move::Say(text.into()));
    let (speaks, chooses) = (Moves::new(Some(Vec::new()), None), Moves::new(None, Some(3)));
    let either = Moves::new(Some(vec!["🤔".into()]), Some(3));
    for (moves, reply, made) in [
        (&speaks, r#"{"say":" a {bird}\n"}"#, say("a {bird}")),
        (&speaks, "Sure!\n```json\n{\"say\": \"鸟\"}\n```", say("鸟")),
        (&speaks, r#"{"say":"x","choice":1}"#, say("x")),
        (&speaks, r#"{"choice":1}"#, None),
        (&speaks, r#"{"say":" "}"#, None),
        (&speaks, r#"{"say":3}"#, None),
        (&speaks, r#"{"say":"cut o"#, None),
        (&speaks, &format!(r#"{{"say":"{}"}}"#, "a".repeat(501)), None),
        (&chooses, r#"{"choice":1}"#, Some(Move::Choose(0))),
        (&chooses, r#"{"choice":"3"}"#, Some(Move::Choose(2))),
        (&chooses, r#"They wrote {"choice":1}, but {so} {"choice":2.0}"#, Some(Move::Choose(1))),
        (&chooses, r#"<think>{"choice":1}</think>I give up"#, None),
        (&chooses, r#"{"choice":0}"#, None),
        (&chooses, r#"{"choice":4}"#, None),
        (&chooses, r#"{"choice":1.5}"#, None),
        (&chooses, r#"{"say":"which?"}"#, None),
        (&either, r#"{"choice":null,"say":"🤔"}"#, say("🤔")),
        (&either, r#"{"choice":2,"say":"got it"}"#, Some(Move::Choose(1))),
        (&either, r#"{"say":"which?"}"#, None),
    ] {
        assert_eq!(moves.read(reply).ok(), made, "{reply}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_partner_types_stays_one_quotation_and_changes_nothing_else(
        typed in r#"(\PC|\x00|\n|"|\\|<\|im_end\|>|\[/INST\]|\{\{ target \}\}|\n---\n){1,30}"#,
    ) {
        let ask = |text: &str| {
            let mut scene = Scene::sample(Role::Listener, true);
            scene.now.chat[0].text = text.into();
            Question::of(&scene, None).unwrap()
        };
        let (plain, question) = (ask("MARK"), ask(&typed));
        let (Some((Part::Text(usual), start)), Some((Part::Text(own), own_start))) =
            (plain.user.split_last(), question.user.split_last()) else { unreachable!() };
        prop_assert_eq!((&plain.system, start), (&question.system, own_start));
        let (before, after) = usual.split_once(r#""MARK""#).unwrap();
        let quotation = own.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
        prop_assert!(!quotation.contains(['\n', '<']) && !quotation.contains("[/"));
        prop_assert_eq!(serde_json::from_str::<String>(quotation).unwrap(), typed);
    }
}
