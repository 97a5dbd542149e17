use deixis_model::{Belief, Colour, Heard};
use proptest::prelude::*;

use crate::support::{cases, language, likeliest, red_green_blue, round, shipped};

fn heard(tag: &str, colours: [Colour; 3], messages: &[&str]) -> Heard {
    Heard {
        language: language(tag),
        colours,
        messages: messages.iter().map(|&text| text.into()).collect(),
    }
}

fn belief(tag: &str, messages: &[&str]) -> Belief {
    shipped().listen(&[heard(tag, red_green_blue(), messages)]).unwrap()[0]
}

#[test]
fn plain_descriptions_are_understood() {
    for (tag, names) in [
        ("en", ["red", "the green one", "not red or green"]),
        ("zh", ["红色", "草的颜色", "不是红色，也不是绿色"]),
    ] {
        for (target, name) in names.into_iter().enumerate() {
            let Belief { probabilities, speaker_probabilities } = belief(tag, &[name]);
            assert_eq!(
                [probabilities, speaker_probabilities].map(likeliest),
                [target; 2],
                "{name}"
            );
        }
    }
}

#[test]
fn case_width_and_character_forms_change_nothing() {
    assert_eq!(belief("en", &["  ＤＵＬＬ Green！"]), belief("en", &["dull green!"]));
    assert_eq!(belief("zh", &["比較淺的藍色，不是綠"]), belief("zh", &["比较浅的蓝色,不是绿"]));
}

#[test]
fn common_typos_are_survived() {
    let typos = [
        ("rde", 0),
        ("redd", 0),
        ("gren", 1),
        ("geren", 1),
        ("greeeeen", 1),
        ("brightgreen", 1),
        ("bleu", 2),
        ("bkue", 2),
    ];
    for (typed, target) in typos {
        assert!(belief("en", &[typed]).probabilities[target] > 0.8, "{typed}");
    }
    assert!(belief("zh", &["兰色"]).probabilities[2] > 0.8);
}

#[test]
fn every_message_of_the_round_counts() {
    let colours = [[120, 95, 50], [120, 25, 50], [280, 25, 50]].map(|hsl| hsl.try_into().unwrap());
    let rounds = [
        heard("en", colours, &["green", "the dull one"]),
        heard("en", colours, &["green", "the bright one"]),
    ];
    let beliefs = shipped().listen(&rounds).unwrap();
    assert_eq!(
        Vec::from_iter(beliefs.iter().map(|belief| likeliest(belief.probabilities))),
        [1, 0]
    );
}

#[test]
fn a_flood_of_chatter_does_not_drown_a_description() {
    let chatter = "how are you doing there ".repeat(20);
    let messages: Vec<_> = ["green"].into_iter().chain([chatter.as_str(); 40]).collect();
    assert_eq!(likeliest(belief("en", &messages).probabilities), 1);
}

#[test]
fn silence_gives_a_third_each() {
    assert_eq!(belief("en", &[]).probabilities, [1.0 / 3.0; 3]);
    assert_eq!(belief("zh", &[" "]).speaker_probabilities, [1.0 / 3.0; 3]);
}

#[test]
fn greetings_describe_nothing() {
    let model = shipped();
    let describes = |tag, text| model.describes(&language(tag), text);
    for (tag, text) in [
        ("en", "hi"),
        ("en", "Hello, are you there?"),
        ("en", "😀"),
        ("en", ""),
        ("zh", "你好"),
        ("zh", "哈哈哈"),
        ("zh", "准备好了吗？"),
    ] {
        assert!(!describes(tag, text), "{text}");
    }
    for (tag, text) in [
        ("en", "hi, teal"),
        ("en", "darkest"),
        ("en", "purpel"),
        ("zh", "最暗的"),
        ("zh", "藍"),
        ("zh", "green"),
    ] {
        assert!(describes(tag, text), "{text}");
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_text_and_any_colours_give_a_distribution(
        messages in prop::collection::vec("(?s).{0,600}|(green |不是|<end>|\\+er|😀){0,200}", 0..6),
        hsl in [[0..=360u16, 0..=100, 0..=100], [0..=360, 0..=100, 0..=100], [0..=360, 0..=100, 0..=100]],
        tag in "en|zh",
    ) {
        let colours = hsl.map(|hsl| hsl.try_into().unwrap());
        let belief = shipped().listen(&[Heard { language: language(&tag), colours, messages }]).unwrap()[0];
        for probabilities in [belief.probabilities, belief.speaker_probabilities] {
            prop_assert!((probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            prop_assert!(probabilities.iter().all(|p| (0.0..=1.0).contains(p)));
        }
    }

    #[test]
    fn neither_the_order_of_colours_nor_the_batch_matters(
        number: u32,
        order in Just([0, 1, 2]).prop_shuffle(),
        text in "(dull|not|darker|least) (green|grey|purple)",
    ) {
        let colours = round("en", number, |_| String::new()).context.colours();
        let shuffled = heard("en", order.map(|index: usize| colours[index]), &[&text]);
        let batch = [heard("zh", colours, &["浅蓝"]), shuffled, heard("en", colours, &["teal"])];
        let mut model = shipped();
        let alone = model.listen(&[heard("en", colours, &[&text])]).unwrap()[0];
        let remembered = model.listen(&batch).unwrap()[1];
        model.forget();
        let together = model.listen(&batch).unwrap()[1];
        for (place, index) in order.into_iter().enumerate() {
            prop_assert_eq!(remembered.probabilities[place], alone.probabilities[index]);
            prop_assert!((together.probabilities[place] - alone.probabilities[index]).abs() < 1e-4);
        }
    }
}
