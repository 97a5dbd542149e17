//! What an owner does to accounts.

use std::{collections::BTreeSet, sync::Arc};

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{
    names::{by_name, is_plain_name},
    player::digest,
    time::{MINUTE, Millis},
};
use deixis_model::typed::plain;
use deixis_runtime::clock;
use deixis_store::{Account, AccountWrite, EVERY_STUDY, Role, Subject, Write};

use super::{
    Admin, Problem, User,
    actions::Outcome,
    once::Once,
    pages::{self, Page, accounts::standing},
    user::ADMIN_SECRET,
};

pub const LONGEST_NAME: usize = 100;
const LINK_LASTS: Millis = 7 * 24 * 60 * MINUTE;

/// As pairs, since each ticked study comes under the same name.
type Fields = Vec<(String, String)>;

pub fn tidy_name(typed: &str) -> String {
    Vec::from_iter(plain(typed).split_whitespace()).join(" ").replace(char::is_control, "")
}

pub async fn invite(State(admin): State<Arc<Admin>>, user: User, Form(form): Form<Fields>) -> Page {
    let name = field(&form, "name").unwrap_or_default();
    let once = Once::read(&admin.store, &user, field(&form, "once"), &name).await?;
    if !once.is_repeat {
        let account = read(&admin, once.id.clone(), &form).await?;
        let entry = user.did("invited", "", described(&account));
        let mut writes = saved(account);
        writes.push(link(&once.id, &once));
        admin.commit(once.spend(entry), writes).await?;
    }
    pages::accounts::show(&admin, &user, &once.id, Some(&once.secret)).await
}

pub async fn change(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(id): Path<String>,
    Form(form): Form<Fields>,
) -> Outcome {
    let before = admin.store.account(&id).await?.ok_or(Problem::NotFound)?;
    let after = read(&admin, id, &form).await?;
    if before.name == after.name && standing(&before) == standing(&after) {
        return Ok(Redirect::to("/admin/accounts"));
    }
    let renamed = if before.name == after.name { "".into() } else { format!("{}, ", after.name) };
    let change = format!("{}, to {renamed}{}", before.name, standing(&after));
    let is_own = user.account.as_ref().is_some_and(|own| own.id == after.id);
    admin.commit(user.did("changed an account", "", Subject::Name(change)), saved(after)).await?;
    // They may no longer be an owner.
    Ok(Redirect::to(if is_own { "/admin/account" } else { "/admin/accounts" }))
}

/// For a forgotten password, or an invitation that was lost.
pub async fn renew_link(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(id): Path<String>,
    Form(form): Form<Fields>,
) -> Page {
    let account = admin.store.account(&id).await?.ok_or(Problem::NotFound)?;
    let once = Once::read(&admin.store, &user, field(&form, "once"), &id).await?;
    if !once.is_repeat {
        let entry = user.did("made a password link", "", Subject::Name(account.name));
        admin.commit(once.spend(entry), vec![link(&id, &once)]).await?;
    }
    pages::accounts::show(&admin, &user, &id, Some(&once.secret)).await
}

pub async fn remove(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(id): Path<String>,
) -> Outcome {
    if let Some(account) = admin.store.account(&id).await? {
        let entry = user.did("removed an account", "", Subject::Name(account.name));
        admin.commit(entry, vec![Write::Account(AccountWrite::Remove { id })]).await?;
    }
    Ok(Redirect::to("/admin/accounts"))
}

fn field(form: &Fields, name: &str) -> Option<String> {
    form.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone())
}

/// The account that a form describes.
async fn read(admin: &Admin, id: String, form: &Fields) -> Result<Account, Problem> {
    let name = tidy_name(&field(form, "name").unwrap_or_default());
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Problem::Refused("Go back and give a name of 1 to 100 characters."));
    }
    let namesake = admin.store.account_named(&name).await?;
    if name.eq_ignore_ascii_case(ADMIN_SECRET) || namesake.is_some_and(|other| other.id != id) {
        return Err(Problem::Refused(
            "That name is taken. Go back and give another, or make a new link on that account’s page.",
        ));
    }
    let role = field(form, "role").and_then(|role| by_name(&role).ok());
    let role = role.ok_or(Problem::Refused("Go back and choose a role."))?;
    let ticked = form.iter().filter(|(key, _)| key == "study" && role != Role::Owner);
    let studies = BTreeSet::from_iter(ticked.map(|(_, study)| study.clone()));
    if !studies.iter().all(|study| study == EVERY_STUDY || is_plain_name(study)) {
        return Err(Problem::Refused("That is no study’s id. A pilot comes with its study."));
    }
    Ok(Account { id, name, role, studies, password: None, link: None })
}

fn described(account: &Account) -> Subject {
    Subject::Name(format!("{}, as {}", account.name, standing(account)))
}

fn saved(Account { id, name, role, studies, .. }: Account) -> Vec<Write> {
    let grants = studies.into_iter().map(|study| AccountWrite::Grant { id: id.clone(), study });
    let save = AccountWrite::Save { id: id.clone(), name, role };
    [save].into_iter().chain(grants).map(Write::Account).collect()
}

fn link(id: &str, once: &Once) -> Write {
    let (digest, expires_at) = (digest(&once.secret), clock::now() + LINK_LASTS);
    Write::Account(AccountWrite::Link { id: id.into(), digest, expires_at })
}
