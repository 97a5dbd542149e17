//! The languages that this server's pages speak: three built in, and any that a researcher adds.

mod faults;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use deixis_model::Language;
use deixis_protocol::Translation;
use deixis_tasks::text_file::{self, Lines};
use deixis_words::Words;
use fluent_langneg::{
    NegotiationStrategy, accepted_languages, convert_vec_str_to_langids_lossy, negotiate_languages,
};
use fluent_syntax::{
    ast::{Entry, Identifier, Message, Resource},
    parser, serializer,
};

use faults::{Entries, Fault};

/// Starts the keys that browsers are never sent, as only the server uses them, and some hold a quiz's answers.
const PRIVATE: [&str; 3] = ["study-", "stage-", "playground"];

/// Ends the keys that take the place of others in a study for course credit.
const CREDIT: &str = "-credit";

const BUILT_IN: [(&str, &str); 3] =
    [("en", deixis_words::ENGLISH), ("fr", deixis_words::FRENCH), ("zh", deixis_words::CHINESE)];

pub struct Translations(BTreeMap<Language, Words>);

impl Translations {
    /// Each file is named for its language, as in `ar.ftl`.
    pub fn load(files: &[PathBuf]) -> anyhow::Result<Self> {
        let mut translations = Self(BTreeMap::new());
        for (tag, source) in BUILT_IN {
            translations.insert(tag.parse()?, vec![source.into()]);
        }
        for file in files {
            translations
                .add(file)
                .with_context(|| format!("cannot use the translation {}", file.display()))?;
        }
        Ok(translations)
    }

    pub fn get(&self, language: &Language) -> Option<&Words> {
        self.0.get(language)
    }

    pub fn all(&self) -> impl Iterator<Item = &Words> {
        self.0.values()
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
        language.and_then(|language| self.get(&language)).unwrap_or(&self.0[&Language::english()])
    }

    fn add(&mut self, file: &Path) -> anyhow::Result<()> {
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
        let built_in = BUILT_IN.iter().find(|(tag, _)| *tag == language.as_str());
        let earlier = built_in.map_or(deixis_words::ENGLISH, |(_, source)| source);
        if !missing.is_empty() && self.get(&language).is_none() {
            tracing::warn!(
                "{} lacks {} entries, such as {}, which will show in English",
                file.display(),
                missing.len(),
                missing[0]
            );
        }
        let name = if self.get(&language).is_none() {
            format!("language-name = {language}\n")
        } else {
            String::new()
        };
        let (sound, warnings) = sound_part(&source, &own, &parse(earlier)?, &english);
        warnings.iter().for_each(|warning| tracing::warn!("{}, {warning}", file.display()));
        let sources = vec![earlier.into(), name, for_credit(&parse(&sound)?, &missing), sound];
        let direction = self.insert(language, sources).get("direction");
        ensure!(
            ["ltr", "rtl"].contains(&direction.as_str()),
            "`direction` must be ltr or rtl, not {direction}"
        );
        Ok(())
    }

    fn insert(&mut self, language: Language, sources: Vec<String>) -> &Words {
        let public = public(&sources);
        let words =
            Words::new(Translation { language: language.clone(), sources }).with_public(public);
        self.0.entry(language).insert_entry(words).into_mut()
    }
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
    let mut sound = own.clone();
    sound.body.retain(
        |entry| !matches!(entry, Entry::Message(message) if faulty.contains_key(message.id.name)),
    );
    (serializer::serialize(&sound), faulty.into_values().collect())
}

/// Copies a file's `KEY` for each `KEY-credit` that it lacks. Its own words for pay are better than
/// another language's, or another institution's, for credit.
fn for_credit<'a>(file: &Resource<&'a str>, missing: &[&'a str]) -> String {
    let copy = |entry: &Entry<&'a str>| {
        let Entry::Message(message) = entry else { return None };
        let name = *missing.iter().find(|key| key.strip_suffix(CREDIT) == Some(message.id.name))?;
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
