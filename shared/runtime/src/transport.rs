//! What both ends of a gRPC connection use: the socket, TLS, and each RPC's span and metric.

pub mod batched;
mod metrics;
pub mod spans;
pub mod tls;

/// The largest gRPC message: a 32 MiB import and its envelope.
pub const MAX_MESSAGE_BYTES: usize = 32 * 1024 * 1024 + 4096;

/// The response of a server-streaming RPC.
pub type ResponseStream<T> = futures::stream::BoxStream<'static, tonic::Result<T>>;
