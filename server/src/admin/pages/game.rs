//! One game: followed live, or replayed round by round.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use leptos::prelude::*;
use serde::Deserialize;

use super::*;
use crate::{
    game::{Ending, Record, Round, Task},
    store::Listing,
    tasks::{AnyRecord, with_record},
};

#[derive(Deserialize)]
pub struct Wish {
    round: Option<usize>,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    Path(game): Path<GameId>,
    Query(wish): Query<Wish>,
) -> Page {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    let live = live(&admin, &game, wish.round).await?;
    let query = format!(
        "game={}{}",
        encoded(&game.0),
        wish.round.map(|round| format!("&round={round}")).unwrap_or_default()
    );
    let content = (live_part(&query, live), controls(&listing));
    Ok(frame(&format!("Game {}", game.0), Some((&listing.study, "game")), content.into_any()))
}

fn controls(listing: &Listing) -> AnyView {
    let action = format!("{}/exclusion", game_path(&listing.id));
    let exclusion = match &listing.exclusion {
        Some(reason) => view! {
            <p class="callout">"Excluded from exports: "{words(reason)}</p>
            <form method="post" action=action><button>"Take it back in"</button></form>
        }
        .into_any(),
        None => view! {
            <form class="field-row" method="post" action=action>
                <input name="value" required maxlength="500" aria-label="Reason for excluding it" placeholder="Reason for excluding it" />
                <button>"Exclude"</button>
            </form>
        }
        .into_any(),
    };
    let warning = "Its players go to the technical-failure ending, paid for what they did.";
    let end = listing
        .ended_at
        .is_none()
        .then(|| final_action("End this game", warning, format!("{}/end", game_path(&listing.id))));
    section("Steer", (exclusion, end))
}

/// With no `round`, shows the latest one of a game in play, and the first of a finished one.
pub async fn live(admin: &Admin, game: &GameId, round: Option<usize>) -> Result<String, Problem> {
    let listing = admin.store.listing(game).await?.ok_or(Problem::NotFound)?;
    let record = AnyRecord::load(&admin.store, game).await?;
    with_record!(&record, record => replay(&listing, record, round))
}

fn replay<T: Shown>(
    listing: &Listing,
    record: &Record<T>,
    round: Option<usize>,
) -> Result<String, Problem> {
    let shown = match (round, record.ending) {
        (Some(number), _) => record.begun().find(|round| round.number == number),
        (None, Some((_, at))) if at + crate::clock::MINUTE < crate::clock::now() => {
            record.begun().next()
        }
        (None, _) => record.begun().last(),
    };
    let shown = shown.ok_or(Problem::NotFound)?;
    Ok(vec![standing(record), strip(record, shown), T::replay(listing, record, shown)].to_html())
}

fn standing<T: Task>(record: &Record<T>) -> AnyView {
    let state = match record.ending {
        None => "In play".into(),
        Some((Ending::Finished, _)) => "Finished".into(),
        Some((Ending::Stopped, _)) => "Ended by you".into(),
        Some((Ending::Lost { cause, .. }, _)) => format!("Player {}", label(&cause)),
    };
    let won = record.begun().filter(|round| round.is_won()).count();
    tiles([
        ("State", state),
        ("Round", format!("{} of {}", record.reached(), record.length())),
        ("Right", won.to_string()),
    ])
}

fn strip<T: Task>(record: &Record<T>, shown: &Round<T>) -> AnyView {
    let path = game_path(&record.id);
    let stop = |round: &Round<T>| {
        let mark = round.responses.first().map_or("", |_| if round.is_won() { " ✓" } else { " ✗" });
        let current = (round.number == shown.number).then_some("page");
        view! { <a href=format!("{path}?round={}", round.number) aria-current=current>{format!("{}{mark}", round.number)}</a> }
    };
    let follow = record.ending.is_none().then(|| link(path.clone(), "Follow live"));
    view! { <nav class="strip" aria-label="Rounds">{record.begun().map(stop).collect_view()}{follow}</nav> }.into_any()
}
