//! `charrette up`: the whole suite in one process.

use std::net::SocketAddr;

use charrette_api_gateway::HAS_WEB_APP;
use charrette_runtime::{Service, serve_metrics_with, termination};
use charrette_store::DatabaseArgs;
use console::style;
use itertools::Itertools;

use crate::{
    announcement::Announcement,
    suite::{Purpose, Suite, SuiteArgs},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub suite: SuiteArgs,
    #[command(flatten)]
    pub threads: charrette_runtime::Threads,
}

pub async fn run(args: SuiteArgs) -> anyhow::Result<()> {
    let terminated = termination()?;
    let metrics = match args.runtime.metrics_listen {
        Some(address) => Some(serve_metrics_with(address, args.runtime.timeouts).await?),
        None => None,
    };
    let mut suite = Suite::launch(args.clone(), Purpose::Server).await?;
    // A suite that is not ready yet may already hold turns, so it too is stopped in good order.
    let outcome = tokio::select! {
        () = terminated => Ok(()),
        failure = serve(&mut suite, &args, metrics) => Err(failure?),
    };
    let terminated_again = termination()?;
    tracing::info!("stopping once running turns have finished; interrupt again to stop now");
    tokio::select! {
        stopped = suite.stop() => outcome.and(stopped),
        // The next start resumes whatever was running, once its lease has run out.
        () = terminated_again => outcome,
    }
}

/// Runs until a service fails, and returns that failure. It is an `Err` if the suite never started.
async fn serve(
    suite: &mut Suite,
    args: &SuiteArgs,
    metrics: Option<SocketAddr>,
) -> anyhow::Result<anyhow::Error> {
    suite.wait_until_ready().await?;
    let _announcement = Announcement::publish(&args.database, &suite.url())
        .inspect_err(|error| tracing::warn!(%error, "other commands will not find this server"));
    terminal::say(&banner(suite, args, metrics));
    Ok(suite.failure().await)
}

fn banner(suite: &Suite, args: &SuiteArgs, metrics: Option<SocketAddr>) -> String {
    let mut rows = vec![
        ("Designer", terminal::designer(suite.designer())),
        ("Data", storage(&args.database)),
        ("Sign-in", if args.runtime.auth.sign_in() { "on" } else { "off" }.into()),
        ("HTTP API", suite.address(Service::ApiGateway).to_string()),
        ("gRPC session", suite.address(Service::Session).to_string()),
        ("gRPC agent", suite.address(Service::Agent).to_string()),
        ("gRPC canvas", suite.address(Service::Canvas).to_string()),
        ("gRPC model-gateway", suite.address(Service::ModelGateway).to_string()),
    ];
    rows.extend(metrics.map(|address| ("Metrics", format!("http://{address}/metrics"))));
    if !HAS_WEB_APP {
        rows.push(("Web app", "not in this build; its address says what to install".into()));
    }
    let rows = rows.iter().map(|(name, value)| format!("  {:<20}{value}\n", style(name).dim()));
    format!("Charrette is ready at {}\n\n{}", style(suite.url()).bold(), rows.format(""))
}

/// Leaves out the database's URL, which may hold a password.
fn storage(database: &DatabaseArgs) -> String {
    match database.url() {
        Some(url) if url.starts_with("sqlite:") => url.into(),
        Some(_) => "PostgreSQL".into(),
        None => database.data_folder().unwrap_or_default().display().to_string(),
    }
}
