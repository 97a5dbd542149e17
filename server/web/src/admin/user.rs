//! Whoever is signed in: what they may do and see, and how the log names them.

use axum::{extract::FromRequestParts, http::request::Parts};
use deixis_engine::{game::GameId, names::PILOT};
use deixis_runtime::{clock, random_secret};
use deixis_store::{Account, EVERY_STUDY, Ids, LogEntry, Role, Store, Subject};

use super::{Access, Problem};

/// No account can take this name.
pub const ADMIN_SECRET: &str = "Admin secret";

/// A handler asks for one as an argument.
#[derive(Clone)]
pub struct User {
    /// The admin secret has none.
    pub account: Option<Account>,
    /// The token in their cookie.
    pub session: String,
    /// The page that they asked for belongs to a study whose task has no chat.
    pub lacks_chat: bool,
}

impl<S: Sync> FromRequestParts<S> for User {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Problem> {
        request.extensions.get().cloned().ok_or(Problem::Forbidden)
    }
}

impl User {
    pub fn new(account: Option<Account>, session: String) -> Self {
        Self { account, session, lacks_chat: false }
    }

    pub fn name(&self) -> &str {
        self.account.as_ref().map_or(ADMIN_SECRET, |account| &account.name)
    }

    /// If so, show no platform id, recovery code, link to a study or amount of money.
    pub fn is_viewer(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.role == Role::Viewer)
    }

    pub fn may(&self, access: Access, study: Option<&str>) -> bool {
        let Some(Account { role, studies, .. }) = &self.account else { return true };
        let has_study = study.is_some_and(|study| {
            studies.contains(EVERY_STUDY) || studies.contains(study.trim_end_matches(PILOT))
        });
        match access {
            _ if *role == Role::Owner => true,
            Access::Anyone | Access::SignedIn => true,
            Access::ViewStudy => has_study,
            Access::RunStudy => has_study && *role == Role::Researcher,
            Access::Researchers => *role == Role::Researcher,
            Access::Owners => false,
        }
    }

    /// For the free text in and around these games.
    pub async fn mask(&self, store: &Store, games: &[GameId]) -> sqlx::Result<Mask> {
        if !self.is_viewer() {
            return Ok(Mask(None));
        }
        let mut ids = Ids::default();
        for game in games {
            ids.extend(store.ids_in(game).await?);
        }
        Ok(Mask(Some(ids)))
    }

    /// An entry for [`super::Admin::commit`]. `act` is in the past tense, and `study` may be empty.
    pub fn did(&self, act: &'static str, study: &str, subject: Subject) -> LogEntry {
        let (who, act, study) = (self.name().into(), act.into(), study.into());
        LogEntry { id: random_secret(), made_at: clock::now(), who, act, study, subject }
    }
}

/// Masks text for a viewer as an export does, and leaves it alone for anybody else.
pub struct Mask(Option<Ids>);

impl Mask {
    pub fn apply(&self, text: &mut String) {
        if let Some(ids) = &self.0 {
            *text = ids.mask_all(text);
        }
    }
}
