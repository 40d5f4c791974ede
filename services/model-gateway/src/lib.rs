//! The model gateway: dependable structured calls to any provider.
//!
//! At start, the `model_config` (`defaults.toml` and the operator's file) and the environment
//! become a `registry` of model chains. Each call comes in through `grpc` and runs in `generate`,
//! which makes one `attempt` at a time and asks `policy` what to do about each `failure`. `wire`
//! speaks each provider's API, and `extract` and `schema` turn text into checked JSON. An
//! attempt's HTTP is an `exchange`; a streamed one runs on the `stream_thread`, and sends `deltas`.

mod attempt;
mod config;
mod deltas;
mod diagnose;
mod exchange;
mod extract;
mod failure;
mod generate;
mod grpc;
mod metrics;
mod model_config;
mod policy;
mod prompt;
mod provider;
mod registry;
mod schema;
mod spans;
mod stream_thread;
mod style;
#[cfg(test)]
mod tests;
mod wire;

use charrette_proto::model::v1::model_gateway_service_server::ModelGatewayServiceServer;
use charrette_runtime::{Context, GrpcServer, MAX_MESSAGE_BYTES};

pub use config::{Config, Environment};
pub use diagnose::{Finding, Probe, diagnose, diagnose_with};

/// Serves `ModelGatewayService` until the context's shutdown has drained it.
pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
    let registry = registry::Registry::new(&config)?;
    let gateway = grpc::ModelGateway::new(registry, context.shutdown.clone());
    let service =
        ModelGatewayServiceServer::new(gateway).max_decoding_message_size(MAX_MESSAGE_BYTES);
    GrpcServer::new(service).services_only().serve(context).await
}
