//! The `/metrics` endpoint. It has its own port, so that no public route exposes it.

use std::net::SocketAddr;

use anyhow::Context;
use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use charrette_telemetry::metrics;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::listener::{Server, Timeouts, plain};

/// Serves the process's metrics in the background until it exits, and returns the bound address.
pub async fn serve_metrics(address: SocketAddr) -> anyhow::Result<SocketAddr> {
    serve_metrics_with(address, Timeouts::default()).await
}

/// The same, with other timeouts than the defaults.
pub async fn serve_metrics_with(
    address: SocketAddr,
    timeouts: Timeouts,
) -> anyhow::Result<SocketAddr> {
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot serve metrics on {address}"))?;
    let bound = listener.local_addr()?;
    let scrape = async || ([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], metrics::render());
    let server = Server::new(Router::new().route("/metrics", get(scrape)), timeouts);
    tokio::spawn(async { server.serve(listener, plain, &CancellationToken::new()).await });
    Ok(bound)
}
