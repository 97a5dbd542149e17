//! The dashboard's pages, and the parts that they share.

pub mod agents;
mod alerts;
mod colours;
pub mod export;
pub mod game;
mod games;
pub mod overview;
mod paging;
pub mod payments;
pub mod people;
mod pronouns;
pub mod report;
pub mod search;
pub mod stage;
pub mod study;

use axum::response::Html;
use leptos::prelude::*;
use url::form_urlencoded::byte_serialize;

use super::{Admin, Problem};
use crate::{
    clock::{Millis, SECOND, Time},
    game::{GameId, Record, Round, Task},
    player::{Player, Pseudonym},
    store::Listing,
    web::ASSETS,
};

pub type Page = Result<Html<String>, Problem>;

/// What the dashboard needs of a task.
trait Shown: Task {
    /// The kinds of round that accuracy is given for, as [`Task::verdict`] numbers them.
    const COLUMNS: &[&str];
    /// Whoever answers a round.
    const JUDGE: &str;

    fn replay(listing: &Listing, record: &Record<Self>, round: &Round<Self>) -> AnyView;
}

const TABS: [(&str, &str); 6] = [
    ("", "Live"),
    ("/people", "People"),
    ("/search", "Messages"),
    ("/payments", "Payments"),
    ("/export", "Export"),
    ("/report", "Report"),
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

fn document(title: &str, head: AnyView, body: AnyView) -> Html<String> {
    let page = view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <meta name="darkreader-lock" />
                <title>{format!("{title} · Deixis")}</title>
                <link rel="icon" href=format!("{ASSETS}/icon.svg") />
                <link rel="stylesheet" href=format!("{ASSETS}/style.css") />
                {head}
            </head>
            <body>{body}</body>
        </html>
    };
    Html(page.to_html())
}

pub fn sign_in(complaint: Option<&'static str>) -> Html<String> {
    let body = view! {
        <main class="panel">
            <h1>"Dashboard"</h1>
            <p>"Enter the secret that the server printed when it first started. If it is lost, start the server with --admin-secret and one of your own."</p>
            <form class="field-row" method="post" action="/admin/sign-in">
                <input type="password" name="secret" aria-label="Secret" autocomplete="current-password" required autofocus />
                <button class="primary">"Sign in"</button>
            </form>
            {complaint.map(|complaint| view! { <p class="callout" role="alert">{complaint}</p> })}
        </main>
    };
    document("Sign in", ().into_any(), body.into_any())
}

pub fn problem(text: String) -> Html<String> {
    frame("Not done", None, view! { <p class="callout" role="alert">{text}</p> }.into_any())
}

/// `place` is the study that the page belongs to, and its tab.
fn frame(title: &str, place: Option<(&str, &str)>, content: AnyView) -> Html<String> {
    let head = view! {
        <link rel="stylesheet" href="/admin/admin.css" />
        <script type="module" src="/admin/live.js"></script>
    };
    let tabs = place.map(|(study, current)| {
        let tab = |(tab, name)| view! { <a href=study_path(study, tab) aria-current=(tab == current).then_some("page")>{name}</a> };
        view! { <nav class="tabs" aria-label="This study">{TABS.map(tab)}</nav> }
    });
    let body = view! {
        <div class="admin">
            <header>
                <a class="brand" href="/admin">"Deixis"</a>
                <a href="/admin/stage">"Stage"</a>
                <a href="/admin/agents">"Agents"</a>
                <form method="post" action="/admin/sign-out"><button class="plain">"Sign out"</button></form>
            </header>
            <main>
                <h1>{title.to_owned()}</h1>
                {tabs}
                <p id="lost" class="callout" role="alert" hidden>"This page has stopped updating. If that lasts, reload it."</p>
                {content}
            </main>
        </div>
    };
    document(title, head.into_any(), body.into_any())
}

/// The part of a page that `live.js` keeps current. `html` always has the same number of elements.
fn live_part(query: &str, html: String) -> AnyView {
    view! { <div class="sections" data-live=format!("/admin/live?{query}") inner_html=html></div> }
        .into_any()
}

fn section(title: &str, content: impl IntoView + 'static) -> AnyView {
    view! { <section><h2>{title.to_owned()}</h2>{content}</section> }.into_any()
}

/// `when_empty` stands in for a table with no rows.
fn table(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<AnyView>>,
    when_empty: &'static str,
) -> AnyView {
    let row = |cells: Vec<AnyView>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let rows: Vec<_> = rows.into_iter().map(row).collect();
    if rows.is_empty() {
        return note(when_empty);
    }
    view! {
        <div class="scroll" tabindex="0">
            <table>
                <thead><tr>{header.iter().map(|&name| view! { <th scope="col">{name.to_owned()}</th> }).collect_view()}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Large figures with their names.
fn tiles<const N: usize>(tiles: [(&'static str, String); N]) -> AnyView {
    view! { <dl class="tiles">{tiles.map(|(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> })}</dl> }.into_any()
}

/// A change that cannot be undone, behind a disclosure that says what it does.
fn final_action(name: &'static str, warning: &'static str, action: String) -> AnyView {
    view! {
        <details class="final">
            <summary>{name}"…"</summary>
            <form method="post" action=action><p>{warning}</p><button class="primary">{name}</button></form>
        </details>
    }
    .into_any()
}

fn text(value: impl ToString) -> AnyView {
    value.to_string().into_any()
}

/// Somebody's own words, in any script.
fn words(value: &str) -> AnyView {
    view! { <bdi class="words">{value.to_owned()}</bdi> }.into_any()
}

fn note(value: impl ToString) -> AnyView {
    view! { <p class="quiet">{value.to_string()}</p> }.into_any()
}

fn link(href: String, label: impl ToString) -> AnyView {
    view! { <a href=href>{label.to_string()}</a> }.into_any()
}

fn game_link(game: &GameId) -> AnyView {
    link(game_path(game), game.0.chars().take(9).collect::<String>())
}

fn person_link(study: &str, person: &Pseudonym) -> AnyView {
    link(study_path(study, &format!("/people/{person}")), person)
}

fn player_link(listing: &Listing, player: &Player) -> AnyView {
    match player {
        Player::Person(person) if listing.assignment.is_some() => {
            person_link(&listing.study, person)
        }
        player => text(format!("{} {}", player.kind_name(), player.name())),
    }
}

/// A value's stored name, as words.
fn label(value: &impl serde::Serialize) -> String {
    crate::store::to_name(value).replace(['_', '-'], " ")
}

fn duration(millis: Millis) -> String {
    format!("{}:{:02}", millis / SECOND / 60, millis / SECOND % 60)
}

fn date(time: Time) -> String {
    jiff::Timestamp::from_millisecond(time)
        .map(|time| time.strftime("%Y-%m-%d %H:%M UTC").to_string())
        .unwrap_or_default()
}
