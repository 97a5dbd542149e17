//! The accounts, for an owner, and everybody's own.

use std::{collections::BTreeSet, sync::Arc};

use axum::extract::{Path, Query, State};
use deixis_engine::{
    names::{PILOT, to_name},
    player::digest,
};
use deixis_runtime::clock;
use deixis_store::{Account, EVERY_STUDY, Role};
use serde::Deserialize;

use super::{
    sign_in::{new_password, password, username},
    *,
};
use crate::admin::{accounts::LONGEST_NAME, once::Once};

const ROLES: [(Role, &str); 3] =
    [(Role::Researcher, "Researcher"), (Role::Viewer, "Viewer"), (Role::Owner, "Owner")];

pub async fn list(State(admin): State<Arc<Admin>>, user: User) -> Page {
    let (accounts, fields) = (admin.store.accounts().await?, fields(&admin, None).await?);
    let rows = accounts.iter().map(|account| {
        vec![
            html! { a href=(path(account)) { (words(&account.name)) } },
            html! { (words(&standing(account))) small { (words(&state(account))) } },
        ]
    });
    let invitation = html! {
        form.questions.account method="post" action="/admin/accounts" {
            (Once::field())
            (fields)
            .actions { button.primary { "Make their link" } }
        }
    };
    let listed = table(
        &["Name", "Role"],
        rows,
        "None yet. Invite yourself first, so that the log can name you.",
    );
    Ok(frame(&user, "Accounts", None, joined([listed, section("Invite somebody", invitation)])))
}

pub async fn one(State(admin): State<Arc<Admin>>, user: User, Path(id): Path<String>) -> Page {
    show(&admin, &user, &id, None).await
}

/// With the link of this `token`, if that is still the account's.
pub async fn show(admin: &Admin, user: &User, id: &str, token: Option<&str>) -> Page {
    let account = admin.store.account(id).await?.ok_or(Problem::NotFound)?;
    let (path, fields) = (path(&account), fields(admin, Some(&account)).await?);
    let is_theirs = |token: &&str| account.link.as_ref().is_some_and(|it| it.0 == digest(token));
    let way_in = html! {
        p { (state(&account)) "." }
        @if let Some(token) = token.filter(is_theirs) {
            p.callout {
                "Send them this link now, since it is not kept. Whoever has it can choose "
                "this account’s password, once."
            }
            (whole_link(admin, &format!("/admin/invitation/{token}")))
        } @else {
            (note("A new link replaces any earlier one. Their password and sessions last until it is used."))
            form method="post" action={ (path) "/link" } {
                (Once::field())
                button { "Make a new link" }
            }
        }
    };
    let rights = html! {
        form.questions.account method="post" action=(path) {
            (fields)
            .actions { button.primary { "Save" } }
        }
    };
    let warning = "They are signed out at once. Their studies stay, and the log keeps their name.";
    let content = [
        section("Signing in", way_in),
        section("What they may do", rights),
        final_action("Remove this account", warning, format!("{path}/remove")),
    ];
    Ok(frame(user, &account.name, None, joined(content)))
}

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    changed: bool,
}

pub async fn own(user: User, Query(params): Query<Params>) -> Html<String> {
    let content = html! {
        @if let Some(account) = &user.account {
            @if params.changed {
                p.callout role="status" { "Your password is changed, and you are signed out everywhere else." }
            }
            p { "Your role: " (standing(account)) "." }
            form.questions.account method="post" action="/admin/account" {
                (username(account))
                (password("Current password", "current"))
                (new_password())
                .actions { button.primary { "Change your password" } }
            }
        } @else {
            p {
                "The admin secret signs in as an owner, and the log cannot tell apart those who share it. "
                (link("/admin/accounts".into(), "Give each person an account")) "."
            }
        }
    };
    frame(&user, "Your account", None, content)
}

/// As in "researcher on colours, tangrams".
pub fn standing(Account { role, studies, .. }: &Account) -> String {
    let studies = match role {
        Role::Owner => return label(role),
        _ if studies.contains(EVERY_STUDY) => "every study".into(),
        _ if studies.is_empty() => "no study yet".into(),
        _ => Vec::from_iter(studies.iter().map(String::as_str)).join(", "),
    };
    format!("{} on {studies}", label(role))
}

fn path(account: &Account) -> String {
    format!("/admin/accounts/{}", account.id)
}

fn state(account: &Account) -> String {
    let until = account.link.as_ref().map(|&(_, end)| end).filter(|&end| clock::now() < end);
    match (&account.password, until.map(date)) {
        (Some(_), None) => "Has a password".into(),
        (Some(_), Some(end)) => format!("Has a password, and a link to replace it until {end}"),
        (None, Some(end)) => format!("Invited, until {end}"),
        (None, None) => "Invited, but the link has expired".into(),
    }
}

async fn fields(admin: &Admin, account: Option<&Account>) -> sqlx::Result<Markup> {
    let known = admin.store.studies().await?.into_iter().map(|(study, ..)| study);
    let given = account.map_or(BTreeSet::new(), |account| account.studies.clone());
    let mut studies = BTreeSet::from_iter(known.filter(|study| !study.ends_with(PILOT)));
    studies.extend(given.iter().cloned().chain([EVERY_STUDY.into()]));
    let roles = html! {
        @for (role, name) in ROLES {
            label {
                input type="radio" name="role" value=(to_name(&role))
                    checked[role == account.map_or(Role::Researcher, |account| account.role)];
                (name)
            }
        }
    };
    let studies = html! {
        @for study in &studies {
            label {
                input type="checkbox" name="study" value=(study) checked[given.contains(study)];
                @if study == EVERY_STUDY { "Every study, later ones too" } @else { (words(study)) }
            }
        }
    };
    Ok(html! {
        label.free {
            "Name or e-mail address, to sign in with"
            input name="name" required autocomplete="off" maxlength=(LONGEST_NAME)
                value=[account.map(|account| &account.name)];
        }
        (choices("Role", roles))
        p.quiet {
            "A researcher runs and pays their studies. A viewer reads and exports theirs, with no ids "
            "or money. An owner has every study, and the accounts, agents and log."
        }
        (choices("Studies", studies))
    })
}
