//! The span and the duration metric of each request.

use std::{sync::LazyLock, time::Instant};

use axum::{
    extract::{MatchedPath, Request},
    middleware::Next,
    response::Response,
};
use charrette_telemetry::{metrics, propagation};
use http::Method;
use prometheus::HistogramVec;
use tracing::{Instrument, Span, field::Empty};

static DURATION: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from an HTTP request to the start of its response.";
    let labels = ["method", "route", "status"];
    metrics::durations("charrette_http_server_duration_seconds", help, &labels)
});

/// Made-up methods and paths must not each become a time series.
const OTHER: &str = "_OTHER";

pub async fn observe(request: Request, next: Next) -> Response {
    let method = method_name(request.method());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or(OTHER, MatchedPath::as_str);

    // Probes and the web app's files would drown the traces that matter.
    let span = if route.starts_with("/v1/") { span(method, route) } else { Span::none() };
    propagation::adopt(&span, request.headers());

    let started = Instant::now();
    let response = next.run(request).instrument(span.clone()).await;

    let status = response.status();
    span.record("http.response.status_code", i64::from(status.as_u16()));
    if status.is_server_error() {
        span.record("otel.status_code", "error").record("error.type", status.as_str());
    }
    let seconds = started.elapsed().as_secs_f64();
    DURATION.with_label_values(&[method, route, status.as_str()]).observe(seconds);
    response
}

fn span(method: &str, route: &str) -> Span {
    tracing::info_span!(
        "http",
        otel.name = format!("{method} {route}"),
        otel.kind = "server",
        otel.status_code = Empty,
        http.request.method = method,
        http.route = route,
        http.response.status_code = Empty,
        charrette.room.id = Empty,
        charrette.session.id = Empty,
        charrette.turn.id = Empty,
        "error.type" = Empty,
    )
}

/// Notes an id from the path on the request's span.
pub fn record_id(parameter: &str, id: &str) {
    let field = match parameter {
        "roomId" => "charrette.room.id",
        "sessionId" => "charrette.session.id",
        "turnId" => "charrette.turn.id",
        _ => return,
    };
    Span::current().record(field, id);
}

fn method_name(method: &Method) -> &'static str {
    const KNOWN: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
    KNOWN.into_iter().find(|name| *name == method.as_str()).unwrap_or(OTHER)
}
