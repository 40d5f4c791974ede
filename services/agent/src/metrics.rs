//! The agent's metrics.

use std::{sync::LazyLock, time::Duration};

use charrette_designer::DesignError;
use charrette_telemetry::metrics;
use prometheus::{HistogramVec, IntCounterVec};
use tracing::Span;

static STEP_SECONDS: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time spent in each step of a turn, over all its attempts";
    metrics::durations("charrette_step_duration_seconds", help, &["step", "outcome"])
});

static REPAIRS: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help = "Plans that needed a repair, by whether the repair won, lost or failed";
    metrics::counters("charrette_repairs_total", help, &["outcome"])
});

/// Records a step's duration, and marks its span if it failed.
pub fn step_ended(step: &str, span: &Span, took: Duration, error: Option<&DesignError>) {
    if let Some(error) = error {
        span.record("otel.status_code", "ERROR").record("error.type", error.kind());
    }
    let outcome = error.map_or("OK", DesignError::kind);
    STEP_SECONDS.with_label_values(&[step, outcome]).observe(took.as_secs_f64());
}

pub fn repair_ended(outcome: &str) {
    REPAIRS.with_label_values(&[outcome]).inc();
}
