//! One HTTP request to a provider, and the reading of its response.

use std::{
    error::Error,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use charrette_proto::model::v1::generate_response::Event;
use charrette_runtime::open_files;
use reqwest::{RequestBuilder, Response};
use tokio::time::{Instant, timeout_at};

use crate::{
    attempt::Events,
    deltas::Deltas,
    failure::{Cause, Failure},
    stream_thread::Pace,
    wire::{Api, Reader, Reply, classify},
};

/// How long after the finish reason a stream may take to send its token counts and close.
const CLOSING_TIME: Duration = Duration::from_secs(2);
const ERROR_BODY_BYTES: usize = 64 * 1024;

/// A request that is ready to send. It borrows nothing, so it can run on another thread.
pub(crate) struct Exchange {
    pub api: Api,
    pub request: RequestBuilder,
    pub reply_bytes: usize,
    /// It covers the body too, since keep-alives would reset an idle timeout.
    pub deadline: Instant,
}

/// What came back, whole or not.
#[derive(Default)]
pub(crate) struct Received {
    pub reply: Reply,
    pub failure: Option<Failure>,
    /// When the caller was first sent text.
    pub first_text: Option<Instant>,
}

/// A caller who is sent the answer as it is written.
pub(crate) struct Streaming {
    events: Events,
    pace: Pace,
    deltas: Deltas,
}

impl Exchange {
    pub async fn run(self, mut streaming: Option<Streaming>) -> Received {
        let mut reader = Reader::new(self.api, self.reply_bytes);
        let exchange = async {
            let response = send(self.api, self.request).await?;
            receive(response, &mut reader, streaming.as_mut()).await
        };
        let result = timeout_at(self.deadline, exchange).await;
        let hung = |_| Some(Cause::Hung.because("no whole reply came in time"));
        Received {
            reply: reader.reply,
            failure: result.map_or_else(hung, Result::err),
            first_text: streaming.and_then(|streaming| streaming.deltas.began),
        }
    }
}

impl Received {
    pub fn nothing(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

impl Streaming {
    pub fn new(events: Events, pace: Pace) -> Self {
        Self { events, pace, deltas: Deltas::default() }
    }
}

async fn send(api: Api, request: RequestBuilder) -> Result<Response, Failure> {
    let sent = request.send().await;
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
    Err(classify::response(api, status, response.headers(), &body, SystemTime::now()))
}

/// Reads the body into `reader`, and passes its text on as that falls due.
async fn receive(
    mut response: Response,
    reader: &mut Reader,
    mut streaming: Option<&mut Streaming>,
) -> Result<(), Failure> {
    let mut close_by = None;
    loop {
        let due = streaming.as_ref().and_then(|streaming| streaming.deltas.due(&reader.reply.text));
        match next_chunk(&mut response, close_by.or(due)).await {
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
        if let Some(Streaming { events, pace, deltas }) = &mut streaming {
            pace.expect_more(close_by.is_none());
            pass_on(deltas.take_if_due(&reader.reply.text, Instant::now()), events).await;
        }
    }
    reader.finish()?;
    if let Some(Streaming { events, deltas, .. }) = streaming {
        pass_on(deltas.take(&reader.reply.text, Instant::now()), events).await;
    }
    Ok(())
}

async fn pass_on(delta: Option<String>, events: &Events) {
    if let Some(delta) = delta {
        // Sending fails only if the caller has left, and then this future is dropped.
        events.send(Event::Delta(delta)).await.ok();
    }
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

/// An error and its causes, without the URL, which may hold a password.
fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
