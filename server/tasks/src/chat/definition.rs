//! `[chat_model.NAME]`: where a chat model answers, and how it is used.

use std::time::Duration;

use deixis_engine::study::ChatModel;
use deixis_model::typed::same_name;
use deixis_protocol::Role;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::{Host, Url};

use super::{Question, Scene};
use crate::{
    study_file::{Fields, Folder},
    text_file,
};

const ANTHROPIC: &str = "https://api.anthropic.com/v1";
/// For a move, unless its calls are allowed to be slow.
const PATIENCE: Duration = Duration::from_secs(100);
/// The fields of a request that `extra` may not set.
const OURS: [&str; 4] = ["model", "messages", "system", "stream"];
/// What a study cannot set of a chat model that the host offers.
const HOSTS: [&str; 9] = [
    "api",
    "url",
    "key_variable",
    "timeout_seconds",
    "retries",
    "concurrency",
    "total_tokens",
    "model",
    "extra",
];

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
    /// For one move, with all its waits and retries.
    pub patience: Duration,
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

/// Each with its table, for what else turns out to be wrong with it. A table with no address of
/// its own adjusts the one of its name that is `offered`, and an uploaded study can do no more.
pub fn definitions<'a>(
    top: &mut Fields<'a>,
    folder: Folder,
    offered: &[Definition],
) -> Vec<(Definition, Fields<'a>)> {
    let read = |(name, mut fields): (String, Fields<'a>)| {
        let (is_uploaded, has_address) =
            (folder.bounds.is_some(), fields.has("url") || fields.has("api"));
        let (Definition { endpoint, model }, most_tokens) =
            match offered.iter().find(|offer| offer.model.name == name) {
                Some(offer) if is_uploaded || !has_address => {
                    HOSTS.into_iter().for_each(|key| {
                        fields.forbid(key, "is for the server's host to set; remove it")
                    });
                    (offer.clone(), offer.model.max_tokens)
                }
                None if is_uploaded => {
                    let names =
                        Vec::from_iter(offered.iter().map(|offer| offer.model.name.as_str()));
                    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                    fields.complain(
                        &name,
                        format!("is not a chat model that this server offers; it offers {names}"),
                    );
                    fields.take_unasked();
                    return None;
                }
                _ => (own(name, &mut fields), 200_000),
            };
        let model = adjusted(model, endpoint.api, most_tokens, &mut fields, folder);
        Some((Definition { endpoint, model }, fields))
    };
    top.table("chat_model")
        .named_tables("[chat_model.local]")
        .into_iter()
        .filter_map(read)
        .collect()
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
    let timeout = Duration::from_secs(fields.whole("timeout_seconds", 1..=600).unwrap_or(30));
    Endpoint {
        api,
        url: whole.map(String::from).unwrap_or_default(),
        key_variable,
        timeout,
        patience: PATIENCE.max(2 * timeout),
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

/// With the defaults of all that [`adjusted`] reads.
fn own(name: String, fields: &mut Fields) -> Definition {
    let endpoint = endpoint(fields);
    let extra: Option<Map<String, Value>> =
        fields.get("extra", "must be a table, such as { top_p = 0.9 }", Some);
    if let Some(key) = extra.iter().flat_map(Map::keys).find(|key| OURS.contains(&key.as_str())) {
        fields.complain("extra", format!("sets `{key}`, which Deixis sets itself; remove that"));
    }
    let model = ChatModel {
        name,
        model: fields.required_text("model"),
        prompt: None,
        history: None,
        vision: None,
        max_tokens: 1024,
        temperature: None,
        seed: None,
        schema: true,
        extra: extra.unwrap_or_default(),
    };
    Definition { endpoint, model }
}

fn adjusted(
    usual: ChatModel,
    api: Api,
    most_tokens: u32,
    fields: &mut Fields,
    folder: Folder,
) -> ChatModel {
    if api == Api::Anthropic {
        fields.forbid("seed", "is not in Anthropic's protocol; remove it");
    }
    let hottest = if api == Api::Anthropic { 1.0 } else { 2.0 };
    ChatModel {
        prompt: prompt(fields, folder).or(usual.prompt),
        history: history(fields).or(usual.history.filter(|_| !fields.has("history"))),
        vision: fields.flag("vision").or(usual.vision),
        max_tokens: fields.whole("max_tokens", 1..=most_tokens).unwrap_or(usual.max_tokens),
        temperature: fields.number("temperature", 0.0..=hottest).or(usual.temperature),
        seed: fields.whole("seed", 0..=u32::MAX).or(usual.seed),
        schema: fields.flag("schema").unwrap_or(usual.schema),
        ..usual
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
fn prompt(fields: &mut Fields, folder: Folder) -> Option<String> {
    let mut template = fields.text("prompt")?;
    if !template.contains(['\n', '{']) {
        let complain = |error: &_| {
            fields.complain("prompt", format!("names {template}, which cannot be read ({error}); give the path of a text file from this file's folder"))
        };
        let text = folder.find(&template).and_then(|path| text_file::read(&path));
        let text = text.inspect_err(complain).ok()?;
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
