//! Opening a stage, and its projector.

use std::{sync::Arc, time::Duration};

use axum::{
    Form,
    extract::{Path, State, WebSocketUpgrade},
    http::HeaderMap,
    response::{Redirect, Response},
};
use deixis_engine::names::DEMO;
use deixis_model::Language;
use deixis_tasks::model_use;
use serde::Deserialize;

use super::*;
use crate::stage::Side;

#[derive(Deserialize)]
pub struct Opening {
    /// The language.
    value: Language,
    /// Empty for the built-in model.
    #[serde(default)]
    chat_model: String,
}

const RECHECK_EVERY: Duration = Duration::from_secs(1);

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
            "Their game is no part of any study or export."
        }
        form.questions method="post" {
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
        (table(&["Recent stages", "Opened"], rows, "None yet."))
        (standing)
    };
    Ok(frame(&user, "The stage", None, content))
}

pub async fn open(
    State(admin): State<Arc<Admin>>,
    Form(Opening { value, chat_model }): Form<Opening>,
) -> Result<Redirect, Problem> {
    let rival = Some(chat_model).filter(|name| !name.is_empty());
    if rival.as_ref().is_some_and(|name| admin.stages.chat.get(name).is_none()) {
        return Err(Problem::Refused("This server offers no such chat model. Reload the page."));
    }
    Ok(Redirect::to(&format!("/admin/stage/{}", admin.stages.create(value, rival).await?)))
}

pub async fn projector(State(admin): State<Arc<Admin>>, Path(code): Path<String>) -> Page {
    Ok(admin.stages.get(&code).await?.ok_or(Problem::NotFound)?.page(true))
}

pub async fn socket(
    State(admin): State<Arc<Admin>>,
    Path(code): Path<String>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Result<Response, Problem> {
    let stage = admin.stages.get(&code).await?.ok_or(Problem::NotFound)?;
    let link = admin.base.link(&headers, &format!("/stage/{}", stage.code));
    Ok(stage.upgrade(request, Side::Projector(link), shut_out(admin, headers)))
}

/// Returns once the presenter has been signed out, or may no longer present. An outage does neither.
async fn shut_out(admin: Arc<Admin>, request: HeaderMap) {
    loop {
        tokio::time::sleep(RECHECK_EVERY).await;
        if let Ok(user) = admin.sessions.user(&admin.store, &request).await
            && !user.is_some_and(|user| user.may(Access::Researchers, None))
        {
            return;
        }
    }
}
