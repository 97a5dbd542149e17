//! Forms that are sent again, as by a reload or a double click. One that issues a secret shows the
//! same secret and replaces nothing, and a change is logged once.

use deixis_engine::player::{Key, digest};
use deixis_runtime::random_secret;
use deixis_store::{LogEntry, LogFilter, Store};
use maud::{Markup, html};

use super::{Admin, User};

pub struct Once {
    pub id: String,
    /// It follows from the form and the session's token, so it need not be stored.
    pub secret: String,
    pub is_repeat: bool,
}

impl Once {
    /// Goes into the form.
    pub fn field() -> Markup {
        html! { input type="hidden" name="once" value=(random_secret()); }
    }

    /// `about` names whom the secret is for. A program that sends no `field` gets a new one each time.
    pub async fn read(
        store: &Store,
        user: &User,
        field: Option<String>,
        about: &str,
    ) -> sqlx::Result<Self> {
        let form = format!("{}/{about}", field.unwrap_or_else(random_secret));
        let (id, secret) = (digest(&form), Key::new(&user.session).sign(&form));
        Ok(Self { is_repeat: store.is_logged(&id).await?, id, secret })
    }

    /// The log is what remembers that the form was sent.
    pub fn spend(&self, entry: LogEntry) -> LogEntry {
        LogEntry { id: self.id.clone(), ..entry }
    }
}

impl Admin {
    /// Gives an entry the id of any repeat of it, which the log then drops, whichever server has it.
    /// `part` tells apart acts on one subject. After any of `undoings` in its study, it counts anew.
    pub(super) async fn once(
        &self,
        entry: LogEntry,
        part: &str,
        undoings: &[&str],
    ) -> sqlx::Result<LogEntry> {
        let mut since = Vec::new();
        for &act in undoings {
            let filter = LogFilter { act: act.into(), ..LogFilter::default() };
            since.extend(self.store.log(&entry.study, &filter, 0, 1).await?.pop().map(|it| it.id));
        }
        let act = serde_json::json!([entry.act, entry.study, entry.subject, part, since]);
        Ok(LogEntry { id: digest(&act.to_string()), ..entry })
    }
}
