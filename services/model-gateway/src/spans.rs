//! The gateway's spans. The GenAI conventions are not yet stable, so their names are all here.

use std::time::Duration;

use charrette_proto::model::v1::Speaker;
use serde_json::{Value, json};
use tracing::{Span, debug_span, field::Empty};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::{
    failure::{self, Failure},
    provider::Provider,
    registry::Model,
    style::Effort,
    wire::{Api, Reply, Request, Usage},
};

/// A span for the wait for a provider's slot.
pub(crate) fn queue(provider: &Provider) -> Span {
    debug_span!("queue", gen_ai.provider.name = provider.trace_name)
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

/// One attempt's span. Dropped unfinished, it records the attempt as cancelled.
pub(crate) struct AttemptSpan {
    span: Span,
    record_content: bool,
    outcome: &'static str,
}

impl AttemptSpan {
    pub fn start(model: &Model, request: Request<'_>, record_content: bool) -> Self {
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
        Self { span, record_content, outcome: failure::CANCELLED }
    }

    pub fn finish(mut self, reply: &Reply, failure: Option<&Failure>) {
        let Usage { input, output, thinking, cache_read, cache_write } = reply.usage;
        tracing::record_all!(
            self.span,
            gen_ai.response.id = reply.id.as_deref(),
            gen_ai.response.model = reply.model.as_deref(),
            gen_ai.usage.input_tokens = i64::from(input),
            gen_ai.usage.output_tokens = i64::from(output),
            gen_ai.usage.reasoning.output_tokens = i64::from(thinking),
            gen_ai.usage.cache_read.input_tokens = i64::from(cache_read),
            gen_ai.usage.cache_write.input_tokens = i64::from(cache_write),
        );
        if let Some(reason) = &reply.finish_reason {
            // The convention is an array, which a `tracing` field cannot hold.
            let reasons = opentelemetry::Array::String(vec![reason.clone().into()]);
            self.span.set_attribute(
                "gen_ai.response.finish_reasons",
                opentelemetry::Value::Array(reasons),
            );
        }
        if self.record_content {
            let messages = json!([message(Speaker::Assistant, &reply.text)]);
            self.span.record("gen_ai.output.messages", messages.to_string());
        }
        self.outcome = failure::outcome_label(failure);
        if let Some(failure) = failure {
            self.span.record("error.type", self.outcome);
            self.span.record("otel.status_description", &failure.detail);
        }
    }
}

impl Drop for AttemptSpan {
    fn drop(&mut self) {
        self.span.record("charrette.outcome", self.outcome);
    }
}

fn message(speaker: Speaker, text: &str) -> Value {
    let role = if speaker == Speaker::Assistant { "assistant" } else { "user" };
    json!({"role": role, "parts": parts(text)})
}

fn parts(text: &str) -> Value {
    json!([{"type": "text", "content": text}])
}
