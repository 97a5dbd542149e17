use deixis_model::{Act, Colour, Conversation, Cue, Hearing, Prompt, Style, Turn};

use crate::{
    support::{language, likeliest, red_green_blue, shipped},
    unseen,
};

fn two_greens_and_a_red() -> [Colour; 3] {
    [[120, 90, 50], [115, 35, 50], [0, 80, 50]].map(|hsl| hsl.try_into().unwrap())
}

/// Messages stand between bars, and the listener's start with `L `.
fn turns(script: &str) -> Vec<Turn> {
    let turn =
        |text: &str| text.strip_prefix("L ").map_or_else(|| Turn::speaker(text), Turn::listener);
    script.split(" | ").map(turn).collect()
}

fn hear(tag: &str, colours: [Colour; 3], script: &str) -> Hearing {
    let conversation = Conversation { language: language(tag), colours, turns: turns(script) };
    shipped().hear(&[conversation]).unwrap()[0]
}

fn reply(tag: &str, colours: [Colour; 3], target: usize, script: &str) -> String {
    let cue = Cue {
        language: language(tag),
        colours,
        target,
        style: Style::Clear,
        said: Vec::new(),
        seed: 0,
    };
    shipped().reply(&[Prompt { turns: turns(script), ..cue.into() }]).unwrap().remove(0)
}

#[test]
fn it_follows_denials_corrections_and_answers() {
    let (greens, apart) = (two_greens_and_a_red(), red_green_blue());
    for (tag, colours, script, target) in [
        ("en", greens, "not green", 2),
        ("zh", greens, "不是绿色", 2),
        ("en", greens, "green, not the bright one", 1),
        ("en", greens, "green | L the bright one? | no", 1),
        ("en", greens, "green | L the bright one? | yes", 0),
        ("en", apart, "neither green nor blue", 0),
        ("en", apart, "green | sorry, I meant red", 0),
        ("zh", apart, "绿色 | 说错了，是红色", 0),
        ("en", apart, "L blue or green? | the first", 2),
        ("en", apart, "blue | L Is it red, or blue? | the first", 0),
        ("zh", apart, "L 蓝色还是绿色？ | 后者", 1),
        ("es", apart, "L ¿azul? | sí", 2),
    ] {
        let shares = hear(tag, colours, script).belief.probabilities;
        assert!(shares[target] > 0.6, "{script}: {shares:?}");
    }
}

#[test]
fn it_gets_wordings_that_it_has_not_seen() {
    let shares = unseen::shares(&mut shipped());
    assert_eq!(shares.len(), 26);
    for ((tag, kind), share) in shares {
        assert!(share >= if kind == "listening" { 0.9 } else { 0.75 }, "{tag} {kind}: {share}");
    }
}

#[test]
fn a_question_is_no_evidence_until_it_is_answered() {
    assert_eq!(hear("en", red_green_blue(), "L is it green?").belief.probabilities, [1.0 / 3.0; 3]);
    let hearing = hear("en", red_green_blue(), "red | L is it green?");
    assert_eq!((likeliest(hearing.belief.probabilities), hearing.act), (0, Some(Act::Check)));
    assert!(!hear("en", red_green_blue(), "green | scratch that").described);
    assert!(hear("en", red_green_blue(), "L green? | yes").described);
    for script in
        ["hmm hard one", "L Is it red, or blue? | not sure", "L Is it red, or blue? | yes"]
    {
        assert!(!hear("en", red_green_blue(), script).described, "{script}");
    }
}

#[test]
fn an_answer_outlasts_a_flood_of_chatter() {
    let script = format!("{}L is it blue? | yes", "how are you doing over there | ".repeat(40));
    assert_eq!(likeliest(hear("en", red_green_blue(), &script).belief.probabilities), 2);
}

#[test]
fn the_speaker_answers_truly_whether_all_some_or_none_of_the_colours_fit() {
    for (target, question, answer) in [
        (0, "is it green?", "yes"),
        (1, "is it green?", "yes"),
        (2, "is it green?", "no"),
        (0, "is it blue?", "no"),
        (2, "is it orange?", "no"),
        (1, "is it black?", "no"),
        (1, "is it white?", "no"),
        (0, "the brighter green?", "yes"),
        (1, "the brighter green?", "no"),
        (2, "blue or purple?", "neither"),
        (2, "green or red?", "red"),
    ] {
        let text = reply("en", two_greens_and_a_red(), target, &format!("L {question}"));
        assert_eq!(text.split(',').next(), Some(answer), "{question} of {target}: {text}");
    }
}

#[test]
fn its_own_listener_follows_its_answers() {
    for (tag, question) in
        [("en", "L is it green?"), ("zh", "L 是绿色吗？"), ("en", "L the left one?")]
    {
        for target in 0..3 {
            let script =
                format!("{question} | {}", reply(tag, two_greens_and_a_red(), target, question));
            assert_eq!(
                likeliest(hear(tag, two_greens_and_a_red(), &script).belief.probabilities),
                target,
                "{script}"
            );
        }
    }
}

#[test]
fn thanks_get_no_description_and_a_plea_gets_a_new_one() {
    assert_eq!(reply("en", red_green_blue(), 0, "red | L thanks!"), "you're welcome");
    assert_eq!(reply("zh", red_green_blue(), 0, "红色 | L 谢谢"), "不客气");
    for plea in ["can you say more?", "say more", "can you be more specific", "hello"] {
        let more = reply("en", red_green_blue(), 0, &format!("red | L {plea}"));
        assert!(!["red", "orange", "pink"].contains(&&*more), "{plea}: {more}");
        assert!(shipped().describes(&language("en"), &more), "{plea}: {more}");
    }
}

#[test]
fn with_names_alone_it_answers_a_question_about_one_name() {
    for (question, answer) in
        [("¿es rojo?", "sí"), ("¿es azul?", "no, rojo"), ("¿rojo o azul?", "rojo")]
    {
        assert_eq!(reply("es", red_green_blue(), 0, &format!("L {question}")), answer);
    }
}
