//! Charrette's tools for coding agents, over the Model Context Protocol.
//!
//! It is a client of the public HTTP API, with the caller's rights, and keeps nothing between calls.
//! `tools.json` describes the tools, `tools` runs them, and `text` writes their results.

mod backend;
mod call;
mod conversation;
mod failure;
mod folder;
mod guidance;
mod reply;
mod request_id;
mod room;
mod running;
mod server;
mod text;
mod tools;
mod transport;
mod turn;

pub use backend::{Backend, Connection};
pub use folder::{Scanned, Scanner, WorkingFolder};
pub use running::{Caller, RunningCalls};
pub use transport::{respond, serve_stdio};
