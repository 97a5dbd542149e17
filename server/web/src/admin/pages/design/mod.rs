//! The Design tab, and what its pages share.

pub mod archive;
pub mod editor;
pub mod files;
pub mod form;
pub mod history;
pub mod new;
pub mod preview;
pub mod rehearsal;

use std::sync::Arc;

use deixis_engine::names::{DEMO, IMPORTED, PILOT};
use deixis_research::export::count;
use deixis_store::Revision;
use deixis_tasks::Study;
use deixis_words::Words;

use super::*;
use crate::admin::design::{self, Checked, Design};

/// Each with whether a study from a file has it too.
const PAGES: [(&str, &str, bool); 7] = [
    ("", "Settings", true),
    ("/text", "Text", false),
    ("/files", "Files", false),
    ("/preview", "Preview", true),
    ("/rehearsal", "Rehearsal", true),
    ("/revisions", "Revisions", false),
    ("/archive", "Archive", true),
];

/// What the Live tab says in place of its controls, of a study that takes nobody.
pub async fn standing(admin: &Admin, user: &User, study: &str) -> Result<Option<Markup>, Problem> {
    let is_draft =
        admin.studies.get(study).is_none() && !admin.store.history(study, 0, 1).await?.is_empty();
    let (state, page) = match admin.store.archived().await?.contains(study) {
        true => ("This study is archived.", "/archive"),
        false if is_draft => ("This study is not open yet.", ""),
        false => return Ok(None),
    };
    Ok(Some(html! {
        p.callout {
            (state) @if user.may(Access::RunStudy, Some(study)) { " " (link(design::path(study, page), "See its design")) "." }
        }
    }))
}

fn assets() -> Markup {
    html! {
        link rel="stylesheet" href="/admin/design.css";
        script type="module" src="/admin/design.js" {}
    }
}

fn design_frame(
    admin: &Admin,
    user: &User,
    design: &Design,
    current: &str,
    content: Markup,
) -> Html<String> {
    let troubles = [design.id.clone(), format!("{}{PILOT}", design.id)];
    let content = html! {
        (assets())
        @if ![DEMO, IMPORTED].contains(&&*design.id) {
            nav.strip aria-label="Its design" {
                @for (page, name, is_for_all) in PAGES {
                    @if is_for_all || design.latest.is_some() {
                        a href=(design.path(page)) aria-current=[(page == current).then_some("page")] { (name) }
                    }
                }
            }
        }
        @if let Some(cause) = troubles.iter().find_map(|name| admin.studies.trouble(name)) {
            p.callout role="alert" { "This server could not serve what was last asked of it: " (words(&cause)) }
        }
        @if let Some(latest) = &design.latest { (state(design, latest)) }
        (content)
    };
    frame(user, &design.id, Some((&design.id, "/design")), content)
}

/// Where the latest revision stands, and the next steps.
fn state(design: &Design, latest: &Revision) -> Markup {
    let (number, mistakes) = (latest.number, design.checked.mistakes.len());
    let is_stuck = mistakes > 0 || design.is_archived;
    html! {
        form.state method="post" action=(design.path("/publish")) {
            input type="hidden" name="value" value=(number);
            p role="status" {
                b { "Revision " (number) } " is saved"
                @if mistakes > 0 { ", with " (link(design.path("/text"), count(mistakes, "mistake"))) }
                ". "
                @match design.published {
                    _ if design.is_archived => { "The study is archived." }
                    None => { "The study is not open yet." }
                    Some(published) if published == number => { "It is what participants get." }
                    Some(published) => {
                        "Participants get revision " (published) ": "
                        (link(design.path(&format!("/revisions/{number}?against={published}")), "see the differences")) "."
                    }
                }
            }
            .actions {
                button formaction=(design.path("/pilot")) formtarget="_blank" disabled[is_stuck] { "Pilot it" }
                @if design.published != Some(number) {
                    button.primary disabled[is_stuck] {
                        @if design.published.is_some() { "Publish the changes" } @else { "Open the study" }
                    }
                }
            }
        }
    }
}

/// Each mistake, and then each warning, with a link to its line.
fn notes(design: &Design) -> Markup {
    let Checked { mistakes, warnings, .. } = &*design.checked;
    html! {
        @if !(mistakes.is_empty() && warnings.is_empty()) {
            ul.notes {
                @for (kind, notes) in [("Mistake", mistakes), ("Warning", warnings)] {
                    @for (line, cure) in notes {
                        li.mistake[kind == "Mistake"] {
                            a href={ (design.path("/text")) "#line-" (line) } { (kind) " on line " (line) } ": " (with_code(cure))
                        }
                    }
                }
            }
        }
    }
}

/// Sets what is between backticks as code.
fn with_code(cure: &str) -> Markup {
    html! { @for (index, part) in cure.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// The study as it would run, or else what to show in place of a page that needs it.
fn playable(design: &Design) -> Result<&(Arc<Study>, Words), Markup> {
    design.checked.study.as_ref().ok_or_else(|| match design.latest {
        Some(_) => html! { p { "This page needs a study with no mistakes." } (notes(design)) },
        None => note("This server is not serving this study."),
    })
}
