//! Spans, metrics and logs. The GenAI conventions are not yet stable, so their names are all here.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use charrette_proto::model::v1::Speaker;
use charrette_telemetry::metrics;
use prometheus::{HistogramTimer, HistogramVec, IntCounterVec};
use serde_json::{Value, json};
use tracing::{Span, debug_span, field::Empty};

use crate::{
    Environment,
    failure::Failure,
    habits::Effort,
    policy::Next,
    provider::Provider,
    roster::Model,
    wire::{Api, Reply, Request, Usage},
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

/// Whether the operator has asked for prompts and replies in spans.
pub(crate) fn content_is_wanted(environment: &Environment) -> bool {
    let setting = environment.get("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
    let setting = setting.unwrap_or_default().to_lowercase();
    matches!(setting.as_str(), "true" | "span_only" | "span_and_event")
}

/// A span and a timer for the wait for a provider's slot.
pub(crate) fn queueing(provider: &Provider) -> (Span, HistogramTimer) {
    let span = debug_span!("queue", gen_ai.provider.name = provider.trace_name);
    (span, QUEUEING.with_label_values(&[&provider.name]).start_timer())
}

/// A span for the wait before a retry.
pub(crate) fn backoff(model: &Model, failure: &Failure, wait: Duration) -> Span {
    debug_span!(
        "back-off",
        gen_ai.request.model = model.id,
        charrette.backoff.reason = failure.cause.label(),
        charrette.backoff.seconds = wait.as_secs_f64(),
    )
}

/// Logs a failed attempt, with the provider's own words, and counts a fallback.
pub(crate) fn failed(model: &Model, step: &str, failure: &Failure, next: Next) {
    let (cause, detail) = (failure.cause.label(), &failure.detail);
    tracing::warn!(model = model.name, step, cause, detail, ?next, "a model attempt failed");
    if next == Next::FallBack {
        FALLBACKS.with_label_values(&[&model.name, cause]).inc();
    }
}

/// One attempt's span and metrics. Dropped unfinished, it records the attempt as cancelled.
pub(crate) struct AttemptRecord<'a> {
    span: Span,
    model: &'a Model,
    step: &'a str,
    started: Instant,
    record_content: bool,
    outcome: &'static str,
}

impl<'a> AttemptRecord<'a> {
    pub fn start(model: &'a Model, request: Request<'a>, record_content: bool) -> Self {
        let Request { prompt, allowance, instructions, .. } = request;
        let operation = if model.provider.api == Api::Gemini { "generate_content" } else { "chat" };
        let (level, budget) = match allowance.effort {
            Effort::Unset => (None, None),
            Effort::Level(level) => (Some(level), None),
            Effort::Budget(tokens) => (None, Some(i64::from(tokens))),
        };
        let span = debug_span!(
            "attempt",
            otel.name = format!("{operation} {}", model.id),
            otel.kind = "client",
            otel.status_description = Empty,
            "error.type" = Empty,
            server.address = model.url.host_str(),
            server.port = model.url.port_or_known_default().map(i64::from),
            charrette.step = prompt.step,
            charrette.outcome = Empty,
            charrette.thinking.budget_tokens = budget,
            gen_ai.operation.name = operation,
            gen_ai.provider.name = model.provider.trace_name,
            gen_ai.conversation.id = Some(&prompt.conversation_id).filter(|id| !id.is_empty()),
            "gen_ai.output.type" = "json",
            gen_ai.request.model = model.id,
            gen_ai.request.max_tokens = i64::from(allowance.max_tokens),
            gen_ai.request.stream = prompt.stream,
            gen_ai.request.reasoning.level = level,
            gen_ai.response.id = Empty,
            gen_ai.response.model = Empty,
            gen_ai.response.finish_reasons = Empty,
            gen_ai.usage.input_tokens = Empty,
            gen_ai.usage.output_tokens = Empty,
            gen_ai.usage.reasoning.output_tokens = Empty,
            gen_ai.usage.cache_read.input_tokens = Empty,
            gen_ai.usage.cache_write.input_tokens = Empty,
            gen_ai.system_instructions = Empty,
            gen_ai.input.messages = Empty,
            gen_ai.output.messages = Empty,
        );
        if record_content {
            let messages = prompt.messages.iter().map(|said| message(said.speaker(), &said.text));
            span.record("gen_ai.system_instructions", parts(instructions).to_string());
            span.record("gen_ai.input.messages", Value::from_iter(messages).to_string());
        }
        let started = Instant::now();
        Self { span, model, step: &prompt.step, started, record_content, outcome: "cancelled" }
    }

    pub fn first_text(&self) {
        FIRST_TEXT
            .with_label_values(&[&self.model.name])
            .observe(self.started.elapsed().as_secs_f64());
    }

    pub fn finish(mut self, reply: &Reply, failure: Option<&Failure>) {
        let Usage { input, output, thinking, cache_read, cache_write } = reply.usage;
        tracing::record_all!(
            self.span,
            gen_ai.response.id = reply.id.as_deref(),
            gen_ai.response.model = reply.model.as_deref(),
            gen_ai.response.finish_reasons = reply.finish_reason.as_deref(),
            gen_ai.usage.input_tokens = i64::from(input),
            gen_ai.usage.output_tokens = i64::from(output),
            gen_ai.usage.reasoning.output_tokens = i64::from(thinking),
            gen_ai.usage.cache_read.input_tokens = i64::from(cache_read),
            gen_ai.usage.cache_write.input_tokens = i64::from(cache_write),
        );
        if self.record_content {
            let messages = json!([message(Speaker::Assistant, &reply.text)]);
            self.span.record("gen_ai.output.messages", messages.to_string());
        }
        self.outcome = failure.map_or("ok", |failure| failure.cause.label());
        if let Some(failure) = failure {
            self.span.record("error.type", self.outcome);
            self.span.record("otel.status_description", &failure.detail);
        }
        let kinds =
            [("input", input), ("output", output), ("thinking", thinking), ("cached", cache_read)];
        for (kind, tokens) in kinds {
            TOKENS.with_label_values(&[&self.model.name, self.step, kind]).inc_by(tokens.into());
        }
    }
}

impl Drop for AttemptRecord<'_> {
    fn drop(&mut self) {
        self.span.record("charrette.outcome", self.outcome);
        ATTEMPTS
            .with_label_values(&[&self.model.name, self.step, self.outcome])
            .observe(self.started.elapsed().as_secs_f64());
    }
}

fn message(speaker: Speaker, text: &str) -> Value {
    let role = if speaker == Speaker::Assistant { "assistant" } else { "user" };
    json!({"role": role, "parts": parts(text)})
}

fn parts(text: &str) -> Value {
    json!([{"type": "text", "content": text}])
}
