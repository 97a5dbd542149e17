//! The two protocols' JSON.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use deixis_engine::study::ChatModel;
use deixis_tasks::chat::{Api, Moves, Part, Question};
use serde_json::{Value, json};

pub struct Reply {
    /// Empty if the model refused, or only thought.
    pub text: String,
    /// It reached the most tokens that it was allowed.
    pub is_cut: bool,
    pub answered_by: Option<String>,
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
}

/// A request, less its messages.
pub fn settings(api: Api, model: &ChatModel, moves: &Moves, length_field: &str) -> Value {
    let mut settings = Value::Object(model.extra.clone());
    settings["model"] = json!(model.model);
    settings[length_field] = json!(model.max_tokens);
    for (key, value) in [("temperature", json!(model.temperature)), ("seed", json!(model.seed))] {
        if !value.is_null() {
            settings[key] = value;
        }
    }
    match api {
        _ if !model.schema => {}
        Api::OpenAi => {
            // Many versions of llama.cpp read only this nested form.
            let schema = json!({ "name": "move", "schema": moves.schema(), "strict": true });
            settings["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
        }
        Api::Anthropic => {
            let mut config = settings["output_config"].as_object().cloned().unwrap_or_default();
            let format = json!({ "type": "json_schema", "schema": moves.schema() });
            config.insert("format".into(), format);
            settings["output_config"] = config.into();
        }
    }
    settings
}

/// `pngs` are the question's images, in order.
pub fn body(api: Api, mut settings: Value, question: &Question, pngs: &[Arc<[u8]>]) -> Value {
    let mut encoded = pngs.iter().map(|png| STANDARD.encode(png));
    let block = |part: &Part| match (part, api) {
        (Part::Text(text), _) => json!({ "type": "text", "text": text }),
        (Part::Image(_), Api::OpenAi) => {
            let url = format!("data:image/png;base64,{}", encoded.next().unwrap_or_default());
            json!({ "type": "image_url", "image_url": { "url": url } })
        }
        (Part::Image(_), Api::Anthropic) => {
            let source =
                json!({ "type": "base64", "media_type": "image/png", "data": encoded.next() });
            json!({ "type": "image", "source": source })
        }
    };
    let blocks = Vec::from_iter(question.user.iter().map(block));
    // Some servers of models that cannot see take only a string.
    let content = if pngs.is_empty() { text_of(&blocks).into() } else { Value::Array(blocks) };
    let mut messages = vec![json!({ "role": "user", "content": content })];
    match api {
        _ if question.system.is_empty() => {}
        Api::OpenAi => messages.insert(0, json!({ "role": "system", "content": question.system })),
        Api::Anthropic => settings["system"] = json!(question.system),
    }
    settings["messages"] = messages.into();
    settings
}

/// `None` unless it has the protocol's shape.
pub fn reply(api: Api, json: &Value) -> Option<Reply> {
    let count = |key| json["usage"][key].as_u64().map(|count| count.min(u32::MAX.into()) as i64);
    let names = ["model", "system_fingerprint"].into_iter().filter_map(|key| json[key].as_str());
    let answered_by = Some(Vec::from_iter(names).join(" ")).filter(|names| !names.is_empty());
    Some(match api {
        Api::OpenAi => {
            let choice = &json["choices"][0];
            let message = choice.get("message")?;
            let text = match &message["content"] {
                Value::Array(blocks) => text_of(blocks),
                content => content.as_str().or(message["refusal"].as_str()).unwrap_or("").into(),
            };
            Reply {
                text,
                is_cut: choice["finish_reason"] == "length",
                answered_by,
                input_tokens: count("prompt_tokens"),
                output_tokens: count("completion_tokens"),
            }
        }
        Api::Anthropic => {
            let cached = ["cache_read_input_tokens", "cache_creation_input_tokens"];
            let cached: i64 = cached.into_iter().filter_map(count).sum();
            Reply {
                text: text_of(json["content"].as_array()?),
                is_cut: json["stop_reason"] == "max_tokens",
                answered_by,
                input_tokens: count("input_tokens").map(|fresh| fresh + cached),
                output_tokens: count("output_tokens"),
            }
        }
    })
}

/// An error's message, wherever a server puts it.
pub fn complaint(json: &Value) -> Option<&str> {
    [&json["error"]["message"], &json["error"], &json["message"]]
        .into_iter()
        .find_map(Value::as_str)
}

fn text_of(blocks: &[Value]) -> String {
    blocks.iter().filter_map(|block| block["text"].as_str()).collect()
}
