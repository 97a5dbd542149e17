//! The words that mark a construction in a language. They are data, so a language can bring its own.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use anyhow::{Context, anyhow};
use deixis_model::{Language, text, typed};
use deixis_tasks::text_file;
use serde::Deserialize;

const ENGLISH: &str =
    concat!(include_str!("../../data/en.toml"), include_str!("../../data/en-wordnet.toml"));
const CHINESE: &str = include_str!("../../data/zh.toml");

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marker {
    words: HashSet<String>,
    endings: Vec<String>,
    except: HashSet<String>,
    contains: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Markers {
    pub lengths_without_latin: bool,
    pub comparative: Option<Marker>,
    pub superlative: Option<Marker>,
    pub negation: Option<Marker>,
    pub colour: Option<Marker>,
    pub specific: Option<Marker>,
}

impl Marker {
    /// `words` are a message as the tokeniser cuts it: in lower case and simplified characters.
    pub fn is_in(&self, words: &[String]) -> bool {
        let has_ending = |word: &String| {
            self.endings.iter().any(|ending| word.ends_with(ending)) && !self.except.contains(word)
        };
        words.iter().any(|word| self.words.contains(word) || has_ending(word))
            || (!self.contains.is_empty()
                && self.contains.iter().any(|part| words.concat().contains(part)))
    }
}

/// The built-in markers, and those of `files`, each named for its language.
pub fn load(files: &[PathBuf]) -> anyhow::Result<HashMap<Language, Markers>> {
    let mut all = HashMap::from([
        (Language::english(), toml::from_str(ENGLISH)?),
        (Language::chinese(), toml::from_str(CHINESE)?),
    ]);
    for file in files {
        let read = || {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            let language: Language =
                name.parse().context("name the file for its language, as in fr.toml")?;
            parse(&language, &text_file::read(file)?).map(|markers| (language, markers))
        };
        all.extend([read().with_context(|| format!("cannot use the markers {}", file.display()))?]);
    }
    Ok(all)
}

/// Spells the markers as the tokeniser spells messages, or they would never match.
fn parse(language: &Language, source: &str) -> anyhow::Result<Markers> {
    let source = source.to_lowercase();
    let mut markers: Markers = toml::from_str(&source).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let (line, pasted) =
            (text_file::Lines::of(&source).at(offset), text_file::pasted(&source, offset));
        anyhow!("line {line}: {}", pasted.as_deref().unwrap_or(error.message()))
    })?;
    let spelt = |word: &String| text::folded(language, &typed::plain(word));
    let Markers { comparative, superlative, negation, colour, specific, .. } = &mut markers;
    for marker in [comparative, superlative, negation, colour, specific].into_iter().flatten() {
        *marker = Marker {
            words: marker.words.iter().map(spelt).collect(),
            endings: marker.endings.iter().map(spelt).collect(),
            except: marker.except.iter().map(spelt).collect(),
            contains: marker.contains.iter().map(spelt).collect(),
        };
    }
    Ok(markers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_match_however_they_were_typed() {
        for (tag, list, message) in [
            ("en", "endings = ['n’t']", "isn't red"),
            ("fr", "words = ['Fonce\u{301}\u{a0}']", "vert foncé"),
            ("fr", "words = ['\u{200b}pas']", "pas vert"),
            ("zh", "contains = ['沒']", "沒那麼綠"),
        ] {
            let language = tag.parse().unwrap();
            let markers = parse(&language, &format!("[negation]\n{list}")).unwrap();
            assert!(markers.negation.unwrap().is_in(&text::words(&language, message)), "{list}");
        }
    }

    #[test]
    fn curly_quotes_are_named_with_their_line() {
        let error = parse(&Language::english(), "[negation]\nwords = [“not”]").err().unwrap();
        assert!(error.to_string().starts_with("line 2: it has a curly quotation mark"), "{error}");
    }
}
