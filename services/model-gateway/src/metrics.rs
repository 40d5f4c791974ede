//! The gateway's Prometheus metrics.

use std::{sync::LazyLock, time::Instant};

use charrette_telemetry::metrics;
use prometheus::{HistogramTimer, HistogramVec, IntCounterVec};

use crate::{
    failure::{self, Cause, Failure},
    wire::Usage,
};

static ATTEMPTS: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "How long each request to a provider took";
    metrics::durations("charrette_model_attempt_seconds", help, &["model", "step", "outcome"])
});
static FIRST_TEXT: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "How long a streamed answer took to begin";
    metrics::durations("charrette_model_first_text_seconds", help, &["model"])
});
static QUEUEING: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "How long calls waited when all of a provider's slots were in use";
    metrics::durations("charrette_model_queue_seconds", help, &["provider"])
});
static TOKENS: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help =
        "Tokens used, by failed attempts too; input includes cached, output includes thinking";
    metrics::counters("charrette_model_tokens_total", help, &["model", "step", "kind"])
});
static FALLBACKS: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help = "Times that a step left this model for the next";
    metrics::counters("charrette_model_fallbacks_total", help, &["model", "reason"])
});

/// Times the wait for one of a provider's slots, until it is dropped.
pub(crate) fn queue_timer(provider: &str) -> HistogramTimer {
    QUEUEING.with_label_values(&[provider]).start_timer()
}

pub(crate) fn count_fallback(model: &str, cause: Cause) {
    FALLBACKS.with_label_values(&[model, cause.label()]).inc();
}

/// One attempt's time and tokens. Dropped unfinished, it counts the attempt as cancelled.
pub(crate) struct AttemptMetrics<'a> {
    model: &'a str,
    step: &'a str,
    started: Instant,
    outcome: &'static str,
}

impl<'a> AttemptMetrics<'a> {
    pub fn start(model: &'a str, step: &'a str) -> Self {
        Self { model, step, started: Instant::now(), outcome: failure::CANCELLED }
    }

    pub fn record_first_text(&self, at: Instant) {
        let seconds = at.saturating_duration_since(self.started).as_secs_f64();
        FIRST_TEXT.with_label_values(&[self.model]).observe(seconds);
    }

    pub fn finish(mut self, usage: Usage, failure: Option<&Failure>) {
        self.outcome = failure::outcome_label(failure);
        let Usage { input, output, thinking, cache_read, .. } = usage;
        let kinds =
            [("input", input), ("output", output), ("thinking", thinking), ("cached", cache_read)];
        for (kind, tokens) in kinds {
            TOKENS.with_label_values(&[self.model, self.step, kind]).inc_by(tokens.into());
        }
    }
}

impl Drop for AttemptMetrics<'_> {
    fn drop(&mut self) {
        let seconds = self.started.elapsed().as_secs_f64();
        ATTEMPTS.with_label_values(&[self.model, self.step, self.outcome]).observe(seconds);
    }
}
