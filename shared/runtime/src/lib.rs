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
//!
//! | Job | Modules |
//! |---|---|
//! | Running a service | `process`, `service`, `context`, `shutdown` |
//! | Serving and making RPCs | `server`, `client`, and the `transport` under both |
//! | Bounding what callers hold | `listener`, [`shares`], `polls`, [`open_files`] |
//! | Writing a handler | [`call`], [`input`], [`id`], [`page`], [`offload`], [`status`] |

pub mod call;
mod client;
mod context;
pub mod id;
pub mod input;
mod listener;
pub mod offload;
pub mod open_files;
pub mod page;
mod polls;
mod process;
mod server;
mod service;
pub mod shares;
mod shutdown;
pub mod status;
mod transport;

pub use client::{AgentClient, CanvasClient, Channel, ModelClient, PeerArgs, Peers, SessionClient};
pub use context::{Context, RuntimeArgs};
pub use listener::{Timeouts, serve_http};
pub use polls::PollBudget;
pub use process::{Threads, main, serve_metrics, serve_metrics_with, termination};
pub use server::{GrpcServer, Upload};
pub use service::Service;
pub use shutdown::Shutdown;
pub use transport::{MAX_MESSAGE_BYTES, ResponseStream, tls::TlsArgs};
