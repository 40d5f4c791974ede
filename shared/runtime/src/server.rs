//! A gRPC server with health, reflection and a bounded drain.

mod gate;

use std::{convert::Infallible, sync::Arc, time::Duration};

use anyhow::Context as _;
use futures::TryStreamExt;
use http::{Request, Response};
use tokio::sync::Semaphore;
use tonic::{
    body::Body,
    server::NamedService,
    service::Routes,
    transport::{Server, server::TcpIncoming},
};
use tonic_health::ServingStatus;

use self::gate::{Gate, Gated};
use crate::{Context, transport::batched::BatchedSocket};

const DEFAULT_DEADLINE: Duration = Duration::from_secs(60);
const PING_INTERVAL: Duration = Duration::from_secs(20);

/// Serves one generated gRPC service.
#[derive(Debug)]
pub struct GrpcServer<S> {
    service: S,
    services_only: bool,
    default_deadline: Duration,
}

impl<S> GrpcServer<S>
where
    S: tower::Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    S: NamedService + Clone + Send + Sync + 'static,
    S::Future: Send + 'static,
{
    /// A server that admits users and other services.
    pub fn new(service: S) -> Self {
        Self { service, services_only: false, default_deadline: DEFAULT_DEADLINE }
    }

    /// Admits only callers with the service token.
    pub fn services_only(self) -> Self {
        Self { services_only: true, ..self }
    }

    /// How long a call without a deadline of its own may take to start its response.
    pub fn default_deadline(self, default_deadline: Duration) -> Self {
        Self { default_deadline, ..self }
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

        let mut server = Server::builder()
            .http2_keepalive_interval(Some(PING_INTERVAL))
            // One connection carries a whole replica's calls, so a burst of cancels is normal.
            .http2_max_pending_accept_reset_streams(Some(max_in_flight));
        if let Some(tls) = tls.server()? {
            server = server.tls_config(tls).context("the TLS certificate or key is not valid")?;
        }

        let stop_accepting = async {
            shutdown.requested().cancelled().await;
            for name in ["", S::NAME] {
                health.set_service_status(name, ServingStatus::NotServing).await;
            }
            shutdown.stopping().cancelled().await;
        };
        let incoming = TcpIncoming::from(listener).map_ok(BatchedSocket::new);
        let serving =
            server.serve_with_incoming_shutdown(routes.prepare(), incoming, stop_accepting);
        tokio::select! {
            result = serving => result.context("the gRPC server failed"),
            () = shutdown.exit_deadline() => Ok(()),
        }
    }
}
