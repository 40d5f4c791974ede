//! The settings that a test starts the suite with.

use std::{collections::BTreeMap, process::Command, time::Duration};

use charrette_auth::{AuthArgs, Secret, User};
use charrette_stand_in::{MODEL, StandIn};
use charrette_store::testing::TestDatabase;

use crate::{Cluster, Suite, command};

/// Variables for the suite's processes. With none set, the built-in designer runs and sign-in is off.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    variables: BTreeMap<String, String>,
}

impl Setup {
    /// The secret of [`Setup::sign_in`].
    pub const JWT_SECRET: &str = "a secret that only these tests sign with";
    /// The service token of [`Setup::sign_in`].
    pub const SERVICE_TOKEN: &str = "the-service-token-of-these-tests";

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a variable.
    pub fn env(mut self, name: &str, value: impl ToString) -> Self {
        self.variables.insert(name.into(), value.to_string());
        self
    }

    /// Points every provider at `provider`, and picks a model. Set `CHARRETTE_MODEL` for another.
    pub fn provider(self, provider: &StandIn) -> Self {
        let variables = provider.env().into_iter();
        variables.fold(self.env("CHARRETTE_MODEL", MODEL), |it, (name, value)| it.env(name, value))
    }

    /// Turns sign-in on. [`Setup::token`] makes tokens for it.
    pub fn sign_in(self) -> Self {
        self.env("CHARRETTE_JWT_SECRET", Self::JWT_SECRET)
            .env("CHARRETTE_SERVICE_TOKEN", Self::SERVICE_TOKEN)
    }

    /// A JWT for `user` that [`Setup::sign_in`] accepts.
    pub fn token(user: &str) -> String {
        let args =
            AuthArgs { jwt_secret: Some(Secret::new(Self::JWT_SECRET)), ..Default::default() };
        charrette_auth::mint(&args, &User::new(user).unwrap(), Duration::from_secs(3600)).unwrap()
    }

    /// Starts `charrette up` on an empty database, and waits until it is ready.
    pub async fn up(self) -> Suite {
        let (setup, database) = self.with_new_database().await;
        Suite::start(setup, database).await
    }

    /// Starts `replicas` processes of each service on an empty database, and waits until all listen.
    pub async fn cluster(self, replicas: usize) -> Cluster {
        let (setup, database) = self.with_new_database().await;
        Cluster::start(&setup, database, replicas).await
    }

    /// A command for one of the binaries, with these variables and no others.
    pub fn command(&self, binary: &str) -> Command {
        let mut command = command(binary);
        command.envs(&self.variables);
        command
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.variables.contains_key(name)
    }

    async fn with_new_database(mut self) -> (Self, TestDatabase) {
        let database = TestDatabase::new().await.expect("a test database");
        let folder = database.args.data.as_ref().map(|folder| folder.display().to_string());
        let connections = Some(database.args.database_connections.to_string());
        let has_own_database = self.has("CHARRETTE_DATABASE_URL");
        let direct_url = database.args.database_direct_url.clone().filter(|_| !has_own_database);
        for (name, value) in [
            ("CHARRETTE_DATA", folder),
            ("CHARRETTE_DATABASE_URL", database.args.database_url.clone()),
            ("CHARRETTE_DATABASE_DIRECT_URL", direct_url),
            ("CHARRETTE_DATABASE_CONNECTIONS", connections),
        ] {
            if let Some(value) = value {
                self.variables.entry(name.into()).or_insert(value);
            }
        }
        (self, database)
    }
}
