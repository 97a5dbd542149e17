//! One game: followed live, or replayed round by round.

use std::{slice, sync::Arc};

use axum::extract::{Path, Query, State};
use deixis_engine::game::{Record, Round, Seat, Task};
use deixis_model::{Repertoire, pictures};
use deixis_store::Listing;
use deixis_tasks::{model_use, results::Results, with_record};
use serde::Deserialize;

use super::*;
use crate::admin::game_row::{GameRow, right, right_in, state};

#[derive(Deserialize)]
pub struct Params {
    round: Option<usize>,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
    Query(params): Query<Params>,
) -> Page {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    let live = live(&admin, &user, &game, params.round).await?;
    let query = format!(
        "game={}{}",
        encoded(&game.0),
        params.round.map(|round| format!("&round={round}")).unwrap_or_default()
    );
    let content = live_part(&query, live);
    Ok(frame(&user, &format!("Game {}", game.0), Some((&listing.study, "game")), content))
}

/// All the games of a group that plays several.
async fn group(Admin { store, .. }: &Admin, shown: &Listing) -> sqlx::Result<Markup> {
    let Some(group) = shown.group() else { return Ok(html! {}) };
    let games = GameRow::read(store, store.listings_in_group(group).await?).await?;
    let rows = games.iter().map(|game @ GameRow { listing, .. }| {
        vec![
            if listing.id == shown.id {
                html! { b { "This game" } }
            } else {
                game_link(&listing.id)
            },
            text(&game.leg),
            html! { @for player in &game.players { div { (player_link(listing, player)) } } },
            text(format!("{} of {}", game.round, game.rounds)),
            text(&game.right),
            text(game.state),
        ]
    });
    let listed = table(&["Game", "In", "Players", "Round", "Right", "State"], rows, "");
    let remark = "Excluding one game takes only that one out of exports, but the whole group is played again.";
    Ok(section("Its group’s games", joined([listed, note(remark)])))
}

/// `to_redact` is the round that is shown, if anything was said in it.
fn controls(user: &User, listing: &Listing, to_redact: Option<usize>) -> Markup {
    let excluded = html! {
        @if let Some(reason) = &listing.exclusion { p.callout { "Excluded from exports: " (words(reason)) } }
    };
    if user.is_viewer() {
        return excluded;
    }
    let action = format!("{}/exclusion", game_path(&listing.id));
    let warning = "All its players go to the technical-failure ending, paid for what they did.";
    let content = html! {
        @if listing.exclusion.is_some() {
            (excluded)
            form method="post" action=(action) { button { "Take it back in" } }
        } @else {
            form.field-row method="post" action=(action) {
                input name="value" required maxlength="500" aria-label="Reason for excluding it"
                    placeholder="Reason for excluding it";
                button { "Exclude" }
            }
        }
        p hidden[to_redact.is_none()] {
            @if let Some(round) = to_redact {
                (link(redaction::path(&listing.id, round), format!("Redact a message of round {round}…")))
            }
        }
        @if listing.ended_at.is_none() {
            (final_action("End this game", warning, format!("{}/end", game_path(&listing.id))))
        }
    };
    section("Steer", content)
}

/// With no `round`, shows the latest one of a game in play, and the first of a finished one.
pub async fn live(
    admin: &Admin,
    user: &User,
    game: &GameId,
    round: Option<usize>,
) -> Result<Markup, Problem> {
    let mut listing = admin.store.listing(game).await?.ok_or(Problem::NotFound)?;
    let mask = user.mask(&admin.store, slice::from_ref(game)).await?;
    listing.exclusion.iter_mut().for_each(|reason| mask.apply(reason));
    let mut record = admin.store.any_game(game).await?;
    let (number, replay) = with_record!(&mut record, record => {
        let messages = record.rounds.iter_mut().flat_map(|round| &mut round.messages);
        messages.for_each(|message| mask.apply(&mut message.text));
        replay(&listing, record, round, &admin.repertoire)
    })?;
    // A prompt was masked before it was sent.
    let calls = admin.store.chat_calls_in(game, Some(number)).await?;
    let has_words = with_record!(&record, record => {
        record.round(number).messages.iter().any(|message| !message.text.is_empty())
    });
    let controls = controls(user, &listing, has_words.then_some(number));
    Ok(joined([replay, chat_models::calls(&calls), group(admin, &listing).await?, controls]))
}

/// With the number of the round that it shows.
fn replay<T: Results>(
    listing: &Listing,
    record: &Record<T>,
    round: Option<usize>,
    repertoire: &Repertoire,
) -> Result<(usize, Markup), Problem> {
    let shown = match (round, record.ending) {
        (Some(number), _) => record.begun().find(|round| round.number == number),
        (None, Some((_, at)))
            if at + deixis_engine::time::MINUTE < deixis_runtime::clock::now() =>
        {
            record.begun().next()
        }
        (None, _) => record.begun().last(),
    };
    let shown = shown.ok_or(Problem::NotFound)?;
    // A seat that was left keeps the name of whoever left it.
    let who = |seat: Seat| {
        let mut tenures = record.tenures[seat.0].iter();
        let held = tenures.rfind(|it| it.from_round <= shown.number && it.player != Player::Nobody);
        player_link(listing, held.map_or(&Player::Nobody, |held| &held.player))
    };
    let mut scores = record.begun().flat_map(|round| &round.messages).flat_map(|it| &it.score);
    let has_colour_scores = scores.any(|score| score.model != pictures::VERSION);
    let lack = model_use::lack(repertoire, &record.language).filter(|_| has_colour_scores);
    let caveat = html! { p.quiet hidden[lack.is_none()] { (lack.unwrap_or_default()) } };
    let parts = [standing(record), caveat, strip(record, shown), T::replay(record, shown, &who)];
    Ok((shown.number, joined(parts)))
}

fn standing<T: Task>(record: &Record<T>) -> Markup {
    tiles([
        ("State", state(record).into()),
        ("Round", format!("{} of {}", record.reached(), record.length())),
        ("Right", right(record)),
    ])
}

fn strip<T: Task>(record: &Record<T>, shown: &Round<T>) -> Markup {
    let path = game_path(&record.id);
    html! {
        nav.strip aria-label="Rounds" {
            @for round in record.begun() {
                a href={ (path) "?round=" (round.number) }
                    aria-current=[(round.number == shown.number).then_some("page")] {
                    (round.number)
                    @match (right_in(round), round.responses.len()) {
                        (_, 0) => {},
                        (0, _) => " ✗",
                        (right, clicks) if right == clicks => " ✓",
                        (right, clicks) => small { " (" (right) "/" (clicks) ")" },
                    }
                }
            }
            @if record.ending.is_none() { a href=(path) { "Follow live" } }
        }
    }
}
