//! One request over HTTP. The key goes no further than this file.

use std::{
    env,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, SystemTime},
};

use anyhow::{Context, anyhow};
use deixis_tasks::chat::{Api, Endpoint};
use reqwest::{
    StatusCode,
    header::{CONTENT_TYPE, HeaderMap, HeaderValue},
};
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::wire::{self, Reply};

const MOST_BYTES: usize = 1 << 20;
const LONGEST_DETAIL: usize = 300;
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);
/// A shorter key is a local server's dummy, such as "none", which a reply may well hold by chance.
const SHORTEST_SECRET: usize = 8;
/// OpenAI's newer models refuse the first, and Ollama ignores the second.
const LENGTH_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

pub struct Client {
    http: reqwest::Client,
    api: Api,
    url: String,
    key: Option<String>,
    refuses_max_tokens: AtomicBool,
}

/// Why a request brought no reply.
#[derive(Default)]
pub struct Fault {
    /// Follows "it".
    pub cause: String,
    /// In the server's own words.
    pub detail: Option<String>,
    pub status: Option<u16>,
    /// The most that are worth making.
    pub retries: u32,
    pub retry_after: Option<Duration>,
    pub may_be_billed: bool,
}

impl Client {
    pub fn new(name: &str, endpoint: &Endpoint) -> anyhow::Result<Self> {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        if endpoint.api == Api::Anthropic {
            headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
        }
        let key = endpoint.key_variable.as_ref().map(|variable| {
            let key = env::var(variable).unwrap_or_default().trim().to_owned();
            let (header, value) = match endpoint.api {
                Api::OpenAi => ("authorization", format!("Bearer {key}")),
                Api::Anthropic => ("x-api-key", key.clone()),
            };
            let value = HeaderValue::try_from(value).ok().filter(|_| !key.is_empty());
            let mut value = value.with_context(|| {
                format!("the chat model {name} needs its key in the environment variable {variable}; set that, on one line")
            })?;
            value.set_sensitive(true);
            headers.insert(header, value);
            anyhow::Ok(key)
        });
        let key = key.transpose()?;
        let http = crate::http::client_for(&endpoint.url).default_headers(headers).build();
        let http = http.with_context(|| format!("cannot prepare to call the chat model {name}"))?;
        let (api, url) = (endpoint.api, endpoint.url.clone());
        Ok(Self { http, api, url, key, refuses_max_tokens: AtomicBool::new(false) })
    }

    pub fn length_field(&self) -> &'static str {
        LENGTH_FIELDS[usize::from(self.refuses_max_tokens.load(Ordering::Relaxed))]
    }

    /// Whether the server refused the length field that was `used`, and named the other.
    pub fn adapt(&self, fault: &Fault, used: &str) -> bool {
        let names_other = fault.detail.as_ref().is_some_and(|text| text.contains(LENGTH_FIELDS[1]));
        let adapts = (fault.status, used) == (Some(400), LENGTH_FIELDS[0]) && names_other;
        self.refuses_max_tokens.fetch_or(adapts, Ordering::Relaxed);
        adapts
    }

    pub async fn send(&self, body: Value, deadline: Instant) -> Result<Reply, Fault> {
        let lost = |cause: String, may_be_billed| Fault {
            cause,
            retries: u32::MAX,
            may_be_billed,
            ..Fault::default()
        };
        let (status, headers, bytes) = match timeout_at(deadline, self.exchange(body)).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(error)) => {
                let may_be_billed = !error.is_connect();
                let cause = format!("cannot be reached: {}", anyhow!(error).root_cause());
                return Err(lost(cause, may_be_billed));
            }
            Err(_) => return Err(lost("did not answer in time".into(), true)),
        };
        let json = serde_json::from_slice(&bytes).unwrap_or(Value::Null);
        if let Some(reply) = wire::reply(self.api, &json).filter(|_| status.is_success()) {
            let clean = |text: &str| self.clean(text, SHORTEST_SECRET);
            let answered_by = reply.answered_by.as_deref().map(clean);
            return Ok(Reply { text: clean(&reply.text), answered_by, ..reply });
        }
        let said = wire::complaint(&json).map_or(String::from_utf8_lossy(&bytes), Into::into);
        let detail = String::from_iter(self.clean(said.trim(), 1).chars().take(LONGEST_DETAIL));
        let (cause, retries) = match status.as_u16() {
            200..300 => ("answered, but not in its protocol".into(), 1),
            _ if is_passing(status, &headers, &json) => (format!("answered {status}"), u32::MAX),
            _ => (format!("answered {status}"), 0),
        };
        Err(Fault {
            cause,
            detail: Some(detail).filter(|detail| !detail.is_empty()),
            status: Some(status.as_u16()),
            retries,
            retry_after: retry_after(&headers, SystemTime::now()),
            may_be_billed: status.is_success(),
        })
    }

    async fn exchange(&self, body: Value) -> reqwest::Result<(StatusCode, HeaderMap, Vec<u8>)> {
        let mut response = self.http.post(&self.url).body(body.to_string()).send().await?;
        let mut bytes = Vec::new();
        while bytes.len() <= MOST_BYTES
            && let Some(chunk) = response.chunk().await?
        {
            bytes.extend(chunk);
        }
        Ok((response.status(), response.headers().clone(), bytes))
    }

    /// A server may repeat the key, and PostgreSQL takes no NUL.
    fn clean(&self, text: &str, shortest: usize) -> String {
        let key = self.key.as_ref().filter(|key| key.len() >= shortest);
        key.map_or(text.into(), |key| text.replace(key, "[key]")).replace('\0', " ")
    }
}

/// As OpenAI's own client decides it.
fn is_passing(status: StatusCode, headers: &HeaderMap, json: &Value) -> bool {
    match headers.get("x-should-retry") {
        Some(advice) => advice == "true",
        None if json["error"]["type"] == "insufficient_quota" => false,
        None => matches!(status.as_u16(), 408 | 409 | 429 | 500..),
    }
}

fn retry_after(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let number = |name, unit: f64| {
        let seconds = text(name)?.parse::<f64>().ok().filter(|number| *number >= 0.0)? * unit;
        Some(Duration::from_secs_f64(seconds.min(LONGEST_WAIT.as_secs_f64())))
    };
    let date = || httpdate::parse_http_date(text("retry-after")?).ok()?.duration_since(now).ok();
    let wait = number("retry-after-ms", 0.001).or(number("retry-after", 1.0)).or_else(date)?;
    Some(wait.min(LONGEST_WAIT))
}

#[test]
fn a_wait_is_milliseconds_seconds_or_a_date_and_never_more_than_a_day() {
    let now = httpdate::parse_http_date("Thu, 01 Jan 2026 00:00:00 GMT").unwrap();
    for (name, value, millis) in [
        ("retry-after-ms", "250", Some(250)),
        ("retry-after", "1.5", Some(1500)),
        ("retry-after", "Thu, 01 Jan 2026 00:00:07 GMT", Some(7000)),
        ("retry-after", "Wed, 31 Dec 2025 23:59:00 GMT", None),
        ("retry-after", "1e300", Some(86_400_000)),
        ("retry-after", "-1", None),
        ("retry-after", "NaN", None),
    ] {
        let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
        assert_eq!(retry_after(&headers, now).map(|wait| wait.as_millis()), millis, "{value}");
    }
}
