//! Reads a study file. The templates show every key with its default.

mod chat_models;
mod survey;
mod terms;
#[cfg(test)]
mod tests;
mod texts;

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use deixis_engine::{
    names::{DEMO, IMPORTED},
    study::Limits,
    time::MINUTE,
};
use deixis_model::Language;
use deixis_tasks::{
    Study,
    chat::{self, Definition},
    model_use::ModelUse,
    pictures::Pictures,
    study_file::{Bounds, Feature, Fields, Files, Folder, Notes, Reading},
    text_file,
};
use deixis_words::Words;
use toml::de::DeTable;

use crate::translations::{Translations, usage};
pub use chat_models::read_chat_models;
use terms::{bar, exits, exported, parameters, rates, retention, seconds};

/// All that is wrong with a file: each mistake's line and its cure.
#[derive(Debug, thiserror::Error)]
pub struct Mistakes {
    path: PathBuf,
    pub lines: ByLine,
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} cannot be used:", self.path.display())?;
        self.lines.iter().try_for_each(|(line, cure)| write!(f, "\n  line {line}: {cure}"))
    }
}

/// Each note's line, and its cure.
pub type ByLine = Vec<(usize, String)>;

/// What a server has for a study besides its own files.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub translations: &'a Translations,
    pub chat_models: &'a [Definition],
    /// Present for an uploaded study.
    pub bounds: Option<&'a Bounds>,
}

impl<'a> From<&'a Translations> for Host<'a> {
    fn from(translations: &'a Translations) -> Self {
        Self { translations, chat_models: &[], bounds: None }
    }
}

pub struct Loaded {
    pub study: Study,
    /// All that its games and texts show.
    pub pictures: Pictures,
    /// Each names the file and a line.
    pub warnings: Vec<String>,
    pub warnings_by_line: ByLine,
    /// The host's, with the study's own.
    pub translations: Translations,
    pub model: ModelUse,
    /// Those that have a seat.
    pub chat_models: Vec<Definition>,
}

/// A study, and what it needs besides.
struct Read {
    study: Study,
    features: Vec<Feature>,
    model: ModelUse,
    chat_models: Vec<Definition>,
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Play,
    RehearsalWithModels,
    /// Its default texts are marked, to find which entries it uses, even in a language that has no
    /// translation yet.
    Translation,
}

pub fn read(path: &Path, translations: &Translations) -> anyhow::Result<Loaded> {
    read_into(Pictures::default(), path, translations.into())
}

/// As [`read`], for `pictures` that know what is stored already.
pub fn read_into(pictures: Pictures, path: &Path, host: Host) -> anyhow::Result<Loaded> {
    load(pictures, path, host, Purpose::Play)
}

/// As [`read`], but a treatment needs no person.
pub fn read_with_models(path: &Path, translations: &Translations) -> anyhow::Result<Loaded> {
    load(Pictures::default(), path, translations.into(), Purpose::RehearsalWithModels)
}

fn load(pictures: Pictures, path: &Path, host: Host, purpose: Purpose) -> anyhow::Result<Loaded> {
    let (Read { study, model, chat_models, .. }, warnings_by_line, translations) =
        parse_into(&pictures, &text_of(path)?, path, host, purpose)?;
    let warnings = named(path, warnings_by_line.clone());
    Ok(Loaded { study, pictures, warnings, warnings_by_line, translations, model, chat_models })
}

fn named(path: &Path, notes: ByLine) -> Vec<String> {
    notes.iter().map(|(line, cure)| format!("{}, line {line}: {cure}", path.display())).collect()
}

/// A file for a translator, with only the entries that this study can show.
pub fn entries(path: &Path) -> anyhow::Result<String> {
    entries_on(&Pictures::default(), path, (&Translations::load(&[])?).into())
}

/// As [`entries`], on a server.
pub fn entries_on(pictures: &Pictures, path: &Path, host: Host) -> anyhow::Result<String> {
    let (read, ..) = parse_into(pictures, &text_of(path)?, path, host, Purpose::Translation)?;
    Ok(usage::excerpt(&read.study.language, &read.used()))
}

pub fn parse(
    text: &str,
    path: &Path,
    translations: &Translations,
) -> Result<(Study, ByLine), Mistakes> {
    let (read, warnings, _) =
        parse_into(&Pictures::default(), text, path, translations.into(), Purpose::Play)?;
    Ok((read.study, warnings))
}

fn text_of(path: &Path) -> anyhow::Result<String> {
    text_file::read(path).map_err(|error| {
        anyhow::anyhow!(
            "cannot read {} ({error}); a study file is UTF-8 text, as `deixis study new` prints",
            path.display()
        )
    })
}

impl Read {
    /// It must have been read for [`Purpose::Translation`].
    fn used(&self) -> Vec<&'static str> {
        usage::of_study(&self.study, &self.features, self.model)
    }
}

fn parse_into(
    pictures: &Pictures,
    text: &str,
    path: &Path,
    host: Host,
    purpose: Purpose,
) -> Result<(Read, ByLine, Translations), Mistakes> {
    let notes = Notes::default();
    let (own, table): (Vec<_>, Vec<_>) =
        table_of(text, path)?.into_iter().partition(|(key, _)| key.get_ref() == "translation");
    let (own, table) = (DeTable::from_iter(own), DeTable::from_iter(table));
    let folder = Folder { path: path.parent().unwrap_or(path), bounds: host.bounds };
    let translations = with_own(host.translations, Fields::new(own, 0, &notes), folder);
    let (files, host) = (Files { folder, pictures }, Host { translations: &translations, ..host });
    let read_with =
        |notes, purpose| study(Fields::new(table.clone(), 0, notes), files, host, purpose);
    let read = read_with(&notes, purpose);
    let mut warnings = warnings_of(&notes, text, path)?;
    let placed = crate::warnings(&read.study).into_iter();
    warnings.extend(placed.map(|one| (offset_of(&table, one.setting), one.text)));
    let (language, unheeded) = (&read.study.language, Notes::default());
    if purpose != Purpose::Translation && !translations.is_whole(language) {
        let marked = read_with(&unheeded, Purpose::Translation);
        if usage::has_english_consent(&marked.study) {
            let text = format!(
                "`consent` is still in English, though `language` is {language}; translate it here"
            );
            warnings.push((offset_of(&table, ["text", "consent"]), text));
        }
        let used = marked.used();
        let warning = untranslated(language, &translations.in_english(language, &used));
        warnings.extend(warning.map(|text| (offset_of(&table, ["language", ""]), text)));
    }
    Ok((read, by_line(text, warnings), translations))
}

/// Adds the file that `translation` names, for this study alone.
fn with_own(hosts: &Translations, mut fields: Fields, folder: Folder) -> Translations {
    let mut all = hosts.clone();
    if let Some(name) = fields.text("translation") {
        match folder.find(&name).map_err(Into::into).and_then(|file| all.add(&file)) {
            Ok(warnings) => warnings
                .iter()
                .for_each(|it| fields.warn("translation", format!("names {name}, {it}"))),
            Err(error) => fields.complain("translation", format!("names {name}: {error:#}")),
        }
    }
    all
}

fn table_of<'a>(text: &'a str, path: &Path) -> Result<DeTable<'a>, Mistakes> {
    let table = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let cure = text_file::pasted(text, offset).unwrap_or(
            "each line is `key = value` or a [heading], with text in straight quotes and / in paths".into(),
        );
        let lines = by_line(text, vec![(offset, format!("{}; {cure}", error.message()))]);
        Mistakes { path: path.into(), lines }
    })?;
    Ok(table.into_inner())
}

/// Each with its offset, unless there are mistakes.
fn warnings_of(notes: &Notes, text: &str, path: &Path) -> Result<Vec<(usize, String)>, Mistakes> {
    match notes.mistakes.take() {
        none if none.is_empty() => Ok(notes.warnings.take()),
        mistakes => Err(Mistakes { path: path.into(), lines: by_line(text, mistakes) }),
    }
}

fn by_line(text: &str, notes: Vec<(usize, String)>) -> ByLine {
    let lines = text_file::Lines::of(text);
    let mut notes: Vec<_> = notes.into_iter().map(|(at, cure)| (lines.at(at), cure)).collect();
    // Each cell finds the mistakes of the settings that it shares with others.
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    notes.sort_by_key(|(line, _)| *line);
    notes
}

fn untranslated(language: &Language, keys: &[&str]) -> Option<String> {
    (!keys.is_empty()).then(|| {
        format!(
            "`language` is {language}, but these entries would reach participants in English: {}. Translate them in what `deixis translation --study FILE` prints, and name that as `translation`, or pass it as --translation {language}.ftl. Write a word that is the same in both as {{ \"Chat\" }}",
            keys.join(", ")
        )
    })
}

/// Where a setting is or, if it is left to its default, where it belongs.
fn offset_of(top: &DeTable, [table, key]: [&str; 2]) -> usize {
    let Some((heading, table)) = top.get_key_value(table) else { return 0 };
    let find = |key: &str| table.get_ref().as_table()?.get_key_value(key);
    // An ending with no link of its own has that of `other`.
    find(key).or_else(|| find("other")).map_or(heading, |(key, _)| key).span().start
}

fn words(top: &mut Fields, translations: &Translations, purpose: Purpose) -> Words {
    let find = |language| match purpose {
        Purpose::Translation => Some(translations.marked(&language)),
        _ => translations.get(&language).cloned(),
    };
    let words = top.text("language").and_then(|tag| {
        let words = tag.parse().ok().and_then(find);
        if words.is_none() {
            top.complain("language", format!("has no translation; {}", translations.cure()));
        }
        words
    });
    words.or_else(|| find(Language::english())).expect("English is built in")
}

fn study(mut top: Fields, files: Files, host: Host, purpose: Purpose) -> Read {
    let translations = host.translations;
    let words = &words(&mut top, translations, purpose);
    let [mut limits, mut text, mut quiz, mut survey] =
        ["limits", "text", "quiz", "survey"].map(|key| top.table(key));
    let [instructions, consent, debrief] =
        ["instructions", "consent", "debrief"].map(|key| files.markdown(&mut text, key));
    let defined = chat::definitions(&mut top, files.folder, host.chat_models);
    let untouched = chat_models::untouched(host.chat_models, &defined);
    let all = defined.iter().map(|(one, _)| one).chain(&untouched);
    let chat_models = Vec::from_iter(all.map(|one| one.model.clone()));
    let reading = Reading {
        chat_models: &chat_models,
        with_models: purpose == Purpose::RehearsalWithModels,
        task: top.choice("task").unwrap_or_default(),
        quiz: &mut quiz,
        instructions: instructions.as_deref(),
        away_limit_ms: seconds(&mut limits, "away_seconds", 90),
        idle_limit_ms: seconds(&mut limits, "idle_seconds", 120),
        top: &mut top,
        limits: &mut limits,
        files,
        words,
        words_in: &|language| translations.get(language).cloned(),
    };
    let (design, task) = deixis_tasks::read_study(reading);
    let mut platform = top.table("platform");
    let parameters = parameters(&mut platform);
    let mut study = Study {
        id: top.name("id"),
        language: words.language().clone(),
        quota: top.whole("quota", 1..=1_000_000).unwrap_or(task.quota),
        repeat_play: top.flag("repeat_play").unwrap_or(false),
        bar: bar(&mut top),
        limits: Limits {
            waiting_ms: seconds(&mut limits, "waiting_seconds", 300),
            ready_ms: seconds(&mut limits, "ready_seconds", 30),
            step_ms: limits.whole("step_minutes", 1..=1440).unwrap_or(30) * MINUTE,
            when_unmatched: task.when_unmatched,
            when_partner_lost: task.when_partner_lost,
        },
        pay: rates(top.table("pay")),
        exits: exits(top.table("exit"), &parameters),
        exported: exported(&mut platform, &parameters),
        signed_links: platform.flag("signed_links").unwrap_or(false),
        parameters,
        quiz: texts::quiz(quiz, &task, words),
        survey: survey::read(&mut survey, task.survey, words),
        retention: retention(top.table("erase")),
        consent: String::new(),
        instructions: instructions.unwrap_or(task.instructions),
        debrief: debrief.unwrap_or(task.debrief),
        treatments: task.treatments,
        task: design,
    };
    if [DEMO, IMPORTED].contains(&study.id.as_str()) {
        top.complain("id", "is reserved for games outside any study; choose another");
    }
    let usual = || task.consent.text(study.gives_credit(), words);
    study.consent = consent.unwrap_or_else(usual) + &texts::terms(&study, words);
    let is_asked = study.survey.iter().any(|question| question.id == "partner_human");
    if study.model_may_play() && task.survey.contains(&"partner_human") && !is_asked {
        survey.complain("ask", "must include \"partner_human\", since the model may play");
    }
    let chat_models = chat_models::seated(defined, untouched, &study);
    Read { study, features: task.features, model: task.model, chat_models }
}
