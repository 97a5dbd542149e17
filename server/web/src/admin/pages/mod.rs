//! The dashboard's pages, and the parts that they share.

pub mod accounts;
pub mod agents;
mod alerts;
mod cells;
mod chat_models;
pub mod design;
pub mod export;
pub mod game;
mod games;
mod intake;
pub mod ledger;
pub mod log;
pub mod overview;
mod paging;
pub mod payments;
pub mod people;
pub mod prolific;
pub mod redaction;
pub mod report;
mod retention;
pub mod search;
pub mod sign_in;
pub mod stage;
pub mod study;
pub mod survey;

use axum::response::Html;
use deixis_engine::{
    game::GameId,
    player::{Player, Pseudonym},
    time::{Millis, SECOND, Time},
};
use deixis_store::Listing;
use deixis_tasks::html::{label, note, section, table, text, words};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use url::form_urlencoded::byte_serialize;

use super::{Access, Admin, Problem, User};

pub type Page = Result<Html<String>, Problem>;

/// Each is shown to those who may use its route.
const TABS: [(&str, &str, Access); 10] = [
    ("", "Live", Access::ViewStudy),
    ("/design", "Design", Access::RunStudy),
    ("/people", "People", Access::ViewStudy),
    ("/search", "Messages", Access::ViewStudy),
    ("/survey", "Survey", Access::ViewStudy),
    ("/payments", "Payments", Access::RunStudy),
    ("/prolific", "Prolific", Access::RunStudy),
    ("/export", "Export", Access::ViewStudy),
    ("/report/progress", "Report", Access::ViewStudy),
    ("/log", "Log", Access::RunStudy),
];
const MENU: [(&str, &str, Access); 4] = [
    ("/admin/stage", "Stage", Access::Researchers),
    ("/admin/agents", "Agents", Access::Owners),
    ("/admin/accounts", "Accounts", Access::Owners),
    ("/admin/log", "Log", Access::Owners),
];

pub async fn check_study(admin: &Admin, study: &str) -> Result<(), Problem> {
    admin
        .store
        .studies()
        .await?
        .iter()
        .any(|(known, ..)| known == study)
        .then_some(())
        .ok_or(Problem::NotFound)
}

pub fn study_path(study: &str, tab: &str) -> String {
    format!("/admin/study/{}{tab}", encoded(study))
}

pub fn game_path(game: &GameId) -> String {
    format!("/admin/game/{}", encoded(&game.0))
}

/// An imported game's id can be any text.
fn encoded(text: &str) -> String {
    byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

fn document(title: &str, head: Markup, body: Markup) -> Html<String> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { (crate::head(&format!("{title} · Deixis"), "")) (head) }
            body { (body) }
        }
    };
    Html(page.into_string())
}

pub fn problem(text: String) -> Html<String> {
    shell(
        "Not done",
        html! {},
        html! { p.callout role="alert" { @for (index, line) in text.lines().enumerate() { @if index > 0 { br; } (line) } } },
    )
}

/// `place` is the study that the page belongs to, and its tab.
fn frame(user: &User, title: &str, place: Option<(&str, &str)>, content: Markup) -> Html<String> {
    let menu = html! {
        @for (path, name, access) in MENU {
            @if user.may(access, None) { a href=(path) { (name) } }
        }
        a.own href="/admin/account" { (words(user.name())) }
    };
    let content = html! {
        @if let Some((study, current)) = place {
            nav.tabs aria-label="This study" {
                @for (tab, name, access) in TABS {
                    @if user.may(access, Some(study)) && !(user.lacks_chat && tab == "/search") {
                        a href=(study_path(study, tab))
                            aria-current=[(tab == current).then_some("page")] { (name) }
                    }
                }
            }
        }
        p #lost .callout role="alert" hidden {
            "This page has stopped updating. If that lasts, reload it."
        }
        (content)
    };
    shell(title, menu, content)
}

fn shell(title: &str, menu: Markup, content: Markup) -> Html<String> {
    let head = html! {
        link rel="stylesheet" href="/admin/admin.css";
        script type="module" src="/admin/live.js" {}
    };
    let body = html! {
        .admin {
            header {
                a.brand href="/admin" { "Deixis" }
                (menu)
                form method="post" action="/admin/sign-out" { button.plain { "Sign out" } }
            }
            main { h1 { (title) } (content) }
        }
    };
    document(title, head, body)
}

/// A link to copy. `live.js` puts the browser's origin before it.
fn whole_link(admin: &Admin, path: &str) -> Markup {
    html! { code.link data-path=(path) { (admin.base.at(path)) } }
}

/// The part of a page that `live.js` keeps current.
fn live_part(query: &str, part: Markup) -> Markup {
    html! { .sections data-live={ "/admin/live?" (query) } { (part) } }
}

fn joined(parts: impl IntoIterator<Item = Markup>) -> Markup {
    PreEscaped(parts.into_iter().map(Markup::into_string).collect())
}

/// Large figures with their names.
fn tiles<'a>(tiles: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.tiles { @for (name, value) in tiles { div { dt { (name) } dd { (value) } } } } }
}

/// A change that cannot be undone, behind a disclosure that says what it does.
fn final_action(name: &str, warning: &str, action: String) -> Markup {
    html! {
        details.final {
            summary { (name) "…" }
            form method="post" action=(action) { p { (warning) } button.primary { (name) } }
        }
    }
}

fn choices(legend: &str, labels: Markup) -> Markup {
    html! { fieldset { legend { (legend) } .choices { (labels) } } }
}

fn link(href: String, label: impl std::fmt::Display) -> Markup {
    html! { a href=(href) { (label) } }
}

fn game_link(game: &GameId) -> Markup {
    link(game_path(game), game.0.chars().take(9).collect::<String>())
}

fn person_link(study: &str, person: &Pseudonym) -> Markup {
    link(study_path(study, &format!("/people/{person}")), person)
}

fn player_link(listing: &Listing, player: &Player) -> Markup {
    match player {
        Player::Person(person) if listing.assignment.is_some() => {
            person_link(&listing.study, person)
        }
        Player::Recording => text("a recording"),
        player => text(format!("{} {}", player.kind_name(), player.name())),
    }
}

fn duration(millis: Millis) -> String {
    format!("{}:{:02}", millis / SECOND / 60, millis / SECOND % 60)
}

fn date(time: Time) -> String {
    jiff::Timestamp::from_millisecond(time)
        .map(|time| time.strftime("%Y-%m-%d %H:%M UTC").to_string())
        .unwrap_or_default()
}
