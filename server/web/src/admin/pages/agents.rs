use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{names::is_plain_name, player::digest};
use deixis_runtime::random_secret;
use deixis_store::Write;

use super::*;
use crate::admin::actions::Field;

pub async fn list(State(admin): State<Arc<Admin>>) -> Page {
    page(&admin, None).await
}

pub async fn issue(State(admin): State<Arc<Admin>>, Form(name): Form<Field<String>>) -> Page {
    let (name, key) = (name.value.trim(), random_secret());
    if name.is_empty() || !is_plain_name(name) {
        return Err(Problem::Refused(
            "A name is at most 64 letters, digits, hyphens and underscores.",
        ));
    }
    admin.store.commit(vec![Write::agent(name, &digest(&key))]).await?;
    revoke(&admin, name).await?;
    page(&admin, Some((name.into(), key))).await
}

pub async fn delete(
    State(admin): State<Arc<Admin>>,
    Path(name): Path<String>,
) -> Result<Redirect, Problem> {
    admin.store.commit(vec![Write::agent_deleted(&name)]).await?;
    revoke(&admin, &name).await?;
    Ok(Redirect::to("/admin/agents"))
}

/// Ends all that was done under an agent's old token.
async fn revoke(admin: &Admin, name: &str) -> Result<(), Problem> {
    admin.agents.dismiss(name);
    for (game, study) in admin.store.games_of_agent(name).await? {
        if let Ok(rooms) = admin.rooms(&study) {
            rooms.open(&game).stop().await?;
        }
    }
    Ok(())
}

async fn page(admin: &Admin, issued: Option<(String, String)>) -> Page {
    let (names, free) = (admin.store.agents().await?, admin.agents.free());
    let rows = names.iter().map(|name| {
        let state = match free.get(name) {
            None => "not connected",
            Some(0) => "no free connection",
            Some(_) => "on call",
        };
        let warning = "Its token stops working, and its games end. Their players are paid, and the corpus keeps its name.";
        vec![text(name), text(state), final_action("Delete", warning, format!("/admin/agents/{name}/delete"))]
    });
    let content = html! {
        p {
            "An agent is a program of yours that takes a seat over the socket, and is named in the "
            "corpus. A new token for a name replaces its old one, and ends its games."
        }
        @if let Some((name, key)) = issued {
            p.callout { "The token of " (name) ", shown only this once: " code.words { (key) } }
        }
        form.field-row method="post" {
            input name="value" required aria-label="The agent’s name" placeholder="The agent’s name";
            button { "Issue a token" }
        }
        (table(&["Agent", "State", "Action"], rows, "None yet."))
    };
    Ok(frame("Outside agents", None, content))
}
