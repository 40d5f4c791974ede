//! `charrette mcp`: the tools for coding agents, on standard input and output.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use charrette_mcp::{Backend, Connection, Scanned, WorkingFolder};
use charrette_proto::canvas::v1::Room;
use charrette_runtime::termination;
use futures::{FutureExt, future::BoxFuture};
use tokio::sync::Mutex;

use crate::{
    scan::reading::{Reading, Scan},
    server::{Server, ServerArgs},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The working folder, outside which `import_design` reads nothing
    #[arg(long, env = "CHARRETTE_FOLDER", value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    #[command(flatten)]
    server: ServerArgs,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let folder = WorkingFolder::new(&args.folder, scan)
        .with_context(|| format!("cannot work in {}", args.folder.display()))?;
    let terminated = termination()?;
    let args = args.server.on_usual_port();
    let server = Mutex::new(Some(Server::join_or_open(&args).await?));
    let backend = Arc::new(LastingServer { args, server });

    let served = tokio::select! {
        served = charrette_mcp::serve_stdio(backend.clone(), folder) => served,
        () = terminated => Ok(()),
    };
    let server = backend.server.lock().await.take();
    if let Some(server) = server {
        server.close().await?;
    }
    Ok(served?)
}

/// A coding agent's session can outlast the `up` that it joined. It then runs the suite itself.
#[derive(Debug)]
struct LastingServer {
    args: ServerArgs,
    /// Taken when the command ends.
    server: Mutex<Option<Server>>,
}

impl LastingServer {
    async fn connection(&self) -> anyhow::Result<Connection> {
        let mut server = self.server.lock().await;
        let server = server.as_mut().context("the server is stopping")?;
        if server.has_gone(&self.args) {
            *server = Server::join_or_open(&self.args).await?;
        }
        Ok(Connection { client: server.client()?, site: server.url().clone() })
    }
}

impl Backend for LastingServer {
    fn connect(&self) -> BoxFuture<'_, Result<Connection, String>> {
        let explain = |error| format!("Charrette cannot start. Tell the user: {error:#}");
        self.connection().map(move |connection| connection.map_err(explain)).boxed()
    }
}

fn scan(folder: &Path, source: &str, room: &Room) -> Result<Scanned, String> {
    let scan = Scan::read(folder, source).map_err(|error| format!("{error:#}"))?;
    let Reading { room, warnings, .. } = scan.beside(room);
    Ok(Scanned { room, warnings })
}
