//! The server that a command talks to: the one that it names, an `up` on the same data, or the
//! suite in its own process.

use std::net::Ipv4Addr;

use charrette_auth::Secret;
use charrette_client::{Client, Url};
use charrette_runtime::{Service, Threads};

use crate::{
    announcement::Announcement,
    suite::{Purpose, Suite, SuiteArgs},
};

#[derive(Debug, clap::Args)]
pub struct ServerArgs {
    /// Talk to this server [default: use the data of `up`, with its flags]
    #[arg(long, env = "CHARRETTE_SERVER", value_name = "URL", value_parser = server_url)]
    server: Option<Url>,

    /// The bearer token to sign in with
    #[arg(long, env = "CHARRETTE_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    token: Option<Secret>,

    #[command(flatten)]
    suite: SuiteArgs,
}

impl ServerArgs {
    /// Does a command's work on the server that [`Server::join_or_open`] gives.
    pub fn run<T>(
        &self,
        work: impl AsyncFnOnce(&Server) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        Threads::BESIDE_TERMINAL.block_on(async {
            let server = Server::join_or_open(self).await?;
            let outcome = work(&server).await;
            let closed = server.close().await;
            outcome.and_then(|value| closed.map(|()| value))
        })
    }

    /// Makes a suite that runs here listen where `up` would, if that port is free.
    pub fn on_usual_port(mut self) -> Self {
        let usual = (Ipv4Addr::LOCALHOST, Service::ApiGateway.default_port());
        self.suite.listen.get_or_insert(usual.into());
        self
    }

    /// A server that is named gets no token that was minted for the local data.
    fn token(&self) -> Option<Secret> {
        let local = || self.suite.local_token().filter(|_| self.server.is_none());
        self.token.clone().or_else(local)
    }

    /// The server that runs apart from this command, if there is one.
    fn running(&self) -> Option<Url> {
        self.server.clone().or_else(|| Announcement::find(&self.suite.database))
    }
}

/// Call [`Server::close`] before exiting.
#[derive(Debug)]
pub struct Server {
    url: Url,
    /// Where a browser finds the rooms once this command has ended.
    web_app: Url,
    token: Option<Secret>,
    suite: Option<Suite>,
}

impl Server {
    /// With no `--server` it runs the suite, even beside an `up`, so that its flags for models count.
    pub async fn open(args: &ServerArgs) -> anyhow::Result<Self> {
        if let Some(url) = &args.server {
            return Ok(Self::at(url.clone(), args));
        }
        let usual =
            format!("http://{}:{}", Ipv4Addr::LOCALHOST, Service::ApiGateway.default_port());
        let web_app = args.running().map_or_else(|| usual.parse(), Ok)?;
        let suite = Suite::start(args.suite.clone(), Purpose::Command).await?;
        Ok(Self { url: suite.url().parse()?, web_app, token: args.token(), suite: Some(suite) })
    }

    /// With no `--server` it joins an `up` on the same data folder, and else runs the suite.
    pub async fn join_or_open(args: &ServerArgs) -> anyhow::Result<Self> {
        match args.running() {
            Some(url) => Ok(Self::at(url, args)),
            None => Self::open(args).await,
        }
    }

    fn at(url: Url, args: &ServerArgs) -> Self {
        Self { web_app: url.clone(), url, token: args.token(), suite: None }
    }

    /// Where the API and the web app are while this command runs.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Whether this is an `up` that has since stopped or moved.
    pub fn has_gone(&self, args: &ServerArgs) -> bool {
        self.suite.is_none() && args.running().as_ref() != Some(&self.url)
    }

    pub fn client(&self) -> anyhow::Result<Client> {
        Ok(Client::new(self.url.clone(), self.token.clone())?)
    }

    /// A room's page. With no server running, it is where `charrette up` will serve it.
    pub fn link(&self, room_id: &str) -> String {
        charrette_client::room_link(&self.web_app, room_id)
    }

    /// Stops the suite, if it runs here.
    pub async fn close(self) -> anyhow::Result<()> {
        match self.suite {
            Some(suite) => suite.stop().await,
            None => Ok(()),
        }
    }
}

fn server_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected a URL such as http://127.0.0.1:7420")
}
