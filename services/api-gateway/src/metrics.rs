//! The gateway's Prometheus metrics.

use std::{sync::LazyLock, time::Instant};

use axum::{
    extract::{MatchedPath, Request},
    middleware::Next,
    response::Response,
};
use charrette_telemetry::metrics;
use prometheus::{HistogramVec, IntGauge};

/// The label of made-up methods and paths, which must not each become a time series.
const OTHER: &str = "_OTHER";

static DURATION: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from an HTTP request to the start of its response.";
    let labels = ["method", "route", "status"];
    metrics::durations("charrette_http_server_duration_seconds", help, &labels)
});

pub static OPEN_STREAMS: LazyLock<IntGauge> =
    LazyLock::new(|| metrics::gauge("charrette_http_open_streams", "Open event streams."));

pub async fn time_request(request: Request, next: Next) -> Response {
    let (method, route) = (method_label(&request), route_label(&request).to_owned());
    let started = Instant::now();
    let response = next.run(request).await;
    let seconds = started.elapsed().as_secs_f64();
    DURATION.with_label_values(&[method, &route, response.status().as_str()]).observe(seconds);
    response
}

pub fn method_label(request: &Request) -> &'static str {
    const KNOWN: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
    KNOWN.into_iter().find(|name| *name == request.method().as_str()).unwrap_or(OTHER)
}

pub fn route_label(request: &Request) -> &str {
    request.extensions().get::<MatchedPath>().map_or(OTHER, MatchedPath::as_str)
}
