use std::io::sink;

use deixis_model::{
    Language, Style, Turn, evaluation,
    pictures::{Cue, Earlier, Example, Examples, Provenance, Scene, listen, speak},
};
use proptest::prelude::*;
use serde_json::Value;

use crate::{
    self_play,
    support::{cases, language, published},
};

fn scene(earlier: Vec<Earlier>, turns: Vec<Turn>) -> Scene {
    let pictures = ["A", "B", "C"].map(String::from).into();
    Scene { language: Language::english(), pictures, turns, earlier }
}

fn round(target: &str, text: &str, correct: bool) -> Earlier {
    Earlier::new(target.into(), vec![Turn::speaker(text)], Some(correct))
}

/// Of the picture `A`.
fn describe(earlier: Vec<Earlier>, examples: &Examples, seed: u64) -> Option<String> {
    speak(
        &Cue { scene: scene(earlier, Vec::new()), target: 0, style: Style::Clear, seed },
        examples,
    )
}

/// Each is of `A`, by a speaker of their own.
fn examples(texts: &[&str], provenance: Provenance) -> Examples {
    let example = |(game, text): (usize, &&str)| Example {
        game: game.to_string(),
        speaker: String::new(),
        picture: "A".into(),
        text: (*text).into(),
        failed: false,
        language: None,
    };
    Examples::new(&Vec::from_iter(texts.iter().enumerate().map(example)), provenance)
}

#[test]
fn the_listener_knows_a_name_once_the_pair_has_used_it() {
    let hear =
        |earlier, text| listen(&scene(earlier, vec![Turn::speaker(text)]), &Examples::default());
    let first = hear(Vec::new(), "the dancer");
    assert_eq!((first.probabilities, first.is_familiar), (vec![1.0 / 3.0; 3], false));
    // The only picture with a name, though it is another's turn.
    let long = "looks like a dancer standing on one leg with both arms stretched out to the left";
    assert!(hear(vec![round("B", long, true)], "the dancer").probabilities[1] > 0.8);
    for [one, other, again] in [
        ["a dancer on one leg", "a big boat", "dancr"],
        ["跳舞的人", "一条大船", "跳舞"],
        ["🐰", "🐢", "🐰"],
    ] {
        let earlier = vec![round("B", one, true), round("A", other, true), round("C", "zz", true)];
        assert!(hear(earlier, again).probabilities[1] > 0.6, "{again}");
    }
}

#[test]
fn the_speaker_shortens_what_worked_and_says_more_after_a_miss() {
    let figures = Examples::of_figures(&Language::english()).unwrap();
    let said = "this one looks like an ice skater with one leg kicked out behind";
    let shorter = describe(vec![round("A", said, true)], &figures, 0).unwrap();
    assert!(shorter.contains("ice skater") && shorter.len() < said.len() * 2 / 3, "{shorter}");
    let longer = describe(vec![round("A", "ice skater", false)], &figures, 0).unwrap();
    assert!(longer.starts_with("ice skater, "), "{longer}");
    assert_eq!(describe(vec![round("B", said, true)], &Examples::default(), 0), None);
}

#[test]
fn a_denial_tells_against_a_picture_unless_it_has_become_a_name() {
    let hear = |names: [&str; 3], text| {
        let earlier = ["A", "B", "C"].into_iter().zip(names).map(|(id, it)| round(id, it, true));
        let scene = scene(earlier.collect(), vec![Turn::speaker(text)]);
        listen(&scene, &Examples::default()).probabilities
    };
    let (english, chinese) = (["the dancer", "a big boat", "a rabbit"], ["兔子", "大船", "房子"]);
    for (names, text) in [(english, "not the dancer"), (chinese, "不是兔子")] {
        assert!(hear(names, text)[0] < 0.1, "{text}");
    }
    for text in ["not the dancer but the boat", "isn't a dancer, boat", "not sure, boat", "no boat"]
    {
        assert!(hear(english, text)[1] > 0.8, "{text}");
    }
    assert!(hear(["zig zag", "not zig zag", "a rabbit"], "not zig zag")[1] > 0.9);
}

#[test]
fn the_speaker_does_not_shorten_to_what_a_picture_is_not() {
    let next = |said| {
        let earlier = vec![round("B", "the dancer", true), round("A", said, true)];
        describe(earlier, &Examples::default(), 0).unwrap()
    };
    let said = "not the dancer, the one that is not standing";
    assert_eq!(next(said), said);
    assert_eq!(next("not the dancer, the one that is kneeling"), "kneeling");
}

#[test]
fn the_speaker_takes_up_a_name_that_the_listener_offered_unless_it_was_wrong() {
    let next = |answer| {
        let turns = vec![
            Turn::speaker("a long flat base with a tip"),
            Turn::listener("the canoe?"),
            Turn::speaker(answer),
        ];
        describe(vec![Earlier::new("A".into(), turns, Some(true))], &Examples::default(), 0)
            .unwrap()
    };
    assert_eq!(next("yes"), "canoe");
    assert!(!next("no").contains("canoe"));
}

#[test]
fn nothing_personal_or_rude_is_passed_on_from_another_game() {
    let secrets = ["dave", "fuck", "example", "555", "leeds"];
    let texts = [
        "a dancer, like dave from accounts",
        "the fucking dancer",
        "a fucking dancer, mail ann@example.org",
        "a dancer, call 555 0199",
        "a dancer. i live in leeds",
    ];
    for provenance in [Provenance::Table, Provenance::Participants] {
        let examples = examples(&texts, provenance);
        for seed in 0..20 {
            let text = describe(vec![round("A", "spinner", false)], &examples, seed).unwrap();
            assert!(
                text.contains("dancer") && secrets.iter().all(|it| !text.contains(it)),
                "{text}"
            );
        }
    }
    // Only the researcher's own wording needs nobody to agree with it.
    let alone = |provenance| describe(Vec::new(), &examples(&["a dancer"], provenance), 0);
    assert_eq!(
        [Provenance::Table, Provenance::Participants].map(alone),
        [Some("a dancer".into()), None]
    );
}

#[test]
fn in_self_play_the_last_block_has_under_half_of_the_firsts_words() {
    for tag in ["en", "zh", "fr", "es", "pt", "de", "ru", "ko", "ar"] {
        let figures = Examples::of_figures(&language(tag)).unwrap();
        let [first, .., last] = self_play::play(&language(tag), [&figures, &figures], 1);
        assert!(last[0] < first[0] / 2.0 && last[1] > 0.9, "{tag}: {first:?} {last:?}");
    }
}

#[test]
fn it_meets_its_targets_on_tangram_games_that_it_has_not_seen() {
    let Some(colours) = published("en-dev") else { return };
    let file = [colours.ancestors().nth(2).unwrap().join("tangrams/trials.csv")];
    let accuracy = |examples, row: usize| {
        let mut out = Vec::new();
        evaluation::pictures::run(&file, examples, None, true, &mut out, sink()).unwrap();
        let results = serde_json::from_slice::<Value>(&out).unwrap()["results"].take();
        results[row]["listener"]["accuracy"].as_f64().unwrap()
    };
    assert!(accuracy(None, 5) > 0.96);
    // Were a game among its own examples, this would be higher.
    assert!((0.89..0.93).contains(&accuracy(Some(&*file[0]), 6)));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_text_gives_a_belief_and_a_message_that_can_be_sent(
        texts in prop::array::uniform3("(\\PC|[ ,.?]|one |not |with |的|İ){0,60}"),
        correct: bool,
    ) {
        let [first, reply, last] = texts;
        let turns = vec![Turn::speaker(first), Turn::listener(reply)];
        let earlier = vec![Earlier::new("A".into(), turns, Some(correct))];
        let known = examples(&[&last], Provenance::Table);
        let shares = listen(&scene(earlier.clone(), vec![Turn::speaker(&last)]), &known).probabilities;
        prop_assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        prop_assert!(describe(earlier, &known, 0).is_none_or(|text| (1..=400).contains(&text.len())));
    }
}
