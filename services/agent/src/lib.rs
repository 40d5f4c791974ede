//! The agent service: decides what a turn should do. It keeps no state and never writes.
//!
//! A `designer` proposes, the `rules` decide, and a `turn` takes the two through their steps,
//! against the `room` as it is at that moment.

mod config;
mod designer;
#[cfg(test)]
mod fixtures;
mod grpc;
mod metrics;
mod peers;
mod room;
mod rules;
mod turn;

use std::sync::Arc;

use charrette_designer::{limits, text};
use charrette_proto::agent::v1::agent_service_server::AgentServiceServer;
use charrette_runtime::{Context, GrpcServer, MAX_MESSAGE_BYTES};
pub use config::{Config, Thinking};
pub use designer::model::trial_request;
pub use rules::replies::is_decline;

/// Serves `charrette.agent.v1.AgentService` until the context's shutdown has drained it.
pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
    let canvas = context.peers.canvas()?;
    let models = Arc::new(peers::Models::new(context.peers.model_gateway()?));
    let agent = grpc::Agent { config, canvas, models };
    let service = AgentServiceServer::new(agent).max_decoding_message_size(MAX_MESSAGE_BYTES);
    GrpcServer::new(service).services_only().serve(context).await
}
