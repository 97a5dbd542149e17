use std::sync::Arc;

use axum::extract::{Path, Query, State};
use serde::Deserialize;

use super::*;

const MOST: usize = 200;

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
) -> Page {
    check_study(&admin, &study).await?;
    let hits = admin.store.search(&study, params.q.trim(), user.is_viewer(), MOST).await?;
    let rows = hits.iter().map(|hit| {
        let round = link(
            format!("{}?round={}", game_path(&hit.game), hit.round),
            format!("Round {}", hit.round),
        );
        vec![words(&hit.text), game_link(&hit.game), round]
    });
    let content = html! {
        form.field-row role="search" {
            input type="search" name="q" value=(params.q) aria-label="Words to find" placeholder="Words to find";
            button { "Search" }
        }
        (table(&["Message", "Game", "Replay"], rows, "No message has that."))
        @if hits.len() == MOST { p.quiet { "These are the first " (MOST) ", from the newest games." } }
    };
    Ok(frame(&user, &study, Some((&study, "/search")), content))
}
