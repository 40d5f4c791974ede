//! An OTLP collector on loopback that only counts what it is sent.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::Result;
use axum::{Router, body::Bytes, routing::post};
use charrette_suite::Setup;
use tokio::net::TcpListener;

pub struct Collector {
    url: String,
    exports: Arc<AtomicUsize>,
}

impl Collector {
    pub async fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let exports = Arc::<AtomicUsize>::default();
        let counter = Arc::clone(&exports);
        let export = async move |_: Bytes| {
            counter.fetch_add(1, Ordering::Relaxed);
        };
        let routes = Router::new().route("/v1/traces", post(export));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(Self { url, exports })
    }

    /// Has every span sent here, and soon enough for its export to fall inside the round.
    pub fn export_from(&self, setup: Setup) -> Setup {
        setup
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", &self.url)
            .env("OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf")
            .env("OTEL_BSP_SCHEDULE_DELAY", 250)
    }

    pub fn exports(&self) -> usize {
        self.exports.load(Ordering::Relaxed)
    }
}
