//! A WebSocket that costs little, as thousands share the machine with the server.

use std::{
    future::poll_fn,
    net::{Ipv4Addr, SocketAddr},
    sync::atomic::{AtomicUsize, Ordering},
    task::{self, Poll, ready},
};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig},
};

/// The default is 128 KiB, which is cleared before every read.
pub const READ_BUFFER: usize = 1024;
/// Well short of an address's ports, since finding a free one slows as they run out.
const SOCKETS_AN_ADDRESS: usize = 10_000;

pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    pub async fn connect(server: SocketAddr, path: &str) -> Result<Self> {
        static OPENED: AtomicUsize = AtomicUsize::new(0);
        let socket = TcpSocket::new_v4()?;
        let source = 1 + (OPENED.fetch_add(1, Ordering::Relaxed) / SOCKETS_AN_ADDRESS % 250) as u8;
        if source > 1 {
            // Where loopback has one address, as on macOS, this fails and that one serves.
            _ = socket.bind((Ipv4Addr::new(127, 0, 0, source), 0).into());
        }
        let stream = socket.connect(server).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        let url = format!("ws://{server}{path}");
        Ok(Self(client_async_with_config(url, stream, Some(config)).await?.0))
    }

    pub async fn send(&mut self, frame: impl Into<Utf8Bytes>) -> Result<()> {
        Ok(self.0.send(Message::Text(frame.into())).await?)
    }

    /// The next text frame. Cancelling it loses none.
    pub async fn next(&mut self) -> Result<Utf8Bytes> {
        poll_fn(|task| self.poll_next(task)).await
    }

    /// The next text frame of any of them, and whose it is.
    pub async fn next_of(sockets: &mut [Self]) -> Result<(usize, Utf8Bytes)> {
        poll_fn(|task| {
            let polls = sockets.iter_mut().enumerate();
            let mut polls = polls.map(|(side, it)| it.poll_next(task).map_ok(|text| (side, text)));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await
    }

    fn poll_next(&mut self, task: &mut task::Context) -> Poll<Result<Utf8Bytes>> {
        loop {
            let message = ready!(self.0.poll_next_unpin(task)).context("a socket closed")??;
            if let Message::Text(text) = message {
                return Poll::Ready(Ok(text));
            }
        }
    }
}
