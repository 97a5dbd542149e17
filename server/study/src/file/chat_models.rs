//! The chat models of a study, and those that a host offers outside any.

use std::{path::Path, time::Duration};

use anyhow::Context;
use deixis_protocol::PlayerKind;
use deixis_tasks::{
    AnyDesign, Study,
    chat::{Definition, Endpoint, definitions},
    study_file::{Fields, Folder, Notes},
    text_file,
};

use super::{by_line, named, table_of, warnings_of};

/// Those that the host offers, and that the file has no table for.
pub fn untouched(offered: &[Definition], defined: &[(Definition, Fields)]) -> Vec<Definition> {
    let is_new =
        |offer: &&Definition| defined.iter().all(|(own, _)| own.model.name != offer.model.name);
    offered.iter().filter(is_new).cloned().collect()
}

/// Those that have a seat, each as its most demanding cell uses it.
pub fn seated(
    defined: Vec<(Definition, Fields)>,
    untouched: Vec<Definition>,
    study: &Study,
) -> Vec<Definition> {
    let seated = |Definition { mut endpoint, model }, warn: &dyn Fn(String)| {
        let uses = study.chat_models().filter(|used| used.name == model.name);
        fit_limits(&mut endpoint, &model.name, study, warn);
        Some(Definition { endpoint, model: uses.max_by_key(|used| used.sees())?.clone() })
    };
    let or_warn = |(definition, fields): (Definition, Fields)| {
        let cure = format!(
            "has no seat; add `chat_model = \"{}\"` to a [[treatment]]",
            definition.model.name
        );
        seated(definition, &|cure| fields.warn("timeout_seconds", cure)).or_else(|| {
            fields.warn("model", cure);
            None
        })
    };
    let offered = untouched.into_iter().filter_map(|offer| seated(offer, &drop));
    defined.into_iter().filter_map(or_warn).chain(offered).collect()
}

/// Nobody waits longer for a chat model than they would for a person.
fn fit_limits(endpoint: &mut Endpoint, name: &str, study: &Study, warn: &dyn Fn(String)) {
    let AnyDesign::Reference(design) = &study.task else { return };
    let cells = study.treatments.iter().filter(|cell| cell.people() > 0);
    let cells = cells.filter(|cell| cell.chat_models().any(|model| model.name == name));
    let games = cells.flat_map(|cell| design.games_of(cell));
    let games = games.filter(|(_, seats)| seats.contains(&PlayerKind::Model));
    let games = Vec::from_iter(games.map(|(plan, _)| &plan.game));
    let [clock, idle] = [
        games.iter().flat_map(|game| [game.round_ms, game.speak_ms]).flatten().min(),
        games.iter().filter_map(|game| game.idle_limit_ms).min(),
    ]
    .map(|least| least.map_or(Duration::MAX, |millis| Duration::from_millis(millis as u64)));
    endpoint.patience = endpoint.patience.min(idle);
    let timeout = endpoint.timeout;
    let warn = |limit: Duration, what: &str, cure: &str| {
        if limit < timeout {
            let [timeout, limit] = [timeout, limit].map(|time| time.as_secs_f64());
            warn(format!("gives {name} {timeout} s for a call, but {what} {limit} s. {cure}"));
        }
    };
    warn(
        clock,
        "its game's clock has only",
        "The clock stops while a chat model answers, so its rounds can run longer than people's, and give it away; lengthen the clock, or use a quick model and lower this",
    );
    warn(idle, "`idle_seconds` end its game after", "Raise those, or lower this");
}

/// A file of nothing but `[chat_model.NAME]` tables, for the demo and the stage.
pub fn read_chat_models(path: &Path) -> anyhow::Result<Vec<Definition>> {
    let text = text_file::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let notes = Notes::default();
    let mut top = Fields::new(table_of(&text, path)?, 0, &notes);
    if !top.has("chat_model") {
        top.complain(
            "chat_model",
            "is missing; add [chat_model.NAME], as docs/chat-models.md shows",
        );
    }
    let budgeted = |(definition, fields): (Definition, Fields)| {
        if !fields.has("total_tokens") {
            fields.complain(
                "total_tokens",
                "is missing; any visitor can spend these, so set a budget such as 500000",
            );
        }
        definition
    };
    let all = definitions(&mut top, Folder::at(path.parent().unwrap_or(path)), &[]);
    let all = all.into_iter().map(budgeted).collect();
    drop(top);
    let warnings = by_line(&text, warnings_of(&notes, &text, path)?);
    named(path, warnings).iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(all)
}
