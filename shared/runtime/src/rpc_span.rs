//! The span and the duration metric of one RPC, on either side of it.

use std::{
    pin::Pin,
    sync::LazyLock,
    task::{Context, Poll, ready},
    time::Instant,
};

use bytes::Bytes;
use charrette_telemetry::metrics;
use futures::future::BoxFuture;
use http::{HeaderMap, Response};
use http_body::Frame;
use prometheus::HistogramVec;
use tonic::{Code, Status, body::Body};
use tracing::{Level, Span, field::Empty};

use crate::{Service, status::code_name};

static SERVER_DURATION: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from a gRPC request to the end of its response.";
    metrics::durations("charrette_rpc_server_duration_seconds", help, &["method", "code"])
});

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
    pub fn follow(
        mut self,
        response: Response<Body>,
        interruption: Option<BoxFuture<'static, Status>>,
    ) -> Response<Body> {
        if self.read_code(response.headers()) {
            return response;
        }
        response.map(|body| Body::new(FollowedBody { body, rpc: self, interruption }))
    }

    fn read_code(&mut self, headers: &HeaderMap) -> bool {
        let code = headers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes()));
        code.inspect(|&code| self.code = code).is_some()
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
            // Made-up paths must not each become a time series.
            let known = !matches!(self.code, Code::Unimplemented | Code::Unauthenticated);
            let method = if known { self.method.as_str() } else { "_OTHER" };
            let seconds = self.started.elapsed().as_secs_f64();
            SERVER_DURATION.with_label_values(&[method, code]).observe(seconds);
        }
    }
}

struct FollowedBody {
    body: Body,
    rpc: RpcSpan,
    interruption: Option<BoxFuture<'static, Status>>,
}

impl FollowedBody {
    fn interrupt(&mut self, status: &Status) -> Result<Frame<Bytes>, Status> {
        (self.body, self.interruption, self.rpc.code) = (Body::empty(), None, status.code());
        let mut trailers = HeaderMap::new();
        status.add_header(&mut trailers)?;
        Ok(Frame::trailers(trailers))
    }
}

impl http_body::Body for FollowedBody {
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
        match frame.as_ref().map(|frame| frame.as_ref().map(Frame::trailers_ref)) {
            Some(Ok(Some(trailers))) => _ = this.rpc.read_code(trailers),
            Some(Err(status)) => this.rpc.code = status.code(),
            Some(Ok(None)) | None => {}
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
