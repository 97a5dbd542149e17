//! Keeps out of a study that asks for it whoever Prolific has not sent.
//!
//! Prolific's token lasts two minutes, which no refresh or reconnection can depend on. So the page
//! trades it for a pass of our own, which holds for that id and study, and the socket asks for that.

use std::sync::Arc;

use deixis_engine::{
    names::PILOT,
    player::{Key, digest},
    study::PlatformIds,
};
use deixis_runtime::prolific::Prolific;
use deixis_store::Store;
use deixis_tasks::Study;
use url::{Position, Url};

const TOKEN: &str = "prolific_token";
const PASS: &str = "deixis_pass";

pub struct SignedLinks {
    pub prolific: Arc<Prolific>,
    pub key: Key,
    pub store: Store,
}

/// Each way in comes with the parameters to go on with.
pub enum Verdict {
    Admit(PlatformIds),
    /// The browser's address must get them, in place of the token.
    Redirect(PlatformIds),
    Refuse,
}

type Query = [(String, String)];

impl SignedLinks {
    /// For a page's address. `host` is the one that the browser asked for.
    pub async fn judge(
        &self,
        study: &Study,
        mut ids: PlatformIds,
        query: &Query,
        host: &str,
    ) -> anyhow::Result<Verdict> {
        if !asks(study) {
            return Ok(Verdict::Admit(ids));
        }
        let id = ids[0].1.clone();
        ids.push((PASS.into(), self.pass(study, &id)));
        if self.has_pass(study, &id, query) {
            return Ok(Verdict::Admit(ids));
        }
        if self.has_begun(study, &id).await? {
            ids.pop();
            return Ok(Verdict::Admit(ids));
        }
        let Some(token) = value(query, TOKEN) else { return Ok(Verdict::Refuse) };
        let Some(claims) = self.prolific.verify(token).await? else { return Ok(Verdict::Refuse) };
        let is_here = |address: &str| {
            Url::parse(address).is_ok_and(|url| {
                let path = url.path().trim_end_matches('/').to_ascii_lowercase();
                url[Position::BeforeHost..Position::AfterPort].eq_ignore_ascii_case(host)
                    && path.ends_with(&format!("/study/{}", study.id.to_ascii_lowercase()))
            })
        };
        let workspace = self.store.on_prolific(&study.id).await?.map(|there| there.workspace);
        let is_theirs = claims.audience().any(is_here)
            && workspace.is_none_or(|ours| claims.value("workspace_id") == Some(ours.as_str()))
            && claims.value(&ids[0].0).is_some()
            && ids
                .iter()
                .all(|(name, given)| claims.value(name).is_none_or(|signed| signed == given));
        Ok(if is_theirs { Verdict::Redirect(ids) } else { Verdict::Refuse })
    }

    /// For a socket's hello, which need not have come from the page.
    pub async fn admits(&self, study: &Study, id: &str, hello: &Query) -> sqlx::Result<bool> {
        Ok(!asks(study) || self.has_pass(study, id, hello) || self.has_begun(study, id).await?)
    }

    fn pass(&self, study: &Study, id: &str) -> String {
        self.key.sign(&format!("/pass/{}/{id}", study.id))
    }

    fn has_pass(&self, study: &Study, id: &str, query: &Query) -> bool {
        // As digests, so that the time that it takes says nothing of the pass.
        value(query, PASS).is_some_and(|given| digest(given) == digest(&self.pass(study, id)))
    }

    /// Whether the id can only resume, for which it takes their browser or their recovery code.
    async fn has_begun(&self, study: &Study, id: &str) -> sqlx::Result<bool> {
        let latest = self.store.latest_under(&study.id, &self.key.identity(id)).await?;
        let Some(latest) = latest else { return Ok(false) };
        let participant = self.store.participant(&study.id, &latest).await?;
        Ok(participant.is_some_and(|one| !study.repeat_play || one.exit().is_none()))
    }
}

fn asks(study: &Study) -> bool {
    study.signed_links && !study.id.ends_with(PILOT)
}

fn value<'a>(query: &'a Query, name: &str) -> Option<&'a str> {
    query.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}
