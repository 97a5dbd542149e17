use std::sync::Arc;

use axum::extract::State;
use deixis_engine::names::PILOT;
use maud::Markup;

use super::{Page, frame, label, link, live_part, study_path, table, text};
use crate::admin::{Access, Admin, Problem, User};

pub async fn page(State(admin): State<Arc<Admin>>, user: User) -> Page {
    let live = live(&admin, &user).await?;
    Ok(frame(&user, "Studies", None, live_part("", live)))
}

pub async fn live(admin: &Admin, user: &User) -> Result<Markup, Problem> {
    let mut rows = Vec::new();
    for (study, games, ended) in admin.store.studies().await? {
        let standing = match admin.studies.running(&study) {
            _ if !user.may(Access::ViewStudy, Some(&study)) => continue,
            Some(_) if study.ends_with(PILOT) && games == 0 => continue,
            Some(running) if !study.ends_with(PILOT) => {
                let read = running.with(|intake, _| {
                    (intake.admission(), intake.lacking_agents().is_empty(), intake.completed())
                });
                let (admission, has_agents, completed) = read.await?;
                let held = match (has_agents, running.rooms.services.chat.failing().is_empty()) {
                    (true, true) => "",
                    (false, _) => ", but held for an agent",
                    (true, false) => ", but held for a chat model",
                };
                [label(&admission) + held, format!("{completed} of {}", running.study.quota)]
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
    let when_empty = if user.may(Access::Owners, None) {
        "Nothing yet. Play the demo, or start the server with --study."
    } else {
        "You have no study yet. An owner can give you one."
    };
    Ok(table(&header, rows.into_iter().map(row), when_empty))
}
