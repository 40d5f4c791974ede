//! Logs, traces and metrics, set up the same way in every service.
//!
//! Code makes spans with `tracing`. One that starts or continues a trace is at `INFO`, and is always
//! made, so that logs and turns have trace ids. The rest are at `DEBUG`, and are made only when the
//! standard `OTEL_*` variables name a collector to export them to.

mod export;
mod json_log;
pub mod metrics;
mod otel_variables;
pub mod propagation;
mod repeats;

use std::io::{self, IsTerminal};

use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::{Level, Metadata};
use tracing_subscriber::{
    Layer,
    filter::{FilterExt, LevelFilter, Targets, filter_fn},
    fmt,
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

/// How to log.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Logs")]
pub struct LogArgs {
    /// Which logs to write to standard error, such as `info` or `warn,charrette_session=debug`
    #[arg(long, env = "CHARRETTE_LOG", value_name = "FILTER")]
    pub log: Option<String>,

    /// The form of log lines [default: text on a terminal, else json]
    #[arg(long, env = "CHARRETTE_LOG_FORMAT", value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
}

/// The form of log lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    /// For people
    Text,
    /// One object a line, with trace and span ids
    Json,
}

/// Why telemetry could not be set up.
#[derive(Debug, thiserror::Error)]
pub enum InitError {
    /// The log filter does not parse.
    #[error("the log filter is not valid: {0}")]
    Filter(#[from] tracing_subscriber::filter::ParseError),
    /// The `OTEL_*` variables do not describe an exporter.
    #[error("the OTEL_* settings are not valid: {0}")]
    Exporter(#[from] opentelemetry_otlp::ExporterBuildError),
    /// The process already has a subscriber.
    #[error(transparent)]
    Subscriber(#[from] tracing_subscriber::util::TryInitError),
}

/// The process's telemetry. Call [`Telemetry::flush`] before exiting.
#[derive(Debug)]
#[must_use]
pub struct Telemetry {
    provider: SdkTracerProvider,
}

impl Telemetry {
    /// Installs logging and tracing for a process that runs `services`, named as in
    /// `charrette-session`. Call it inside a Tokio runtime.
    pub fn init(
        services: &[&'static str],
        args: &LogArgs,
        default_filter: &str,
    ) -> Result<Self, InitError> {
        let wanted = args.log.as_deref().filter(|filter| !filter.is_empty());
        let wanted: Targets = wanted.unwrap_or(default_filter).parse()?;
        // Spans are left to the trace, so that no request pays to format them for logs and a
        // prompt recorded on one never reaches a log line.
        let events = filter_fn(|metadata: &Metadata| metadata.is_event())
            .with_max_level_hint(LevelFilter::TRACE);
        let on_terminal = io::stderr().is_terminal();
        let logs = fmt::layer().with_writer(io::stderr);
        let logs = match args.log_format {
            Some(LogFormat::Json) => logs.event_format(json_log::JsonLine).boxed(),
            None if !on_terminal => logs.event_format(json_log::JsonLine).boxed(),
            Some(LogFormat::Text) | None => logs.compact().with_ansi(on_terminal).boxed(),
        };

        let exporting = export::provider(services)?;
        let finest_span = if exporting.is_some() { Level::DEBUG } else { Level::INFO };
        let traced = filter_fn(move |metadata: &Metadata| {
            let finest = if metadata.is_span() { finest_span } else { Level::INFO };
            metadata.target().starts_with("charrette") && *metadata.level() <= finest
        });
        // With no exporter, a provider still makes trace and span ids.
        let provider = exporting.unwrap_or_default();
        let traces = tracing_opentelemetry::layer()
            .with_tracer(provider.tracer("charrette"))
            .with_location(false)
            .with_threads(false)
            .with_tracked_inactivity(false)
            .with_filter(traced.with_max_level_hint(finest_span));

        tracing_subscriber::registry()
            .with(traces)
            .with(logs.with_filter(wanted.and(events).and(repeats::OnceAMinute::default())))
            .try_init()?;
        if otel_variables::wants_export() {
            otel_variables::warn_of_unsupported();
        }
        Ok(Self { provider })
    }

    /// Sends the spans that are still buffered, waiting only briefly for a dead collector.
    pub async fn flush(self) {
        // The gRPC exporter runs on the async runtime, so the wait must not block it.
        let flush = move || self.provider.shutdown_with_timeout(export::FLUSH_TIMEOUT);
        if let Ok(Err(error)) = tokio::task::spawn_blocking(flush).await {
            tracing::debug!(%error, "the last spans were not exported");
        }
    }
}
