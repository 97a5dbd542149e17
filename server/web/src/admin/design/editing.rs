//! Changes to a study's text. Each names the revision that its author saw, and is merged with any later one.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Form,
    extract::{Path, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use deixis_store::Revision;
use diffy::{ConflictStyle, MergeOptions};
use serde::Deserialize;
use toml_edit::DocumentMut;

use super::{
    Design, Unsaved, back_to, limits, revision, save, saved,
    settings::{self, Setting, get, set},
};
use crate::admin::{
    Admin, Problem, User,
    actions::{Field, Outcome},
    pages,
};

#[derive(Deserialize)]
pub struct TextForm {
    base: i64,
    text: String,
}

#[derive(Deserialize)]
pub struct SettingsForm {
    base: i64,
    #[serde(flatten)]
    typed: HashMap<String, String>,
}

pub async fn save_text(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(TextForm { base, text }): Form<TextForm>,
) -> Result<Response, Problem> {
    let (base, text) = (revision(&admin, &study, Some(base)).await?, whole_lines(&text));
    let unsaved =
        save(&admin, &user, &study, "Edited the text", |latest| merge(&base, &text, latest));
    answer(&admin, &user, &study, unsaved.await?, "/text").await
}

/// Only the settings that were changed in the form are changed in the text.
pub async fn save_form(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(SettingsForm { base, typed }): Form<SettingsForm>,
) -> Result<Response, Problem> {
    let base = revision(&admin, &study, Some(base)).await?;
    let seen: DocumentMut =
        base.text.parse().or(Err(Problem::Refused("Mend the study’s text first.")))?;
    let changed = Vec::from_iter(settings::all().filter_map(|&Setting(key, _, kind, _)| {
        let value = typed.get(key)?.replace("\r\n", "\n").trim().to_owned();
        (value != get(&seen, key)).then_some((key, kind, value))
    }));
    let apply = |mut file: DocumentMut| {
        changed.iter().for_each(|(key, kind, value)| set(&mut file, key, *kind, value));
        file.to_string()
    };
    let change = |latest: &mut Revision| {
        let agrees = |file: &DocumentMut| {
            changed
                .iter()
                .all(|(key, _, value)| [&get(&seen, key), value].contains(&&get(file, key)))
        };
        let Some(file) = latest.text.parse().ok().filter(agrees) else {
            return merge(&base, &apply(seen.clone()), latest);
        };
        latest.text = apply(file);
        Ok(())
    };
    let what = format!("Set {}", Vec::from_iter(changed.iter().map(|(key, ..)| *key)).join(", "));
    let unsaved = save(&admin, &user, &study, &what, change).await?;
    answer(&admin, &user, &study, unsaved, "").await
}

/// A file, or a folder with all that is in it.
pub async fn remove(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: gone }): Form<Field<String>>,
) -> Outcome {
    let change = |latest: &mut Revision| {
        latest.files.retain(|path, _| path != &gone && !path.starts_with(&format!("{gone}/")));
        Ok(())
    };
    saved(save(&admin, &user, &study, &format!("Removed {gone}"), change).await?)?;
    Ok(back_to(&study, "/files"))
}

pub async fn restore(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: number }): Form<Field<i64>>,
) -> Outcome {
    let earlier = revision(&admin, &study, Some(number)).await?;
    let change = |latest: &mut Revision| {
        *latest = earlier.clone();
        Ok(())
    };
    saved(save(&admin, &user, &study, &format!("Restored revision {number}"), change).await?)?;
    Ok(back_to(&study, "/revisions"))
}

/// With plain line ends, and one at the end.
pub fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// Where both changed the same lines, `latest` is left with both, between marks.
fn merge(base: &Revision, ours: &str, latest: &mut Revision) -> Result<(), String> {
    let theirs = std::mem::replace(&mut latest.text, ours.into());
    limits::check_text(ours)?;
    let merged = MergeOptions::new()
        .set_conflict_style(ConflictStyle::Merge)
        .merge(&base.text, ours, &theirs);
    let is_clean = merged.is_ok();
    latest.text = merged.unwrap_or_else(|marked| marked);
    is_clean.then_some(()).ok_or_else(|| {
        format!(
            "{} changed the same lines meanwhile. Both are below: yours after <<<<<<<, and theirs after =======. Keep what you want, delete the marks, and save again.",
            latest.who
        )
    })
}

async fn answer(
    admin: &Arc<Admin>,
    user: &User,
    study: &str,
    unsaved: Option<Unsaved>,
    page: &str,
) -> Result<Response, Problem> {
    let Some(unsaved) = unsaved else { return Ok(back_to(study, page).into_response()) };
    let design = Design::read(admin, user, study).await?;
    Ok((StatusCode::CONFLICT, pages::design::editor::unsaved(admin, user, &design, &unsaved))
        .into_response())
}
