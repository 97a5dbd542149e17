//! The floor: a server that passes each frame to the partner, and stores nothing.

use std::{
    collections::HashMap,
    env,
    net::SocketAddr,
    process::Command,
    sync::{Arc, Mutex},
};

use anyhow::Result;
use axum::{
    Router,
    extract::{
        Path, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
    routing::get,
    serve::ListenerExt,
};
use tempfile::TempDir;
use tokio::net::TcpListener;

use crate::{
    process::Process,
    socket::{READ_BUFFER, Socket},
};

/// The first socket of each game, until the second comes.
type Waiting = Arc<Mutex<HashMap<String, WebSocket>>>;

pub async fn start(folder: TempDir) -> Result<Process> {
    let mut command = Command::new(env::current_exe()?);
    let mut process = Process::spawn(folder, |address| {
        command.args(["relay", address]);
        command
    })?;
    process.ready("/healthz").await?;
    Ok(process)
}

pub async fn join(address: SocketAddr, game: &str) -> Result<Socket> {
    Socket::connect(address, &format!("/ws/{game}")).await
}

#[tokio::main]
pub async fn serve(address: SocketAddr) -> Result<()> {
    let router = Router::new().route("/healthz", get("ok")).route("/ws/{game}", get(upgrade));
    let listener = TcpListener::bind(address).await?.tap_io(|stream| _ = stream.set_nodelay(true));
    Ok(axum::serve(listener, router.with_state(Waiting::default())).await?)
}

async fn upgrade(
    State(waiting): State<Waiting>,
    Path(game): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.read_buffer_size(READ_BUFFER).on_upgrade(async move |socket| {
        let mut waiting = waiting.lock().expect("nothing panics under this lock");
        match waiting.remove(&game) {
            Some(partner) => _ = tokio::spawn(relay([partner, socket])),
            None => _ = waiting.insert(game, socket),
        }
    })
}

async fn relay([mut first, mut second]: [WebSocket; 2]) -> Option<()> {
    loop {
        let (message, to) = tokio::select! {
            message = first.recv() => (message, &mut second),
            message = second.recv() => (message, &mut first),
        };
        if let message @ Message::Text(_) = message?.ok()? {
            to.send(message).await.ok()?;
        }
    }
}
