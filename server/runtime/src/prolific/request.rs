//! Requests to Prolific, and what each way of failing says about whether it acted.

use std::{collections::HashSet, time::Duration};

use anyhow::anyhow;
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::{
    Method, Url,
    header::{CONTENT_TYPE, HeaderValue},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Prolific;

const PATIENCE: Duration = Duration::from_secs(30);
/// After each failure of a read. Nothing else is ever sent again.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];
const AT_ONCE: usize = 4;
const PAGE_SIZE: usize = 100;
const LONGEST_DETAIL: usize = 600;

/// Prolific's words may quote a platform id, so show this to a researcher, and never log it.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("Prolific refused ({status}): {detail}")]
    Refused { status: u16, detail: String },
    #[error("Prolific cannot be reached ({0}). Try again in a moment.")]
    Unreached(String),
    /// It may have acted all the same.
    #[error(
        "Prolific gave no clear answer ({0}). Reload the study’s Prolific tab to see how things stand."
    )]
    Unanswered(String),
}

impl Fault {
    pub fn may_have_acted(&self) -> bool {
        matches!(self, Self::Unanswered(_))
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Refused { status: 404, .. })
    }

    fn is_lasting(&self) -> bool {
        matches!(self, Self::Refused { status, .. } if *status != 429)
    }
}

impl Prolific {
    /// Each of `path` stays one segment, whatever it holds.
    pub(super) fn address(&self, path: &[&str], query: &[(&str, &str)]) -> Url {
        let mut url = self.origin.clone();
        url.path_segments_mut()
            .expect("it is HTTP")
            .clear()
            .extend(["api", "v1"])
            .extend(path)
            .push("");
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, url: Url) -> Result<T, Fault> {
        let mut pauses = PAUSES.into_iter();
        loop {
            let answer = self.send(Method::GET, url.clone(), None).await;
            match pauses.next() {
                Some(pause) if answer.as_ref().is_err_and(|fault| !fault.is_lasting()) => {
                    tokio::time::sleep(pause).await
                }
                _ => return read(answer?),
            }
        }
    }

    pub(super) async fn post(&self, path: &[&str], body: Value) -> Result<Value, Fault> {
        self.send(Method::POST, self.address(path, &[]), Some(body)).await
    }

    /// The largest page is not documented, so a short one does not end the list.
    pub(super) async fn list<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &[(&str, &str)],
    ) -> Result<Vec<T>, Fault> {
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for number in 1_u32.. {
            let mut url = self.address(path, query);
            url.query_pairs_mut()
                .extend_pairs([("page", number.to_string()), ("page_size", PAGE_SIZE.to_string())]);
            let mut page: Value = match self.get(url).await {
                Err(Fault::Refused { status: 400 | 404, .. }) if number > 1 => break,
                page => page?,
            };
            let results: Vec<Value> =
                read(page.get_mut("results").map(Value::take).unwrap_or_default())?;
            let before = rows.len();
            rows.extend(results.into_iter().filter(|row| seen.insert(row["id"].to_string())));
            if rows.len() == before || page["meta"]["count"] == rows.len() {
                break;
            }
        }
        read(rows.into())
    }

    /// Sends it once. A success whose body is not JSON gives `null`.
    pub(super) async fn send(
        &self,
        method: Method,
        url: Url,
        body: Option<Value>,
    ) -> Result<Value, Fault> {
        let build = || async {
            crate::http::client_for(self.origin.as_str())
                .retry(reqwest::retry::never())
                .timeout(PATIENCE)
                .connect_timeout(PATIENCE / 3)
                .build()
        };
        let http = self
            .http
            .get_or_try_init(build)
            .await
            .map_err(|error| Fault::Unreached(cause(error)))?;
        let token = self.token.as_ref().filter(|_| url.path().starts_with("/api/"));
        let mut request = http.request(method, url);
        if let Some(token) = token {
            let mut value = HeaderValue::try_from(format!("Token {token}"))
                .expect("it was checked at the start");
            value.set_sensitive(true);
            request = request.header("authorization", value);
        }
        if let Some(body) = body {
            request = request.header(CONTENT_TYPE, "application/json").body(body.to_string());
        }
        let response = request.send().await.map_err(|error| match error.is_connect() {
            true => Fault::Unreached(cause(error)),
            false => Fault::Unanswered(cause(error)),
        })?;
        let status = response.status();
        let answer = serde_json::from_slice(&response.bytes().await.unwrap_or_default());
        let answer: Value = answer.unwrap_or_default();
        match status.as_u16() {
            200..300 => Ok(answer),
            401 => Err(Fault::Refused {
                status: 401,
                detail: "it does not accept this server’s PROLIFIC_TOKEN.".into(),
            }),
            status @ 400..500 if status != 408 => {
                Err(Fault::Refused { status, detail: self.complaint(&answer) })
            }
            _ => Err(Fault::Unanswered(status.to_string())),
        }
    }

    fn complaint(&self, answer: &Value) -> String {
        let error = answer.get("error").unwrap_or(answer);
        let said = ["detail", "title"]
            .into_iter()
            .map(|key| in_words(&error[key]))
            .find(|said| !said.is_empty());
        let said = said.unwrap_or("it gave no reason.".into());
        let said = self.token.iter().fold(said, |said, token| said.replace(token, "[token]"));
        said.chars().take(LONGEST_DETAIL).collect()
    }
}

/// A few at a time, in order, until one fails.
pub(super) async fn each<T>(
    calls: Vec<impl Future<Output = Result<T, Fault>>>,
) -> Result<Vec<T>, Fault> {
    stream::iter(calls).buffered(AT_ONCE).try_collect().await
}

pub(super) fn read<T: DeserializeOwned>(answer: Value) -> Result<T, Fault> {
    // serde's message would quote the answer.
    serde_json::from_value(answer)
        .or(Err(Fault::Unanswered("it is not in the documented form".into())))
}

fn cause(error: reqwest::Error) -> String {
    anyhow!(error.without_url()).root_cause().to_string()
}

/// A detail is a string, a list, or a map from fields to either.
fn in_words(detail: &Value) -> String {
    let parts: Vec<_> = match detail {
        Value::String(text) => return text.clone(),
        Value::Array(parts) => parts.iter().map(in_words).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, its)| format!("{name}: {}", in_words(its))).collect()
        }
        _ => Vec::new(),
    };
    parts.join(" ")
}
