//! The server that a command talks to: the one that it names, or the suite in its own process.

use charrette_auth::Secret;
use charrette_client::{Client, Url};

use crate::suite::{Purpose, Suite, SuiteArgs};

#[derive(Debug, clap::Args)]
pub struct ServerArgs {
    /// Talk to this server [default: run the suite here, with the flags of `up`]
    #[arg(long, env = "CHARRETTE_SERVER", value_name = "URL", value_parser = server_url)]
    server: Option<Url>,

    /// The bearer token to sign in with
    #[arg(long, env = "CHARRETTE_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    token: Option<Secret>,

    #[command(flatten)]
    suite: SuiteArgs,
}

/// Call [`Server::close`] before exiting.
#[derive(Debug)]
pub struct Server {
    url: Url,
    token: Option<Secret>,
    suite: Option<Suite>,
}

impl Server {
    pub async fn open(args: &ServerArgs) -> anyhow::Result<Self> {
        let (url, suite) = match &args.server {
            Some(url) => (url.clone(), None),
            None => {
                let suite = Suite::start(args.suite.clone(), Purpose::Command).await?;
                (suite.url().parse()?, Some(suite))
            }
        };
        let token = args.token.clone().or_else(|| suite.as_ref()?.local_token());
        Ok(Self { url, token, suite })
    }

    pub fn client(&self) -> anyhow::Result<Client> {
        Ok(Client::new(self.url.clone(), self.token.clone())?)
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
