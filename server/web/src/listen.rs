//! Accepts connections. `axum::serve` would wait for ever on one that sends no request.

use std::{io::ErrorKind, time::Duration};

use anyhow::anyhow;
use axum::{Extension, Router, extract::ConnectInfo};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_layer::Layer;

/// A recruiting platform's crowd arrives in one burst.
const BACKLOG: u32 = 4096;
/// For a request's head, and again for its body.
pub const REQUEST_WITHIN: Duration = Duration::from_secs(15);
const LONGEST_HEAD: usize = 64 * 1024;

pub async fn bind(address: &str) -> anyhow::Result<TcpListener> {
    let bound = async {
        let address = lookup_host(address).await?.next().ok_or(ErrorKind::NotFound)?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bound.await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{address} is already in use; stop the program that holds it, or choose another port with --listen"),
        _ => anyhow!("cannot listen on {address} ({error}); give --listen an address of this machine, such as 127.0.0.1:3000"),
    })
}

/// Serves until `stopping`. Requests that are under way then finish in `tasks`.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    tasks: &TaskTracker,
    stopping: &CancellationToken,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_WITHIN);
    // The buffer's limit alone lets a longer head through, if one read brings all of it.
    http.max_header_size(LONGEST_HEAD).max_buf_size(LONGEST_HEAD);
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        let Ok((stream, peer)) =
            accepted.inspect_err(|error| tracing::warn!(%error, "could not accept a connection"))
        else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(router.clone()));
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        let stopping = stopping.clone();
        tasks.spawn(async move {
            let mut connection = std::pin::pin!(connection);
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                _ = connection.await;
            }
        });
    }
}
