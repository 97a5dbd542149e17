use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{names::is_plain_name, player::digest};
use deixis_store::{Subject, Write};
use serde::Deserialize;

use super::*;
use crate::admin::once::Once;

#[derive(Deserialize)]
pub struct Naming {
    value: String,
    once: Option<String>,
}

pub async fn list(State(admin): State<Arc<Admin>>, user: User) -> Page {
    page(&admin, &user, None).await
}

pub async fn issue(State(admin): State<Arc<Admin>>, user: User, Form(form): Form<Naming>) -> Page {
    admin.check_serving()?;
    let name = form.value.trim();
    if name.is_empty() || !is_plain_name(name) {
        return Err(Problem::Refused(
            "A name is at most 64 letters, digits, hyphens and underscores.",
        ));
    }
    let once = Once::read(&admin.store, &user, form.once, name).await?;
    let key = digest(&once.secret);
    if !once.is_repeat {
        let entry = user.did("issued an agent’s token", "", Subject::Name(name.into()));
        admin.commit(once.spend(entry), vec![Write::agent(name, &key)]).await?;
        revoke(&admin, name).await?;
    }
    let still_holds = admin.store.agent(&key).await?;
    page(&admin, &user, still_holds.map(|name| (name, once.secret))).await
}

pub async fn delete(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(name): Path<String>,
) -> Result<Redirect, Problem> {
    admin.check_serving()?;
    if admin.store.agents().await?.contains(&name) {
        let entry = user.did("deleted an agent", "", Subject::Name(name.clone()));
        admin.commit(entry, vec![Write::agent_deleted(&name)]).await?;
        revoke(&admin, &name).await?;
    }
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

async fn page(admin: &Admin, user: &User, issued: Option<(String, String)>) -> Page {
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
            p.callout { "The token of " (name) ", which is not kept, so copy it now: " code.words { (key) } }
        }
        form.field-row method="post" {
            (Once::field())
            input name="value" required aria-label="The agent’s name" placeholder="The agent’s name";
            button { "Issue a token" }
        }
        (table(&["Agent", "State", "Action"], rows, "None yet."))
    };
    Ok(frame(user, "Outside agents", None, content))
}
