//! Keeps a collector that is down from filling the log.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tracing::{Event, Level, Metadata, callsite::Identifier, subscriber::Interest};
use tracing_subscriber::{
    filter::LevelFilter,
    layer::{Context, Filter},
};

const INTERVAL: Duration = Duration::from_secs(60);

/// Lets each warning or error of the OpenTelemetry crates through once a minute. They report every
/// batch that fails.
#[derive(Debug, Default)]
pub struct OnceAMinute {
    last_logged: Mutex<HashMap<Identifier, Instant>>,
}

impl<S> Filter<S> for OnceAMinute {
    fn enabled(&self, _: &Metadata<'_>, _: &Context<'_, S>) -> bool {
        true
    }

    fn callsite_enabled(&self, _: &'static Metadata<'static>) -> Interest {
        Interest::always()
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(LevelFilter::TRACE)
    }

    fn event_enabled(&self, event: &Event<'_>, _: &Context<'_, S>) -> bool {
        let metadata = event.metadata();
        if *metadata.level() > Level::WARN || !metadata.target().starts_with("opentelemetry") {
            return true;
        }
        let mut last_logged = self.last_logged.lock();
        let due = last_logged.get(&metadata.callsite()).is_none_or(|at| at.elapsed() >= INTERVAL);
        if due {
            last_logged.insert(metadata.callsite(), Instant::now());
        }
        due
    }
}
