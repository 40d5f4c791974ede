//! A request's body that fails once its sender has stopped sending.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use charrette_proto::Reason;
use http_body::{Body, Frame, SizeHint};
use humantime::format_duration;
use hyper::body::Incoming;
use tokio::time::{Sleep, sleep};
use tonic::Code;
use tower::BoxError;

use super::warning::Warning;
use crate::status;

static STALLED: Warning = Warning::new();

/// Only time spent waiting for the sender counts. The error is a `Status` with `BODY_TIMEOUT`.
pub struct StallLimited {
    body: Incoming,
    limit: Duration,
    waiting: Option<Pin<Box<Sleep>>>,
}

impl StallLimited {
    pub fn new(body: Incoming, limit: Duration) -> Self {
        Self { body, limit, waiting: None }
    }
}

impl Body for StallLimited {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let Self { body, limit, waiting } = self.get_mut();
        if let Poll::Ready(frame) = Pin::new(body).poll_frame(cx) {
            *waiting = None;
            return Poll::Ready(frame.map(|frame| frame.map_err(Into::into)));
        }
        ready!(waiting.get_or_insert_with(|| Box::pin(sleep(*limit))).as_mut().poll(cx));
        let message =
            format!("a request's body stalled for {} (--read-timeout)", format_duration(*limit));
        STALLED.log(format_args!("{message}"));
        let refusal = status::new(Code::DeadlineExceeded, Reason::BodyTimeout, message);
        Poll::Ready(Some(Err(refusal.into())))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
