//! Carries W3C trace context across a hop, or through storage.

use http::HeaderMap;
use opentelemetry::{
    Context,
    propagation::{Extractor, Injector, TextMapPropagator},
};
use opentelemetry_http::{HeaderExtractor, HeaderInjector};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

const TRACEPARENT: &str = "traceparent";

/// Makes `span` continue the trace that `headers` name, if any. Call it before entering the span.
pub fn adopt(span: &Span, headers: &HeaderMap) {
    let parent = TraceContextPropagator::new()
        .extract_with_context(&Context::new(), &HeaderExtractor(headers));
    // This fails only for a disabled or started span, which then keeps the trace that it has.
    if let Err(error) = span.set_parent(parent) {
        tracing::trace!(%error, "the caller's trace was not continued");
    }
}

/// Names `span` as the parent in outgoing `headers`, or the current span if `span` was not made.
pub fn inject(span: &Span, headers: &mut HeaderMap) {
    let context = if span.is_disabled() { Context::current() } else { span.context() };
    TraceContextPropagator::new().inject_context(&context, &mut HeaderInjector(headers));
}

/// The `traceparent` of `span`, to store with work that another process may resume.
pub fn traceparent(span: &Span) -> String {
    let mut headers = HeaderMap::new();
    inject(span, &mut headers);
    HeaderExtractor(&headers).get(TRACEPARENT).unwrap_or_default().to_owned()
}

/// Makes `span` a child of a stored [`traceparent`]. Call it before entering the span.
pub fn resume(span: &Span, traceparent: &str) {
    let mut headers = HeaderMap::new();
    HeaderInjector(&mut headers).set(TRACEPARENT, traceparent.to_owned());
    adopt(span, &headers);
}
