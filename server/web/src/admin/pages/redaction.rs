//! A round's messages, each with what redacting it would reach.

use std::{collections::BTreeMap, sync::Arc};

use axum::extract::{Path, Query, State};
use deixis_research::export::count;
use deixis_store::MessageAt;
use serde::Deserialize;

use super::*;
use crate::admin::redaction::Chat;

#[derive(Deserialize)]
pub struct Params {
    round: usize,
}

pub fn path(game: &GameId, round: usize) -> String {
    format!("{}/redaction?round={round}", game_path(game))
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
    Query(Params { round }): Query<Params>,
) -> Page {
    let (chat, mut forms) = (Chat::read(&admin.store, &game, round).await?, Vec::new());
    for (number, message) in (1..).zip(&chat.round().messages) {
        if message.text.is_empty() {
            continue;
        }
        let (own, others) = by_study(&user, chat.recordings(&admin.store, number).await?);
        let recordings: usize = own.values().sum();
        forms.push(html! {
            form.questions.ruling method="post" {
                input type="hidden" name="round" value=(round);
                input type="hidden" name="number" value=(number);
                p.line { small { (label(&chat.round().deal.role(message.seat))) } (words(&message.text)) }
                @if chat.is_recorded(number) || recordings + others > 0 {
                    p.callout {
                        @for (study, times) in &own {
                            "A recording said the same " (count(*times, "other time")) " in " (study) ". "
                        }
                        @if others > 0 { "Recordings said it in studies that are not yours; ask an owner. " }
                        "Take it out of the trial list first, or new games will say it again."
                    }
                }
                .actions {
                    button.primary { "Redact this message" }
                    @if recordings > 0 {
                        button name="with_recordings" value="true" {
                            "Redact it and " (count(recordings, "recording"))
                        }
                    }
                }
            }
        });
    }
    let content = html! {
        p {
            "Its words are erased for good: from the players’ screens, the models’ memory and examples, "
            "this dashboard and later exports, with the game’s calls to chat models from this round on. "
            "The round’s clicks and scores stay. So does any reply that quotes it."
        }
        @if forms.is_empty() { (note("This round has no words left.")) }
        (joined(forms))
        p { (link(format!("{}?round={round}", game_path(&game)), "Back to the game")) }
    };
    let title = format!("Redact a message of round {round}");
    Ok(frame(&user, &title, Some((&chat.listing.study, "game")), content))
}

/// How many are in each study that the user runs, and how many elsewhere.
fn by_study(user: &User, found: Vec<(String, MessageAt)>) -> (BTreeMap<String, usize>, usize) {
    let (mut own, mut others) = (BTreeMap::new(), 0);
    for (study, _) in found {
        match user.may(Access::RunStudy, Some(&study)) {
            true => *own.entry(study).or_default() += 1,
            false => others += 1,
        }
    }
    (own, others)
}
