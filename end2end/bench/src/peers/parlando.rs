//! Sets up Parlando, which `end2end/bench/parlando` hosts, and signs players up with it.

use std::{borrow::Cow, net::SocketAddr, path::Path, process::Command, time::Duration};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{task::spawn_blocking, time::interval};
use ureq::{Agent, Body, http::Response};

use crate::{http, process::Process, socket::Socket};

/// Its own client sends this every second, and its server drops a socket that is silent for five.
pub const HEARTBEAT: &str = r#"{"type":"heartbeat"}"#;
pub const HEARTBEAT_EVERY: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub struct Frame<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    #[serde(default)]
    pub code: &'a str,
    #[serde(borrow)]
    pub message: Option<Message<'a>>,
    participant_state: Option<State<'a>>,
}

#[derive(Deserialize)]
pub struct Message<'a> {
    /// A or B.
    pub sender: &'a str,
    #[serde(borrow)]
    pub text: Cow<'a, str>,
}

#[derive(Deserialize)]
struct State<'a> {
    state: &'a str,
}

#[derive(Clone)]
pub struct Parlando {
    address: SocketAddr,
    agent: Agent,
}

pub struct Seat {
    pub socket: Socket,
    pub session: String,
    pub is_a: bool,
}

impl Parlando {
    pub async fn start(program: &Path, folder: TempDir) -> Result<(Self, Process)> {
        let mut command = Command::new(program);
        let mut process = Process::spawn(folder, |address| {
            command.arg(address);
            command
        })?;
        process.ready("/health").await?;
        let parlando =
            Self { address: process.address, agent: http::agent(Duration::from_secs(60)) };
        parlando.open_experiment().context("cannot set Parlando up")?;
        Ok((parlando, process))
    }

    /// Returns once the game has begun.
    pub async fn join(&self) -> Result<Seat> {
        let parlando = self.clone();
        let (state, plan) = spawn_blocking(move || parlando.sign_up()).await??;
        let path = format!("{}?token={}", text(&plan, "websocket_url")?, text(&plan, "token")?);
        let mut socket = Socket::connect(self.address, &path).await?;
        socket.send(r#"{"type":"ready"}"#).await?;
        let mut heartbeat = interval(HEARTBEAT_EVERY);
        loop {
            tokio::select! {
                _ = heartbeat.tick() => socket.send(HEARTBEAT).await?,
                frame = socket.next() => {
                    let frame = frame?;
                    let frame: Frame = serde_json::from_str(&frame)?;
                    if frame.participant_state.is_some_and(|state| state.state == "active") {
                        let session = text(&state, "public_session_id")?.into();
                        return Ok(Seat { socket, session, is_a: state["role"] == "A" });
                    }
                }
            }
        }
    }

    fn open_experiment(&self) -> Result<()> {
        let password = format!("{:032x}", rand::random::<u128>());
        let admin = json!({ "username": "bench", "password": password });
        let response = self.post("/api/admin/setup", &[], admin)?;
        let (cookie, session) = (http::cookie(&response)?, body(response)?);
        let headers =
            [("cookie", cookie.as_str()), ("x-csrf-token", text(&session, "csrf_token")?)];
        let capacity = json!({
            "max_active_sessions": 100_000,
            "max_waiting_sessions": 100_000,
            "max_unattached_participants": 100_000,
        });
        let experiment = json!({ "experiment_id": "bench", "config": { "capacity": capacity } });
        self.post("/api/admin/experiments", &headers, experiment)?;
        let active = json!({ "status": "active" });
        self.post("/api/admin/runtime/bench/experiment/status", &headers, active)?;
        Ok(())
    }

    /// The participant's state, and how to reach their game's socket.
    fn sign_up(&self) -> Result<(Value, Value)> {
        let participant = body(self.post("/e/bench/api/participants", &[], json!({}))?)?;
        let bearer = format!("Bearer {}", text(&participant, "participant_credential")?);
        let post = |path: &str| body(self.post(path, &[("authorization", &bearer)], json!({}))?);
        let state = post("/e/bench/api/sessions")?["participant_state"].take();
        let session = text(&state, "public_session_id")?;
        let plan = post(&format!("/e/bench/api/sessions/{session}/game-session"))?;
        Ok((state, plan))
    }

    fn post(&self, path: &str, headers: &[(&str, &str)], body: Value) -> Result<Response<Body>> {
        let request = self.agent.post(format!("http://{}{path}", self.address));
        let request =
            headers.iter().fold(request, |request, (name, is)| request.header(*name, *is));
        Ok(request.content_type("application/json").send(body.to_string())?)
    }
}

fn body(response: Response<Body>) -> Result<Value> {
    Ok(serde_json::from_str(&response.into_body().read_to_string()?)?)
}

fn text<'a>(value: &'a Value, field: &str) -> Result<&'a str> {
    value[field].as_str().with_context(|| format!("Parlando's answer has no {field}"))
}
