//! The `main` of a service that runs alone.

mod metrics_server;
mod signals;
mod threads;

use std::{
    net::{Ipv4Addr, SocketAddr},
    process::ExitCode,
};

use anyhow::Context as _;
use charrette_telemetry::Telemetry;
use clap::{Args, FromArgMatches};
use tokio::net::TcpListener;

pub use self::{
    metrics_server::{serve_metrics, serve_metrics_with},
    signals::termination,
    threads::Threads,
};
use crate::{Context, PeerArgs, RuntimeArgs, Service};

#[derive(Args)]
struct Flags<C: Args> {
    /// The address to serve on [default: loopback, on the service's own port]
    #[arg(long, env = "CHARRETTE_LISTEN", value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    config: C,
    #[command(flatten)]
    peers: PeerArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    threads: Threads,
}

/// Reads flags and variables, runs `serve` until SIGTERM has drained it, and reports failure.
pub fn main<C: Args>(
    service: Service,
    serve: impl AsyncFnOnce(C, Context) -> anyhow::Result<()>,
) -> ExitCode {
    let command = Flags::<C>::augment_args(clap::Command::new(service.name()))
        .version(env!("CARGO_PKG_VERSION"))
        .about("One service of the Charrette suite");
    let flags =
        Flags::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());

    match flags.threads.block_on(run(service, flags, serve)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error:#}", service.name());
            ExitCode::FAILURE
        }
    }
}

async fn run<C: Args>(
    service: Service,
    flags: Flags<C>,
    serve: impl AsyncFnOnce(C, Context) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let telemetry = Telemetry::init(&[service.name()], &flags.runtime.log, "warn,charrette=info")?;
    let address = flags.listen.unwrap_or((Ipv4Addr::LOCALHOST, service.default_port()).into());
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    let context = Context::new(service, listener, &flags.runtime, &flags.peers)?;
    if let Some(address) = flags.runtime.metrics_listen {
        serve_metrics_with(address, flags.runtime.timeouts).await?;
    }

    let (terminated, shutdown) = (termination()?, context.shutdown.clone());
    tokio::spawn(async move {
        terminated.await;
        tracing::info!("draining");
        shutdown.begin();
    });

    tracing::info!(service = service.name(), address = %context.listener.local_addr()?, "listening");
    let result = serve(flags.config, context).await;
    telemetry.flush().await;
    result
}
