//! A study's pictures, lists, texts and translations.

use std::{collections::BTreeMap, path::Path};

use axum::extract::State;
use deixis_store::{PIECE, StoredFile};
use deixis_tasks::pictures::is_picture;

use super::*;
use crate::admin::design::limits;

pub async fn page(State(admin): State<Arc<Admin>>, user: User, design: Design) -> Page {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for (path, file) in &design.latest()?.files {
        folders
            .entry(path.rsplit_once('/').map_or("", |(folder, _)| folder))
            .or_default()
            .push((path.as_str(), file));
    }
    let listing = html! {
        @if folders.is_empty() { (note("None yet.")) }
        form.listing method="post" action=(design.path("/removal")) {
            @for (folder, files) in &folders {
                @if folder.is_empty() {
                    (rows(&design, files))
                } @else {
                    details {
                        summary {
                            b { (words(folder)) "/" } " " (count(files.len(), "file")) ", "
                            (size(files.iter().map(|(_, file)| file.size).sum()))
                            @if !files.iter().any(|(path, _)| is_used(&design, path)) { ". Not used yet: choose it under Settings" }
                        }
                        (rows(&design, files))
                        button name="value" value=(folder) { "Remove the folder" }
                    }
                }
            }
        }
        .actions {
            a.button href=(design.path("/folder")) { "Download the whole study" }
            a.button href=(design.path("/entries")) { "Download its entries, to translate" }
        }
    };
    let content =
        joined([notes(&design), section("Upload", upload(&design)), section("Files", listing)]);
    Ok(design_frame(&admin, &user, &design, "/files", content))
}

/// `design.js` sends it.
fn upload(design: &Design) -> Markup {
    html! {
        form #upload .questions action=(design.path("/files")) data-piece=(PIECE)
            data-file-bytes=(limits::FILE_BYTES) data-bytes=(limits::BYTES) data-files=(limits::FILES) {
            .fields {
                label.free { "Files, or a zip" input type="file" multiple; }
                label.free { "Or a whole folder" input type="file" webkitdirectory; }
                label.free { "Into a folder named (optional)" input name="folder" autocomplete="off"; }
            }
            p.quiet {
                "Pictures are PNG, JPEG, WebP or SVG; loose ones go into “pictures”. Lists are CSV, and a translation is named for "
                "its language, as in sw.ftl. A file replaces any with its path, and study.toml replaces the text. A study can have "
                (limits::FILES) " files, of " (size(limits::FILE_BYTES)) " each and " (size(limits::BYTES)) " in all."
            }
            .actions { button.primary { "Upload" } progress hidden aria-label="Sent" {} }
            p.callout role="alert" hidden {}
        }
    }
}

fn rows(design: &Design, files: &[(&str, &StoredFile)]) -> Markup {
    html! {
        ul {
            @for (path, file) in files {
                li {
                    (words(path))
                    span.quiet { (size(file.size)) @if !is_used(design, path) { ", not used" } }
                    button.plain name="value" value=(path) aria-label={ "Remove " (path) } { "Remove" }
                }
            }
        }
    }
}

/// After a mistake the study may not have been read to its end, so nothing is called unused.
fn is_used(design: &Design, path: &str) -> bool {
    let (Checked { named, mistakes, .. }, path) = (&*design.checked, Path::new(path));
    !mistakes.is_empty()
        || named.contains(path)
        || (is_picture(path) && path.parent().is_some_and(|it| named.contains(it)))
}

fn size(bytes: u64) -> String {
    if bytes < 1 << 20 {
        format!("{} KiB", bytes.div_ceil(1 << 10))
    } else {
        format!("{} MiB", bytes.div_ceil(1 << 20))
    }
}
