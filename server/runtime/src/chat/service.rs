//! One endpoint's standing: what it has cost, and whether it is answering.

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use deixis_engine::study::ChatModel;
use deixis_store::{CallOutcome, Store};
use deixis_tasks::chat::{Definition, Endpoint};
use tokio::{
    sync::{Semaphore, watch},
    time::{Instant, sleep_until},
};

use super::{Failure, client::Client};

/// One game can have a partner who confuses the model. So many in a row mean that it cannot play.
const MOST_UNUSABLE: u32 = 3;
/// Before an endpoint that is down is tried again: at first, and at most.
const RESTS: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(60)];

pub struct Service {
    /// Whose budget pays.
    pub(super) study: String,
    pub endpoint: Endpoint,
    /// As the file has it now. A game has its own copy.
    pub model: ChatModel,
    pub(super) client: Client,
    pub(super) permits: Semaphore,
    state: Mutex<State>,
    changes: watch::Sender<()>,
}

struct State {
    spent: i64,
    /// What the latest `Retry-After` asked for.
    not_before: Instant,
    outage: Option<Failure>,
    unusable_in_a_row: u32,
}

impl Service {
    pub(super) fn new(
        study: &str,
        Definition { endpoint, model }: Definition,
        changes: watch::Sender<()>,
    ) -> anyhow::Result<Self> {
        let state =
            State { spent: 0, not_before: Instant::now(), outage: None, unusable_in_a_row: 0 };
        Ok(Self {
            study: study.into(),
            client: Client::new(&model.name, &endpoint)?,
            permits: Semaphore::new(endpoint.concurrency),
            state: state.into(),
            endpoint,
            model,
            changes,
        })
    }

    /// Why no new game should count on it.
    pub fn trouble(&self) -> Option<Failure> {
        self.trouble_in(&self.state())
    }

    fn trouble_in(&self, state: &State) -> Option<Failure> {
        let total = self.endpoint.total_tokens;
        if state.spent < total { state.outage.clone() } else { Some(Failure::OutOfBudget(total)) }
    }

    pub(super) fn within_budget(&self) -> Result<(), Failure> {
        match self.trouble() {
            Some(spent @ Failure::OutOfBudget(_)) => Err(spent),
            _ => Ok(()),
        }
    }

    pub(super) fn charge(&self, tokens: i64) {
        self.change(|state| state.spent = state.spent.saturating_add(tokens));
    }

    pub(super) fn not_before(&self) -> Instant {
        self.state().not_before
    }

    pub(super) fn back_off(&self, wait: Duration) {
        self.change(|state| state.not_before = state.not_before.max(Instant::now() + wait));
    }

    /// Learns from how a move ended.
    pub(super) fn note(&self, failure: Option<&Failure>) {
        self.change(|state| match failure {
            None => (state.outage, state.unusable_in_a_row) = (None, 0),
            Some(Failure::Down { .. }) => state.outage = failure.cloned(),
            Some(Failure::Unusable(_) | Failure::Refused(_)) => {
                state.unusable_in_a_row += 1;
                if state.unusable_in_a_row >= MOST_UNUSABLE || state.outage.is_some() {
                    state.outage = failure.cloned();
                }
            }
            Some(Failure::OutOfBudget(_) | Failure::NotStored) => {}
        });
    }

    pub(super) async fn recall(&self, store: &Store) -> sqlx::Result<()> {
        let (usage, name) = (store.chat_usage(&self.study).await?, &self.model.name);
        let spent = usage.iter().find(|usage| usage.name == *name).map_or(0, |usage| usage.tokens);
        let last = store.last_chat_call(&self.study, name).await?;
        let outage = last.filter(|call| call.outcome == CallOutcome::Failed).map(|call| {
            Failure::Down { cause: "failed its last call".into(), detail: call.problem }
        });
        self.change(|state| (state.spent, state.outage) = (spent.max(state.spent), outage));
        Ok(())
    }

    /// Whenever it is down, tries it ever less often until it answers. It never returns.
    pub(super) async fn mend(&self, store: &Store) {
        let mut changes = self.changes.subscribe();
        let is_down = || self.within_budget().is_ok() && self.trouble().is_some();
        // The file may have been mended while the server was stopped.
        let mut rest = Duration::ZERO;
        loop {
            while !is_down() {
                _ = changes.changed().await;
                rest = RESTS[0];
            }
            sleep_until(self.not_before().max(Instant::now() + rest)).await;
            if is_down() {
                _ = self.try_out(store).await;
            }
            rest = (2 * rest).clamp(RESTS[0], RESTS[1]);
        }
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        let was_failing = self.trouble_in(&state).is_some();
        change(&mut state);
        let (study, name) = (&self.study, &self.model.name);
        match (was_failing, self.trouble_in(&state)) {
            (false, Some(trouble)) => {
                tracing::warn!(study, "the chat model {name} {trouble}; it gets no new games")
            }
            (true, None) => tracing::info!(study, "the chat model {name} is answering again"),
            _ => return,
        }
        self.changes.send_replace(());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }
}
