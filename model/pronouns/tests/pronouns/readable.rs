use deixis_pronouns::{Side, readable, readable_around};

fn tokens(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

#[test]
fn english_closes_up_punctuation_and_contractions() {
    let text = tokens("It isn &apos;t &quot; free &quot; , it 's $ 5 ( or 10 % ) &amp;lt; more ?");
    assert_eq!(readable(Side::English, &text), "It isn't \"free\", it's $5 (or 10%) &lt; more?");
}

#[test]
fn french_closes_up_elisions_and_keeps_a_space_before_high_marks() {
    let text = tokens("L' eau , c' est « tout » : d' \" accord \" ?");
    assert_eq!(
        readable(Side::French, &text),
        "L'eau, c'est «\u{a0}tout\u{a0}»\u{a0}: d'\"accord\"\u{a0}?"
    );
}

#[test]
fn the_parts_around_a_token_carry_the_spaces() {
    let marked = readable_around(Side::French, &tokens("Dès qu' REPLACE_2 REPLACE_4 voit ."), 2);
    assert_eq!([marked.before, marked.token, marked.after], ["Dès qu'", "___", " ___ voit."]);
}
