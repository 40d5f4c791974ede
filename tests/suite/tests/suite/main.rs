//! The whole suite, tested from outside: real processes, sockets and databases.

#![cfg(test)]

mod convert;
mod access;
mod conversation;
mod doctor;
mod durability;
mod eval;
mod failures;
mod faults;
mod manifests;
mod tracing;
