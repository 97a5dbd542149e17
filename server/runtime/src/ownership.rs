//! Serves a study, or the demo, for as long as this server owns it.
//!
//! There is one way to recover. After a crash, a takeover or an outage alike, all that was in
//! memory is dropped and read again from the database, and every time limit starts afresh.

use std::{sync::Arc, time::Duration};

use deixis_store::{Lease, Store};
use tokio::{sync::watch, time::sleep};
use tokio_util::sync::CancellationToken;

const CLAIM_EVERY: Duration = Duration::from_millis(500);
/// Longer, so that a server that stands by gets its turn.
const RETRY_EVERY: Duration = Duration::from_secs(1);
const READ_EVERY: Duration = Duration::from_secs(1);

pub struct Ownership<T> {
    state: watch::Receiver<State<T>>,
    ended: CancellationToken,
}

/// What a server asks to own.
pub struct Claim {
    pub store: Store,
    pub study: String,
    /// It asks only while it owns this.
    pub beside: Option<Arc<Ownership<()>>>,
}

enum State<T> {
    Serving(Arc<T>, Lease),
    /// Another server owns the study.
    StandingBy,
    Failing,
}

impl<T: Send + Sync + 'static> Ownership<T> {
    /// `open` takes the study up, with a store under its lease. The first try is made at once.
    pub async fn keep<F: Future<Output = anyhow::Result<T>> + Send>(
        store: Store,
        study: String,
        open: impl Fn(Store) -> F + Send + Sync + 'static,
    ) -> anyhow::Result<Self> {
        let claim = Claim { store, study, beside: None };
        Ok(Self::follow(take_up(&claim, &open).await?, claim, open))
    }

    /// As [`Self::keep`], but a first try that fails is repeated like any other.
    pub async fn keep_trying<F: Future<Output = anyhow::Result<T>> + Send>(
        claim: Claim,
        open: impl Fn(Store) -> F + Send + Sync + 'static,
    ) -> Self {
        Self::follow(take_up(&claim, &open).await.unwrap_or(State::Failing), claim, open)
    }

    fn follow<F: Future<Output = anyhow::Result<T>> + Send>(
        first: State<T>,
        claim: Claim,
        open: impl Fn(Store) -> F + Send + Sync + 'static,
    ) -> Self {
        let (sender, state) = watch::channel(first);
        let own = Self { state, ended: CancellationToken::new() };
        let ended = own.ended.clone();
        tokio::spawn(async move {
            let (Claim { store, study, .. }, mut logged) = (&claim, None);
            while !sender.is_closed() {
                let lease = sender.borrow().lease();
                if let Some(lease) = lease {
                    let Some(()) = ended.run_until_cancelled(hold(store, study, lease)).await
                    else {
                        break;
                    };
                    sender.send_replace(State::Failing);
                    store.release(study).await;
                }
                let is_failing = matches!(*sender.borrow(), State::Failing);
                let rest = sleep(if is_failing { RETRY_EVERY } else { CLAIM_EVERY });
                let Some(()) = ended.run_until_cancelled(rest).await else { break };
                let attempt = store.lease.run_until_cancelled(take_up(&claim, &open));
                let Some(state) = attempt.await else { return };
                let cause = state.as_ref().err().map(|error| format!("{error:#}"));
                match (&state, &cause) {
                    (Ok(State::Serving(..)), _) => tracing::info!(study, "took up the study"),
                    (_, Some(why)) if cause != logged => {
                        tracing::error!(study, "could not take up the study: {why}")
                    }
                    _ => {}
                }
                logged = cause;
                sender.send_replace(state.unwrap_or(State::Failing));
            }
            sender.send_replace(State::StandingBy).lease().inspect(Lease::cancel);
        });
        own
    }

    /// Returns once its lease has ended for good. The lock stays, for what takes its place.
    pub async fn end(&self) {
        self.ended.cancel();
        let mut state = self.state.clone();
        while state.changed().await.is_ok() {}
    }

    /// Nothing while another server owns the study, or this one is failing.
    pub fn get(&self) -> Option<Arc<T>> {
        match &*self.state.borrow() {
            State::Serving(served, lease) if !lease.is_cancelled() => Some(served.clone()),
            _ => None,
        }
    }

    /// Whether it neither serves the study nor is ready to take it over.
    pub fn is_failing(&self) -> bool {
        match &*self.state.borrow() {
            State::Serving(_, lease) => lease.is_cancelled(),
            State::StandingBy => false,
            State::Failing => true,
        }
    }
}

impl<T> State<T> {
    fn lease(&self) -> Option<Lease> {
        if let Self::Serving(_, lease) = self { Some(lease.clone()) } else { None }
    }
}

async fn take_up<T, F: Future<Output = anyhow::Result<T>>>(
    Claim { store, study, beside }: &Claim,
    open: impl Fn(Store) -> F,
) -> anyhow::Result<State<T>> {
    store.check_reads().await?;
    if beside.as_ref().is_some_and(|needed| needed.get().is_none()) {
        store.release(study).await;
        return Ok(State::StandingBy);
    }
    let Some(leased) = store.claim(study).await? else { return Ok(State::StandingBy) };
    let lease = leased.lease.clone();
    match open(leased).await {
        Ok(served) => Ok(State::Serving(served.into(), lease)),
        Err(error) => {
            lease.cancel();
            store.release(study).await;
            Err(error)
        }
    }
}

/// Returns once the lease has ended. A server that cannot read can admit nobody, so it ends its own.
async fn hold(store: &Store, study: &str, lease: Lease) {
    while lease.run_until_cancelled(sleep(READ_EVERY)).await.is_some() {
        if let Some(Err(error)) = lease.run_until_cancelled(store.check_reads()).await {
            tracing::error!(study, %error, "cannot read the database, and gave the study up");
            lease.cancel();
        }
    }
}
