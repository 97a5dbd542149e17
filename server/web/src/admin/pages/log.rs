//! Who did what: on the whole server, or in one study.

use std::{collections::BTreeSet, sync::Arc};

use axum::extract::{Path, Query, State};
use deixis_store::{LogEntry, LogFilter, Subject};

use super::{paging::Paging, *};

pub async fn whole(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(filter): Query<LogFilter>,
    paging: Paging,
) -> Page {
    Ok(frame(&user, "Log", None, entries(&admin, "", &filter, paging).await?))
}

pub async fn of_study(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(filter): Query<LogFilter>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    let content = entries(&admin, &study, &filter, paging).await?;
    Ok(frame(&user, &study, Some((&study, "/log")), content))
}

async fn entries(
    Admin { store, .. }: &Admin,
    study: &str,
    filter: &LogFilter,
    paging: Paging,
) -> Result<Markup, Problem> {
    let mut entries = store.log(study, filter, paging.skip(), Paging::WANTED).await?;
    let query = format!("who={}&act={}&", encoded(&filter.who), encoded(&filter.act));
    let pages = paging.turn(&mut entries, &query)?;
    let (names, acts) = store.logged_acts(study).await?.into_iter().unzip();
    let rows = entries.iter().map(|entry| {
        let place = (study.is_empty() && !entry.study.is_empty())
            .then(|| link(study_path(&entry.study, ""), &entry.study));
        let what = html! {
            span.words {
                bdi { b { (entry.who) } } " " (entry.act) (subject(entry))
                @if let Some(place) = place { ", in " (place) }
            }
        };
        vec![text(date(entry.made_at)), what]
    });
    Ok(html! {
        form.actions {
            (menu("who", "Anybody", &names, &filter.who))
            (menu("act", "Anything", &acts, &filter.act))
            button { "Show" }
        }
        (pages.around(table(&["When", "What"], rows, "Nothing.")))
    })
}

fn menu(name: &str, any: &str, values: &BTreeSet<String>, chosen: &str) -> Markup {
    html! {
        select name=(name) aria-label=(name) {
            option value="" { (any) }
            @for value in values { option value=(value) selected[value == chosen] { (value) } }
        }
    }
}

fn subject(entry: &LogEntry) -> Markup {
    let named = match &entry.subject {
        Subject::Nothing => return html! {},
        Subject::Person(person) => person_link(&entry.study, person),
        Subject::Game(game) => game_link(game),
        Subject::Name(name) => html! { bdi { (name) } },
    };
    html! { ": " (named) }
}
