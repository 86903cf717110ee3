//! What Prometheus is told.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub struct Metrics {
    registry: Registry,
    requests: Family<[(&'static str, String); 2], Counter>,
    settled: Family<[(&'static str, String); 1], Counter>,
    latency: Histogram,
    queued: Gauge,
    running: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let (requests, settled, queued, running) = Default::default();
        let latency = Histogram::new(exponential_buckets(0.01, 2.0, 16));
        let mut this =
            Self { registry: Registry::with_prefix("wasmjudge"), requests, settled, latency, queued, running };
        this.registry.register("requests", "HTTP requests answered", this.requests.clone());
        this.registry.register("settled", "Submissions settled, by any worker", this.settled.clone());
        this.registry.register("latency_seconds", "Time from submitting to the result", this.latency.clone());
        this.registry.register("queued", "Submissions that wait for a worker", this.queued.clone());
        this.registry.register("running", "Submissions being judged", this.running.clone());
        this
    }
}

impl Metrics {
    pub fn count_request(&self, route: &str, status: u16) {
        self.requests.get_or_create(&[("route", route.into()), ("status", status.to_string())]).inc();
    }

    pub fn count_settled(&self, outcome: &str, seconds: Option<f64>) {
        self.settled.get_or_create(&[("outcome", outcome.into())]).inc();
        seconds.inspect(|seconds| self.latency.observe(*seconds));
    }

    pub fn encode(&self, queued: i64, running: i64) -> anyhow::Result<String> {
        self.queued.set(queued);
        self.running.set(running);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
