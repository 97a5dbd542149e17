//! The stretches of a message that the speaker keeps, cuts or leaves out.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::features::{is_emoji, plain_words};
use crate::{
    Language,
    text::{folded, is_han, is_word, words},
};

const MOST_CHARACTERS: usize = 500;

/// The lists of model/words/picture-words.txt, by their headings.
static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let (mut lists, mut heading) = (HashMap::<_, Vec<_>>::new(), "");
    for line in include_str!("../../words/picture-words.txt").lines() {
        match line.strip_prefix('[') {
            Some(name) => heading = name.trim_end_matches(']'),
            None if line.starts_with('#') => {}
            None => lists.entry(heading).or_default().extend(line.split_whitespace()),
        }
    }
    lists
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Content,
    Negation,
    /// Starts a new detail, as *with* does.
    Joint,
    Filler,
    /// About the players or the game, and not the picture.
    Talk,
}

/// What stands between two marks of punctuation, in lower case.
#[derive(Clone, Debug)]
pub struct Clause {
    pub text: String,
    /// Each word's place in the text.
    pub words: Vec<(Range<usize>, Class)>,
    /// Whether it was typed with a capital after its first letter, as a name would be.
    pub has_capital: bool,
}

impl Clause {
    pub fn all(language: &Language, message: &str) -> Vec<Self> {
        let message = String::from_iter(message.chars().take(MOST_CHARACTERS));
        // A full stop within a word stays, so that an address is seen whole.
        let message = format!("{message} ").replace("..", "\n").replace(". ", "\n");
        let message = message.replace(" - ", "\n");
        let parts = message.split(|mark| ",;!?()\"\n，。；！？、（）“”،؟¿¡".contains(mark));
        parts.map(|part| Self::new(language, part.trim())).filter(|it| it.len() > 0).collect()
    }

    fn new(language: &Language, typed: &str) -> Self {
        let (text, mut from) = (folded(language, typed), 0);
        let mut found = words(language, &text);
        found.retain(|word| is_word(word) || word.chars().any(is_emoji));
        let placed = found.iter().filter_map(|word| {
            let start = from + text[from..].find(word)?;
            from = start + word.len();
            Some((start..from, class(word)))
        });
        let mut words: Vec<_> = placed.collect();
        // It is filler in *this one is*, but not in *one leg*.
        for place in 1..words.len() {
            if &text[words[place - 1].0.clone()] == "one" && words[place].1 == Class::Content {
                words[place - 1].1 = Class::Content;
            }
        }
        Self { text, words, has_capital: typed.chars().skip(1).any(char::is_uppercase) }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The text of some of its words.
    pub fn span(&self, words: Range<usize>) -> &str {
        &self.text[self.words[words.start].0.start..self.words[words.end - 1].0.end]
    }

    pub fn content(&self) -> impl Iterator<Item = &str> {
        let content = self.words.iter().filter(|(_, class)| *class == Class::Content);
        content.map(|(place, _)| &self.text[place.clone()])
    }

    pub fn has_content(&self) -> bool {
        self.content().next().is_some()
    }

    pub fn has(&self, wanted: Class) -> bool {
        self.words.iter().any(|(_, class)| *class == wanted)
    }

    /// Whether some of its words would do for any picture.
    pub fn is_vague(&self, words: Range<usize>) -> bool {
        self.words[words].iter().all(|(place, class)| {
            *class != Class::Content || LISTS["vague"].contains(&&self.text[place.clone()])
        })
    }

    /// Whether it is rude, or may tell who somebody is or how to reach them.
    pub fn is_private(&self) -> bool {
        let (words, text) = (plain_words(&self.text), self.text.trim_end_matches('.'));
        // jieba may cut a listed Chinese word together with its neighbour.
        let unspaced = words.concat();
        let is_there = |entry: &&str| match entry.starts_with(is_han) {
            true => unspaced.contains(entry),
            false => words.iter().any(|word| matches(entry, word)),
        };
        text.contains(['@', '_', '*', '[', ':', '.'])
            || text.chars().filter(|letter| letter.is_numeric()).count() > 2
            || LISTS["private"].iter().any(is_there)
    }
}

fn class(word: &str) -> Class {
    let lists = [
        ("negations", Class::Negation),
        ("joints", Class::Joint),
        ("fillers", Class::Filler),
        ("talk", Class::Talk),
    ];
    let is_in = |(list, _): &(&str, _)| LISTS[list].iter().any(|entry| matches(entry, word));
    lists.into_iter().find(is_in).map_or(Class::Content, |(_, class)| class)
}

/// Whether the words after it say what the picture is not.
pub fn denies(word: &str) -> bool {
    LISTS["denials"].contains(&word)
}

/// As in *not the dancer but the skater*, and *not sure*.
pub fn ends_denial(word: &str) -> bool {
    word.starts_with([',', '.', ';', ':', '!', '?', '(', ')', '。', '、'])
        || LISTS["corrections"].contains(&word)
}

fn matches(entry: &str, word: &str) -> bool {
    entry.strip_suffix('*').map_or(entry == word, |start| word.starts_with(start))
}

/// Whether the lists have a language's everyday words, and so can tell a name from small talk.
pub fn is_listed(language: &Language) -> bool {
    language.place_among(&[Language::english(), Language::chinese()]).is_some()
}

pub fn join<'a>(clauses: impl IntoIterator<Item = &'a str>) -> String {
    clauses.into_iter().fold(String::new(), |text, next| match text.chars().next_back() {
        None => next.into(),
        Some(last) if is_han(last) => format!("{text}，{next}"),
        Some('\u{600}'..='\u{6ff}') => format!("{text}، {next}"),
        Some(_) => format!("{text}, {next}"),
    })
}
