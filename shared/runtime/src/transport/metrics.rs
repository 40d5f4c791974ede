//! The metrics of every gRPC server.

use std::{sync::LazyLock, time::Duration};

use charrette_telemetry::metrics;
use prometheus::HistogramVec;
use tonic::Code;

use crate::status::code_name;

static SERVER_DURATION: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from a gRPC request to the end of its response.";
    metrics::durations("charrette_rpc_server_duration_seconds", help, &["method", "code"])
});

pub fn record_served(method: &str, code: Code, duration: Duration) {
    // Made-up paths must not each become a time series.
    let may_be_made_up = matches!(code, Code::Unimplemented | Code::Unauthenticated);
    let method = if may_be_made_up { "_OTHER" } else { method };
    SERVER_DURATION.with_label_values(&[method, code_name(code)]).observe(duration.as_secs_f64());
}
