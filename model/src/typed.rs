//! Names and numbers as people type or paste them, and as pandas and R write them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Their letters, without the marks of `#N/A` or `<NA>`.
const MISSING: [&str; 8] = ["", "na", "nan", "null", "none", "undefined", "unknown", "missing"];

/// Soft hyphens, zero-width characters and marks of direction, which come along from web pages.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Trimmed, in half-width forms, and without what cannot be seen. Not for prose, which it would alter.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.trim().into();
    }
    text.nfkc().filter(|&c| !is_invisible(c)).collect::<String>().trim().to_owned().into()
}

/// Whether two names differ only in case, spacing and punctuation.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Whether it is empty, or one of the ways in which programs write that there is no value.
pub fn is_missing(text: &str) -> bool {
    text == r"\N" || MISSING.iter().any(|name| same_name(text, name))
}

/// Also takes `7.0`, `7,00` and `1.47649E+12`.
pub fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    match text.parse::<i64>() {
        Ok(number) => exact(number as f64),
        Err(_) => exact(text.replace(',', ".").parse().ok()?),
    }
}

/// `None` if it has a fraction, or does not fit.
pub fn exact<T: TryFrom<i64>>(number: f64) -> Option<T> {
    T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0 && number.abs() < 1e15)
}
