//! A gRPC server with health, reflection and a bounded drain.

mod gate;
mod intake;
mod upload;

use std::{convert::Infallible, fmt, io, sync::Arc, time::Duration};

use anyhow::Context as _;
use futures::FutureExt;
use http::{Request, Response};
use hyper_util::rt::TokioTimer;
use tokio::{net::TcpStream, sync::Semaphore};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tokio_util::either::Either;
use tonic::{body::Body, server::NamedService, service::Routes};
use tonic_health::ServingStatus;

pub use self::upload::Upload;
use self::{
    gate::{Gate, Gated},
    upload::Uploads,
};
use crate::{
    Context,
    listener::Server,
    shares::{Shares, UploadSlots},
    transport::batched::BatchedSocket,
};

const DEFAULT_DEADLINE: Duration = Duration::from_secs(60);
const PING_INTERVAL: Duration = Duration::from_secs(20);

/// Serves one generated gRPC service.
pub struct GrpcServer<S> {
    service: S,
    services_only: bool,
    default_deadline: Duration,
    watch_method: Option<&'static str>,
    upload_check: Option<upload::Check>,
}

impl<S> GrpcServer<S>
where
    S: tower::Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    S: NamedService + Clone + Send + Sync + 'static,
    S::Future: Send + 'static,
{
    /// A server that admits users and other services.
    pub fn new(service: S) -> Self {
        Self {
            service,
            services_only: false,
            default_deadline: DEFAULT_DEADLINE,
            watch_method: None,
            upload_check: None,
        }
    }

    /// Admits only callers with the service token.
    pub fn services_only(self) -> Self {
        Self { services_only: true, ..self }
    }

    /// How long a call without a deadline of its own may take to start its response.
    pub fn default_deadline(self, default_deadline: Duration) -> Self {
        Self { default_deadline, ..self }
    }

    /// Names the RPC, such as `WatchRoom`, whose calls count against their user's share of streams.
    pub fn watch_method(self, method: &'static str) -> Self {
        Self { watch_method: Some(method), ..self }
    }

    /// Lets `check` refuse a user's large message before it takes an upload slot.
    pub fn check_uploads<F>(self, check: impl Fn(Upload) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = tonic::Result<()>> + Send + 'static,
    {
        Self { upload_check: Some(Box::new(move |upload| check(upload).boxed())), ..self }
    }

    /// Serves until the context's shutdown has drained the server.
    pub async fn serve(self, context: Context) -> anyhow::Result<()> {
        let Context { service, listener, auth, shutdown, max_in_flight, tls, .. } = context;
        let gate = Arc::new(Gate {
            service,
            auth,
            shutdown: shutdown.clone(),
            slots: Semaphore::new(max_in_flight),
            services_only: self.services_only,
            default_deadline: self.default_deadline,
            watch_method: self.watch_method,
            requests: Shares::of_requests(context.max_requests_per_user),
            streams: Shares::of_streams(context.max_streams_per_user),
            uploads: Uploads {
                slots: UploadSlots::new(context.max_uploads),
                check: self.upload_check,
            },
        });

        // Health and reflection stay outside the gate: probes and grpcurl have no token.
        let (health, health_service) = tonic_health::server::health_reporter();
        health.set_service_status(S::NAME, ServingStatus::Serving).await;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(charrette_proto::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
                .with_service_name(S::NAME)
                .with_service_name("grpc.health.v1.Health")
        };
        let routes = Routes::new(Gated { inner: self.service, gate })
            .add_service(health_service)
            .add_service(reflection().build_v1()?)
            .add_service(reflection().build_v1alpha()?);

        let mut server = Server::new(routes.into_axum_router(), context.timeouts);
        server.protocols = server.protocols.http2_only();
        server
            .protocols
            .http2()
            .timer(TokioTimer::new())
            .keep_alive_interval(PING_INTERVAL)
            // One connection carries a whole replica's calls, so a burst of cancels is normal.
            .max_concurrent_streams(None)
            .max_local_error_reset_streams(None)
            .max_pending_accept_reset_streams(max_in_flight);
        let tls = tls.server().context("the TLS certificate or key is not valid")?;

        let serving =
            server.serve(listener, |socket| handshake(socket, tls.clone()), shutdown.stopping());
        let draining = async {
            shutdown.requested().cancelled().await;
            for name in ["", S::NAME] {
                health.set_service_status(name, ServingStatus::NotServing).await;
            }
            shutdown.exit_deadline().await;
        };
        tokio::select! {
            () = serving => Ok(()),
            () = draining => Ok(()),
        }
    }
}

async fn handshake(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
) -> io::Result<Either<BatchedSocket, TlsStream<BatchedSocket>>> {
    let socket = BatchedSocket::new(socket);
    Ok(match tls {
        None => Either::Left(socket),
        Some(tls) => Either::Right(tls.accept(socket).await?),
    })
}

impl<S: fmt::Debug> fmt::Debug for GrpcServer<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GrpcServer").field("service", &self.service).finish_non_exhaustive()
    }
}
