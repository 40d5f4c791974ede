//! The span of one RPC, on either side of it. It lasts until the response has ended.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Instant,
};

use bytes::Bytes;
use futures::future::BoxFuture;
use http::{HeaderMap, Response};
use http_body::Frame;
use tonic::{Code, Status, body::Body};
use tracing::{Level, Span, field::Empty};

use super::metrics;
use crate::{Service, status::code_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Client,
    Server,
}

/// Records the RPC when dropped. One that never got a status was cancelled.
#[derive(Debug)]
pub struct RpcSpan {
    pub span: Span,
    side: Side,
    method: String,
    started: Instant,
    code: Code,
}

impl RpcSpan {
    pub fn new(service: Service, side: Side, path: &str) -> Self {
        let method = path.trim_start_matches('/');
        // A span's level is a constant, so each side needs a call site of its own.
        macro_rules! span {
            ($level:expr, $kind:literal) => {
                tracing::span!(
                    $level,
                    "rpc",
                    otel.name = method,
                    otel.kind = $kind,
                    otel.status_code = Empty,
                    charrette.service = service.name(),
                    rpc.system.name = "grpc",
                    rpc.method = method,
                    rpc.status_code = Empty,
                    "error.type" = Empty,
                )
            };
        }
        let span = match side {
            Side::Server => span!(Level::INFO, "server"),
            Side::Client => span!(Level::DEBUG, "client"),
        };
        Self { span, side, method: method.into(), started: Instant::now(), code: Code::Cancelled }
    }

    /// Ends the RPC without a response.
    pub fn fail(mut self, status: Status) -> Status {
        self.code = status.code();
        status
    }

    /// Keeps the span open until the response's body has ended, or `interruption` ends it.
    pub fn trace_response(
        mut self,
        response: Response<Body>,
        interruption: Option<BoxFuture<'static, Status>>,
    ) -> Response<Body> {
        if let Some(code) = grpc_code(response.headers()) {
            self.code = code;
            return response;
        }
        response.map(|body| Body::new(TracedBody { body, rpc: self, interruption }))
    }

    /// By OpenTelemetry's rules, a refusal is the client's error and not the server's.
    fn is_error(&self) -> bool {
        use Code::*;
        match self.code {
            Ok => false,
            Unknown | DeadlineExceeded | Unimplemented | Internal | Unavailable | DataLoss => true,
            _ => self.side == Side::Client,
        }
    }
}

impl Drop for RpcSpan {
    fn drop(&mut self) {
        let code = code_name(self.code);
        self.span.record("rpc.status_code", code);
        if self.is_error() {
            self.span.record("otel.status_code", "error").record("error.type", code);
        }
        if self.side == Side::Server {
            metrics::record_served(&self.method, self.code, self.started.elapsed());
        }
    }
}

fn grpc_code(headers: &HeaderMap) -> Option<Code> {
    headers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes()))
}

/// A response's body that holds its RPC's span open, and reads the status from the trailers.
struct TracedBody {
    body: Body,
    rpc: RpcSpan,
    interruption: Option<BoxFuture<'static, Status>>,
}

impl TracedBody {
    fn interrupt(&mut self, status: &Status) -> Result<Frame<Bytes>, Status> {
        self.body = Body::empty();
        self.interruption = None;
        self.rpc.code = status.code();
        let mut trailers = HeaderMap::new();
        status.add_header(&mut trailers)?;
        Ok(Frame::trailers(trailers))
    }
}

impl http_body::Body for TracedBody {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let this = self.get_mut();
        // A server's stream does its work here, so the spans that it makes belong to the RPC.
        let span = (this.rpc.side == Side::Server).then(|| this.rpc.span.clone());
        let _entered = span.as_ref().map(Span::enter);

        let Poll::Ready(frame) = Pin::new(&mut this.body).poll_frame(cx) else {
            let Some(interruption) = &mut this.interruption else { return Poll::Pending };
            let status = ready!(interruption.as_mut().poll(cx));
            return Poll::Ready(Some(this.interrupt(&status)));
        };
        let code = match &frame {
            Some(Ok(frame)) => frame.trailers_ref().and_then(grpc_code),
            Some(Err(status)) => Some(status.code()),
            None => None,
        };
        if let Some(code) = code {
            this.rpc.code = code;
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
