//! Long work for the dashboard.

use anyhow::Context;
use tokio::{
    runtime::Handle,
    task::{JoinHandle, spawn_blocking},
};
use tokio_util::sync::{CancellationToken, DropGuard};

/// Work on a thread of its own, so that it never holds up the games. Dropping this, as happens
/// to a request whose browser has left, stops the work at its next `await`.
pub struct Background<T> {
    thread: JoinHandle<Option<T>>,
    _wanted: DropGuard,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let abandoned = CancellationToken::new();
        let _wanted = abandoned.clone().drop_guard();
        let run = move || Handle::current().block_on(abandoned.run_until_cancelled(work()));
        Self { thread: spawn_blocking(run), _wanted }
    }

    pub async fn finish(self) -> anyhow::Result<T> {
        self.thread.await?.context("the work was abandoned")
    }
}
