//! The languages that this server's pages speak: nine built in, and any that a researcher adds.

mod faults;
#[cfg(test)]
mod tests;
pub mod usage;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use deixis_model::Language;
use deixis_tasks::text_file::{self, Lines};
use deixis_words::{Translation, Words};
use fluent_langneg::{
    NegotiationStrategy, accepted_languages, convert_vec_str_to_langids_lossy, negotiate_languages,
};
use fluent_syntax::{
    ast::{Entry, Identifier, Message, Resource},
    parser, serializer,
};

use faults::{Entries, Fault};

/// Starts the keys that browsers are never sent, as only the server uses them, and some hold a quiz's answers.
const PRIVATE: [&str; 4] = ["study-", "stage-", "playground", "way-"];

/// Ends the keys that take the place of others in a study for course credit.
const CREDIT: &str = "-credit";
/// Ends those that do so in the demo, where nobody is paid.
const DEMO: &str = "-demo";

/// Those that have every entry.
const WHOLE: [(&str, &str); 3] =
    [("en", deixis_words::ENGLISH), ("fr", deixis_words::FRENCH), ("zh", deixis_words::CHINESE)];

#[derive(Clone)]
pub struct Translations(BTreeMap<Language, Texts>);

#[derive(Clone)]
struct Texts {
    words: Words,
    /// Fluent files; a later one overrides an earlier one.
    sources: Vec<String>,
}

impl Translations {
    /// Each file is named for its language, as in `ar.ftl`.
    pub fn load(files: &[PathBuf]) -> anyhow::Result<Self> {
        let mut translations = Self(BTreeMap::new());
        for (tag, _) in WHOLE.into_iter().chain(deixis_words::PARTIAL) {
            let language = tag.parse()?;
            let source = built_in_or_english(&language);
            translations.insert(language, vec![source]);
        }
        for file in files {
            let warnings = translations
                .add(file)
                .with_context(|| format!("cannot use the translation {}", file.display()))?;
            warnings.iter().for_each(|warning| tracing::warn!("{}, {warning}", file.display()));
        }
        Ok(translations)
    }

    pub fn get(&self, language: &Language) -> Option<&Words> {
        Some(&self.0.get(language)?.words)
    }

    /// As [`Self::get`], but `pt` serves for `pt-br`.
    pub fn nearest(&self, language: &Language) -> Option<&Words> {
        self.all().nth(language.place_among(self.0.keys())?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Words> {
        self.0.values().map(|texts| &texts.words)
    }

    /// For an error about a language that is not here.
    pub fn cure(&self) -> String {
        let tags = Vec::from_iter(self.0.keys().map(Language::as_str)).join(", ");
        format!("use one of {tags}, or add one with --translation or a study's `translation`")
    }

    /// Names what the demo, the stage and the playground would show in English.
    pub fn demo_warnings(&self) -> Vec<String> {
        let keys = usage::of_demo();
        let warning = |language| {
            let english = self.in_english(language, &keys);
            let (first, count) = (english.first()?, english.len());
            Some(format!(
                "in {language}, the demo shows {count} entries in English, such as {first}"
            ))
        };
        self.0.keys().filter_map(warning).collect()
    }

    /// Whether it is built in with every entry, and no file has changed it.
    pub(crate) fn is_whole(&self, language: &Language) -> bool {
        WHOLE.iter().any(|(tag, _)| *tag == language.as_str()) && self.sources(language).len() == 1
    }

    /// Those of `keys` that a language lacks, or has left as they are in English.
    pub(crate) fn in_english<'a>(&self, language: &Language, keys: &[&'a str]) -> Vec<&'a str> {
        if is_english(language) {
            return Vec::new();
        }
        let sources = self.sources(language).join("\n");
        let files = [&sources, deixis_words::ENGLISH, built_in(language)].map(sound);
        let [shown, english, built_in] = files.each_ref().map(|file| Entries::of(&[file]));
        let is_untranslated = |key: &&str| {
            let letters = shown.letters(key);
            // Where a file lacks `KEY-credit` or `KEY-demo`, its `KEY` is shown.
            let originals = [*key, unpaid_twin_of(key).unwrap_or(key)];
            !letters.is_empty()
                && letters != built_in.letters(key)
                && originals.iter().any(|key| english.letters(key) == letters)
        };
        // Neither is a word of English.
        let is_worded = |key: &&str| *key != "direction" && !key.starts_with("seat-");
        keys.iter().copied().filter(is_worded).filter(is_untranslated).collect()
    }

    /// A language's words, or English ones, with each of a study's default texts marked by its key.
    pub(crate) fn marked(&self, language: &Language) -> Words {
        let sources = self.sources(language).iter().map(|source| usage::mark(source)).collect();
        Words::new(Translation { language: language.clone(), sources })
    }

    fn sources(&self, language: &Language) -> Vec<String> {
        let texts = self.0.get(language);
        texts.map_or_else(|| vec![built_in_or_english(language)], |texts| texts.sources.clone())
    }

    /// The best match for an `Accept-Language` header, or else English.
    pub fn negotiate(&self, accepted: &str) -> &Words {
        let offered = convert_vec_str_to_langids_lossy(self.0.keys().map(Language::as_str));
        let best = negotiate_languages(
            &accepted_languages::parse(accepted),
            &offered,
            None,
            NegotiationStrategy::Lookup,
        );
        let language = best.first().and_then(|tag| tag.to_string().parse().ok());
        language
            .and_then(|language| self.get(&language))
            .unwrap_or(&self.0[&Language::english()].words)
    }

    /// Returns its warnings.
    pub(crate) fn add(&mut self, file: &Path) -> anyhow::Result<Vec<String>> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let language: Language =
            name.parse().context("name the file for its language, as in ar.ftl")?;
        let source = text_file::read(file)?;

        let (english, own) = (parse(deixis_words::ENGLISH)?, parse(&source)?);
        let (known, given) = (keys(&english), keys(&own));
        let unknown: Vec<_> = given.difference(&known).copied().collect();
        ensure!(
            unknown.is_empty(),
            "no page uses {}; `deixis translation` prints the keys",
            unknown.join(", ")
        );
        let missing: Vec<_> = known.difference(&given).copied().collect();
        // A file made for an earlier release lacks the newer keys, and must still work.
        let earlier = built_in_or_english(&language);
        let mut defaults = String::new();
        if self.get(&language).is_none() {
            defaults += &format!("language-name = {language}\n");
        }
        // The note that a model wrote the translation holds only while most of that one is shown.
        let replaced = keys(&sound(built_in(&language)));
        if 2 * replaced.intersection(&given).count() > replaced.len() {
            defaults += "language-note = { \"\" }\n";
        }
        let (kept, warnings) = sound_part(&source, &own, &sound(&earlier), &english);
        let sources = vec![earlier, defaults, for_unpaid(&parse(&kept)?, &missing), kept];
        let direction = self.insert(language, sources).get("direction");
        ensure!(
            ["ltr", "rtl"].contains(&direction.as_str()),
            "`direction` must be ltr or rtl, not {direction}"
        );
        Ok(warnings)
    }

    fn insert(&mut self, language: Language, sources: Vec<String>) -> &Words {
        let public = public(&sources);
        let translation = Translation { language: language.clone(), sources: sources.clone() };
        let words = Words::new(translation).with_public(public);
        &self.0.entry(language).insert_entry(Texts { words, sources }).into_mut().words
    }
}

fn is_english(language: &Language) -> bool {
    language.place_among([&Language::english()]).is_some()
}

/// Empty if there is none.
fn built_in(language: &Language) -> &'static str {
    let primary = language.as_str().split('-').next();
    let whole = WHOLE.into_iter().find(|(tag, _)| *tag == language.as_str());
    let partial = || deixis_words::PARTIAL.into_iter().find(|(tag, _)| Some(*tag) == primary);
    whole.or_else(partial).map_or("", |(_, source)| source)
}

/// A wording for every entry.
fn built_in_or_english(language: &Language) -> String {
    let is_whole = WHOLE.iter().any(|(tag, _)| *tag == language.as_str());
    format!("{}\n{}", if is_whole { "" } else { deixis_words::ENGLISH }, built_in(language))
}

/// Parses what is built in, or has been checked.
fn sound(source: &str) -> Resource<&str> {
    parser::parse(source).unwrap_or_else(|(kept, _)| kept)
}

fn is_private(key: &str) -> bool {
    PRIVATE.iter().any(|start| key.starts_with(start))
}

/// `source` without the entries that would show a name in braces, and a warning for each of those.
fn sound_part<'a>(
    source: &'a str,
    own: &'a Resource<&'a str>,
    earlier: &'a Resource<&'a str>,
    english: &'a Resource<&'a str>,
) -> (String, Vec<String>) {
    let (entries, english, lines) =
        (Entries::of(&[earlier, own]), Entries::of(&[english]), Lines::of(source));
    // The parser's texts are slices of what it read.
    let line_of = |part: &str| {
        let offset = (part.as_ptr() as usize).checked_sub(source.as_ptr() as usize);
        offset.filter(|&offset| offset < source.len()).map(|offset| lines.at(offset))
    };
    let mut faulty = BTreeMap::new();
    for key in keys(own) {
        let mut variables = english.variables(key);
        // Every refusal is given the limit, though only one needs it in English.
        variables.extend((key.starts_with("refused-") && variables.is_empty()).then_some("limit"));
        if let Some(Fault { at, cure }) = entries.fault(key, &variables) {
            let line = line_of(at).or(line_of(key)).unwrap_or(1);
            faulty.insert(
                key,
                format!("line {line}: `{key}` {cure}. Until then, the built-in wording is shown"),
            );
        }
    }
    if faulty.is_empty() {
        return (source.into(), Vec::new());
    }
    let mut kept = own.clone();
    kept.body.retain(
        |entry| !matches!(entry, Entry::Message(message) if faulty.contains_key(message.id.name)),
    );
    (serializer::serialize(&kept), faulty.into_values().collect())
}

/// The `KEY` of a `KEY-credit` or a `KEY-demo`.
fn unpaid_twin_of(key: &str) -> Option<&str> {
    key.strip_suffix(CREDIT).or(key.strip_suffix(DEMO))
}

/// Copies a file's `KEY` for each `KEY-credit` or `KEY-demo` that it lacks. Its own words for pay are
/// better than another language's, or another institution's.
fn for_unpaid<'a>(file: &Resource<&'a str>, missing: &[&'a str]) -> String {
    let copy = |entry: &Entry<&'a str>| {
        let Entry::Message(message) = entry else { return None };
        let name = *missing.iter().find(|key| unpaid_twin_of(key) == Some(message.id.name))?;
        Some(Entry::Message(Message { id: Identifier { name }, ..message.clone() }))
    };
    serializer::serialize(&Resource { body: file.body.iter().filter_map(copy).collect() })
}

/// One file with the last wording of each key that browsers may see.
fn public(sources: &[String]) -> String {
    let entries = sources.iter().flat_map(|source| {
        parser::parse_runtime(source.as_str()).map_or(Vec::new(), |file| file.body)
    });
    let keyed = entries.filter_map(|entry| match &entry {
        Entry::Message(message) if !is_private(message.id.name) => {
            Some((message.id.name.to_owned(), entry))
        }
        Entry::Term(term) => Some((format!("-{}", term.id.name), entry)),
        _ => None,
    });
    serializer::serialize(&Resource {
        body: keyed.collect::<BTreeMap<_, _>>().into_values().collect(),
    })
}

fn parse(source: &str) -> anyhow::Result<Resource<&str>> {
    parser::parse(source).map_err(|(_, errors)| {
        let error = &errors[0];
        let junk = error.slice.clone().unwrap_or(error.pos.clone());
        // Text may hold any character, so only one that indents it or stops the parser is suspect.
        let stop = source.get(error.pos.start..).and_then(|rest| rest.chars().next());
        let indents = source
            .get(junk.clone())
            .unwrap_or_default()
            .lines()
            .filter_map(|line| line.chars().next());
        let suspect = stop.into_iter().chain(indents).find_map(|character| match character {
            '\t' => Some("it has a tab; indent with spaces".into()),
            _ => text_file::lookalike(character),
        });
        let cure =
            suspect.unwrap_or("each entry is `key = text`, with values written { $name }".into());
        anyhow!("line {}: {error}; {cure}", Lines::of(source).at(junk.start))
    })
}

fn keys<'a>(file: &Resource<&'a str>) -> BTreeSet<&'a str> {
    let key = |entry: &Entry<&'a str>| match entry {
        Entry::Message(message) => Some(message.id.name),
        _ => None,
    };
    file.body.iter().filter_map(key).collect()
}
