//! Turns English rounds into rough Chinese ones, word by word.
//!
//! There are eleven English rounds for each Chinese one, and descriptions of a colour are short
//! and ordered alike in both languages. The result teaches meanings, and is never imitated.

use std::collections::HashMap;

use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{
    Language,
    corpus::{Role, Round},
    text::words,
};

const LONGEST_PHRASE: usize = 3;
/// How often a bracketed part is kept at the end of a clause, and inside one.
const KEPT_AT_END: f64 = 0.65;
const KEPT_INSIDE: f64 = 0.08;

/// The English rounds that the glossary covers, in Chinese; none unless some rounds are Chinese.
pub fn translated(rounds: &[Round]) -> Vec<Round> {
    if !rounds.iter().any(|round| round.language == Language::chinese()) {
        return Vec::new();
    }
    let glossary = Glossary::built_in();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let translate = |round: &Round| {
        let mut round = Round { language: Language::chinese(), ..round.clone() };
        for message in &mut round.messages {
            let text = glossary.translate(&message.text, &mut rng);
            // A round can do without what its listener said.
            message.text = text.or((message.role == Role::Listener).then(String::new))?;
        }
        round.messages.retain(|message| !message.text.is_empty());
        Some(round)
    };
    rounds
        .iter()
        .filter(|round| round.language == Language::english())
        .filter_map(translate)
        .collect()
}

pub struct Glossary<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Glossary<'a> {
    pub fn built_in() -> Self {
        Self::parse(include_str!("../../words/en-zh.txt"))
    }

    fn parse(text: &'a str) -> Self {
        let mut entries = HashMap::from([(",", vec![","])]);
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        for (phrases, renderings) in lines.filter_map(|line| line.split_once(" = ")) {
            for phrase in phrases.split(", ") {
                entries.insert(phrase, renderings.split(' ').collect());
            }
        }
        Self(entries)
    }

    pub fn translate(&self, message: &str, rng: &mut impl Rng) -> Option<String> {
        let words = words(&Language::english(), message);
        let mut rest = &words[..];
        let mut parts = Vec::new();
        while let Some(word) = rest.first() {
            let mut lengths = (1..=LONGEST_PHRASE.min(rest.len())).rev();
            let phrase = lengths.find_map(|n| Some((n, self.render(&rest[..n].join(" "), rng)?)));
            let (length, part) = phrase.or_else(|| Some((1, self.inflect(word, rng)?)))?;
            parts.extend(Some(part).filter(|part| part != "-"));
            rest = &rest[length..];
        }
        let mut text = String::new();
        for (index, part) in parts.iter().enumerate() {
            let (fixed, optional) = part.split_once('(').unwrap_or((part, ""));
            let at_end =
                parts.get(index + 1).is_none_or(|next| [",", "。"].contains(&next.as_str()));
            text.push_str(fixed);
            if rng.random_bool(if at_end { KEPT_AT_END } else { KEPT_INSIDE }) {
                text.push_str(optional.trim_end_matches(')'));
            }
        }
        Some(text).filter(|text| !text.is_empty())
    }

    /// The nth rendering is chosen 1/n times as often as the first.
    fn render(&self, phrase: &str, rng: &mut impl Rng) -> Option<String> {
        let ranked: Vec<_> = self.0.get(phrase)?.iter().zip(1u8..).collect();
        let (chosen, _) = ranked.choose_weighted(rng, |&(_, rank)| 1.0 / f64::from(rank)).ok()?;
        Some(chosen.to_string())
    }

    /// Renders `darker`, `bluest` or `reddish` from its stem and its ending.
    fn inflect(&self, word: &str, rng: &mut impl Rng) -> Option<String> {
        ["er", "est", "ish", "y", "s"].into_iter().find_map(|ending| {
            let stem =
                word.strip_suffix(ending).filter(|stem| stem.len() >= 3 && stem.is_ascii())?;
            let spellings = [stem, &format!("{stem}e"), &stem[..stem.len() - 1]];
            let stem = spellings.into_iter().find_map(|stem| self.render(stem, rng))?;
            let template = self.render(&format!("+{ending}"), rng)?;
            Some(if stem == "-" { stem } else { template.replace('~', &stem.replace("(色)", "")) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_and_endings_are_rendered_and_an_unknown_word_drops_the_message() {
        let entries =
            "+er = 更~\nthe, one = -\nblue = 蓝\nsky blue = 天蓝\nred = 红(色)\nnot = 不是";
        let glossary = Glossary::parse(entries);
        let translate = |text| glossary.translate(text, &mut ChaCha8Rng::seed_from_u64(0));
        assert_eq!(translate("The bluer one, not sky blue").unwrap(), "更蓝,不是天蓝");
        assert_eq!(translate("redder").unwrap(), "更红");
        assert_eq!(translate("blue whale"), None);
        assert_eq!(translate("the one"), None);
    }
}
