use std::sync::Arc;

use axum::extract::{Path, Query, State};
use deixis_research::export::count;
use deixis_store::Search;
use serde::Deserialize;

use super::{paging::Paging, *};

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    q: String,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(params): Query<Params>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    let search = Search::new(&params.q, user.is_viewer());
    let (mut hits, total) =
        admin.store.search(&study, &search, paging.skip(), Paging::WANTED).await?;
    let pages = paging.turn(&mut hits, &format!("q={}&", encoded(&params.q)))?;
    let rows = hits.iter().map(|hit| {
        let round = html! {
            (link(format!("{}?round={}", game_path(&hit.game), hit.round), format!("Round {}", hit.round)))
            @if !user.is_viewer() { " · " (link(redaction::path(&hit.game, hit.round as usize), "Redact…")) }
        };
        vec![words(&hit.text), game_link(&hit.game), round]
    });
    let content = html! {
        form.field-row role="search" {
            input type="search" name="q" value=(params.q) aria-label="Words to find"
                placeholder="Words, or \"a phrase\"";
            button { "Search" }
        }
        @if total > 0 { p.quiet role="status" { (count(total, "message")) ", from the newest game on." } }
        (pages.around(table(&["Message", "Game", "Replay"], rows, "No message has that.")))
    };
    Ok(frame(&user, &study, Some((&study, "/search")), content))
}
