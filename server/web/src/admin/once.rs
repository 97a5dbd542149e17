//! Forms that issue a secret. Sending one again, as a reload or a double click does, shows the
//! same secret and replaces nothing.

use deixis_engine::player::{Key, digest};
use deixis_runtime::random_secret;
use deixis_store::{LogEntry, Store};
use maud::{Markup, html};

use super::User;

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
