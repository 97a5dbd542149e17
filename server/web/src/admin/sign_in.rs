//! The ways in: a password, the admin secret, or a link by which to choose a password.

use std::sync::Arc;

use axum::{
    Extension, Form,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode, Uri, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use deixis_engine::player::digest;
use deixis_runtime::{clock, random_secret};
use deixis_store::{Account, AccountWrite, LogEntry, Subject, Write};
use serde::Deserialize;

use super::{Admin, Problem, User, accounts::tidy_name, pages, passwords, sessions};
use crate::Caller;

const HOME: &str = "/admin";
const TOO_MANY: &str = "Too many tries. Wait a minute.";
const SPENT: &str = "That link has been used, replaced or has expired. If you have chosen your password, sign in with it. If not, ask an owner for a new link.";

type Answer = Result<Response, Problem>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// Given in place of a name and a password.
    secret: Option<String>,
    pub name: String,
    password: String,
    /// The page that they were going to.
    pub next: String,
}

#[derive(Deserialize)]
pub struct NewPassword {
    #[serde(default)]
    current: String,
    password: String,
    again: String,
}

impl Attempt {
    /// Only ever a page of the dashboard, whoever made the link.
    fn onward(&self) -> Redirect {
        let rest = self.next.strip_prefix(HOME).filter(|rest| rest.starts_with(['/', '?']));
        let is_ours = rest.is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_graphic()));
        Redirect::to(if is_ours { &self.next } else { HOME })
    }

    async fn ask(&self, admin: &Admin, status: StatusCode, complaint: Option<&str>) -> Answer {
        let has_accounts = !admin.store.accounts().await?.is_empty();
        Ok((status, pages::sign_in::form(self, has_accounts, complaint)).into_response())
    }
}

/// Stands in for any page until they have signed in. A form leads back to the page that it was on.
pub async fn demand(admin: &Admin, request: &Parts) -> Answer {
    let address = |uri: &Uri| uri.path_and_query().map(|address| address.to_string());
    let (next, complaint) = if request.method.is_safe() {
        (address(&request.uri), None)
    } else {
        let from = sessions::text(&request.headers, header::REFERER).parse().ok();
        let from = from.as_ref().and_then(address);
        let from = from.and_then(|from| admin.base.within(&from).map(String::from));
        (from, Some("You were signed out, so that was not done. Sign in, and do it again."))
    };
    let attempt = Attempt { next: next.unwrap_or_default(), ..Attempt::default() };
    attempt.ask(admin, StatusCode::UNAUTHORIZED, complaint).await
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    Query(attempt): Query<Attempt>,
    request: HeaderMap,
) -> Answer {
    match admin.sessions.user(&admin.store, &request).await? {
        Some(_) => Ok(attempt.onward().into_response()),
        None => attempt.ask(&admin, StatusCode::OK, None).await,
    }
}

pub async fn sign_in(
    State(admin): State<Arc<Admin>>,
    Extension(caller): Extension<Caller>,
    request: HeaderMap,
    Form(attempt): Form<Attempt>,
) -> Answer {
    if !admin.sessions.allows_try(&caller) {
        return attempt.ask(&admin, StatusCode::TOO_MANY_REQUESTS, Some(TOO_MANY)).await;
    }
    let (account, is_right, complaint) = match &attempt.secret {
        Some(secret) => (None, admin.sessions.is_secret(secret), "That is not the secret."),
        None => {
            let account = admin.store.account_named(&tidy_name(&attempt.name)).await?;
            let stored = account.as_ref().and_then(|account| account.password.clone());
            let is_right = passwords::matches(attempt.password.clone(), stored).await?;
            (account, is_right, "No account has that name and password.")
        }
    };
    if !is_right {
        return attempt.ask(&admin, StatusCode::UNAUTHORIZED, Some(complaint)).await;
    }
    let user = User::new(account, random_secret());
    admin.commit(user.did("signed in", "", Subject::Nothing), admin.sessions.open(&user)).await?;
    Ok((sessions::cookie(&user, &request), attempt.onward()).into_response())
}

pub async fn sign_out(State(admin): State<Arc<Admin>>, request: HeaderMap) -> Answer {
    admin.store.commit(admin.sessions.close(&request)).await?;
    Ok(Redirect::to(HOME).into_response())
}

/// Looking changes nothing, so a mail program's preview cannot spend the link.
pub async fn invitation(State(admin): State<Arc<Admin>>, Path(token): Path<String>) -> Answer {
    match admin.store.account_linked(&link_digest(&token), clock::now()).await? {
        Some(account) => Ok(pages::sign_in::invitation(&account, None).into_response()),
        None => Attempt::default().ask(&admin, StatusCode::GONE, Some(SPENT)).await,
    }
}

pub async fn accept(
    State(admin): State<Arc<Admin>>,
    Path(token): Path<String>,
    request: HeaderMap,
    Form(new): Form<NewPassword>,
) -> Answer {
    let link = link_digest(&token);
    let Some(account) = admin.store.account_linked(&link, clock::now()).await? else {
        return Attempt::default().ask(&admin, StatusCode::GONE, Some(SPENT)).await;
    };
    if let Some(fault) = passwords::fault(&new.password, &new.again) {
        let page = pages::sign_in::invitation(&account, Some(fault));
        return Ok((StatusCode::CONFLICT, page).into_response());
    }
    let user = set_password(&admin, account, link, new.password).await?;
    Ok((sessions::cookie(&user, &request), Redirect::to(HOME)).into_response())
}

/// Less the full stop or the bracket that a message may have lent it.
fn link_digest(token: &str) -> String {
    digest(token.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()))
}

pub async fn change_password(
    State(admin): State<Arc<Admin>>,
    Extension(caller): Extension<Caller>,
    user: User,
    request: HeaderMap,
    Form(new): Form<NewPassword>,
) -> Answer {
    let account = user.account.ok_or(Problem::Refused("The admin secret has no password."))?;
    if let Some(fault) = passwords::fault(&new.password, &new.again) {
        return Err(Problem::Refused(fault));
    }
    if !admin.sessions.allows_try(&caller) {
        return Ok((StatusCode::TOO_MANY_REQUESTS, pages::problem(TOO_MANY.into())).into_response());
    }
    if !passwords::matches(new.current, account.password.clone()).await? {
        return Err(Problem::Refused("That is not your current password."));
    }
    let proof = account.password.clone().unwrap_or_default();
    let user = set_password(&admin, account, proof, new.password).await?;
    let back = Redirect::to("/admin/account?changed=true");
    Ok((sessions::cookie(&user, &request), back).into_response())
}

/// Ends all of the account's sessions, and opens a new one.
async fn set_password(
    admin: &Admin,
    mut account: Account,
    proof: String,
    password: String,
) -> Result<User, Problem> {
    let (id, hash) = (account.id.clone(), passwords::hash(password).await?);
    account.password = Some(hash.clone());
    let user = User::new(Some(account), random_secret());
    // A double click gets this far twice.
    let entry =
        LogEntry { id: digest(&proof), ..user.did("chose a password", "", Subject::Nothing) };
    let mut writes = vec![Write::Account(AccountWrite::Password { id, proof, hash })];
    writes.extend(admin.sessions.open(&user));
    admin.commit(entry, writes).await?;
    Ok(user)
}
