//! The whole study file, with its mistakes marked at their lines.

use axum::extract::State;
use deixis_study::ByLine;

use super::*;
use crate::admin::design::Unsaved;

pub async fn page(State(admin): State<Arc<Admin>>, user: User, design: Design) -> Page {
    let (latest, checked) = (design.latest()?, &design.checked);
    let content = html! {
        (notes(&design))
        (editor(&design, &latest.text, latest.number, &checked.mistakes, &checked.warnings))
    };
    Ok(design_frame(&admin, &user, &design, "/text", content))
}

pub fn unsaved(
    admin: &Admin,
    user: &User,
    design: &Design,
    Unsaved { why, text, base }: &Unsaved,
) -> Html<String> {
    let marks = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with("<<<<<<<"));
    let marks = marks.map(|(number, _)| (number, "Changed by both".into())).collect();
    let content = html! {
        p #unsaved .callout role="alert" { b { "Your change is not saved yet. " } (why) }
        (editor(design, text, *base, &marks, &ByLine::new()))
    };
    design_frame(admin, user, design, "/text", content)
}

fn editor(design: &Design, text: &str, base: i64, mistakes: &ByLine, warnings: &ByLine) -> Markup {
    let lines = text.lines().count() + 1;
    let on = |notes: &ByLine, line| {
        notes.iter().find(|(at, _)| *at == line).map(|(_, cure)| cure.clone())
    };
    html! {
        form.questions.guarded method="post" action=(design.path("/text")) {
            input type="hidden" name="base" value=(base);
            .editor {
                .gutter aria-hidden="true" {
                    @for line in 1..=lines {
                        @let (mistake, warning) = (on(mistakes, line), on(warnings, line));
                        div.mistake[mistake.is_some()].warning[warning.is_some()] id={ "line-" (line) } title=[mistake.as_ref().or(warning.as_ref())] {}
                    }
                }
                // A browser drops the first line end.
                textarea name="text" rows=(lines) wrap="off" spellcheck="false" autocapitalize="off" aria-label="The study file" { "\n" (text) }
            }
            .actions.saving { button.primary { "Save and check" } }
        }
    }
}
