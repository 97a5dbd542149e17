//! A chat model's server on loopback. It speaks both protocols, and fails as it is told to.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri},
    response::{AppendHeaders, IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    runtime::{Builder, Runtime},
    sync::watch,
};

pub struct StandIn {
    pub url: String,
    log: watch::Sender<Log>,
    /// Its own, since tests block theirs.
    runtime: Option<Runtime>,
}

struct Log {
    script: VecDeque<Reply>,
    calls: Vec<Call>,
}

#[derive(Clone)]
pub enum Reply {
    Text(&'static str),
    /// A status, its headers and its body.
    Raw(u16, Vec<(&'static str, String)>, String),
    Never,
}

#[derive(Clone)]
pub struct Call {
    pub headers: HeaderMap,
    pub body: Value,
    pub at: Instant,
}

impl Reply {
    pub fn error(status: u16, kind: &str, message: &str) -> Self {
        let body = json!({ "error": { "type": kind, "message": message } });
        Self::Raw(status, Vec::new(), body.to_string())
    }
}

impl StandIn {
    /// Once its script has run out, it says "the one I mean" and chooses the first. Each answer is 110 tokens.
    pub fn start(script: impl IntoIterator<Item = Reply>) -> Self {
        let log =
            watch::Sender::new(Log { script: script.into_iter().collect(), calls: Vec::new() });
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let router = Router::new().fallback(answer).with_state(log.clone());
        runtime
            .spawn(async { axum::serve(TcpListener::from_std(listener).unwrap(), router).await });
        Self { url, log, runtime: Some(runtime) }
    }

    /// Its table in a study file, with further `settings`.
    pub fn table(&self, settings: &str) -> String {
        format!("\n[chat_model.local]\nurl = '{}'\nmodel = 'tiny'\n{settings}\n", self.url)
    }

    pub fn calls(&self) -> Vec<Call> {
        self.log.borrow().calls.clone()
    }

    /// Waits for a call, counting from 1.
    pub async fn call(&self, number: usize) -> Call {
        let mut log = self.log.subscribe();
        let arrived = log.wait_for(|log| log.calls.len() >= number);
        let log = tokio::time::timeout(Duration::from_secs(60), arrived).await.unwrap().unwrap();
        log.calls[number - 1].clone()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}

impl Call {
    pub fn system(&self) -> &str {
        self.body["system"].as_str().or(self.body["messages"][0]["content"].as_str()).unwrap()
    }

    /// The words of the user's message.
    pub fn text(&self) -> String {
        let blocks = self.content().as_array().into_iter().flatten();
        let texts = blocks.filter_map(|block| block["text"].as_str());
        texts.chain(self.content().as_str()).collect()
    }

    /// Each PNG, in base64.
    pub fn images(&self) -> Vec<&str> {
        let blocks = self.content().as_array().into_iter().flatten();
        let images = blocks.filter_map(|block| match block["image_url"]["url"].as_str() {
            Some(url) => url.strip_prefix("data:image/png;base64,"),
            None => block["source"]["data"].as_str(),
        });
        images.filter(|data| data.starts_with("iVBORw0KGgo")).collect()
    }

    fn content(&self) -> &Value {
        &self.body["messages"].as_array().unwrap().last().unwrap()["content"]
    }
}

async fn answer(
    State(log): State<watch::Sender<Log>>,
    uri: Uri,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Response {
    let (call, mut scripted) = (Call { headers, body, at: Instant::now() }, None);
    log.send_modify(|log| {
        scripted = log.script.pop_front();
        log.calls.push(call.clone());
    });
    let text = match scripted {
        Some(Reply::Never) => std::future::pending().await,
        Some(Reply::Raw(status, headers, body)) => {
            let status = StatusCode::from_u16(status).unwrap();
            return (status, AppendHeaders(headers), body).into_response();
        }
        Some(Reply::Text(text)) => text,
        None if call.text().contains(r#"{"choice":N}"#) => r#"{"choice":1}"#,
        None => r#"{"say":"the one I mean"}"#,
    };
    let reply = match uri.path() {
        "/v1/chat/completions" => json!({
            "model": "tiny-1",
            "choices": [{ "message": { "role": "assistant", "content": text }, "finish_reason": "stop" }],
            "usage": { "prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110 },
        }),
        "/v1/messages" => json!({
            "model": "tiny-1",
            "content": [{ "type": "thinking", "thinking": "Hm." }, { "type": "text", "text": text }],
            "stop_reason": "end_turn",
            "usage": { "input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 10 },
        }),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    Json(reply).into_response()
}
