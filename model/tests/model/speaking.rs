use std::collections::HashSet;

use deixis_model::{Cue, Heard, Style, text::words};

use crate::support::{language, likeliest, round, shipped};

/// Far, split and close in turn.
fn cues(tag: &str, style: Style, count: u32) -> Vec<Cue> {
    let cue = |number| {
        let round = round(tag, number, |_| String::new());
        let (colours, target) = round.listener_view();
        Cue {
            language: round.language,
            colours,
            target,
            style,
            said: Vec::new(),
            seed: number.into(),
        }
    };
    (0..count).map(cue).collect()
}

fn understood(cues: &[Cue], texts: &[String]) -> f64 {
    let hear = |(cue, text): (&Cue, &String)| Heard {
        language: cue.language.clone(),
        colours: cue.colours,
        messages: vec![text.clone()],
    };
    let beliefs = shipped().listen(&Vec::from_iter(cues.iter().zip(texts).map(hear))).unwrap();
    let found = cues
        .iter()
        .zip(beliefs)
        .filter(|(cue, belief)| likeliest(belief.probabilities) == cue.target);
    found.count() as f64 / cues.len() as f64
}

#[test]
fn clear_speech_is_varied_and_longer_in_harder_contexts() {
    for (tag, ratio, markers) in [("en", 1.4, ["er", "not "]), ("zh", 1.2, ["比较", "不"])] {
        let cues = cues(tag, Style::Clear, 999);
        let texts = shipped().speak(&cues).unwrap();
        let length = |condition: usize| {
            let own = texts.iter().skip(condition).step_by(3);
            own.map(|text| words(&language(tag), text).len()).sum::<usize>() as f64
        };
        assert!(length(2) >= ratio * length(0), "{tag}: {} close, {} far", length(2), length(0));
        assert!(HashSet::<_>::from_iter(&texts).len() >= 200, "{tag}");
        assert!(
            markers.iter().all(|marker| texts.iter().any(|text| text.contains(marker))),
            "{tag}"
        );
        assert!(understood(&cues, &texts) > 0.97, "{tag}");
    }
}

#[test]
fn speech_stays_in_its_script_and_always_describes() {
    let english: fn(char) -> bool = |c| c.is_ascii_lowercase() || " ,'".contains(c);
    let chinese: fn(char) -> bool = |c| ('一'..='鿿').contains(&c) || c == '，';
    for (tag, is_own) in [("en", english), ("zh", chinese)] {
        let mut model = shipped();
        for text in model.speak(&cues(tag, Style::Plain, 2000)).unwrap() {
            assert!(text.chars().all(is_own) && model.describes(&language(tag), &text), "{text}");
            assert_eq!(
                words(&language(tag), &text).concat(),
                text.replace(' ', "").replace('，', ",")
            );
        }
    }
}

#[test]
fn plain_speech_is_less_clear() {
    let [clear, plain] = [Style::Clear, Style::Plain].map(|style| {
        let cues = cues("en", style, 300);
        let texts = shipped().speak(&cues).unwrap();
        understood(&cues, &texts)
    });
    assert!(0.8 < plain && plain < clear, "{plain} plain, {clear} clear");
}

#[test]
fn a_seed_gives_the_same_text_whatever_the_batch() {
    let mut model = shipped();
    let batch =
        [cues("en", Style::Clear, 40), cues("zh", Style::Clear, 40), cues("zh", Style::Plain, 20)]
            .concat();
    let together = model.speak(&batch).unwrap();
    model.forget();
    let alone = batch.chunks(1).flat_map(|cue| model.speak(cue).unwrap());
    assert_eq!(Vec::from_iter(alone), together);
    let reseeded = batch.into_iter().map(|cue| Cue { seed: cue.seed + 1000, ..cue });
    assert_ne!(model.speak(&Vec::from_iter(reseeded)).unwrap(), together);
}

#[test]
fn asked_again_it_says_something_new() {
    for mut cue in
        [cues("en", Style::Clear, 9), cues("zh", Style::Clear, 9), cues("en", Style::Plain, 3)]
            .concat()
    {
        for _ in 0..10 {
            let text = shipped().speak(&[cue.clone()]).unwrap().remove(0);
            assert!(!cue.said.contains(&text), "{text} again after {:?}", cue.said);
            cue.said.push(text);
        }
    }
}

#[test]
fn a_target_that_is_not_there_is_an_error() {
    let cue = Cue { target: 3, ..cues("en", Style::Clear, 1).remove(0) };
    assert_eq!(
        shipped().speak(&[cue]).unwrap_err().to_string(),
        "the target is 3; it must be 0, 1 or 2"
    );
}
