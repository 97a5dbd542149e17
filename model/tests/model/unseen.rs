//! Tries a model on the conversations of unseen.tsv, each with several sets of colours.

use std::collections::BTreeMap;

use deixis_model::{Colour, Conversation, Cue, Model, Prompt, Style, Turn};
use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// In the order of their hues. Neighbours never share a round.
const NAMES: [([&str; 2], u16); 7] = [
    (["red", "红色"], 0),
    (["orange", "橙色"], 29),
    (["yellow", "黄色"], 58),
    (["green", "绿色"], 120),
    (["blue", "蓝色"], 220),
    (["purple", "紫色"], 275),
    (["pink", "粉色"], 322),
];
const TRIES: usize = 6;

/// The share that it gets right, by language and kind. `listening` is all the listener's kinds.
pub fn shares(model: &mut Model) -> BTreeMap<(&'static str, &'static str), f64> {
    let (rng, mut outcomes) = (&mut ChaCha8Rng::seed_from_u64(0), BTreeMap::<_, Vec<bool>>::new());
    let lines = include_str!("unseen.tsv").lines().filter(|line| !line.starts_with('#'));
    for line in lines.flat_map(|line| [line; TRIES]) {
        let [tag, kind, script] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line}") };
        let round = round(tag, kind, script, rng);
        let is_right = if kind.starts_with("asks") || kind == "thanks" {
            answers(model, round) == kind
        } else {
            let [target, first, second] = model.hear(&[round]).unwrap()[0].belief.probabilities;
            outcomes.entry((tag, "listening")).or_default().push(target > first.max(second));
            target > first.max(second)
        };
        outcomes.entry((tag, kind)).or_default().push(is_right);
    }
    let share =
        |all: Vec<bool>| all.iter().filter(|&&right| right).count() as f64 / all.len() as f64;
    outcomes.into_iter().map(|(key, all)| (key, share(all))).collect()
}

/// The target is first. A plain negation has two colours of the name that it denies.
fn round(tag: &str, kind: &str, script: &str, rng: &mut impl Rng) -> Conversation {
    let (start, skip) = (rng.random_range(0..7), rng.random_range(2..=3));
    let mut names = [0, 2, 2 + skip].map(|step| NAMES[(start + step) % 7]);
    names.shuffle(rng);
    let mut colours = names.map(|(_, hue)| (hue, rng.random_range(70..=100)));
    if kind == "negation" {
        colours[2] = (colours[1].0, colours[1].1 - 20);
    }
    let named = |text: String, (slot, (name, _)): (&str, ([&str; 2], u16))| {
        text.replace(slot, name[usize::from(tag == "zh")])
    };
    let script = ["{t}", "{a}", "{b}"].into_iter().zip(names).fold(script.into(), named);
    let turn = |message: &str| match message.split_at(3) {
        ("S: ", text) => Turn::speaker(text),
        (_, text) => Turn::listener(text),
    };
    Conversation {
        language: tag.parse().unwrap(),
        colours: colours.map(|(hue, saturation)| Colour::new(hue, saturation, 50).unwrap()),
        turns: script.split(" | ").map(turn).collect(),
    }
}

/// The kind of message that its reply is an answer to.
fn answers(
    model: &mut Model,
    Conversation { language, colours, turns }: Conversation,
) -> &'static str {
    let cue = Cue { language, colours, target: 0, style: Style::Clear, said: Vec::new(), seed: 0 };
    let reply = model.reply(&[Prompt { turns, ..cue.into() }]).unwrap().remove(0);
    match reply.split([',', '，']).next().unwrap() {
        "yes" | "是的" => "asks-true",
        "no" | "不是" => "asks-false",
        "our places differ" | "我们的位置不一样" => "asks-place",
        "you're welcome" | "不客气" | ":)" => "thanks",
        _ => "asks-more",
    }
}
