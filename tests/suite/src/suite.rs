//! All five services in one `charrette up`.

use std::{path::PathBuf, process::Command};

use charrette_runtime::Service;
use charrette_store::{Database, Schema, testing::TestDatabase};

use crate::{Api, Ports, Process, Setup};

/// The index of the metrics port in the suite's block, clear of the five services.
const METRICS: usize = 10;

/// A running `charrette up`.
#[derive(Debug)]
pub struct Suite {
    /// The process, to kill, pause or read the log of.
    pub process: Process,
    setup: Setup,
    ports: Ports,
    database: TestDatabase,
}

impl Suite {
    pub(crate) async fn start(setup: Setup, database: TestDatabase) -> Self {
        let ports = Ports::claim();
        let mut up = setup.command("charrette");
        up.args(["up", "--listen", &ports.address(0).to_string()]);
        up.env("CHARRETTE_METRICS_LISTEN", ports.address(METRICS).to_string());

        let mut suite = Self { process: Process::spawn(up), setup, ports, database };
        suite.api().wait_until_ready(&mut suite.process).await;
        suite
    }

    /// A client of the HTTP API, with no token.
    pub fn api(&self) -> Api {
        Api::new(&self.url(Service::ApiGateway))
    }

    /// Where a service listens.
    pub fn url(&self, service: Service) -> String {
        self.ports.url(service as usize)
    }

    /// Where `/metrics` is served.
    pub fn metrics_url(&self) -> String {
        self.ports.url(METRICS)
    }

    /// The text of `/metrics`.
    pub async fn metrics(&self) -> String {
        Api::new(&self.metrics_url()).get("/metrics").await.text()
    }

    /// A `charrette` command with the same model, data and sign-in settings.
    pub fn cli(&self) -> Command {
        self.setup.command("charrette")
    }

    /// The SQLite file of `canvas` or `session`, unless the test chose the data folder itself.
    pub fn file(&self, service: &str) -> PathBuf {
        self.database.args.data_folder().unwrap().join(format!("{service}.sqlite"))
    }

    /// Opens the database of `canvas` or `session`, unless the test chose it itself.
    pub async fn database(&self, name: &'static str) -> Database {
        Database::open(&self.database.args, Schema { name, migrations: &[] }).await.unwrap()
    }

    /// Kills the process if it still runs, starts it on the same ports and data, and waits for it.
    pub async fn restart(&mut self) {
        self.process.restart();
        self.api().wait_until_ready(&mut self.process).await;
    }
}
