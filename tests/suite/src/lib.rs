//! Runs the real binaries for the whole-suite tests and the benchmarks.
//!
//! ```ignore
//! let provider = StandIn::start().await.unwrap();
//! provider.push(script::analysis("plan")).push(script::chain(&["Web", "API", "Orders DB"]));
//! let suite = Setup::new().provider(&provider).up().await;
//!
//! let chat = suite.api().chat_in_new_room().await;
//! assert_eq!(chat.say("a shop").await["reply"]["kind"], "MESSAGE_KIND_PLAN");
//! ```
//!
//! Data is on SQLite, or on PostgreSQL when `CHARRETTE_TEST_POSTGRES_URL` names a server.
//! A process's log is printed when its test fails.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a failure is a panic")]

mod api;
mod binaries;
mod chat;
mod cluster;
mod events;
mod mcp;
mod ports;
mod process;
pub mod script;
mod setup;
mod socket;
mod suite;

use std::time::Duration;

pub use api::{Api, Response, items, text};
pub use binaries::{binary, command};
pub use chat::Chat;
pub use cluster::Cluster;
pub use events::{Event, Events};
pub use mcp::{Mcp, ToolResult};
pub use ports::Ports;
pub use process::Process;
pub use setup::Setup;
pub use socket::Socket;
pub use suite::Suite;

/// How long a test waits for anything. It is generous because it only ends tests that have failed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Awaits `future`, and fails the test if it takes longer than [`PATIENCE`].
pub async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(PATIENCE, future).await;
    outcome.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Polls `check` until it gives a value.
pub async fn eventually<T, F>(what: &str, mut check: impl FnMut() -> F) -> T
where
    F: Future<Output = Option<T>>,
{
    patiently(what, async {
        loop {
            if let Some(value) = check().await {
                return value;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await
}
