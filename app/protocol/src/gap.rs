//! Puts a pronoun into a passage's gap as French is written.

use crate::Passage;

/// Words that lose their `e` before a vowel.
const ELIDED: [&str; 6] = ["de", "jusque", "lorsque", "puisque", "que", "quoique"];
/// What `ce` is shortened before: `c'est`, `c'en est trop`, `ç'a été`.
const AFTER_C: [&str; 6] = ["en", "est", "eut", "eût", "étaient", "était"];
const AFTER_CEDILLA: [&str; 6] = ["a", "ait", "allait", "aura", "aurait", "avait"];
const APOSTROPHES: [char; 2] = ['\'', '’'];
/// What may stand between two sentences.
const BETWEEN: [char; 12] = [' ', '\u{a0}', '"', '«', '»', '“', '”', '(', '[', '-', '–', '—'];

impl Passage {
    /// The French before the gap, in it and after it, with elisions and the capital that
    /// `pronoun` calls for. `OTHER` stands for no word in particular, and changes nothing.
    pub fn filled(&self, pronoun: &str) -> [String; 3] {
        let [before, after] = &self.french;
        if pronoun == "OTHER" {
            return [before.clone(), "…".into(), after.clone()];
        }
        let (word, after) = match shortened(after).filter(|_| pronoun == "ce") {
            Some(word) => (word, &after[1..]),
            None => (pronoun, after.as_str()),
        };
        let word = if starts_sentence(before) { capital(word) } else { word.into() };
        [leading_to(pronoun, before), word, after.into()]
    }
}

fn shortened(after: &str) -> Option<&'static str> {
    let rest = after.strip_prefix(' ').filter(|rest| !rest.starts_with("en quoi"))?;
    let next = rest.split([' ', '\u{a0}', ',', '.', '…', '-', '"', ')']).next()?;
    if AFTER_C.contains(&next) {
        Some("c'")
    } else {
        AFTER_CEDILLA.contains(&next).then_some("ç'")
    }
}

/// The text is as it stood before the translator's word, so an elision may have to be undone.
fn leading_to(pronoun: &str, before: &str) -> String {
    let (elided, spaced) = (before.strip_suffix(APOSTROPHES), before.strip_suffix(' '));
    let Some(text) = elided.or(spaced) else { return before.into() };
    let last = text.rsplit(|c| BETWEEN.contains(&c)).next().unwrap_or_default();
    let is = |word: &str| last.eq_ignore_ascii_case(word);
    let (is_il, is_vowel) = (pronoun.starts_with('i'), pronoun.starts_with(['e', 'i', 'o']));
    match elided {
        Some(_) if is("s") && !is_il => format!("{text}i "),
        Some(_) if !is_vowel && (last.len() == 1 || last.ends_with('u')) => format!("{text}e "),
        None if (is_il && is("si")) || (is_vowel && ELIDED.into_iter().any(is)) => {
            format!("{}'", &text[..text.len() - 1])
        }
        _ => before.into(),
    }
}

fn starts_sentence(before: &str) -> bool {
    let mut text = before.trim_end_matches(BETWEEN);
    let opens_speech = text.ends_with(':') && before[text.len()..].contains(['"', '«', '“']);
    // An aside, such as a talk's "(Rires)", leaves the sentence where it was.
    while let Some((earlier, _)) = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        text = earlier.trim_end_matches(BETWEEN);
    }
    opens_speech || text.is_empty() || (text.ends_with(['.', '!', '?']) && !text.ends_with(".."))
}

/// By hand, as Unicode's tables would add to the download.
fn capital(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().map(|c| if c == 'ç' { 'Ç' } else { c.to_ascii_uppercase() });
    first.into_iter().chain(letters).collect()
}
