//! The chat models of a study, and those that a host offers outside any.

use std::path::Path;

use anyhow::Context;
use deixis_tasks::{
    Study,
    chat::{Definition, definitions},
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
    let seated = |Definition { endpoint, model }| {
        let uses = study.chat_models().filter(|used| used.name == model.name);
        Some(Definition { endpoint, model: uses.max_by_key(|used| used.sees())?.clone() })
    };
    let or_warn = |(definition, fields): (Definition, Fields)| {
        let cure = format!(
            "has no seat; add `chat_model = \"{}\"` to a [[treatment]]",
            definition.model.name
        );
        seated(definition).or_else(|| {
            fields.warn("model", cure);
            None
        })
    };
    defined
        .into_iter()
        .filter_map(or_warn)
        .chain(untouched.into_iter().filter_map(seated))
        .collect()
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
