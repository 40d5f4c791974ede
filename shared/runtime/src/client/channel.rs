//! Sends a call to one replica of a service, and to the next if that one never took it.

use std::{
    error::Error,
    iter,
    sync::Arc,
    task::{Context, Poll},
};

use charrette_proto::Reason;
use charrette_telemetry::propagation;
use futures::{FutureExt, future::BoxFuture};
use http::{HeaderValue, Request, Response, header::AUTHORIZATION};
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, body::Body};
use tower::ServiceExt;

use super::replicas::Replicas;
use crate::{
    Service, open_files, status,
    transport::spans::{RpcSpan, Side},
};

/// The transport of the generated clients. Requests must be single messages, as all of ours are.
#[derive(Clone, Debug)]
pub struct Channel(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    caller: Service,
    callee: Service,
    replicas: Arc<Replicas>,
    credentials: Option<HeaderValue>,
}

impl Channel {
    pub(super) fn new(
        caller: Service,
        callee: Service,
        replicas: Arc<Replicas>,
        credentials: Option<HeaderValue>,
    ) -> Self {
        Self(Arc::new(Inner { caller, callee, replicas, credentials }))
    }
}

impl Inner {
    async fn send(&self, request: Request<Body>) -> tonic::Result<Response<Body>> {
        let (head, body) = request.into_parts();
        let message = body.collect().await?.to_bytes();

        let replicas = self.replicas.in_order_to_try().await;
        let mut shortage = None;
        // The first is tried again last: its old connection may only have been closing.
        for replica in replicas.iter().chain(replicas.first()) {
            let request = Request::from_parts(head.clone(), Body::new(Full::new(message.clone())));
            match replica.connection().oneshot(request).await {
                Ok(response) => return Ok(response),
                Err(error) => {
                    replica.record_failure();
                    if !was_never_processed(&error) {
                        return Err(Status::from_error(error.into()));
                    }
                    shortage = open_files::shortage(&error);
                    tracing::debug!(?error, address = %replica.address, "a replica did not accept the call");
                }
            }
        }
        let cause = shortage.map(|shortage| format!(": {shortage}")).unwrap_or_default();
        let message = format!("{} cannot be reached{cause}", self.callee.name());
        Err(status::new(Code::Unavailable, Reason::Unreachable, message))
    }
}

/// Whether the server cannot have acted on the request, so that any call is safe to send again.
fn was_never_processed(error: &(dyn Error + 'static)) -> bool {
    iter::successors(Some(error), |&error| error.source()).any(|cause| {
        cause.is::<tonic::ConnectError>()
            || cause.downcast_ref().is_some_and(hyper::Error::is_canceled)
            || cause.downcast_ref().is_some_and(|error: &h2::Error| {
                error.reason() == Some(h2::Reason::REFUSED_STREAM)
                    || (error.is_go_away() && error.is_remote())
            })
    })
}

impl tower::Service<Request<Body>> for Channel {
    type Response = Response<Body>;
    type Error = Status;
    type Future = BoxFuture<'static, tonic::Result<Response<Body>>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<tonic::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let inner = self.0.clone();
        let rpc = RpcSpan::new(inner.caller, Side::Client, request.uri().path());
        propagation::inject(&rpc.span, request.headers_mut());
        if let Some(credentials) = &inner.credentials {
            request.headers_mut().insert(AUTHORIZATION, credentials.clone());
        }
        async move {
            match inner.send(request).await {
                Ok(response) => Ok(rpc.trace_response(response, None)),
                Err(status) => Err(rpc.fail(status)),
            }
        }
        .boxed()
    }
}
