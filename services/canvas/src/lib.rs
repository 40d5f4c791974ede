//! The canvas service: rooms and their ordered log of changes.
//!
//! The rules are in `charrette_diagram`. This crate orders, stores and streams what they decide.

mod config;
mod error;
mod grpc;
mod layout;
mod metrics;
mod people;
mod request;
mod rooms;
mod store;
mod upload;
mod watch;
mod workers;

#[cfg(test)]
mod tests;

use charrette_proto::canvas::v1::canvas_service_server::CanvasServiceServer;
use charrette_runtime::{Context, GrpcServer, MAX_MESSAGE_BYTES};
use charrette_store::Database;

pub use crate::config::{Config, Settings};
use crate::grpc::Canvas;
use crate::people::People;
use crate::rooms::Rooms;
use crate::store::Store;
use crate::watch::Feeds;

/// Serves `CanvasService` until the context's shutdown has drained it.
pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
    let opening = Database::open(&config.database, store::SCHEMA);
    let Some(database) = context.shutdown.requested().run_until_cancelled(opening).await else {
        return Ok(());
    };
    let database = database?;
    let store = Store::new(database.clone());
    let notices = database.notices().clone();
    let feeds = Feeds::new(store.clone(), notices, config.settings.room_poll_interval);
    let rooms = Rooms::new(store.clone(), feeds.clone(), &config.settings, context.auth.sign_in());
    let is_private = config.settings.private_directory;
    let people = People { store: store.clone(), feeds: feeds.clone(), is_private };
    let shutdown = context.shutdown.clone();
    let canvas = Canvas { rooms, people, feeds, database: database.clone(), shutdown };

    let service = CanvasServiceServer::new(canvas).max_decoding_message_size(MAX_MESSAGE_BYTES);
    let server = GrpcServer::new(service)
        .watch_method("WatchRoom")
        .check_uploads(move |upload| upload::check_access(store.clone(), upload));
    let outcome = server.serve(context).await;
    database.close().await;
    outcome
}
