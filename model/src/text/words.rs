//! Cuts text in any script into words, and joins tokens back into text.

use std::sync::LazyLock;

use ferrous_opencc::{OpenCC, config::BuiltinConfig};
use jieba_rs::Jieba;
use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::Language;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);
static SIMPLIFIER: LazyLock<OpenCC> = LazyLock::new(|| {
    OpenCC::from_config(BuiltinConfig::T2s).expect("the conversion tables are compiled in")
});

/// Languages whose readers would take simplified characters for misspellings.
const KEEP_THEIR_CHARACTERS: [&str; 6] = ["ja", "ko", "yue", "zh-hant", "zh-hk", "zh-tw"];

/// Loads the Chinese dictionaries now, so that no player waits for them.
pub fn warm_up() {
    LazyLock::force(&JIEBA);
    LazyLock::force(&SIMPLIFIER);
}

/// In lower case, half width and simplified characters.
pub fn folded(language: &Language, text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase().replace('’', "'");
    let simplifies = text.chars().any(is_han) && !keeps_its_characters(language);
    if simplifies { SIMPLIFIER.convert(&text) } else { text }
}

/// The words and punctuation of a message, [`folded`].
///
/// jieba cuts Chinese. Unicode's word boundaries cut the rest, which leaves other scripts that
/// have no spaces, such as Thai, as single letters with their marks.
pub fn words(language: &Language, message: &str) -> Vec<String> {
    let text = folded(language, message);
    // Unicode keeps `green.dull` and `dull_green` whole; in a chat they are two words.
    let text = text.replace('.', " . ").replace(':', " : ").replace('_', " ");
    let characters: Vec<char> = text.chars().collect();
    let mut words = Vec::new();
    for run in characters.chunk_by(|&a, &b| is_han(a) == is_han(b)) {
        let text = String::from_iter(run);
        if is_han(run[0]) {
            words.extend(JIEBA.cut(&text, true).iter().map(|token| token.word.to_owned()));
        } else {
            let cut = text.split_word_bounds().map(str::trim).filter(|word| !word.is_empty());
            words.extend(cut.map(String::from));
        }
    }
    words.dedup_by(|a, b| a == b && !is_word(a));
    words
}

fn keeps_its_characters(language: &Language) -> bool {
    KEEP_THEIR_CHARACTERS.iter().any(|tag| {
        let rest = language.as_str().strip_prefix(tag);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    })
}

pub fn is_han(character: char) -> bool {
    !character.is_ascii() && character.script() == Script::Han
}

/// Whether a word is in a script that is written with no spaces.
pub fn is_unspaced(word: &str) -> bool {
    use Script::{Han, Khmer, Lao, Myanmar, Thai};
    !word.is_ascii() && matches!(script(word), Some(Han | Thai | Lao | Khmer | Myanmar))
}

/// As it is typed by somebody who leaves the accents out.
pub fn unaccented(word: &str) -> String {
    if word.is_ascii() {
        return word.into();
    }
    word.nfd().filter(|&letter| canonical_combining_class(letter) == 0).nfc().collect()
}

/// False for punctuation and emoji.
pub fn is_word(token: &str) -> bool {
    token.chars().any(char::is_alphanumeric)
}

/// The script of a word's first letter. Kana count as Han, since Japanese mixes them freely.
pub fn script(word: &str) -> Option<Script> {
    Some(match word.chars().find(|c| c.is_alphabetic())?.script() {
        Script::Hiragana | Script::Katakana => Script::Han,
        script => script,
    })
}

/// Writes tokens as a message. `spaced` says whether the language puts spaces between words.
pub fn join<'a>(tokens: impl IntoIterator<Item = &'a str>, spaced: bool) -> String {
    let mut text = String::new();
    for token in tokens {
        if let Some(ending) = token.strip_prefix('+').filter(|ending| !ending.is_empty()) {
            text.push_str(ending);
        } else if token == "," && text.ends_with(is_han) {
            text.push('，');
        } else {
            if spaced && is_word(token) && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(token);
        }
    }
    text
}
