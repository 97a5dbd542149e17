//! Who may use a route, and the gate that holds every request to it.

use std::sync::Arc;

use axum::{
    extract::{RawPathParams, Request, State},
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use deixis_engine::game::{GameId, Task};
use deixis_tasks::{
    each_task,
    results::{Results, Rows},
};

use super::{Admin, Problem, User, sign_in};

/// A route's study is the `{study}` in its path, or that of its `{game}`. With neither, a rule
/// about a study lets nobody in but owners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Anyone,
    SignedIn,
    /// Whoever has the study. A viewer may be among them, so it must hide ids and money.
    ViewStudy,
    /// The study's researchers.
    RunStudy,
    /// Any researcher, whatever their studies.
    Researchers,
    Owners,
}

pub async fn gate(
    State((admin, access)): State<(Arc<Admin>, Access)>,
    path: RawPathParams,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut head, body) = request.into_parts();
    if access != Access::Anyone {
        let Ok(user) = admin.sessions.user(&admin.store, &head.headers).await else {
            let text = "The database cannot be read just now. Try again in a moment.\n";
            return Ok((StatusCode::SERVICE_UNAVAILABLE, text).into_response());
        };
        let Some(mut user) = user else { return sign_in::demand(&admin, &head).await };
        let part = |name| path.iter().find(|(key, _)| *key == name).map(|(_, it)| it.to_owned());
        let (study, game) = (part("study"), part("game").map(GameId));
        admin.check(&user, access, study.as_deref(), game.as_ref()).await?;
        user.lacks_chat = admin.lacks_chat(study.as_deref(), game.as_ref()).await?;
        head.extensions.insert(user);
    }
    let is_change = !head.method.is_safe();
    let answer = next.run(Request::from_parts(head, body));
    // A change runs to its end, and into the log, even if its browser leaves.
    Ok(if is_change { tokio::spawn(answer).await? } else { answer.await })
}

impl Admin {
    async fn lacks_chat(&self, study: Option<&str>, game: Option<&GameId>) -> sqlx::Result<bool> {
        let tasks = match (study, game) {
            (Some(study), _) => self.store.tasks_of(study).await?,
            (_, Some(game)) => Vec::from_iter(self.store.listing(game).await?.map(|it| it.task)),
            _ => Vec::new(),
        };
        let has_chat = |task: &String| {
            each_task!(T => T::ROWS == Rows::Messages && T::NAMES.contains(&&**task))
                .contains(&true)
        };
        Ok(!tasks.is_empty() && !tasks.iter().any(has_chat))
    }

    /// Where both are named, both must be allowed.
    pub(super) async fn check(
        &self,
        user: &User,
        access: Access,
        study: Option<&str>,
        game: Option<&GameId>,
    ) -> Result<(), Problem> {
        let of_game = match game {
            Some(game) => Some(self.store.listing(game).await?.ok_or(Problem::NotFound)?.study),
            None => None,
        };
        let of_game = of_game.as_deref();
        let is_allowed = user.may(access, study.or(of_game)) && user.may(access, of_game.or(study));
        is_allowed.then_some(()).ok_or(Problem::Forbidden)
    }
}
