//! `[chat_model.NAME]`: where a chat model answers, and how it is used.

use std::{path::Path, time::Duration};

use deixis_engine::study::ChatModel;
use deixis_model::typed::same_name;
use deixis_protocol::Role;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::{Host, Url};

use super::{Question, Scene};
use crate::{study_file::Fields, text_file};

const ANTHROPIC: &str = "https://api.anthropic.com/v1";
/// The fields of a request that `extra` may not set.
const OURS: [&str; 4] = ["model", "messages", "system", "stream"];

#[derive(Clone, Debug)]
pub struct Definition {
    pub endpoint: Endpoint,
    pub model: ChatModel,
}

/// The part that is the host's business. It is never stored, so an edit to it makes no new version.
#[derive(Clone, Debug)]
pub struct Endpoint {
    pub api: Api,
    /// With the protocol's own path.
    pub url: String,
    pub key_variable: Option<String>,
    /// For one call.
    pub timeout: Duration,
    pub retries: u32,
    pub concurrency: usize,
    pub total_tokens: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Api {
    #[default]
    OpenAi,
    Anthropic,
}

/// Each with its table, for what else turns out to be wrong with it. Paths start from `folder`.
pub fn definitions<'a>(top: &mut Fields<'a>, folder: &Path) -> Vec<(Definition, Fields<'a>)> {
    let read = |(name, mut fields)| {
        let endpoint = endpoint(&mut fields);
        let model = model(name, endpoint.api, &mut fields, folder);
        (Definition { endpoint, model }, fields)
    };
    top.table("chat_model").named_tables("[chat_model.local]").into_iter().map(read).collect()
}

/// No mistake repeats a value, which might be a key.
fn endpoint(fields: &mut Fields) -> Endpoint {
    let api = fields.choice("api").unwrap_or_default();
    let cure = "must name an environment variable, in capitals such as \"MY_KEY\"; the key itself never goes in a file";
    let key_variable = fields.get("key_variable", cure, |name: String| {
        let is_plain = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        Some(name.trim().to_owned()).filter(|name| !name.is_empty() && name.chars().all(is_plain))
    });
    let url = match api {
        Api::Anthropic if !fields.has("url") => ANTHROPIC.into(),
        _ => fields.required_text("url"),
    };
    let whole = address(&url, api);
    match &whole {
        None if !url.is_empty() => fields.complain("url", "must be an address such as \"http://127.0.0.1:8080/v1\", with no password and nothing after a ?"),
        Some(url) if key_variable.is_some() && url.scheme() == "http" && !is_loopback(url) => {
            fields.warn("url", "is not https, so the key crosses the network in the clear")
        }
        _ => {}
    }
    Endpoint {
        api,
        url: whole.map(String::from).unwrap_or_default(),
        key_variable,
        timeout: Duration::from_secs(fields.whole("timeout_seconds", 1..=600).unwrap_or(30)),
        retries: fields.whole("retries", 0..=10).unwrap_or(3),
        concurrency: fields.whole("concurrency", 1..=256).unwrap_or(8),
        total_tokens: fields.whole("total_tokens", 1..=1_000_000_000_000).unwrap_or(10_000_000),
    }
}

/// People give a host, a base or the whole address.
fn address(given: &str, api: Api) -> Option<Url> {
    let mut url = Url::parse(given).ok()?;
    let is_bare = url.username().is_empty() && url.password().is_none() && url.query().is_none();
    let end = match api {
        Api::OpenAi => "/chat/completions",
        Api::Anthropic => "/messages",
    };
    let base = url.path().trim_end_matches('/').trim_end_matches(end).to_owned();
    url.set_path(&format!("{}{end}", if base.is_empty() { "/v1" } else { &base }));
    (is_bare && ["http", "https"].contains(&url.scheme())).then_some(url)
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

fn model(name: String, api: Api, fields: &mut Fields, folder: &Path) -> ChatModel {
    if api == Api::Anthropic {
        fields.forbid("seed", "is not in Anthropic's protocol; remove it");
    }
    let extra: Option<Map<String, Value>> =
        fields.get("extra", "must be a table, such as { top_p = 0.9 }", Some);
    if let Some(key) = extra.iter().flat_map(Map::keys).find(|key| OURS.contains(&key.as_str())) {
        fields.complain("extra", format!("sets `{key}`, which Deixis sets itself; remove that"));
    }
    let hottest = if api == Api::Anthropic { 1.0 } else { 2.0 };
    ChatModel {
        name,
        model: fields.required_text("model"),
        prompt: prompt(fields, folder),
        history: history(fields),
        vision: fields.flag("vision"),
        max_tokens: fields.whole("max_tokens", 1..=200_000).unwrap_or(1024),
        temperature: fields.number("temperature", 0.0..=hottest),
        seed: fields.whole("seed", 0..=u32::MAX),
        schema: fields.flag("schema").unwrap_or(true),
        extra: extra.unwrap_or_default(),
    }
}

fn history(fields: &mut Fields) -> Option<usize> {
    let cure = "must be \"all\", or how many earlier rounds the model is told of, without quotes";
    if fields.holds::<String>("history") {
        fields.get("history", cure, |word: String| same_name(&word, "all").then_some(()));
        return None;
    }
    fields.get("history", cure, Some)
}

/// The template itself or, if that is one line with no variable, the file that it names.
fn prompt(fields: &mut Fields, folder: &Path) -> Option<String> {
    let mut template = fields.text("prompt")?;
    if !template.contains(['\n', '{']) {
        let complain = |error: &_| {
            fields.complain("prompt", format!("names {template}, which cannot be read ({error}); give the path of a text file from this file's folder"))
        };
        let text = text_file::read(&folder.join(&template)).inspect_err(complain).ok()?;
        template = Vec::from_iter(text.trim_end().lines()).join("\n");
    }
    for role in [Role::Speaker, Role::Listener] {
        if let Err(error) = Question::of(&Scene::sample(role, true), Some(&template)) {
            fields.complain(
                "prompt",
                format!(
                    "is a template that fails: {error}; docs/chat-models.md lists its variables"
                ),
            );
            break;
        }
    }
    Some(template)
}
