//! What a service is given to run with.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use charrette_auth::{AuthArgs, Authenticator};
use charrette_telemetry::LogArgs;
use tokio::net::TcpListener;

use crate::{PeerArgs, Peers, Service, Shutdown, Timeouts, TlsArgs};

const REQUESTS_PER_USER: u32 = 1000;
const STREAMS_PER_USER: u32 = 1000;
/// At 32 MiB each, this keeps uploads within a small pod's memory.
const UPLOADS: u32 = 4;

/// The settings that every server has, whether it runs alone or under `charrette up`.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Serving")]
pub struct RuntimeArgs {
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "CHARRETTE_METRICS_LISTEN", value_name = "ADDRESS")]
    pub metrics_listen: Option<SocketAddr>,

    /// The most requests that a server works on at once; more are refused as OVERLOADED
    #[arg(long, env = "CHARRETTE_MAX_IN_FLIGHT", value_name = "N", default_value_t = 4096)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub max_in_flight: u32,

    /// The most requests that one user has in progress on a server [default: 1000 with sign-in]
    #[arg(long, env = "CHARRETTE_MAX_REQUESTS_PER_USER", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub max_requests_per_user: Option<u32>,

    /// The most streams that one user keeps open on a server [default: 1000 with sign-in]
    #[arg(long, env = "CHARRETTE_MAX_STREAMS_PER_USER", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub max_streams_per_user: Option<u32>,

    /// The most uploads over 2 MiB that a server holds in memory at once; more wait
    #[arg(long, env = "CHARRETTE_MAX_UPLOADS", value_name = "N", default_value_t = UPLOADS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000))]
    pub max_uploads: u32,

    /// How long to wait for callers.
    #[command(flatten)]
    pub timeouts: Timeouts,

    /// After SIGTERM, how long to keep serving while not ready, so that callers move away
    #[arg(long, env = "CHARRETTE_DRAIN_DELAY", value_name = "TIME", default_value = "0s")]
    #[arg(value_parser = humantime::parse_duration)]
    pub drain_delay: Duration,

    /// After that, how long running work may take before it is handed over
    #[arg(long, env = "CHARRETTE_DRAIN_TIMEOUT", value_name = "TIME", default_value = "20s")]
    #[arg(value_parser = humantime::parse_duration)]
    pub drain_timeout: Duration,

    /// Sign-in.
    #[command(flatten)]
    pub auth: AuthArgs,

    /// TLS between services.
    #[command(flatten)]
    pub tls: TlsArgs,

    /// Logging.
    #[command(flatten)]
    pub log: LogArgs,
}

impl Default for RuntimeArgs {
    fn default() -> Self {
        Self {
            metrics_listen: None,
            max_in_flight: 4096,
            max_requests_per_user: None,
            max_streams_per_user: None,
            max_uploads: UPLOADS,
            timeouts: Timeouts::default(),
            drain_delay: Duration::ZERO,
            drain_timeout: Duration::from_secs(20),
            auth: AuthArgs::default(),
            tls: TlsArgs::default(),
            log: LogArgs::default(),
        }
    }
}

/// One service's socket, its view of the others, and its signal to stop.
#[derive(Debug)]
pub struct Context {
    /// Which service this is for.
    pub service: Service,
    /// Already bound, so callers can connect before the service is serving.
    pub listener: TcpListener,
    /// Checks callers.
    pub auth: Arc<Authenticator>,
    /// Makes clients of the other services.
    pub peers: Peers,
    /// Says when to drain. Keep a clone to stop the service.
    pub shutdown: Shutdown,
    /// The most requests to work on at once.
    pub max_in_flight: usize,
    /// The most requests that one user may have in progress.
    pub max_requests_per_user: usize,
    /// The most streams that one user may keep open.
    pub max_streams_per_user: usize,
    /// The most uploads to hold in memory at once.
    pub max_uploads: usize,
    pub(crate) timeouts: Timeouts,
    pub(crate) tls: TlsArgs,
}

impl Context {
    /// Checks the settings, and that `listener` does not open an unguarded server to the network.
    pub fn new(
        service: Service,
        listener: TcpListener,
        args: &RuntimeArgs,
        peers: &PeerArgs,
    ) -> anyhow::Result<Self> {
        let auth = Arc::new(Authenticator::new(&args.auth)?);
        match service {
            Service::ApiGateway => auth.check_http_address(listener.local_addr()?)?,
            _ => auth.check_grpc_address(listener.local_addr()?)?,
        }
        // With sign-in off everyone is one user, so the default would limit the whole suite.
        let sign_in = auth.sign_in();
        let share = |set: Option<u32>, default| {
            set.or(sign_in.then_some(default)).map_or(usize::MAX, |share| share as usize)
        };
        Ok(Self {
            service,
            listener,
            peers: Peers::new(service, peers, &args.tls, auth.service_credentials()),
            auth,
            shutdown: Shutdown::new(args.drain_delay, args.drain_timeout),
            max_in_flight: args.max_in_flight as usize,
            max_requests_per_user: share(args.max_requests_per_user, REQUESTS_PER_USER),
            max_streams_per_user: share(args.max_streams_per_user, STREAMS_PER_USER),
            max_uploads: args.max_uploads as usize,
            timeouts: args.timeouts,
            tls: args.tls.clone(),
        })
    }
}
