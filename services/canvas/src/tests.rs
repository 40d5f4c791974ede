//! The service over real sockets and a real database: SQLite, or PostgreSQL when
//! `CHARRETTE_TEST_POSTGRES_URL` is set.

mod access;
mod alternatives;
mod changes;
mod comments;
mod document;
mod files;
mod harness;
mod history;
mod listing;
mod plans;
mod queueing;
mod released;
mod restoring;
mod rooms;
mod titles;
mod undoing;
mod updates;
mod views;
mod watching;

use charrette_proto::canvas::v1::*;
use serde_json::{Value, json};
use tonic::Code;

use self::harness::{Caller, Deployment, Watch, add, parse, refusal};
