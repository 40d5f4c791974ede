//! The span of each API request.

use axum::{extract::Request, middleware::Next, response::Response};
use charrette_telemetry::propagation;
use tracing::{Instrument, Span, field::Empty};

use crate::{
    mcp,
    metrics::{method_label, route_label},
};

pub async fn trace_request(request: Request, next: Next) -> Response {
    let route = route_label(&request);
    // Probes and the web app's files would far outnumber the traces of API calls.
    let is_api = route.starts_with("/v1/") || route == mcp::PATH;
    let span = if is_api { span(method_label(&request), route) } else { Span::none() };
    propagation::adopt(&span, request.headers());

    let response = next.run(request).instrument(span.clone()).await;

    let status = response.status();
    span.record("http.response.status_code", i64::from(status.as_u16()));
    if status.is_server_error() {
        span.record("otel.status_code", "error").record("error.type", status.as_str());
    }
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
