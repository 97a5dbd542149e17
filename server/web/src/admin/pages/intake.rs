//! Whether a study lets newcomers in, and the buttons that change that.

use deixis_engine::{
    intake::Admission,
    names::{PILOT, to_name},
};

use super::*;

const BUTTONS: [(Admission, &str); 3] =
    [(Admission::Open, "Open"), (Admission::Paused, "Pause"), (Admission::Closed, "Close")];

pub async fn intake(admin: &Admin, user: &User, study: &str) -> sqlx::Result<Markup> {
    let admission = admin.store.admission(study).await?;
    let Some(served) = admin.studies.get(study).filter(|_| !study.ends_with(PILOT)) else {
        return Ok(html! {});
    };
    let content = html! {
        @if !user.is_viewer() {
            form.actions method="post" action=(study_path(study, "/door")) {
                @for (to, name) in BUTTONS {
                    button.primary[to == admission] name="value" value=(to_name(&to)) aria-pressed=(to == admission) {
                        (name)
                    }
                }
                a.button.pilot target="_blank" href={ "/study/" (served.pilot_slug) } { "Pilot it" }
            }
        }
        p.quiet {
            "Intake is " (label(&admission)) ", with a quota of " (served.study.quota) ". "
            @if !user.is_viewer() {
                "Pausing or closing stops newcomers only. Each press of Pilot it opens a new trial "
                "participant, outside this study’s data and quota."
            }
        }
    };
    Ok(html! { section { (content) } })
}
