//! One way to use SQLite and PostgreSQL: pools, migrations and change notices.
//!
//! A service writes each query once, for sqlx's `Any` driver: `$1` parameters, and only `TEXT`,
//! `BIGINT` and blob columns. Only its migrations differ by database.
//!
//! Read the rows of a write with `RETURNING` through `fetch_all`. On SQLite, `fetch_one` and
//! `fetch_optional` return at the first row, before the statement has committed.
//!
//! In a frequent query, compare with `CAST($1 AS TEXT)`. SQLite's planner looks at the value of a
//! bare parameter, and so parses and plans the statement again on every run.

mod args;
mod database;
mod error;
mod fault;
mod health;
pub mod list;
mod migrations;
mod notices;
mod relay;
pub mod testing;
#[cfg(test)]
mod tests;

pub use args::DatabaseArgs;
pub use database::{Database, Transaction};
pub use error::OpenError;
pub use fault::{Fault, FaultKind};
pub use migrations::{Migration, Schema};
pub use notices::{Notice, Notices, Subscription};
