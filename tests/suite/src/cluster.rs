//! Each service in processes of its own, as it is deployed.

use std::future::ready;

use charrette_runtime::Service;
use charrette_store::testing::TestDatabase;

use crate::{Api, Ports, Process, Setup, eventually};

const MAX_REPLICAS: usize = 3;
const METRICS: usize = Service::ALL.len() * MAX_REPLICAS;
const URL_VARIABLES: [(Service, &str); 4] = [
    (Service::Session, "CHARRETTE_SESSION_URL"),
    (Service::Agent, "CHARRETTE_AGENT_URL"),
    (Service::Canvas, "CHARRETTE_CANVAS_URL"),
    (Service::ModelGateway, "CHARRETTE_MODEL_GATEWAY_URL"),
];

/// Running replicas of all five services on one database.
#[derive(Debug)]
pub struct Cluster {
    /// By service, then by replica.
    processes: Vec<Vec<Process>>,
    ports: Ports,
    _database: TestDatabase,
}

impl Cluster {
    pub(crate) async fn start(setup: &Setup, database: TestDatabase, replicas: usize) -> Self {
        assert!((1..=MAX_REPLICAS).contains(&replicas));
        let ports = Ports::claim();
        let scheme = if setup.has("CHARRETTE_TLS_CERT") { "https" } else { "http" };
        let peers = URL_VARIABLES.map(|(service, variable)| {
            let url = |replica| format!("{scheme}://{}", ports.address(slot(service, replica)));
            (variable, (0..replicas).map(url).collect::<Vec<_>>().join(","))
        });

        // Build first, so that the replicas start together and race to migrate.
        let commands = Service::ALL.map(|service| {
            let command = |replica| {
                let (mut command, slot) = (setup.command(service.name()), slot(service, replica));
                command.envs(peers.clone());
                command.env("CHARRETTE_LISTEN", ports.address(slot).to_string());
                command.env("CHARRETTE_METRICS_LISTEN", ports.address(METRICS + slot).to_string());
                command
            };
            (0..replicas).map(command).collect::<Vec<_>>()
        });
        let spawn = |commands: Vec<_>| commands.into_iter().map(Process::spawn).collect();
        let mut cluster =
            Self { processes: commands.map(spawn).into(), ports, _database: database };

        for service in Service::ALL {
            for replica in 0..replicas {
                cluster.wait_until_listening(service, replica).await;
            }
        }
        cluster.api(0).wait_until_ready(cluster.process(Service::Session, 0)).await;
        cluster
    }

    /// A client of one API gateway, with no token.
    pub fn api(&self, replica: usize) -> Api {
        Api::new(&self.url(Service::ApiGateway, replica))
    }

    /// Where a replica listens.
    pub fn url(&self, service: Service, replica: usize) -> String {
        self.ports.url(slot(service, replica))
    }

    /// A replica's process, to kill, pause or read the log of.
    pub fn process(&mut self, service: Service, replica: usize) -> &mut Process {
        &mut self.processes[service as usize][replica]
    }

    /// The text of a replica's `/metrics`.
    pub async fn metrics(&self, service: Service, replica: usize) -> String {
        Api::new(&self.ports.url(METRICS + slot(service, replica))).get("/metrics").await.text()
    }

    /// Kills a replica if it still runs, starts it again, and waits until it listens.
    pub async fn restart(&mut self, service: Service, replica: usize) {
        self.process(service, replica).restart();
        self.wait_until_listening(service, replica).await;
    }

    async fn wait_until_listening(&mut self, service: Service, replica: usize) {
        let address = self.ports.address(slot(service, replica));
        eventually("a replica to listen", || {
            self.process(service, replica).assert_running();
            ready(std::net::TcpStream::connect(address).ok())
        })
        .await;
    }
}

fn slot(service: Service, replica: usize) -> usize {
    service as usize * MAX_REPLICAS + replica
}
