//! Long lists, a page at a time, newest first.

use std::num::NonZeroU32;

use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use leptos::prelude::*;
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
    query: &'static str,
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
    pub fn turn<T>(self, rows: &mut Vec<T>, query: &'static str) -> Result<Place, Problem> {
        let (number, has_more) = (self.number(), rows.len() > ROWS);
        if rows.is_empty() && number > 1 {
            return Err(Problem::NotFound);
        }
        rows.truncate(ROWS);
        Ok(Place { number, has_more, query })
    }

    fn number(self) -> usize {
        self.page.map_or(1, NonZeroU32::get) as usize
    }
}

impl Place {
    pub fn around(&self, list: AnyView) -> AnyView {
        (self.links(), list, self.links()).into_any()
    }

    fn links(&self) -> Option<AnyView> {
        let &Self { number, has_more, query } = self;
        let link =
            |page, name| view! { <a class="button" href=format!("?{query}page={page}")>{name}</a> };
        let newer = (number > 1).then(|| link(number - 1, "Newer"));
        let older = has_more.then(|| link(number + 1, "Older"));
        (number > 1 || has_more).then(|| {
            view! { <p class="actions pages">{newer}<span>{format!("Page {number}")}</span>{older}</p> }
                .into_any()
        })
    }
}
