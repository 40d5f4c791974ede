//! What the canvas reports to Prometheus.

use std::sync::LazyLock;

use charrette_telemetry::metrics;
use prometheus::{HistogramVec, IntCounterVec, IntGauge};

pub static COMMITS: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help = "Attempts to store a change; a lost one is computed again";
    metrics::counters("charrette_canvas_commits_total", help, &["outcome"])
});

pub static COMPUTE: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time spent computing a change or an export";
    metrics::durations("charrette_canvas_compute_seconds", help, &["job"])
});

pub static WATCHED_ROOMS: LazyLock<IntGauge> = LazyLock::new(|| {
    metrics::gauge("charrette_canvas_watched_rooms", "Rooms with a watcher on this replica")
});
