//! Turns Moses-style tokens back into text for people.

use crate::is_gap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    English,
    French,
}

/// Stands for a gap in readable text.
pub const BLANK: &str = "___";

/// The text on either side of one token. Each part carries its own spaces, so the three join as
/// they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub before: String,
    pub token: String,
    pub after: String,
}

const NO_BREAK: &str = "\u{a0}";
const ESCAPES: [(&str, &str); 8] = [
    ("&apos;", "'"),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&#91;", "["),
    ("&#93;", "]"),
    ("&#124;", "|"),
    // Last, or `&amp;lt;` would be undone twice.
    ("&amp;", "&"),
];

pub fn readable(side: Side, tokens: &[String]) -> String {
    readable_around(side, tokens, tokens.len()).before
}

/// For marking the pronoun, or the gap in question.
pub fn readable_around(side: Side, tokens: &[String], index: usize) -> Marked {
    let mut marked = Marked { before: String::new(), token: String::new(), after: String::new() };
    for (at, (space, word)) in spaced(side, tokens).into_iter().enumerate() {
        if at == index {
            marked.before.push_str(space);
            marked.token = word;
        } else {
            let part = if at < index { &mut marked.before } else { &mut marked.after };
            part.extend([space, &word]);
        }
    }
    marked
}

pub(crate) fn unescape(token: &str) -> String {
    if !token.contains('&') {
        return token.into();
    }
    ESCAPES.iter().fold(token.into(), |text: String, (escape, plain)| text.replace(escape, plain))
}

/// Each word, after the space that goes before it.
fn spaced(side: Side, tokens: &[String]) -> Vec<(&'static str, String)> {
    let mut words = Vec::new();
    let (mut next_space, mut is_quoting) = ("", false);
    for token in tokens {
        let word = if is_gap(token) { BLANK.into() } else { unescape(token) };
        is_quoting ^= word == "\"";
        let (before, after) = match (side, word.as_str()) {
            (_, "\"") if is_quoting => (" ", ""),
            (_, "\"" | "”" | "," | "." | "..." | "…" | ")" | "]") => ("", " "),
            (_, "(" | "[" | "“") | (Side::English, "$") => (" ", ""),
            (Side::English, "?" | "!" | ":" | ";" | "%") => ("", " "),
            (Side::English, ending) if is_contraction(ending) => ("", " "),
            (Side::French, "?" | "!" | ":" | ";" | "%" | "»") => (NO_BREAK, " "),
            (Side::French, "«") => (" ", NO_BREAK),
            (Side::French, elided)
                if elided.chars().count() > 1 && elided.ends_with(['\'', '’']) =>
            {
                (" ", "")
            }
            _ => (" ", " "),
        };
        words.push((if next_space == " " { before } else { next_space }, word));
        next_space = after;
    }
    words
}

fn is_contraction(token: &str) -> bool {
    let endings = ["'s", "'t", "'ts", "'re", "'ve", "'m", "'ll", "'d", "n't"];
    endings.contains(&token.to_lowercase().replace('’', "'").as_str())
}
