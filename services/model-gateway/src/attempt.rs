//! One request to a provider. Dropping its future closes the connection, which aborts it.

use charrette_proto::model::v1::{Attempt, generate_response::Event};
use tokio::{
    sync::{SemaphorePermit, mpsc},
    time::{Instant, timeout_at},
};
use tracing::Instrument;

use crate::{
    exchange::{Exchange, Received, Streaming},
    failure::{Cause, Failure},
    metrics::{self, AttemptMetrics},
    prompt::Prompt,
    provider::Provider,
    registry::{Model, Registry},
    spans::{self, AttemptSpan},
    style::RequestStyle,
    wire::{Reply, Request},
};

/// Where a call's progress goes.
pub(crate) type Events = mpsc::Sender<Event>;

/// What came of an attempt that was sent.
#[derive(Debug)]
pub(crate) struct AttemptResult {
    pub report: Attempt,
    /// What the model wrote, usable or not.
    pub text: String,
    pub json: Result<String, Failure>,
}

/// Waits for one of the provider's slots.
pub(crate) async fn queue(
    provider: &Provider,
    deadline: Instant,
) -> Result<SemaphorePermit<'_>, Failure> {
    if let Ok(slot) = provider.slots.try_acquire() {
        return Ok(slot);
    }
    let _timer = metrics::queue_timer(&provider.name);
    match timeout_at(deadline, provider.slots.acquire()).instrument(spans::queue(provider)).await {
        Ok(Ok(slot)) => Ok(slot),
        _ => Err(Cause::QueueFull.because("every slot for this provider stayed in use")),
    }
}

/// Asks `model` once.
pub(crate) async fn run(
    registry: &Registry,
    model: &Model,
    style: &RequestStyle,
    prompt: &Prompt,
    deadline: Instant,
    events: &Events,
) -> AttemptResult {
    let request = Request {
        model: &model.id,
        instructions: &prompt.instructions(style),
        schema: &prompt.schema.enforced(style),
        prompt,
        style,
        allowance: prompt.allowance(style),
    };
    let span = AttemptSpan::start(model, request, registry.record_content);
    let metrics = AttemptMetrics::start(&model.name, &prompt.step);
    let Received { mut reply, failure, first_text } =
        exchange(registry, model, request, deadline, events).await;
    if let Some(at) = first_text {
        metrics.record_first_text(at.into_std());
    }

    let json = failure.map_or_else(|| checked_json(&reply, prompt), Err).map_err(|failure| {
        let said = if reply.instead.is_empty() { &reply.text } else { &reply.instead };
        let [detail, said] = [&failure.detail, said].map(|text| model.provider.excerpt(text));
        Failure { detail, said, ..failure }
    });
    for field in [&mut reply.model, &mut reply.id, &mut reply.finish_reason].into_iter().flatten() {
        *field = model.provider.excerpt(field);
    }
    span.finish(&reply, json.as_ref().err());
    metrics.finish(reply.usage, json.as_ref().err());
    let report = Attempt {
        model: reply.model.unwrap_or_else(|| model.id.clone()),
        input_tokens: reply.usage.input,
        output_tokens: reply.usage.output,
    };
    AttemptResult { report, text: reply.text, json }
}

fn checked_json(reply: &Reply, prompt: &Prompt) -> Result<String, Failure> {
    match (reply.bad_ending(), &reply.finish_reason) {
        (Some(cause), Some(reason)) => Err(cause.because(format!("it ended with {reason}"))),
        (Some(cause), None) => Err(cause.because("the prompt was blocked")),
        (None, _) => prompt.schema.read(&reply.text, &reply.thoughts),
    }
}

async fn exchange(
    registry: &Registry,
    model: &Model,
    request: Request<'_>,
    deadline: Instant,
    events: &Events,
) -> Received {
    let Provider { api, client, stream_client, .. } = &*model.provider;
    let body = match api.body(request) {
        Ok(body) => body,
        Err(error) => return Received::nothing(Cause::Rejected.because(error.to_string())),
    };
    let reply_bytes = registry.limits.reply_bytes;
    let prepare = |request| Exchange { api: *api, request, reply_bytes, deadline };
    if !request.prompt.stream {
        return prepare(client.post(model.url.clone()).body(body)).run(None).await;
    }
    let exchange = prepare(stream_client.post(model.stream_url.clone()).body(body));
    let task =
        registry.streams.spawn(|pace| exchange.run(Some(Streaming::new(events.clone(), pace))));
    task.await
        .unwrap_or_else(|error| Received::nothing(Cause::Interrupted.because(error.to_string())))
}
