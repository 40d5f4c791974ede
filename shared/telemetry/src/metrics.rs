//! Prometheus metrics in the process's one registry. Keep each in a `LazyLock` static.

use prometheus::{
    HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, TextEncoder, core::Collector,
};

/// From a cached read to a whole turn: the usual buckets stop at 10 s, too low for model calls.
const SECONDS: [f64; 16] =
    [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1., 2.5, 5., 10., 30., 60., 150., 300.];

/// A family of counters. Name it `charrette_…_total`.
pub fn counters(name: &str, help: &str, labels: &[&str]) -> IntCounterVec {
    register(IntCounterVec::new(Opts::new(name, help), labels))
}

/// A family of duration histograms. Name it `charrette_…_seconds`.
pub fn durations(name: &str, help: &str, labels: &[&str]) -> HistogramVec {
    register(HistogramVec::new(HistogramOpts::new(name, help).buckets(SECONDS.into()), labels))
}

/// A gauge.
pub fn gauge(name: &str, help: &str) -> IntGauge {
    register(IntGauge::new(name, help))
}

/// Every metric, in Prometheus's text format.
pub fn render() -> String {
    TextEncoder::new().encode_to_string(&prometheus::gather()).unwrap_or_default()
}

#[expect(
    clippy::expect_used,
    reason = "names are literals, so any test that reaches one checks it"
)]
fn register<M: Collector + Clone + 'static>(metric: prometheus::Result<M>) -> M {
    let metric = metric.expect("a valid metric name");
    if let Err(error) = prometheus::register(Box::new(metric.clone())) {
        tracing::warn!(%error, "a metric will not be reported");
    }
    metric
}
