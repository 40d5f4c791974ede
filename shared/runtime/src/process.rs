//! The `main` of a service that runs alone.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    process::ExitCode,
};

use anyhow::Context as _;
use charrette_telemetry::Telemetry;
use clap::{Args, FromArgMatches};
use tokio::net::TcpListener;

use crate::{Context, PeerArgs, RuntimeArgs, Service, Threads, serve_metrics};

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
    let flags = Flags::from_arg_matches(&command.get_matches()).unwrap_or_else(|bad| bad.exit());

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
        serve_metrics(address).await?;
    }

    let (terminated, shutdown) = (termination()?, context.shutdown.clone());
    tokio::spawn(async move {
        terminated.await;
        tracing::info!("draining");
        shutdown.begin();
    });

    tracing::info!(service = service.name(), address = %context.listener.local_addr()?, "listening");
    let outcome = serve(flags.config, context).await;
    telemetry.flush().await;
    outcome
}

/// Starts listening for SIGTERM and Ctrl-C at once, and resolves at the first.
#[cfg(unix)]
pub fn termination() -> io::Result<impl Future<Output = ()> + Send> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Resolves at Ctrl-C.
#[cfg(not(unix))]
pub fn termination() -> io::Result<impl Future<Output = ()> + Send> {
    Ok(async {
        tokio::signal::ctrl_c().await.ok();
    })
}
