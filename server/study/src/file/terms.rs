//! The settings that any task's study has: who may come, limits, pay, erasure and the platform's links.

use std::collections::{BTreeMap, HashSet};

use deixis_engine::{
    names::is_plain_name,
    study::{Bar, Rates, Retention, exits::fill},
    time::{Millis, SECOND},
};
use deixis_model::typed::same_name;
use deixis_protocol::Exit;
use deixis_tasks::study_file::Fields;
use url::Url;

pub fn bar(top: &mut Fields) -> Option<Bar> {
    let cure = r#"must be "all", or a list of other studies' ids such as ["first-study"]"#;
    if top.holds::<String>("bar") {
        return top.get("bar", cure, |word: String| same_name(&word, "all").then_some(Bar::All));
    }
    let ids = top.texts("bar")?;
    if !ids.iter().all(|id| is_plain_name(id)) {
        top.complain("bar", cure);
    }
    (!ids.is_empty()).then_some(Bar::Studies(ids))
}

pub fn seconds(fields: &mut Fields, key: &'static str, default: Millis) -> Millis {
    fields.whole(key, 1..=7200).unwrap_or(default) * SECOND
}

/// A study that names no pay promises none.
pub fn rates(mut fields: Fields) -> Rates {
    let currency = fields.text("currency").unwrap_or("USD".into()).to_uppercase();
    if currency.len() != 3 || !currency.bytes().all(|byte| byte.is_ascii_uppercase()) {
        fields.complain("currency", "must be a three-letter code such as \"USD\" or \"GBP\"");
    }
    let [base, per_correct_round, per_waiting_minute, released] =
        ["base", "per_correct_round", "per_waiting_minute", "released"]
            .map(|key| fields.money(key).unwrap_or_default());
    Rates { currency, base, per_correct_round, per_waiting_minute, released }
}

pub fn retention(mut fields: Fields) -> Retention {
    let [ids_after_days, text_after_days] = ["ids_after_days", "text_after_days"]
        .map(|key| fields.whole(key, 0..=Retention::MOST_DAYS));
    Retention { ids_after_days, text_after_days }
}

pub fn parameters(fields: &mut Fields) -> Vec<String> {
    let participant =
        if fields.has("participant") { fields.name("participant") } else { "PROLIFIC_PID".into() };
    let others =
        fields.texts("record").unwrap_or_default().into_iter().filter(|name| *name != participant);
    [participant.clone()].into_iter().chain(others).collect()
}

pub fn exported(fields: &mut Fields, parameters: &[String]) -> Vec<String> {
    let names = fields.texts("export").unwrap_or_default();
    let recorded: HashSet<_> = parameters.iter().collect();
    for name in &names {
        if same_name(name, &parameters[0]) {
            fields.complain(
                "export",
                format!("lists {name}, the participant's id, which is never exported; remove it"),
            );
        } else if !recorded.contains(name) {
            fields.complain(
                "export",
                format!("lists \"{name}\", which `record` does not; add it there, spelt the same"),
            );
        }
    }
    names
}

pub fn exits(mut fields: Fields, parameters: &[String]) -> BTreeMap<Exit, String> {
    let known: HashSet<_> = parameters.iter().map(String::as_str).collect();
    let mut link = |key| {
        let link = fields.text(key)?;
        let filled = fill(&link, |name| known.contains(name).then(|| "0".into()));
        let url = Url::parse(filled.as_ref().unwrap_or(&link));
        if !url.is_ok_and(|url| ["http", "https"].contains(&url.scheme())) {
            fields.complain(key, "must be a whole link, starting with https://");
        } else if filled.is_none_or(|filled| filled.contains('}')) {
            let known = parameters.join("} or {");
            fields.complain(
                key,
                format!("names a parameter that [platform] does not; use {{{known}}}"),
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
