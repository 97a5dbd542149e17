//! Hides what would identify somebody in free text.

use std::{ops::Range, sync::LazyLock};

use deixis_engine::{player::Key, study::SurveyQuestion};
use regex::{Captures, Regex};

/// A shorter recorded value, or one with no digit, is a label such as a group or a wave.
const SHORTEST_RECORDED_ID: usize = 8;
const LONGEST_ID: usize = 128;

static EMAIL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[A-Za-z0-9._%+-]+[@＠][A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+"));
/// The shapes of Prolific's, Connect's and Mechanical Turk's ids, whoever's they are.
static ANY_ID: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?-u:\b)([0-9a-fA-F]{24}|[0-9a-fA-F]{32}|A[A-Z]*[0-9][0-9A-Z]{9,20})(?-u:\b)")
});
/// Seven digits or more, and any name of a colour space before them.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?<space>(?i:rgba?|hs[lvb]a?|cmyk)[ :=]{0,2})?[+(]{0,2}\d([ ().\-]{0,2}\d){6,}")
});
/// A span of years, or a decimal.
static QUANTITY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\(?((19|20)\d\d ?- ?(19|20)\d\d|\d{1,2}\.\d+)$"));
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern("[A-Za-z0-9]+"));

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed")
}

/// The platform ids of some participants.
#[derive(Default)]
pub struct Ids {
    /// In lower case.
    held: Vec<String>,
    /// Of an id that has been erased, only its keyed hash is left to know it by.
    erased: Vec<(String, Key)>,
}

impl Ids {
    /// Takes a participant's own id, and another value of their link only if it looks like one.
    pub fn add(&mut self, value: String, is_own_id: bool) {
        let looks_like_one = value.chars().count() >= SHORTEST_RECORDED_ID
            && value.contains(|c: char| c.is_ascii_digit());
        self.held.extend((is_own_id || looks_like_one).then(|| value.to_ascii_lowercase()));
    }

    pub fn add_erased(&mut self, identity: String, key: Key) {
        self.erased.push((identity, key));
    }

    pub fn extend(&mut self, more: Self) {
        self.held.extend(more.held);
        self.erased.extend(more.erased);
    }

    /// Masks each of these wherever it is not part of a longer run of letters and digits.
    pub fn mask(&self, text: &str) -> String {
        // A lab may number its people from 1.
        if SurveyQuestion::is_point(text) {
            return text.into();
        }
        let lower = text.to_ascii_lowercase();
        let mut found: Vec<_> = self.held_in(&lower).chain(self.erased_in(&lower)).collect();
        found.sort_by_key(|place| place.start);
        let (mut masked, mut done) = (String::new(), 0);
        for Range { start, end } in found {
            if start >= done {
                masked.extend([&text[done..start], "[id]"]);
            }
            done = done.max(end);
        }
        masked + &text[done..]
    }

    /// Masks e-mail addresses, phone numbers and whatever looks like a platform's id, too.
    pub fn mask_all(&self, text: &str) -> String {
        // In this order, the digits of an address or an id are not taken for a phone number.
        let text = self.mask(&EMAIL.replace_all(text, "[email]"));
        let label =
            |found: &Captures| if is_phone(found) { "[phone]" } else { &found[0] }.to_owned();
        NUMBER.replace_all(&ANY_ID.replace_all(&text, "[id]"), label).into_owned()
    }

    fn held_in(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let places = self.held.iter().flat_map(|id| text.match_indices(id));
        let is_joined = |next: Option<char>| next.is_some_and(|c| c.is_ascii_alphanumeric());
        places.map(|(start, id)| start..start + id.len()).filter(move |place| {
            !is_joined(text[..place.start].chars().next_back())
                && !is_joined(text[place.end..].chars().next())
        })
    }

    /// Tries each word, and each run of words with no space between them.
    fn erased_in(&self, text: &str) -> Vec<Range<usize>> {
        if self.erased.is_empty() {
            return Vec::new();
        }
        let words: Vec<_> = WORD.find_iter(text).collect();
        let runs = words.iter().enumerate().flat_map(|(at, first)| {
            let runs = words[at..].iter().map(|last| first.start()..last.end());
            runs.take_while(|run| run.len() <= LONGEST_ID && !text[run.clone()].contains(' '))
        });
        let is_erased = |run: &Range<usize>| {
            self.erased.iter().any(|(identity, key)| key.identity(&text[run.clone()]) == *identity)
        };
        runs.filter(is_erased).collect()
    }
}

/// In this game a long number is as often a colour or, in Chinese, a laugh or a cheer.
fn is_phone(found: &Captures) -> bool {
    let number = &found[0];
    let channels: Vec<_> = number.trim_start_matches('(').split_whitespace().collect();
    let is_channel = |(text, most): (&&str, f32)| {
        !text.starts_with('+') && text.parse().is_ok_and(|value: f32| value <= most)
    };
    let is_colour = found.name("space").is_some()
        || (channels.len() == 3 && channels.iter().zip([360.0, 255.0, 255.0]).all(is_channel));
    let digits: Vec<_> = number.chars().collect();
    let is_drawn_out = digits.chunk_by(|one, next| one == next).count() <= 2;
    !is_colour && !is_drawn_out && !QUANTITY.is_match(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids() -> Ids {
        let (mut ids, key) = (Ids::default(), Key::new("secret"));
        ["ann", "4711"].into_iter().for_each(|id| ids.add(id.into(), true));
        for value in ["A", "2", "afternoon", "wave-2", "Session42"] {
            ids.add(value.into(), false);
        }
        ids.add_erased(key.identity("Bo_Lee.7"), key);
        ids
    }

    #[test]
    fn contact_details_and_ids_are_masked() {
        for (text, masked) in [
            ("mail ann.lee+1234567@example.org.", "mail [email]."),
            ("call +1 (555) 010-4477 or 555.010.4477", "call [phone] or [phone]"),
            ("加我微信13800138000吧", "加我微信[phone]吧"),
            ("电话１３８００１３８０００", "电话[phone]"),
            ("我是5f3bc59ea50f4bb99d89446c，你呢", "我是[id]，你呢"),
            ("in session42, 555 010 447 or +44 20 794", "in [id], [phone] or [phone]"),
            ("你是BO_LEE.7吗? bo_lee.7.", "你是[id]吗? [id]."),
            ("I am ANN, code 4711", "I am [id], code [id]"),
        ] {
            assert_eq!(ids().mask_all(text), masked);
        }
    }

    #[test]
    fn descriptions_are_left_alone() {
        for text in [
            "tanned, like annatto",
            "50% grey, 1970s",
            "rgb 120 200 255",
            "#33aa66",
            "AQUAMARINEISH",
            "47110",
            "a shade 2 steps from afternoon sky, wave-2",
            "bo_lee.77 and bo",
            "hsl 280 50 50",
            "(280 50 50)",
            "cmyk(10 20 30 40)",
            "0.25 0.5 0.75",
            "2333333 哈哈 6666666",
            "so 1970-1980, 33.333333%",
        ] {
            assert_eq!(ids().mask_all(text), text);
        }
    }
}
