use std::sync::Arc;

use axum::extract::State;
use deixis_engine::names::PILOT;
use maud::{Markup, html};

use super::{Page, frame, label, link, live_part, study_path, table, text};
use crate::admin::{Access, Admin, Problem, User};

pub async fn page(State(admin): State<Arc<Admin>>, user: User) -> Page {
    let live = live(&admin, &user).await?;
    let content = html! {
        (live_part("", live))
        @if user.may(Access::Researchers, None) { .actions { a.button.primary href="/admin/new" { "New study" } } }
    };
    Ok(frame(&user, "Studies", None, content))
}

pub async fn live(admin: &Admin, user: &User) -> Result<Markup, Problem> {
    let (mut rows, uploaded) = (Vec::new(), admin.store.uploaded().await?);
    let mut archived = admin.store.archived().await?;
    archived.retain(|study| user.may(Access::ViewStudy, Some(study)));
    for (study, games, ended) in admin.store.studies().await? {
        let standing = match admin.studies.running(&study) {
            _ if !user.may(Access::ViewStudy, Some(&study)) => continue,
            _ if archived.contains(study.trim_end_matches(PILOT)) => continue,
            Some(_) if study.ends_with(PILOT) && games == 0 => continue,
            Some(running) if !study.ends_with(PILOT) => {
                let read = running.with(|intake, _| {
                    (intake.admission(), intake.lacking_agents().is_empty(), intake.completed())
                });
                let (admission, has_agents, completed) = read.await?;
                let held = match (has_agents, running.rooms.services.chat.failing().is_empty()) {
                    (true, true) if running.rooms.services.inference.unmet_needs().is_empty() => "",
                    (true, true) => ", but held for examples",
                    (false, _) => ", but held for an agent",
                    (true, false) => ", but held for a chat model",
                };
                [label(&admission) + held, format!("{completed} of {}", running.study.quota)]
            }
            None if uploaded.contains_key(&study) && admin.studies.get(&study).is_none() => {
                ["not open yet", "–"].map(String::from)
            }
            _ => ["–", "–"].map(String::from),
        };
        rows.push((study, standing, games, ended));
    }
    let row = |(study, [admission, completed], games, ended): (String, [String; 2], i64, i64)| {
        vec![
            link(study_path(&study, ""), study),
            text(admission),
            text(completed),
            text(games - ended),
            text(games),
        ]
    };
    let header = ["Study", "Intake", "Completed", "In play", "Games"];
    let when_empty = if user.may(Access::Researchers, None) {
        "You have no study yet."
    } else {
        "You have no study yet. An owner can give you one."
    };
    Ok(html! {
        (table(&header, rows.into_iter().map(row), when_empty))
        section hidden[archived.is_empty()] {
            h2 { "Archived" }
            p.actions { @for study in &archived { (link(study_path(study, ""), study)) } }
        }
    })
}
