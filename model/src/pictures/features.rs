//! What two descriptions can share: words, pairs of words, and runs of characters.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::clause::{denies, ends_denial};
use crate::{
    Language,
    text::{is_han, is_word, words},
};

/// Of a round's messages, the latest first.
const MOST_CHARACTERS: usize = 1000;

/// Each once, and sorted, so that sums do not depend on a hash map's order.
#[derive(Clone, Debug, Default)]
pub struct Features(pub Vec<Feature>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(u64);

impl Feature {
    /// The lowest bit says whether it is of whole words.
    fn new(of: impl Hash, is_whole: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        of.hash(&mut hasher);
        Self(hasher.finish() << 1 | u64::from(is_whole))
    }

    pub fn weight(self) -> f64 {
        if self.0 & 1 == 1 { 2.0 } else { 1.0 }
    }
}

impl Features {
    /// A word that is denied is another word: *not the dancer* is like only itself.
    pub fn of<'a>(messages: impl DoubleEndedIterator<Item = &'a str>) -> Self {
        Self::among(messages, Some)
    }

    /// Of what they say that the picture is not.
    pub fn denied<'a>(messages: impl DoubleEndedIterator<Item = &'a str>) -> Self {
        Self::among(messages, |(word, is_denied)| is_denied.then_some((word, false)))
    }

    fn among<'a>(
        messages: impl DoubleEndedIterator<Item = &'a str>,
        take: fn(Marked) -> Option<Marked>,
    ) -> Self {
        let (mut all, mut left) = (Vec::new(), MOST_CHARACTERS);
        for message in messages.rev() {
            let message = String::from_iter(message.chars().take(left));
            left -= message.chars().count();
            let mut words = Vec::from_iter(message.lines().flat_map(marked).filter_map(take));
            // Early in a game, nothing else shows that these are common.
            if words.len() > 1 {
                words.retain(|(word, _)| !["a", "an", "the"].contains(&word.as_str()));
            }
            all.extend(words.windows(2).map(|pair| Feature::new(pair, true)));
            for (word, is_denied) in &words {
                all.push(Feature::new((word, is_denied), true));
                // One Chinese character says as much as a few letters.
                let (letters, lengths): (Vec<_>, _) = match word.chars().any(is_han) {
                    true => (word.chars().collect(), 1..=2),
                    false => (format!(" {word} ").chars().collect(), 3..=5),
                };
                let runs = lengths.flat_map(|length| letters.windows(length));
                all.extend(runs.map(|run| Feature::new((run, is_denied), false)));
            }
        }
        all.sort_unstable();
        all.dedup();
        Self(all)
    }
}

/// A word, and whether it is denied.
type Marked = (String, bool);

fn marked(line: &str) -> Vec<Marked> {
    let (mut all, mut is_denied) = (Vec::new(), false);
    // Folded alike in every language, since they are only compared.
    for word in words(&Language::english(), line) {
        is_denied = is_denied && !ends_denial(&word);
        let is_denial = denies(&word);
        // An emoji can be a name.
        if is_word(&word) || word.chars().any(is_emoji) {
            all.push((word, is_denied));
        }
        is_denied |= is_denial;
    }
    all
}

pub fn plain_words(text: &str) -> Vec<String> {
    marked(text).into_iter().map(|(word, _)| word).collect()
}

pub fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}')
}
