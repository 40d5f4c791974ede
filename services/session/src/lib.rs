//! The session service: conversations and their durable turns.
//!
//! `rules` decides what is admitted and what an outcome changes, `store` makes that durable,
//! `runner` carries a stored turn to its end under a lease, and `grpc` is the gRPC edge.

mod config;
mod error;
mod events;
mod grpc;
mod metrics;
mod purge;
mod rooms;
mod rules;
mod runner;
mod store;

use std::time::Duration;

use charrette_proto::session::v1::session_service_server::SessionServiceServer;
use charrette_runtime::{Context, GrpcServer, MAX_MESSAGE_BYTES};
use charrette_store::Database;

pub use crate::config::{Config, Settings};
use crate::{events::Events, grpc::Sessions, rooms::Rooms, runner::Runner, store::Store};

/// How much longer than a turn a caller may wait for it: a takeover or a slow write can overrun.
const WAIT_MARGIN: Duration = Duration::from_secs(60);

/// Serves until the context's shutdown has finished or handed over every running turn.
pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
    let Config { settings, database } = config;
    let opening = Database::open(&database, store::SCHEMA);
    let Some(database) = context.shutdown.requested().run_until_cancelled(opening).await else {
        return Ok(());
    };
    let database = database?;
    let store = Store::new(database.clone());
    let events = Events::new(database.notices().clone());
    let rooms = Rooms::new(context.peers.canvas()?);
    let shutdown = context.shutdown.clone();

    let agent = context.peers.agent()?;
    let runner = Runner::new(&settings, &store, &events, &rooms, agent.clone(), &shutdown);
    let background = async {
        tokio::join!(runner.maintain_leases(), purge::run(&settings, &store, &rooms));
    };

    let sign_in = context.auth.sign_in();
    let service = Sessions {
        max_turns_per_user: settings.turns_per_user(sign_in),
        store: store.clone(),
        rooms: rooms.clone(),
        runner: runner.clone(),
        watch_checks: grpc::watch_checks(),
        events,
        agent,
        shutdown,
        sign_in,
    };
    let service = SessionServiceServer::new(service).max_decoding_message_size(MAX_MESSAGE_BYTES);
    let server = GrpcServer::new(service)
        .watch_method("WatchSession")
        .default_deadline(settings.turn_timeout + WAIT_MARGIN);
    let serving = async {
        server.serve(context).await?;
        runner.drain().await;
        anyhow::Ok(())
    };

    let result = tokio::select! {
        result = serving => result,
        () = background => Ok(()),
    };
    database.close().await;
    result
}
