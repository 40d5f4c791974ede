//! The five services in one process, still talking gRPC to each other.

mod ports;
mod purpose;

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context as _, anyhow};
use charrette_auth::{Secret, User};
use charrette_proto::{
    Reason,
    design::v1::Designer,
    session::v1::{CheckReadinessRequest, GetInfoRequest},
};
use charrette_runtime::{Context, RuntimeArgs, Service, SessionClient, Shutdown, call, status};
use charrette_store::DatabaseArgs;
use charrette_telemetry::Telemetry;
use futures::{FutureExt, future::BoxFuture};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use self::ports::Ports;
pub use self::purpose::Purpose;

const START_TIMEOUT: Duration = Duration::from_secs(120);
const READY_POLL: Duration = Duration::from_millis(20);
/// For a service that nobody is waiting on any more.
const BRIEF_DRAIN: Duration = Duration::from_secs(1);
/// The services that users' work is in. They stop first, while those that they call still serve.
const FRONT: [Service; 2] = [Service::ApiGateway, Service::Session];

/// The settings of every service.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "suite")]
pub struct SuiteArgs {
    /// The address of the HTTP API and web app; gRPC takes the ports after it
    /// [default: 127.0.0.1:7420 for `up`, else any free port]
    #[arg(long, env = "CHARRETTE_LISTEN", value_name = "ADDRESS")]
    pub listen: Option<SocketAddr>,
    #[command(flatten)]
    pub models: charrette_model_gateway::Config,
    #[command(flatten)]
    pub database: DatabaseArgs,
    #[command(flatten)]
    pub agent: charrette_agent::Config,
    #[command(flatten)]
    pub session: charrette_session::Settings,
    #[command(flatten)]
    pub canvas: charrette_canvas::Settings,
    #[command(flatten)]
    pub gateway: charrette_api_gateway::Config,
    #[command(flatten)]
    pub runtime: RuntimeArgs,
}

impl SuiteArgs {
    /// A token for the local user, if sign-in is on and we hold the secret to mint one.
    pub fn local_token(&self) -> Option<Secret> {
        let week = Duration::from_secs(7 * 24 * 60 * 60);
        charrette_auth::mint(&self.runtime.auth, &User::local(), week).ok().map(Secret::new)
    }
}

/// The running services. Call [`Suite::stop`] before exiting.
#[derive(Debug)]
pub struct Suite {
    ports: Ports,
    sessions: SessionClient,
    designer: Designer,
    tasks: JoinSet<(Service, anyhow::Result<()>)>,
    running: Vec<(Service, Shutdown)>,
    telemetry: Telemetry,
}

impl Suite {
    /// Returns once a turn can be served. It sets up telemetry, so a process starts only one.
    pub async fn start(args: SuiteArgs, purpose: Purpose) -> anyhow::Result<Self> {
        let mut suite = Self::launch(args, purpose).await?;
        suite.wait_until_ready().await?;
        Ok(suite)
    }

    /// The first half of [`Suite::start`]. From here on the services may take turns over.
    pub async fn launch(mut args: SuiteArgs, purpose: Purpose) -> anyhow::Result<Self> {
        let logs = if purpose == Purpose::Server { "warn,charrette=info" } else { "off" };
        let telemetry = Telemetry::init(&Service::ALL.map(Service::name), &args.runtime.log, logs)?;
        if args.runtime.auth.sign_in() {
            args.runtime.auth.service_token.get_or_insert_with(random_token);
        }

        args.session.resume_only_opened = purpose == Purpose::Command;

        let (ports, listeners) = Ports::bind(args.listen, purpose).await?;
        let peers = ports.peers(args.runtime.tls.tls_cert.is_some());
        let brief_drain = RuntimeArgs {
            drain_delay: Duration::ZERO,
            drain_timeout: BRIEF_DRAIN,
            ..args.runtime.clone()
        };
        let contexts = listeners.into_iter().map(|(service, listener)| {
            let drains = purpose == Purpose::Server && FRONT.contains(&service);
            Context::new(
                service,
                listener,
                if drains { &args.runtime } else { &brief_drain },
                &peers,
            )
        });
        let contexts = contexts.collect::<anyhow::Result<Vec<_>>>()?;
        let sessions = contexts[0].peers.session()?;

        let mut suite = Self {
            ports,
            sessions,
            designer: Designer::default(),
            tasks: JoinSet::new(),
            running: Vec::new(),
            telemetry,
        };
        for context in contexts {
            let service = context.service;
            suite.running.push((service, context.shutdown.clone()));
            suite.tasks.spawn(serve(&args, context).map(move |outcome| (service, outcome)));
        }
        Ok(suite)
    }

    /// The second half of [`Suite::start`].
    pub async fn wait_until_ready(&mut self) -> anyhow::Result<()> {
        let ready = timeout(START_TIMEOUT, ready(self.sessions.clone()));
        self.designer = tokio::select! {
            ready = ready => ready.context("the start timed out")??,
            failure = self.failure() => return Err(failure),
        };
        Ok(())
    }

    /// The address that a service listens on.
    pub fn address(&self, service: Service) -> SocketAddr {
        self.ports.address(service)
    }

    /// Where this machine reaches the HTTP API.
    pub fn url(&self) -> String {
        format!("http://{}", self.ports.reachable(Service::ApiGateway))
    }

    /// Who proposes designs.
    pub fn designer(&self) -> &Designer {
        &self.designer
    }

    /// Resolves if a service ends without being asked to.
    pub async fn failure(&mut self) -> anyhow::Error {
        self.next_end().await.err().unwrap_or_else(|| anyhow!("a service stopped by itself"))
    }

    /// Lets running turns finish or hands them over, then stops everything.
    pub async fn stop(mut self) -> anyhow::Result<()> {
        let front = self.drain(|service| FRONT.contains(service)).await;
        let rest = self.drain(|_| true).await;
        self.telemetry.flush().await;
        front.and(rest)
    }

    async fn drain(&mut self, is_due: impl Fn(&Service) -> bool) -> anyhow::Result<()> {
        for (_, shutdown) in self.running.iter().filter(|(service, _)| is_due(service)) {
            shutdown.begin();
        }
        while self.running.iter().any(|(service, _)| is_due(service)) {
            self.next_end().await?;
        }
        Ok(())
    }

    async fn next_end(&mut self) -> anyhow::Result<()> {
        let (ended, outcome) = self.tasks.join_next().await.context("no service is running")??;
        self.running.retain(|(service, _)| *service != ended);
        outcome
    }
}

fn serve(args: &SuiteArgs, context: Context) -> BoxFuture<'static, anyhow::Result<()>> {
    let database = args.database.clone();
    match context.service {
        Service::ApiGateway => charrette_api_gateway::serve(args.gateway.clone(), context).boxed(),
        Service::Session => {
            let config = charrette_session::Config { settings: args.session.clone(), database };
            charrette_session::serve(config, context).boxed()
        }
        Service::Agent => charrette_agent::serve(args.agent.clone(), context).boxed(),
        Service::Canvas => {
            let config = charrette_canvas::Config { settings: args.canvas.clone(), database };
            charrette_canvas::serve(config, context).boxed()
        }
        Service::ModelGateway => {
            charrette_model_gateway::serve(args.models.clone(), context).boxed()
        }
    }
}

/// `GetInfo` succeeds only once every service that a turn needs is serving.
async fn ready(mut sessions: SessionClient) -> anyhow::Result<Designer> {
    loop {
        match sessions.get_info(call::as_user(&User::local(), GetInfoRequest {})).await {
            Ok(info) => return Ok(info.into_inner().designer.unwrap_or_default()),
            Err(failure) if status::known_reason(&failure) == Some(Reason::StorageUnavailable) => {
                // Waiting does not mend a damaged file, and this check names it.
                let check = call::as_user(&User::local(), CheckReadinessRequest {});
                if let Err(fault) = sessions.check_readiness(check).await {
                    return Err(anyhow!("the suite is not ready: {}", fault.message()));
                }
            }
            Err(failure) if status::is_transient(&failure) => sleep(READY_POLL).await,
            Err(failure) => return Err(anyhow!("the suite is not ready: {}", failure.message())),
        }
    }
}

/// 244 random bits, which never leave the process.
fn random_token() -> Secret {
    Secret::new(format!("{}{}", uuid::Uuid::new_v4().simple(), uuid::Uuid::new_v4().simple()))
}
