//! Draws conversations from the model-written rules of model/words/conversations.txt.

use std::collections::HashMap;

use rand::{Rng, seq::IndexedRandom};

use crate::{Act, Language, Stance, corpus::Role};

const SHAPES: &str = include_str!("../../words/conversations.txt");
const ENGLISH: &str = include_str!("../../words/wordings-en.txt");
const CHINESE: &str = include_str!("../../words/wordings-zh.txt");

/// One language's rules, each with its lines and their weights.
pub struct Wordings(HashMap<&'static str, Vec<(u32, &'static str)>>);

pub struct Message {
    pub role: Role,
    pub act: Act,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// Words that describe nothing.
    Frame(String),
    /// A description, by the letter that the scene has for it, and an ending to add.
    Slot(Stance, char, String),
    Words(Stance, String),
    Chat,
}

impl Wordings {
    pub fn of(language: &Language) -> Option<Self> {
        let own = match language.as_str() {
            "en" => ENGLISH,
            "zh" => CHINESE,
            _ => return None,
        };
        let (mut rules, mut name) = (HashMap::<_, Vec<_>>::new(), "");
        let lines = SHAPES.lines().chain(own.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix('[') {
                name = heading.trim_end_matches(']');
                continue;
            }
            let weighted = line.split_once('*').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
            rules.entry(name).or_default().push(weighted.unwrap_or((1, line)));
        }
        Some(Self(rules))
    }

    /// The choices of a rule that is one plain list.
    pub fn list(&self, rule: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.0[rule][0].1.trim_matches(['(', ')']).split('|')
    }

    /// Every stretch of plain text in the rules, in order.
    pub fn texts(&self) -> Vec<&'static str> {
        let lines = self.0.values().flatten();
        let stretches = lines.flat_map(|(_, line)| line.split(['(', ')', '|', ' ', '=']));
        let is_plain = |text: &&str| !text.contains(['<', '>', '{', '@', '$', '+', '~']);
        let mut texts =
            Vec::from_iter(stretches.filter(is_plain).map(|text| text.trim_end_matches('}')));
        texts.sort_unstable();
        texts
    }

    pub fn draw(&self, rule: &str, rng: &mut impl Rng) -> Vec<Message> {
        let mut script = String::new();
        self.fill(rule, &[], rng, &mut script);
        script.split('@').skip(1).map(message).collect()
    }

    fn fill(&self, rule: &str, arguments: &[&str], rng: &mut impl Rng, script: &mut String) {
        let lines = self.0.get(rule).unwrap_or_else(|| panic!("no rule is named {rule}"));
        let (_, line) = lines.choose_weighted(rng, |line| line.0).expect("a rule has a line");
        let bind = |line: String, (number, argument): (u8, &&str)| {
            line.replace(&format!("${number}"), argument)
        };
        self.expand(&(1..).zip(arguments).fold(line.to_string(), bind), rng, script);
    }

    fn expand(&self, mut text: &str, rng: &mut impl Rng, script: &mut String) {
        while let Some(at) = text.find(['(', '<']) {
            script.push_str(&text[..at]);
            let is_choice = text[at..].starts_with('(');
            let (parts, rest) = bracketed(&text[at + 1..], if is_choice { b'|' } else { b' ' });
            match is_choice {
                true => self.expand(parts.choose(rng).expect("there is one at least"), rng, script),
                false => self.fill(parts[0], &parts[1..], rng, script),
            }
            text = rest;
        }
        script.push_str(text);
    }
}

/// The parts of what comes before the closing bracket, and what follows it.
fn bracketed(text: &str, separator: u8) -> (Vec<&str>, &str) {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'<' => depth += 1,
            b')' | b'>' if depth > 0 => depth -= 1,
            b')' | b'>' => {
                parts.push(&text[start..at]);
                return (parts, &text[at + 1..]);
            }
            _ if byte == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    panic!("a bracket is not closed in {text}")
}

fn message(script: &str) -> Message {
    let (heading, text) = script.split_once(' ').unwrap_or((script, ""));
    let (role, act) = heading.split_once(':').unwrap_or((heading, "other"));
    let is_named = |known: &Act| format!("{known:?}").eq_ignore_ascii_case(act);
    let stretches = text.split(['{', '}']).enumerate();
    let part = |(index, text): (usize, &str)| match index % 2 {
        0 => Part::Frame(text.into()),
        _ => slot(text),
    };
    Message {
        role: if role == "S" { Role::Speaker } else { Role::Listener },
        act: Act::ALL.into_iter().find(is_named).unwrap_or_else(|| panic!("{act} is no act")),
        parts: stretches.map(part).collect(),
    }
}

fn slot(text: &str) -> Part {
    let stance = match &text[..1] {
        "+" => Stance::Said,
        "-" => Stance::Denied,
        "~" => Stance::Retracted,
        "?" => Stance::Asked,
        _ if text == "chat" => return Part::Chat,
        _ => panic!("{text} is no slot"),
    };
    match text.as_bytes()[1] {
        b'=' => Part::Words(stance, text[2..].into()),
        letter => Part::Slot(stance, letter.into(), text[2..].into()),
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    #[test]
    fn every_shape_can_be_worded_in_both_languages_with_no_markup_left() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for language in [Language::english(), Language::chinese()] {
            let wordings = Wordings::of(&language).unwrap();
            for rule in ["apart", "twins", "near", "swapped"].repeat(2000) {
                let messages = wordings.draw(rule, &mut rng);
                assert!(!messages.is_empty());
                for part in messages.iter().flat_map(|message| &message.parts) {
                    match part {
                        Part::Frame(text) => {
                            assert!(!text.contains(['$', '|', ')', '>']), "{text}")
                        }
                        Part::Slot(_, letter, _) => assert!("tabv".contains(*letter)),
                        Part::Words(..) | Part::Chat => {}
                    }
                }
            }
        }
    }
}
