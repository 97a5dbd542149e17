//! Long lists, a page at a time, newest first.

use std::num::NonZeroU32;

use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use maud::{Markup, html};
use serde::Deserialize;

use crate::admin::Problem;

const ROWS: usize = 100;

#[derive(Clone, Copy, Deserialize)]
pub struct Paging {
    page: Option<NonZeroU32>,
}

/// A page that exists.
pub struct Place {
    number: usize,
    has_more: bool,
    query: String,
}

impl<S: Sync> FromRequestParts<S> for Paging {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Problem> {
        Query::try_from_uri(&request.uri).map(|Query(paging)| paging).or(Err(Problem::NotFound))
    }
}

impl Paging {
    /// How many rows to ask for. The one too many shows whether another page follows.
    pub const WANTED: usize = ROWS + 1;

    pub fn skip(self) -> usize {
        (self.number() - 1) * ROWS
    }

    /// Cuts `rows` to a page. `query` precedes `page=` in the links to its neighbours.
    pub fn turn<T>(self, rows: &mut Vec<T>, query: &str) -> Result<Place, Problem> {
        let (number, has_more) = (self.number(), rows.len() > ROWS);
        if rows.is_empty() && number > 1 {
            return Err(Problem::NotFound);
        }
        rows.truncate(ROWS);
        Ok(Place { number, has_more, query: query.into() })
    }

    fn number(self) -> usize {
        self.page.map_or(1, NonZeroU32::get) as usize
    }
}

impl Place {
    pub fn around(&self, list: Markup) -> Markup {
        let &Self { number, has_more, ref query } = self;
        let link = |page: usize, name: &str| html! { a.button href={ "?" (query) "page=" (page) } { (name) } };
        let links = html! {
            @if number > 1 || has_more {
                p.actions.pages {
                    @if number > 1 { (link(number - 1, "Newer")) }
                    span { "Page " (number) }
                    @if has_more { (link(number + 1, "Older")) }
                }
            }
        };
        html! { (links) (list) (links) }
    }
}
