//! Opening a stage, and its projector.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State, WebSocketUpgrade},
    http::HeaderMap,
    response::{Redirect, Response},
};
use deixis_engine::names::DEMO;
use deixis_model::Language;
use deixis_tasks::model_use;
use futures_util::FutureExt;
use serde::Deserialize;

use super::*;
use crate::stage::{Game, Side};

#[derive(Deserialize)]
pub struct Opening {
    /// The language.
    value: Language,
    #[serde(default)]
    game: Game,
    /// Empty for the built-in model.
    #[serde(default)]
    chat_model: String,
}

pub async fn list(State(admin): State<Arc<Admin>>, user: User) -> Page {
    let stages = admin.store.stages().await?;
    let rows = stages
        .iter()
        .map(|(code, at)| vec![link(format!("/admin/stage/{code}"), code), text(date(*at))]);
    let rivals = Vec::from_iter(admin.stages.chat.available().map(|service| &service.model.name));
    let standing = chat_models::standing(&admin, DEMO).await?;
    let content = html! {
        p {
            "Up to 200 people join from their phones and play against the model. "
            "Their game is no part of any study or export. "
            "Choose the language of the projector and the descriptions; each phone uses its own."
        }
        form.questions method="post" {
            (choices("Game", html! {
                label { input type="radio" name="game" value="colours" checked; "Colours" }
                label { input type="radio" name="game" value="figures"; "Figures, whose names the model learns" }
            }))
            @if !rivals.is_empty() {
                (choices("Against", html! {
                    label { input type="radio" name="chat_model" value="" checked; "The built-in model" }
                    @for name in rivals { label { input type="radio" name="chat_model" value=(name); (name) } }
                }))
            }
            .actions {
                @for words in admin.stages.languages() {
                    button name="value" value=(words.language()) { span { "Open one in " bdi lang=(words.language()) { (words.get("language-name")) } } }
                }
            }
        }
        (note(model_use::overview(&admin.repertoire)))
        (table(&["Recent stages", "Opened"], rows, "No stage has been opened yet."))
        (standing)
    };
    Ok(frame(&user, "The stage", None, content))
}

pub async fn open(
    State(admin): State<Arc<Admin>>,
    Form(Opening { value, game, chat_model }): Form<Opening>,
) -> Result<Redirect, Problem> {
    let rival = Some(chat_model).filter(|name| !name.is_empty());
    if let Some(name) = &rival {
        let unknown = Problem::Refused("This server offers no such chat model. Reload the page.");
        if !admin.stages.chat.get(name).ok_or(unknown)?.model.sees() && game == Game::Figures {
            return Err(Problem::Refused(
                "That chat model cannot see the figures. Choose the colours, or another model.",
            ));
        }
    }
    Ok(Redirect::to(&format!("/admin/stage/{}", admin.stages.create(value, game, rival).await?)))
}

pub async fn projector(State(admin): State<Arc<Admin>>, Path(code): Path<String>) -> Page {
    Ok(admin.stages.get(&code).await?.ok_or(Problem::NotFound)?.projector_page())
}

pub async fn socket(
    State(admin): State<Arc<Admin>>,
    Path(code): Path<String>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Result<Response, Problem> {
    let stage = admin.stages.get(&code).await?.ok_or(Problem::NotFound)?;
    let link = admin.base.link(&headers, &format!("/stage/{}", stage.code));
    let base = admin.base.clone();
    let is_shut_out = Box::new(move || is_shut_out(admin.clone(), headers.clone()).boxed());
    Ok(stage.upgrade(request, Side::Projector { link, is_shut_out }, base))
}

/// An outage shuts nobody out.
async fn is_shut_out(admin: Arc<Admin>, request: HeaderMap) -> bool {
    let user = admin.sessions.user(&admin.store, &request).await;
    user.is_ok_and(|user| !user.is_some_and(|user| user.may(Access::Researchers, None)))
}
