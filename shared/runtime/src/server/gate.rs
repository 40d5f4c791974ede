//! What every RPC passes through: a span, load shedding, sign-in, the user's shares and a deadline.

use std::{
    convert::Infallible,
    future::pending,
    sync::Arc,
    task::{Context, Poll},
    time::{Duration, SystemTime},
};

use charrette_auth::{AuthError, Authenticator};
use charrette_proto::Reason;
use charrette_telemetry::propagation;
use futures::{FutureExt, future::BoxFuture};
use http::{HeaderMap, Request, Response};
use tokio::{
    sync::Semaphore,
    time::{Instant, sleep, sleep_until},
};
use tonic::{Code, Status, body::Body, server::NamedService};
use tracing::Instrument;

use super::{intake, upload::Uploads};
use crate::{
    Service, Shutdown, call,
    listener::Activity,
    shares::{Share, Shares},
    status,
    transport::spans::{RpcSpan, Side},
};

/// A tonic client reports its own expiry as `CANCELLED`, so ours has to come just before it.
const DEADLINE_MARGIN: Duration = Duration::from_millis(2);

#[derive(Debug)]
pub struct Gate {
    pub service: Service,
    pub auth: Arc<Authenticator>,
    pub shutdown: Shutdown,
    pub slots: Semaphore,
    pub services_only: bool,
    pub default_deadline: Duration,
    pub watch_method: Option<&'static str>,
    pub requests: Shares,
    pub streams: Shares,
    pub uploads: Uploads,
}

/// Resolves with the status that ends a call early.
type Interruption = BoxFuture<'static, Status>;

impl Gate {
    async fn handle<S>(
        &self,
        mut request: Request<Body>,
        inner: S,
    ) -> tonic::Result<(Response<Body>, Interruption)>
    where
        S: tower::Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
        S: Send + 'static,
        S::Future: Send,
    {
        // Shed before checking a signature, which is most of what a refused call would cost.
        // The slot is held until the response starts, so idle watchers take none.
        let _slot = self.slots.try_acquire().map_err(|_| status::overloaded())?;

        let caller = self.auth.caller(request.headers()).await;
        let caller = caller.map_err(|cause| status::unauthenticated(&cause))?;
        if self.services_only && !caller.is_service {
            return Err(call::services_only());
        }

        // A service's connection carries everyone's calls, and pings find it if it dies. The service
        // has also applied the shares where its users came in.
        if caller.is_service
            && let Some(connection) = request.extensions().get::<Activity>()
        {
            connection.keep();
        }
        let user = if caller.is_service { None } else { caller.user.clone() };
        let _share = user.as_ref().map(|user| self.requests.take(user)).transpose()?;
        let uri = request.uri().clone();
        let method = uri.path().rsplit('/').next().unwrap_or_default();
        let watcher = user.as_ref().filter(|_| self.watch_method == Some(method));
        let stream = watcher.map(|user| self.streams.take(user)).transpose()?;

        let timeout = grpc_timeout(request.headers());
        let mut interruption = self.interruption(timeout, caller.expires_at, stream);
        request.extensions_mut().insert(caller);
        let responding = async {
            let (request, _upload_slot) = match &user {
                Some(user) => Box::pin(self.uploads.admit(user, method, request)).await?,
                None => (request, None),
            };
            intake::call(inner, request).await
        };
        tokio::select! {
            biased;
            response = responding => Ok((response?, interruption)),
            status = &mut interruption => Err(status),
            () = sleep(self.default_deadline), if timeout.is_none() => Err(deadline_exceeded()),
        }
    }

    /// This lives as long as the response, so it bounds a stream too, and holds the stream's share.
    fn interruption(
        &self,
        timeout: Option<Duration>,
        expiry: Option<SystemTime>,
        stream: Option<Share>,
    ) -> Interruption {
        let after = |wait: Option<Duration>| {
            let at = wait.and_then(|wait| Instant::now().checked_add(wait));
            async move {
                match at {
                    Some(at) => sleep_until(at).await,
                    None => pending().await,
                }
            }
        };
        let deadline = after(timeout.map(|timeout| timeout.saturating_sub(DEADLINE_MARGIN)));
        let expired =
            after(expiry.map(|at| at.duration_since(SystemTime::now()).unwrap_or_default()));
        let drained = self.shutdown.out_of_time().clone().cancelled_owned();
        Box::pin(async move {
            let _stream = stream;
            tokio::select! {
                () = deadline => deadline_exceeded(),
                () = expired => status::unauthenticated(&AuthError::Expired),
                () = drained => status::draining(),
            }
        })
    }
}

fn deadline_exceeded() -> Status {
    status::new(Code::DeadlineExceeded, Reason::DeadlineExceeded, "the call ran out of time")
}

fn grpc_timeout(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("grpc-timeout")?.to_str().ok()?;
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}

/// A generated service behind a [`Gate`].
#[derive(Clone, Debug)]
pub struct Gated<S> {
    pub inner: S,
    pub gate: Arc<Gate>,
}

impl<S: NamedService> NamedService for Gated<S> {
    const NAME: &'static str = S::NAME;
}

impl<S> tower::Service<Request<Body>> for Gated<S>
where
    S: tower::Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    S: Clone + Send + 'static,
    S::Future: Send,
{
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let Self { inner, gate } = self.clone();
        let rpc = RpcSpan::new(gate.service, Side::Server, request.uri().path());
        propagation::adopt(&rpc.span, request.headers());
        async move {
            Ok(match gate.handle(request, inner).instrument(rpc.span.clone()).await {
                Ok((response, interruption)) => rpc.trace_response(response, Some(interruption)),
                Err(status) => rpc.fail(status).into_http(),
            })
        }
        .boxed()
    }
}
