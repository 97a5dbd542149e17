//! Reads a study file. The templates show every key with its default.

mod fields;

#[cfg(test)]
mod tests;
mod texts;

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

use deixis_app::{protocol::Exit, words::Words};
use deixis_model::Language;
use toml::de::DeTable;
use url::Url;

use super::{Limits, Rates, Study, Treatment, WhenPartnerLost, WhenUnmatched, links::placeholder};
use crate::{
    clock::{MINUTE, Millis, SECOND},
    store::{DEMO, IMPORTED},
    tasks,
    translations::Translations,
};
pub use fields::Fields;
use fields::Notes;

/// What a task gets to read its part of the file with. It takes its own keys from both tables.
pub struct Reading<'a, 'b> {
    pub top: &'a mut Fields<'b>,
    pub limits: &'a mut Fields<'b>,
    pub away_limit_ms: Millis,
    pub idle_limit_ms: Millis,
    /// Where the file's paths start from.
    pub folder: &'a Path,
    /// In the study's language.
    pub words: &'a Words,
    pub translations: &'a Translations,
}

/// What a task makes of its part, with its defaults for the rest.
pub struct TaskPart {
    pub design: tasks::Design,
    pub treatments: Vec<Treatment>,
    pub when_unmatched: WhenUnmatched,
    pub when_partner_lost: WhenPartnerLost,
    pub quota: usize,
    pub consent: String,
    pub instructions: String,
    pub debrief: String,
    /// The quiz's statements, by their keys after `study-quiz-`, and whether each is true.
    pub rules: &'static [(&'static str, bool)],
    /// The language that the quiz checks.
    pub checked: Words,
    pub survey: &'static [&'static str],
}

/// All that is wrong with a file: each mistake's line and its cure.
#[derive(Debug, thiserror::Error)]
pub struct Mistakes {
    path: PathBuf,
    lines: Vec<(usize, String)>,
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} cannot be used:", self.path.display())?;
        self.lines.iter().try_for_each(|(line, cure)| write!(f, "\n  line {line}: {cure}"))
    }
}

impl Study {
    pub fn read(path: &Path, translations: &Translations) -> anyhow::Result<Self> {
        let text = crate::text_file::read(path).map_err(|error| {
            anyhow::anyhow!("cannot read {} ({error}); a study file is UTF-8 text, as `deixis study new` prints", path.display())
        })?;
        Ok(Self::parse(&text, path, translations)?)
    }

    pub fn parse(text: &str, path: &Path, translations: &Translations) -> Result<Self, Mistakes> {
        let notes = Notes::default();
        let study = match DeTable::parse(text) {
            Ok(table) => {
                Some(study(Fields::new(table.into_inner(), 0, &notes), path, translations))
            }
            Err(error) => {
                let cure = format!(
                    "{}; each line is `key = value` or a [heading], with text in straight quotes and / in paths",
                    error.message()
                );
                notes.borrow_mut().push((error.span().map_or(0, |span| span.start), cure));
                None
            }
        };
        let line = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let mut lines: Vec<_> =
            notes.take().into_iter().map(|(offset, cure)| (line(offset), cure)).collect();
        lines.sort();
        study.filter(|_| lines.is_empty()).ok_or_else(|| Mistakes { path: path.into(), lines })
    }
}

fn study(mut top: Fields, path: &Path, translations: &Translations) -> Study {
    let words = top.text("language").and_then(|tag| {
        let words = tag.parse().ok().and_then(|language| translations.get(&language));
        if words.is_none() {
            top.complain(
                "language",
                "has no translation; use \"en\", \"fr\" or \"zh\", or add one with --translation",
            );
        }
        words
    });
    let words = words.or(translations.get(&Language::english())).expect("English is built in");

    let (name, mut limits) = (top.choice("task").unwrap_or_default(), top.table("limits"));
    let reading = Reading {
        away_limit_ms: seconds(&mut limits, "away_seconds", 90),
        idle_limit_ms: seconds(&mut limits, "idle_seconds", 120),
        top: &mut top,
        limits: &mut limits,
        folder: path.parent().unwrap_or(path),
        words,
        translations,
    };
    let task = tasks::read_study(name, reading);
    let mut platform = top.table("platform");
    let parameters = parameters(&mut platform);
    let (mut text, mut survey) = (top.table("text"), top.table("survey"));
    let mut study = Study {
        id: top.name("id"),
        language: words.language().clone(),
        quota: top.whole("quota", 1..=1_000_000).unwrap_or(task.quota),
        repeat_play: top.flag("repeat_play").unwrap_or(false),
        limits: Limits {
            waiting_ms: seconds(&mut limits, "waiting_seconds", 300),
            ready_ms: seconds(&mut limits, "ready_seconds", 30),
            step_ms: limits.whole("step_minutes", 1..=1440).unwrap_or(30) * MINUTE,
            when_unmatched: task.when_unmatched,
            when_partner_lost: task.when_partner_lost,
        },
        pay: rates(top.table("pay")),
        exits: exits(top.table("exit"), &parameters),
        parameters,
        exported: platform.texts("export").unwrap_or_default(),
        quiz: texts::quiz(top.table("quiz"), &task, words),
        survey: texts::survey(&mut survey, task.survey, words),
        consent: text.text("consent").unwrap_or(task.consent),
        instructions: text.text("instructions").unwrap_or(task.instructions),
        debrief: text.text("debrief").unwrap_or(task.debrief),
        treatments: task.treatments,
        task: task.design,
    };
    if [DEMO, IMPORTED].contains(&study.id.as_str()) {
        top.complain("id", "is reserved for games outside any study; choose another");
    }
    study.consent += &texts::terms(&study, words);
    if study.model_may_play() && !study.survey.iter().any(|question| question.id == "partner_human")
    {
        survey.complain("ask", "must include \"partner_human\", since the model may play");
    }
    study
}

fn seconds(fields: &mut Fields, key: &'static str, default: Millis) -> Millis {
    fields.whole(key, 1..=7200).unwrap_or(default) * SECOND
}

/// A study that names no pay promises none.
fn rates(mut fields: Fields) -> Rates {
    let currency = fields.text("currency").unwrap_or("USD".into()).to_uppercase();
    if currency.len() != 3 || !currency.bytes().all(|byte| byte.is_ascii_uppercase()) {
        fields.complain("currency", "must be a three-letter code such as \"USD\" or \"GBP\"");
    }
    let [base, per_correct_round, per_waiting_minute, released] =
        ["base", "per_correct_round", "per_waiting_minute", "released"]
            .map(|key| fields.money(key).unwrap_or_default());
    Rates { currency, base, per_correct_round, per_waiting_minute, released }
}

fn parameters(fields: &mut Fields) -> Vec<String> {
    let participant =
        if fields.has("participant") { fields.name("participant") } else { "PROLIFIC_PID".into() };
    let others =
        fields.texts("record").unwrap_or_default().into_iter().filter(|name| *name != participant);
    [participant.clone()].into_iter().chain(others).collect()
}

fn exits(mut fields: Fields, parameters: &[String]) -> BTreeMap<Exit, String> {
    let mut link = |key| {
        let link = fields.text(key)?;
        let filled = parameters
            .iter()
            .fold(link.clone(), |link, name| link.replace(&placeholder(name), "0"));
        if !Url::parse(&filled).is_ok_and(|url| ["http", "https"].contains(&url.scheme())) {
            fields.complain(key, "must be a whole link, starting with https://");
        } else if filled.contains(['{', '}']) {
            let known: Vec<_> = parameters.iter().map(|name| placeholder(name)).collect();
            fields.complain(
                key,
                format!("names a parameter that [platform] does not; use {}", known.join(" or ")),
            );
        }
        Some(link)
    };
    let other = link("other");
    let fallback = |exit| other.clone().filter(|_| exit != Exit::Completed);
    let links: BTreeMap<_, _> = Exit::ALL
        .into_iter()
        .filter_map(|exit| Some((exit, link(exit.name()).or(fallback(exit))?)))
        .collect();
    if !fields.is_empty() && !fields.has("completed") {
        fields.complain("completed", "is missing; add the link for those who finish");
    }
    if !fields.is_empty()
        && !fields.has("other")
        && Exit::ALL[1..].iter().any(|exit| !fields.has(exit.name()))
    {
        fields.complain("other", "is missing; add it, so that every ending has a link");
    }
    links
}
