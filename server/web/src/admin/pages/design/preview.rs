//! Each page as a participant will see it. The players' own wasm draws it, from one frame that
//! `preview.js` hands over in place of a socket, so nothing is stored and no clock runs.

use axum::{
    extract::{Query, State},
    response::IntoResponse,
};
use deixis_protocol::Entry;
use deixis_research::preview::{Pages, pages};
use deixis_runtime::clock;
use serde::Deserialize;

use super::*;
use crate::{Shell, document::data, headers};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Place {
    cell: usize,
    page: usize,
    phone: bool,
}

impl Place {
    fn query(self) -> String {
        format!("?cell={}&page={}&phone={}", self.cell, self.page, self.phone)
    }

    async fn pages(self, admin: &Admin, study: &Study) -> Result<Pages, Problem> {
        let cell = study.treatments.get(self.cell).ok_or(Problem::NotFound)?;
        let pages = pages(study, cell, &admin.studies.services.inference, clock::now()).await?;
        if self.page < pages.len() { Ok(pages) } else { Err(Problem::NotFound) }
    }
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Query(place): Query<Place>,
    design: Design,
) -> Page {
    let study = match playable(&design) {
        Ok((study, _)) => study,
        Err(instead) => return Ok(design_frame(&admin, &user, &design, "/preview", instead)),
    };
    let pages = place.pages(&admin, study).await?;
    let content = html! {
        @if study.treatments.len() > 1 {
            form.actions {
                select name="cell" aria-label="Cell" {
                    @for (index, cell) in study.treatments.iter().enumerate() {
                        option value=(index) selected[index == place.cell] { (cell.name) }
                    }
                }
                button { "Show this cell" }
            }
        }
        nav.strip aria-label="A participant’s pages" {
            @for (page, (name, _)) in pages.iter().enumerate() {
                a href=(Place { page, ..place }.query()) aria-current=[(page == place.page).then_some("page")]
                    rel=[(page == place.page + 1).then_some("next")] { (name) }
            }
        }
        p.quiet {
            "Any answer leads to the next page, and nothing is stored. To play a whole game, pilot it. "
            (link(Place { phone: !place.phone, ..place }.query(), if place.phone { "Show it wide" } else { "Show it as on a phone" })) "."
        }
        iframe.preview.phone[place.phone] title=(pages[place.page].0) src={ (design.path("/preview/frame")) (place.query()) } {}
    };
    Ok(design_frame(&admin, &user, &design, "/preview", content))
}

pub async fn framed(
    State(admin): State<Arc<Admin>>,
    Query(place): Query<Place>,
    design: Design,
) -> Result<impl IntoResponse, Problem> {
    let (study, words) = playable(&design).or(Err(Problem::NotFound))?;
    let (_, mut frame) = place.pages(&admin, study).await?.swap_remove(place.page);
    admin.base.frame(&mut frame);
    let first = html! { (data("frame", &frame)) script src="/admin/preview.js" {} };
    let entry = Entry::Study { study: design.id.clone(), ids: Vec::new() };
    Ok((headers::framed(), Html(Shell { words, background: None }.study(study, entry, first))))
}
