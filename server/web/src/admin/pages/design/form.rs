//! The common settings, as a form over the study's text.

use std::{collections::BTreeSet, path::Path};

use axum::extract::{Query, State};
use deixis_tasks::pictures::is_picture;
use serde::Deserialize;
use toml_edit::DocumentMut;

use super::*;
use crate::admin::design::settings::{GROUPS, Kind, Setting, get, line_of};

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    reloaded: bool,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(params): Query<Params>,
    design: Design,
) -> Html<String> {
    let content = match (&design.latest, admin.studies.file_of(&design.id)) {
        (Some(latest), _) => match latest.text.parse() {
            Ok(file) => html! { (notes(&design)) (form(&design, latest, &file)) },
            Err(_) => {
                html! { (notes(&design)) p { "The form comes back once the text can be read." } }
            }
        },
        (None, Some(file)) => from_file(&design, file, params.reloaded),
        (None, None) => note("These games come from no design that this server has."),
    };
    design_frame(&admin, &user, &design, "", content)
}

fn from_file(design: &Design, file: &Path, is_reloaded: bool) -> Markup {
    html! {
        @if is_reloaded { p.callout role="status" { "The file has been read again, and is being served." } }
        p { "This study is served from " code.words { (file.display()) } ". Edit that, and then reload it. Those who are playing reconnect by themselves." }
        form.actions method="post" action=(design.path("/reload")) {
            button.primary { "Reload the file" }
            a.button href={ "/admin/new?copy=" (design.id) } { "Edit a copy here" }
        }
    }
}

fn form(design: &Design, latest: &Revision, file: &DocumentMut) -> Markup {
    let task = Some(get(file, "task").to_lowercase())
        .filter(|task| !task.is_empty())
        .unwrap_or("colours".into());
    let is_shown = |Setting(key, _, _, tasks): &&Setting| {
        tasks.is_empty() || tasks.contains(&&*task) || !get(file, key).is_empty()
    };
    html! {
        form.questions.guarded method="post" action=(design.path("")) {
            input type="hidden" name="base" value=(latest.number);
            @for (title, settings) in GROUPS {
                section {
                    h2 { (title) }
                    .fields { @for setting in settings.iter().filter(is_shown) { (field(design, latest, setting, &get(file, setting.0))) } }
                }
            }
            .actions.saving {
                button.primary { "Save" }
                span.quiet { "An empty field has its default. Every other setting is under Text." }
            }
        }
    }
}

fn field(
    design: &Design,
    latest: &Revision,
    &Setting(key, name, kind, _): &Setting,
    value: &str,
) -> Markup {
    let line = line_of(&latest.text, key);
    // Several keys may share a line.
    let own = format!("`{}`", key.rsplit('.').next().unwrap_or(key));
    let mistake = design
        .checked
        .mistakes
        .iter()
        .find(|(at, cure)| Some(*at) == line && cure.starts_with(&own));
    let invalid = mistake.map(|_| "true");
    html! {
        .free.wide[matches!(kind, Kind::Link | Kind::Prose)] {
            label for=(key) { (name) }
            @if let Some(options) = options(kind, latest) {
                select id=(key) name=(key) aria-invalid=[invalid] {
                    option value="" { @if kind == Kind::Pictures { "The built-in figures" } @else { "–" } }
                    @if !value.is_empty() && !options.contains(value) {
                        option value=(value) selected { @if value.contains('\n') { "The table in the text" } @else { (value) } }
                    }
                    @for option in options { option value=(option) selected[option == value] { (option) } }
                }
            } @else if kind == Kind::Prose {
                textarea id=(key) name=(key) rows=(if value.is_empty() { 3 } else { 9 }) dir="auto" aria-invalid=[invalid] { (value) }
            } @else {
                input id=(key) name=(key) value=(value) inputmode=[(kind == Kind::Whole).then_some("numeric")] aria-invalid=[invalid];
            }
            @if let Some((_, cure)) = mistake { small { (with_code(cure)) } }
        }
    }
}

/// `None` for a setting that is typed.
fn options(kind: Kind, latest: &Revision) -> Option<BTreeSet<&str>> {
    fn folder(path: &str) -> &str {
        path.rsplit_once('/').map_or(".", |(folder, _)| folder)
    }
    let paths = latest.files.keys().map(String::as_str);
    let (pictures, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_picture(Path::new(path)));
    let ending = |endings: &[&str]| {
        Vec::from_iter(
            others
                .iter()
                .copied()
                .filter(|path| endings.iter().any(|it| path.to_lowercase().ends_with(it))),
        )
    };
    Some(match kind {
        Kind::Line | Kind::Link | Kind::Prose | Kind::Whole => return None,
        Kind::Choice(choices) => choices.iter().copied().collect(),
        Kind::Pictures => pictures.into_iter().map(folder).collect(),
        Kind::Lists => {
            let lists = ending(&[".csv", ".tsv", ".txt"]).into_iter();
            lists.flat_map(|list| [list, folder(list)]).filter(|path| *path != ".").collect()
        }
        Kind::File(wanted) => ending(&[wanted]).into_iter().collect(),
    })
}
