//! What the process counts, for Prometheus.

use std::sync::LazyLock;

use deixis_store::{COMMIT_SECONDS, FAILURES};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub struct Metrics {
    pub sockets: Gauge,
    pub games: Gauge,
    pub messages: Counter,
    pub model_seconds: Histogram,
    pub model_failures: Counter,
    pub turned_away: Counter,
    registry: Registry,
}

impl Metrics {
    fn new() -> Self {
        fn listed<M: Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("deixis");
        let all = &mut registry;
        listed(all, "commit_seconds", "Time for one shared commit", COMMIT_SECONDS.clone());
        listed(all, "database_failures", "Failed commits and checks", FAILURES.clone());
        Self {
            sockets: listed(all, "sockets", "Players' open sockets", Gauge::default()),
            games: listed(all, "games", "Games in memory", Gauge::default()),
            messages: listed(all, "messages", "Messages stored", Counter::default()),
            model_seconds: listed(
                all,
                "model_seconds",
                "Time from asking the model to its answer",
                Histogram::new(exponential_buckets(0.001, 2.0, 14)),
            ),
            model_failures: listed(
                all,
                "model_failures",
                "Jobs that the model failed at",
                Counter::default(),
            ),
            turned_away: listed(
                all,
                "turned_away",
                "Requests, sockets, frames and newcomers past a limit",
                Counter::default(),
            ),
            registry,
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
