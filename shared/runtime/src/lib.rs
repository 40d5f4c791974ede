//! What every gRPC server and client in the suite shares.
//!
//! A service is an async function from its settings and a [`Context`]:
//!
//! ```ignore
//! pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
//!     let service = Agent::new(config, context.peers.canvas()?);
//!     let service = AgentServiceServer::new(service).max_decoding_message_size(MAX_MESSAGE_BYTES);
//!     GrpcServer::new(service).services_only().serve(context).await
//! }
//! ```
//!
//! Its binary is `charrette_runtime::main(Service::Agent, serve)`. Handlers learn the user from
//! [`call::user`], call on with [`call::as_user`], and fail with [`status::new`].

mod batched;
pub mod call;
mod client;
mod context;
pub mod id;
pub mod input;
mod metrics_server;
pub mod page;
mod process;
mod rpc_span;
mod server;
mod service;
mod shutdown;
pub mod status;
mod threads;
mod tls;

pub use client::{AgentClient, CanvasClient, Channel, ModelClient, PeerArgs, Peers, SessionClient};
pub use context::{Context, RuntimeArgs};
pub use metrics_server::serve_metrics;
pub use process::{main, termination};
pub use server::GrpcServer;
pub use service::Service;
pub use shutdown::Shutdown;
pub use threads::Threads;
pub use tls::TlsArgs;

/// The largest gRPC message: a 32 MiB import and its envelope.
pub const MAX_MESSAGE_BYTES: usize = 32 * 1024 * 1024 + 4096;

/// The response of a server-streaming RPC.
pub type ResponseStream<T> = futures::stream::BoxStream<'static, tonic::Result<T>>;
