//! One request to a provider. Dropping its future closes the connection, which aborts it.

use std::{
    error::Error,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use charrette_proto::model::v1::{Attempt, generate_response::Event};
use charrette_runtime::open_files;
use reqwest::Response;
use tokio::{
    sync::{SemaphorePermit, mpsc},
    time::{Instant, timeout_at},
};
use tracing::Instrument;

use crate::{
    extract,
    failure::{Cause, Failure},
    metrics::{self, AttemptMetrics},
    prompt::Prompt,
    provider::Provider,
    registry::{Model, Registry},
    spans::{self, AttemptSpan},
    style::RequestStyle,
    wire::{Reader, Reply, Request, classify},
};

/// Text is passed on at most this often: a message for every token would cost more than the call.
const DELTA_INTERVAL: Duration = Duration::from_millis(40);
/// How long after the finish reason a stream may take to send its token counts and close.
const CLOSING_TIME: Duration = Duration::from_secs(2);
const ERROR_BODY_BYTES: usize = 64 * 1024;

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

/// Asks `model` once. The deadline covers the body too, since keep-alives would reset an idle timeout.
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
    let mut reader = Reader::new(model.provider.api, registry.limits.reply_bytes);
    let exchange = async {
        let response = send(model, request).await?;
        let deltas = prompt.stream.then(|| Deltas {
            events,
            metrics: &metrics,
            sent: 0,
            due: Instant::now(),
        });
        receive(response, &mut reader, deltas).await
    };
    let received = timeout_at(deadline, exchange).await;

    let mut reply = reader.reply;
    let json = received
        .unwrap_or_else(|_| Err(Cause::Hung.because("no whole reply came in time")))
        .and_then(|()| checked_json(&reply, prompt))
        .map_err(|failure| Failure { detail: model.provider.excerpt(&failure.detail), ..failure });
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

async fn send(model: &Model, request: Request<'_>) -> Result<Response, Failure> {
    let Provider { api, client, .. } = &*model.provider;
    let url = if request.prompt.stream { &model.stream_url } else { &model.url };
    let body = api.body(request).map_err(|error| Cause::Rejected.because(error.to_string()))?;
    let sent = client.post(url.clone()).body(body).send().await;
    let mut response = sent.map_err(|error| match open_files::shortage(&error) {
        Some(shortage) => Cause::OutOfFiles.because(shortage),
        None => Cause::Unreachable.because(describe(error)),
    })?;
    if response.status().is_success() {
        return Ok(response);
    }
    let mut body = Vec::new();
    while body.len() < ERROR_BODY_BYTES
        && let Ok(Some(bytes)) = response.chunk().await
    {
        body.extend_from_slice(&bytes);
    }
    let status = response.status().as_u16();
    Err(classify::response(*api, status, response.headers(), &body, SystemTime::now()))
}

/// Reads the body into `reader`, and passes its text on to `deltas` as that falls due.
async fn receive(
    mut response: Response,
    reader: &mut Reader,
    mut deltas: Option<Deltas<'_>>,
) -> Result<(), Failure> {
    let mut close_by = None;
    loop {
        let unsent = deltas.as_ref().filter(|deltas| deltas.sent < reader.reply.text.len());
        let wake_at = close_by.or(unsent.map(|deltas| deltas.due));
        match next_chunk(&mut response, wake_at).await {
            Chunk::Data(bytes) => reader.feed(&bytes)?,
            Chunk::End => break,
            // The model has finished, so only its token counts are lost.
            Chunk::Failed(_) | Chunk::NotYet if close_by.is_some() => break,
            Chunk::Failed(error) => return Err(Cause::Interrupted.because(describe(error))),
            Chunk::NotYet => {}
        }
        if reader.reply.finish_reason.is_some() {
            close_by.get_or_insert_with(|| Instant::now() + CLOSING_TIME);
        }
        if let Some(deltas) = deltas.as_mut().filter(|deltas| deltas.due <= Instant::now()) {
            deltas.send(&reader.reply.text).await;
        }
    }
    reader.finish()?;
    if let Some(deltas) = &mut deltas {
        deltas.send(&reader.reply.text).await;
    }
    Ok(())
}

enum Chunk {
    Data(Bytes),
    End,
    Failed(reqwest::Error),
    /// Nothing came before the time to wake.
    NotYet,
}

async fn next_chunk(response: &mut Response, wake_at: Option<Instant>) -> Chunk {
    let read = async {
        match response.chunk().await {
            Ok(Some(bytes)) => Chunk::Data(bytes),
            Ok(None) => Chunk::End,
            Err(error) => Chunk::Failed(error),
        }
    };
    match wake_at {
        Some(wake_at) => timeout_at(wake_at, read).await.unwrap_or(Chunk::NotYet),
        None => read.await,
    }
}

/// Passes the answer to the caller as it is written, without any thinking that precedes it.
struct Deltas<'a> {
    events: &'a Events,
    metrics: &'a AttemptMetrics<'a>,
    /// How much of the text has been sent or skipped.
    sent: usize,
    due: Instant,
}

impl Deltas<'_> {
    async fn send(&mut self, text: &str) {
        if self.sent == text.len() {
            return;
        }
        self.due = Instant::now() + DELTA_INTERVAL;
        let start = if self.sent == 0 { extract::answer_start(text) } else { Some(self.sent) };
        let Some(delta) =
            start.and_then(|start| text.get(start..)).filter(|delta| !delta.is_empty())
        else {
            return;
        };
        if self.sent == 0 {
            self.metrics.record_first_text();
        }
        self.sent = text.len();
        // Sending fails only if the caller has left, and then this future is dropped.
        self.events.send(Event::Delta(delta.to_owned())).await.ok();
    }
}

/// An error and its causes, without the URL, which may hold a password.
fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
