//! The whole suite, tested from outside: real processes, sockets and databases.

#![cfg(test)]

mod access;
mod conversation;
mod convert;
mod doctor;
mod durability;
mod eval;
mod failures;
mod faults;
mod history;
mod local_model;
mod manifests;
mod stored;
mod tracing;
