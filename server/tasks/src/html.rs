//! The pieces of HTML that tasks' replays share with the dashboard, the stage and the playground.

use std::fmt::Display;

use deixis_engine::names::to_name;
use maud::{Markup, html};

pub fn section(title: &str, content: Markup) -> Markup {
    html! { section { h2 { (title) } (content) } }
}

/// `when_empty` stands in for a table with no rows.
pub fn table(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<Markup>>,
    when_empty: &str,
) -> Markup {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() {
        return note(when_empty);
    }
    html! {
        .scroll tabindex="0" {
            table {
                thead { tr { @for name in header { th scope="col" { (name) } } } }
                tbody { @for cells in rows { tr { @for (column, cell) in cells.iter().enumerate() { td data-label=[header.get(column)] { (cell) } } } } }
            }
        }
    }
}

pub fn text(value: impl Display) -> Markup {
    html! { (value) }
}

/// Somebody's own words, in any script.
pub fn words(value: &str) -> Markup {
    html! { bdi.words { (value) } }
}

pub fn note(value: impl Display) -> Markup {
    html! { p.quiet { (value) } }
}

/// A bar filled to `share`, with a figure under it.
pub fn bar(share: f64, figure: impl Display) -> Markup {
    html! { .share { span.bar { i style={ "width:" (percent(share)) } {} } span.figure { (figure) } } }
}

/// A bar for each probability.
pub fn belief(probabilities: &[f64]) -> Markup {
    html! { @for &share in probabilities { (bar(share, percent(share))) } }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A value's stored name, as words.
pub fn label(value: &impl serde::Serialize) -> String {
    to_name(value).replace(['_', '-'], " ")
}
