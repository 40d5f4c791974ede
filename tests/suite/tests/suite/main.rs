//! The whole suite, tested from outside: real processes, sockets and databases.

#![cfg(test)]

mod access;
mod alternatives;
mod cli_chat;
mod cli_scripts;
mod cli_up;
mod compose;
mod connections;
mod conversation;
mod convert;
mod doctor;
mod drift;
mod durability;
mod eval;
mod failures;
mod faults;
mod history;
mod http_api;
mod http_document;
mod http_events;
mod http_guards;
mod http_openapi;
mod layout;
mod local_model;
mod manifests;
mod mcp;
mod memory;
mod pooler;
mod proposals;
mod purge;
mod review;
mod scan;
mod storage_faults;
mod stored;
mod together;
mod tracing;
mod views;
