//! What a test tells the stand-in to do with one call.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use bytes::Bytes;
use http::StatusCode;
use tokio_util::sync::CancellationToken;

use crate::Fault;

/// Holds replies until a test opens it. Once open it stays open.
#[derive(Clone, Debug, Default)]
pub struct Gate(CancellationToken);

impl Gate {
    /// A closed gate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Releases every reply that is held, now or later.
    pub fn open(&self) {
        self.0.cancel();
    }

    pub(crate) async fn opened(&self) {
        self.0.cancelled().await;
    }
}

/// Why the model stopped writing. Each provider gets its own word for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It was done.
    Complete,
    /// It reached the output limit.
    Truncated,
    /// It refused, or was blocked.
    Refused,
    /// Exactly this finish reason.
    Named(&'static str),
}

/// How a reply ends after its text.
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Finish(Finish),
    Fault(Fault),
    Cut,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Answer(String),
    Fault(Fault),
    Raw(StatusCode, Bytes),
}

/// A scripted reply. It is sent in the form of whichever provider is called.
///
/// An answer reports 90 input tokens and 50 output tokens, 40 of them thinking.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reply {
    pub(crate) content: Content,
    pub(crate) thoughts: String,
    pub(crate) ending: Ending,
    pub(crate) headers: Vec<(&'static str, String)>,
    pub(crate) delay: Duration,
    pub(crate) start_gate: Option<Gate>,
    pub(crate) end_gate: Option<Gate>,
    pub(crate) token_pause: Option<Duration>,
    pub(crate) timed: Option<(usize, Arc<OnceLock<Instant>>)>,
    pub(crate) never_streamed: bool,
}

impl Reply {
    fn new(content: Content) -> Self {
        Self {
            content,
            thoughts: String::new(),
            ending: Ending::Finish(Finish::Complete),
            headers: Vec::new(),
            delay: Duration::ZERO,
            start_gate: None,
            end_gate: None,
            token_pause: None,
            timed: None,
            never_streamed: false,
        }
    }

    /// The model answers with this JSON.
    pub fn json(value: serde_json::Value) -> Self {
        Self::text(value.to_string())
    }

    /// The model answers with this text, JSON or not.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Content::Answer(text.into()))
    }

    /// The provider fails, with the status and body that it uses for this fault.
    pub fn fault(fault: Fault) -> Self {
        Self::new(Content::Fault(fault))
    }

    /// Exactly this status and body. Its content type is JSON unless a header says otherwise.
    pub fn raw(status: u16, body: impl Into<String>) -> Self {
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        Self::new(Content::Raw(status, body.into().into()))
    }

    /// The provider accepts the request and never answers.
    pub fn hang() -> Self {
        Self::text("").held_by(&Gate::new())
    }

    /// Waits this long before sending anything.
    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Sends nothing until the gate opens.
    pub fn held_by(self, gate: &Gate) -> Self {
        Self { start_gate: Some(gate.clone()), ..self }
    }

    /// Streams the text, then sends only keep-alives until the gate opens.
    pub fn end_held_by(self, gate: &Gate) -> Self {
        Self { end_gate: Some(gate.clone()), ..self }
    }

    /// Streams four characters a frame, with this pause after each, instead of one piece.
    pub fn token_by_token(self, pause: Duration) -> Self {
        Self { token_pause: Some(pause), ..self }
    }

    /// Notes when [`Reply::token_by_token`] sends the character at `position`.
    pub fn timing(self, position: usize, sent_at: &Arc<OnceLock<Instant>>) -> Self {
        Self { timed: Some((position, Arc::clone(sent_at))), ..self }
    }

    /// Puts these thoughts before the answer, where the provider keeps them apart from it.
    pub fn thinking(self, thoughts: impl Into<String>) -> Self {
        Self { thoughts: thoughts.into(), ..self }
    }

    /// Ends with this finish reason.
    pub fn finish(self, finish: Finish) -> Self {
        Self { ending: Ending::Finish(finish), ..self }
    }

    /// Answers 200 and streams the text, then sends this fault's error object.
    pub fn then_fail(self, fault: Fault) -> Self {
        Self { ending: Ending::Fault(fault), ..self }
    }

    /// Answers 200 and streams the text, then ends in the middle of a frame.
    pub fn then_cut(self) -> Self {
        Self { ending: Ending::Cut, ..self }
    }

    /// Answers with one JSON body even if a stream was asked for, as simple servers do.
    pub fn never_streamed(self) -> Self {
        Self { never_streamed: true, ..self }
    }

    /// Adds a response header.
    pub fn header(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }
}
