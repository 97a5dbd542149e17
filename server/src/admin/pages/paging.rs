//! Long lists, a page at a time, newest first.

use leptos::prelude::*;
use serde::Deserialize;

const ROWS: usize = 100;

#[derive(Clone, Copy, Deserialize)]
pub struct Paging {
    /// From 1.
    page: Option<u32>,
}

impl Paging {
    /// How many rows to ask for. The one too many shows whether another page follows.
    pub const WANTED: usize = ROWS + 1;

    pub fn skip(self) -> usize {
        (self.number() - 1) * ROWS
    }

    /// Cuts `rows` to a page, and links to its neighbours. `query` precedes their `page=`.
    pub fn turn<T>(self, rows: &mut Vec<T>, query: &str) -> Option<AnyView> {
        let (number, has_more) = (self.number(), rows.len() > ROWS);
        rows.truncate(ROWS);
        let link =
            |page, name| view! { <a class="button" href=format!("?{query}page={page}")>{name}</a> };
        let newer = (number > 1).then(|| link(number - 1, "Newer"));
        let older = has_more.then(|| link(number + 1, "Older"));
        (newer.is_some() || older.is_some()).then(|| {
            view! { <nav class="actions" aria-label="Pages">{newer}{older}</nav> }.into_any()
        })
    }

    fn number(self) -> usize {
        self.page.unwrap_or(1).max(1) as usize
    }
}
