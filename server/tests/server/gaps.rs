//! The pronoun game's French, once its gap is filled.

use deixis_pronouns::{Side, is_gap, readable, readable_around};
use deixis_protocol::Passage;

fn tokens(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

fn filled(french: &str, pronoun: &str) -> String {
    let tokens = tokens(french);
    let gap = tokens.iter().position(|token| is_gap(token)).unwrap();
    let marked = readable_around(Side::French, &tokens, gap);
    let french = [marked.before, marked.after];
    Passage { previous: String::new(), english: Default::default(), french }
        .filled(pronoun)
        .concat()
}

#[test]
fn a_pronoun_takes_the_elisions_and_the_capital_that_french_asks_for() {
    for (french, pronoun, expected) in [
        ("REPLACE est vrai .", "ce", "C'est vrai."),
        ("REPLACE est vrai .", "ça", "Ça est vrai."),
        ("REPLACE étaient eux .", "ce", "C'étaient eux."),
        ("REPLACE a été dur .", "ce", "Ç'a été dur."),
        ("REPLACE en est trop .", "ce", "C'en est trop."),
        ("Voilà REPLACE en quoi je crois .", "ce", "Voilà ce en quoi je crois."),
        ("REPLACE sont eux .", "ce", "Ce sont eux."),
        ("Je sais que REPLACE est là .", "il", "Je sais qu'il est là."),
        ("Je sais qu' REPLACE est là .", "ce", "Je sais que c'est là."),
        ("Je sais qu' REPLACE est là .", "elle", "Je sais qu'elle est là."),
        ("Lorsqu' REPLACE tombe", "cela", "Lorsque cela tombe"),
        ("Puisque REPLACE tombe", "on", "Puisqu'on tombe"),
        ("La musique REPLACE plaît", "elle", "La musique elle plaît"),
        ("Près de REPLACE .", "elles", "Près d'elles."),
        ("Près d' REPLACE .", "ça", "Près de ça."),
        ("Si REPLACE tombent", "ils", "S'ils tombent"),
        ("Si REPLACE tombe", "elle", "Si elle tombe"),
        ("Même s' REPLACE tombe", "on", "Même si on tombe"),
        ("Si l' REPLACE veut", "on", "Si l'on veut"),
        ("Oui . REPLACE pleut .", "il", "Oui. Il pleut."),
        ("( Rires ) REPLACE pleut .", "il", "(Rires) Il pleut."),
        ("Hier ( lundi ) REPLACE pleuvait .", "il", "Hier (lundi) il pleuvait."),
        ("Il dit : \" REPLACE pleut . \"", "il", "Il dit\u{a0}: \"Il pleut.\""),
        ("Voilà : REPLACE pleut .", "il", "Voilà\u{a0}: il pleut."),
        ("Et ... REPLACE pleut .", "il", "Et... il pleut."),
        ("Dès qu' REPLACE voit .", "OTHER", "Dès qu'… voit."),
    ] {
        assert_eq!(filled(french, pronoun), expected);
    }
}

#[test]
fn the_translators_class_gives_back_each_built_in_sentence() {
    let files = [
        include_str!("../../../model/pronouns/demo.data"),
        include_str!("../../../model/pronouns/catch.data"),
    ];
    let lines =
        files.into_iter().flat_map(str::lines).map(|line| line.split('\t').collect::<Vec<_>>());
    let items: Vec<_> = lines.filter(|cells| !["", "OTHER"].contains(&cells[0])).collect();
    assert!(!items.is_empty());
    for cells in items {
        let (class, word, french) = (cells[0], cells[1], cells[3]);
        let restore = |token: String| if is_gap(&token) { word.into() } else { token };
        let written: Vec<_> = tokens(french).into_iter().map(restore).collect();
        assert_eq!(filled(french, class), readable(Side::French, &written));
    }
}
