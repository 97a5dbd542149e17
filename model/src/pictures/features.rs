//! What two descriptions can share: words, pairs of words, and runs of characters.

use std::hash::{DefaultHasher, Hash, Hasher};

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
    pub fn of<'a>(messages: impl DoubleEndedIterator<Item = &'a str>) -> Self {
        let (mut all, mut left) = (Vec::new(), MOST_CHARACTERS);
        for message in messages.rev() {
            let message = String::from_iter(message.chars().take(left));
            left -= message.chars().count();
            let mut words = plain_words(&message);
            // Early in a game, nothing else shows that these are common.
            if words.len() > 1 {
                words.retain(|word| !["a", "an", "the"].contains(&word.as_str()));
            }
            all.extend(words.windows(2).map(|pair| Feature::new(pair, true)));
            for word in &words {
                all.push(Feature::new(word, true));
                // One Chinese character says as much as a few letters.
                let (letters, lengths): (Vec<_>, _) = match word.chars().any(is_han) {
                    true => (word.chars().collect(), 1..=2),
                    false => (format!(" {word} ").chars().collect(), 3..=5),
                };
                let runs = lengths.flat_map(|length| letters.windows(length));
                all.extend(runs.map(|run| Feature::new(run, false)));
            }
        }
        all.sort_unstable();
        all.dedup();
        Self(all)
    }
}

/// Folded alike in every language, since they are only compared.
pub fn plain_words(text: &str) -> Vec<String> {
    let mut words = words(&Language::english(), text);
    // An emoji can be a name.
    words.retain(|word| is_word(word) || word.chars().any(is_emoji));
    words
}

pub fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}')
}
