//! The API gateway: HTTP/JSON and server-sent events over the gRPC services, and the web app.
//!
//! It keeps no state and decides nothing about rooms or sessions. It learns who the user is, and
//! calls the owning service with that user's rights. `api::routes` lists what it serves.

mod api;
mod config;
mod error;
mod gateway;
mod guard;
mod mcp;
mod metrics;
mod newcomers;
mod openapi;
mod probes;
mod retry;
mod server;
mod sign_in;
mod spans;
mod web;

pub use config::Config;
pub use server::serve;
pub use web::HAS_WEB_APP;
