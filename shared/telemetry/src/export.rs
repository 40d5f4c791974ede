//! Sends spans to an OTLP collector, under the name of the service that made them.

use std::time::{Duration, Instant};

use opentelemetry::{Context, KeyValue, Value};
use opentelemetry_otlp::{
    ExporterBuildError, SpanExporter, WithTonicConfig, tonic_types::transport::ClientTlsConfig,
};
use opentelemetry_sdk::{
    Resource,
    error::OTelSdkResult,
    trace::{BatchSpanProcessor, SdkTracerProvider, Span, SpanData, SpanProcessor},
};

use crate::otel_variables::{self, variable};

pub const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// A provider that exports, if the environment asks for one.
pub fn provider(
    services: &[&'static str],
) -> Result<Option<SdkTracerProvider>, ExporterBuildError> {
    if !otel_variables::wants_export() {
        return Ok(None);
    }
    let exporters =
        services.iter().map(|name| ServiceExporter::new(name)).collect::<Result<_, _>>()?;
    Ok(Some(SdkTracerProvider::builder().with_span_processor(ByService { exporters }).build()))
}

fn exporter() -> Result<SpanExporter, ExporterBuildError> {
    if !otel_variables::wants_grpc_over_tls() {
        return SpanExporter::builder().build();
    }
    // The exporter's own TLS settings trust no authority at all.
    let tls = ClientTlsConfig::new().with_enabled_roots();
    SpanExporter::builder().with_tonic().with_tls_config(tls).build()
}

/// Keeps services apart in a trace even when `charrette up` runs them in one process.
#[derive(Debug)]
struct ByService {
    exporters: Vec<ServiceExporter>,
}

#[derive(Debug)]
struct ServiceExporter {
    service: &'static str,
    crate_name: String,
    /// Exports from its own thread and drops spans when full, so a dead collector slows nothing.
    processor: BatchSpanProcessor,
}

impl ServiceExporter {
    fn new(service: &'static str) -> Result<Self, ExporterBuildError> {
        let name = variable("OTEL_SERVICE_NAME").unwrap_or_else(|| service.to_owned());
        let resource = Resource::builder()
            .with_service_name(name)
            .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
            .build();
        let mut processor = BatchSpanProcessor::builder(exporter()?).build();
        processor.set_resource(&resource);
        Ok(Self { service, crate_name: service.replace('-', "_"), processor })
    }

    /// A service's own spans have its crate as their target; shared crates name the service.
    fn owns(&self, span: &SpanData) -> bool {
        span.attributes.iter().any(|attribute| match (attribute.key.as_str(), &attribute.value) {
            ("charrette.service", Value::String(name)) => name.as_str() == self.service,
            ("target", Value::String(target)) => target.as_str().starts_with(&self.crate_name),
            _ => false,
        })
    }
}

impl SpanProcessor for ByService {
    fn on_start(&self, _: &mut Span, _: &Context) {}

    fn on_end(&self, span: SpanData) {
        let owner = self.exporters.iter().find(|exporter| exporter.owns(&span));
        if let Some(exporter) = owner.or(self.exporters.first()) {
            exporter.processor.on_end(span);
        }
    }

    fn force_flush(&self) -> OTelSdkResult {
        self.exporters.iter().try_for_each(|exporter| exporter.processor.force_flush())
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        let started = Instant::now();
        self.exporters.iter().try_for_each(|exporter| {
            exporter.processor.shutdown_with_timeout(timeout.saturating_sub(started.elapsed()))
        })
    }
}
