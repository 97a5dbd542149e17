//! Recruiting and paying through Prolific's API.
//!
//! Each change reads how things stand there first, so one that is sent twice finds its work done.

pub mod bonuses;
pub mod cases;
pub mod draft;
mod guards;
pub mod recruiting;
pub mod review;

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Redirect, Response},
};
use deixis_engine::money::Money;
use deixis_runtime::prolific::Posting;
use deixis_store::{LogEntry, OnProlific, Subject};
use serde::Deserialize;

use super::{
    Admin, Problem, User,
    pages::{self, study_path},
};

const NO_TOKEN: Problem =
    Problem::Refused("This server has no PROLIFIC_TOKEN. Its host can set one.");
/// The field that holds a quote's seal.
const CONFIRMED: &str = "confirmed";

pub type Answer = Result<Response, Problem>;

/// A researcher's request about a study that is on Prolific.
pub struct Recruitment {
    pub admin: Arc<Admin>,
    pub user: User,
    pub study: String,
    pub there: OnProlific,
}

impl FromRequestParts<Arc<Admin>> for Recruitment {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, admin: &Arc<Admin>) -> Result<Self, Problem> {
        let user = User::from_request_parts(request, admin).await?;
        let Path(study) = Path::<String>::from_request_parts(request, admin).await?;
        admin.prolific.has_token().then_some(()).ok_or(NO_TOKEN)?;
        Self::of(admin, &user, &study).await?.ok_or(Problem::Refused(
            "This study has no draft on Prolific. Its Prolific tab makes one.",
        ))
    }
}

/// A form, in which a name may repeat.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Sent(Vec<(String, String)>);

impl Sent {
    fn all(&self, name: &str) -> Vec<&str> {
        self.0.iter().filter(|(key, _)| key == name).map(|(_, value)| value.as_str()).collect()
    }

    fn get(&self, name: &str) -> &str {
        self.all(name).first().map_or("", |value| value.trim())
    }
}

/// What a researcher agrees to before money is spent.
pub struct Quote {
    /// As its button says it.
    pub act: &'static str,
    pub what: String,
    /// What participants get.
    pub amount: Money,
    /// With fees and VAT.
    pub cost: Money,
    pub cautions: Vec<String>,
    /// They come back with the confirmation.
    pub fields: Vec<(&'static str, String)>,
}

impl Recruitment {
    /// Nothing for a study that is not on Prolific.
    pub async fn of(admin: &Arc<Admin>, user: &User, study: &str) -> sqlx::Result<Option<Self>> {
        let there = admin.store.on_prolific(study).await?;
        let (admin, user, study) = (admin.clone(), user.clone(), study.into());
        Ok(there.map(|there| Self { admin, user, study, there }))
    }

    async fn posting(&self) -> Result<Posting, Problem> {
        Ok(self.admin.prolific.posting(&self.there.id).await?)
    }

    pub fn money(&self, amount: Money) -> String {
        amount.in_english(&self.there.currency)
    }

    fn did(&self, act: &'static str, subject: String) -> LogEntry {
        self.user.did(act, &self.study, Subject::Name(subject))
    }

    fn done(&self) -> Answer {
        Ok(to_tab(&self.study))
    }

    /// Whether they have confirmed this very quote, and not one that has changed since.
    fn is_confirmed(&self, quote: &Quote, sent: &Sent) -> bool {
        sent.get(CONFIRMED) == self.seal(quote)
    }

    fn seal(&self, Quote { act, what, amount, cost, fields, cautions: _ }: &Quote) -> String {
        let terms = (&self.there.id, act, what, amount, cost, fields);
        self.admin.key.sign(&format!("/quote/{terms:?}"))
    }

    async fn ask(&self, mut quote: Quote, sent: &Sent) -> Answer {
        let seal = self.seal(&quote);
        quote.fields.push((CONFIRMED, seal));
        if !sent.get(CONFIRMED).is_empty() {
            quote.cautions.insert(
                0,
                "This has changed since you confirmed it, so nothing was spent. Check it again."
                    .into(),
            );
        }
        let balance = self.admin.prolific.balance(&self.there.workspace).await?;
        Ok(pages::prolific::confirmation(self, &quote, balance).into_response())
    }
}

fn to_tab(study: &str) -> Response {
    Redirect::to(&study_path(study, "/prolific")).into_response()
}
