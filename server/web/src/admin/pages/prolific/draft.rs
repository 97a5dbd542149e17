//! The form that makes a draft, or what the study needs first.

use deixis_engine::money::Money;
use deixis_runtime::prolific::Project;
use deixis_tasks::Study;

use super::*;
use crate::admin::prolific::draft::{MOST_MINUTES, codes};

pub fn page(
    admin: &Admin,
    user: &User,
    study: &Study,
    projects: &[Project],
    form: &DraftForm,
    mistake: Option<String>,
) -> Html<String> {
    let (has_codes, has_reward) = (codes(study).is_some(), study.pay.base > Money(0));
    let content = html! {
        @if let Some(mistake) = mistake { p.callout role="alert" { (words(&mistake)) } }
        @if !has_reward { p.callout { "Prolific needs a reward. Set " code { "base" } " under " code { "[pay]" } " in the study." } }
        @if !has_codes {
            p.callout { "Prolific needs one code for those who complete, and another for the rest. Put these lines under " code { "[exit]" } " in the study, in place of those that are there." }
            .link { @for ending in ["completed", "other"] { code { (exit_line(admin, study, ending)) } br; } }
        }
        @if has_codes && has_reward { (fields(study, projects, form)) }
    };
    tab(user, &study.id, section("Make a draft on Prolific", content))
}

/// With a code that nobody can guess, and that is the same on each visit.
fn exit_line(admin: &Admin, study: &Study, ending: &str) -> String {
    let code = admin.key.sign(&format!("/code/{}/{ending}", study.id))[..8].to_uppercase();
    format!("{ending} = \"https://app.prolific.com/submissions/complete?cc={code}\"")
}

fn fields(study: &Study, projects: &[Project], form: &DraftForm) -> Markup {
    html! {
        p {
            "It gets this study’s link and completion codes, and its base pay of "
            (study.pay.base.in_english(&study.pay.currency)) " as the reward. A draft costs nothing."
        }
        form.questions.account method="post" {
            label.free {
                "Project"
                select name="project" required {
                    @for Project { id, title, currency, .. } in projects {
                        option value=(id) selected[*id == form.project] disabled[*currency != study.pay.currency] { (title) " (" (currency) ")" }
                    }
                }
            }
            @if projects.iter().all(|project| project.currency != study.pay.currency) {
                p.callout { "No project on Prolific pays in " (study.pay.currency) ". Make one there, or change " code { "currency" } " under " code { "[pay]" } "." }
            }
            label.free { "Name, which participants see" input name="name" required value=(form.name); }
            label.free { "Description" textarea name="description" rows="5" required { (form.description) } }
            label.free {
                "Minutes that it takes, with the wait for a partner"
                input type="number" name="minutes" required min="1" max=(MOST_MINUTES) value=(form.minutes);
            }
            label.free {
                "Places to begin with"
                input type="number" name="places" required min="1" max=(MOST_PLACES) value=(form.places);
            }
            .actions { button.primary { "Make the draft" } }
        }
    }
}
