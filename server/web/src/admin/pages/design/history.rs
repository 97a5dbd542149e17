//! A study's revisions, and the differences between two.

use std::collections::BTreeSet;

use axum::extract::{Path, Query, State};
use deixis_store::StoredFile;
use deixis_tasks::text_file;
use diffy::Line;
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::*;
use crate::admin::{design::limits, pages::paging::Paging};

/// Changed lists and texts that are compared line by line, and the size of each.
const MOST_COMPARED: usize = 20;
const LARGEST_COMPARED: u64 = 256 << 10;

pub async fn list(
    State(admin): State<Arc<Admin>>,
    user: User,
    paging: Paging,
    design: Design,
) -> Page {
    design.latest()?;
    let mut revisions = admin.store.history(&design.id, paging.skip(), Paging::WANTED).await?;
    let pages = paging.turn(&mut revisions, "")?;
    let rows = revisions.iter().map(|Revision { number, made_at, who, what, .. }| {
        vec![
            html! {
                (link(design.path(&format!("/revisions/{number}")), format!("Revision {number}")))
                @if design.published == Some(*number) { br; small { "Participants get this" } }
            },
            html! { (words(what)) small { (who) ", " (date(*made_at)) } },
        ]
    });
    let content = pages.around(table(&["Revision", "Change"], rows, "None."));
    Ok(design_frame(&admin, &user, &design, "/revisions", content))
}

#[derive(Deserialize)]
pub struct Params {
    against: Option<i64>,
}

pub async fn one(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((_, number)): Path<(String, i64)>,
    Query(params): Query<Params>,
    design: Design,
) -> Page {
    let after = design::revision(&admin, &design.id, Some(number)).await?;
    let before = match params.against.unwrap_or(number - 1) {
        0 => Revision::default(),
        against => design::revision(&admin, &design.id, Some(against)).await?,
    };
    let mut texts = vec![("The text".to_owned(), before.text.clone(), after.text.clone())];
    let mut files = Vec::new();
    for path in BTreeSet::from_iter(before.files.keys().chain(after.files.keys())) {
        let change = match (before.files.get(path), after.files.get(path)) {
            (None, _) => "Added",
            (_, None) => "Removed",
            (Some(old), Some(new)) if old == new => continue,
            (Some(old), Some(new)) => {
                if texts.len() <= MOST_COMPARED
                    && let Some(old) = short_text(&admin, &design.id, old).await?
                    && let Some(new) = short_text(&admin, &design.id, new).await?
                {
                    texts.push((path.clone(), old, new));
                }
                "Replaced"
            }
        };
        files.push(vec![words(path), text(change)]);
    }
    let compare =
        move || joined(texts.iter().map(|(name, old, new)| section(name, differences(old, new))));
    let differences = spawn_blocking(compare).await?;
    let content = html! {
        section {
            h2 { "Revision " (number) @if before.number > 0 { ", against " (before.number) } }
            p.words { (after.what) ". " (after.who) ", " (date(after.made_at)) "." }
            form.actions method="post" action=(design.path("/restore")) {
                a.button href={ (design.path("/folder")) "?revision=" (number) } { "Download it" }
                @if number < design.latest()?.number { button name="value" value=(number) { "Restore it, as a new revision" } }
            }
        }
        (differences)
        (section("Files", table(&["File", "Change"], files, "No change.")))
    };
    Ok(design_frame(&admin, &user, &design, "/revisions", content))
}

async fn short_text(admin: &Admin, study: &str, file: &StoredFile) -> sqlx::Result<Option<String>> {
    if file.size > LARGEST_COMPARED {
        return Ok(None);
    }
    let text = text_file::decode(&admin.store.file(study, file).await?).ok();
    Ok(text.filter(|text| limits::check_text(text).is_ok()))
}

fn differences(old: &str, new: &str) -> Markup {
    let patch = diffy::create_patch(old, new);
    html! {
        @if patch.hunks().is_empty() { (note("No change.")) }
        @for hunk in patch.hunks() {
            .diff {
                small { "From line " (hunk.new_range().start()) }
                @for line in hunk.lines() {
                    @match line {
                        Line::Context(line) => { span { "  " (line.trim_end()) } }
                        Line::Delete(line) => { del { "− " (line.trim_end()) } }
                        Line::Insert(line) => { ins { "+ " (line.trim_end()) } }
                    }
                }
            }
        }
    }
}
