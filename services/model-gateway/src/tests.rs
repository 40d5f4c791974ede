//! The gateway as its callers see it: gRPC on one side, a stand-in provider's HTTP on the other.

mod adapting;
mod asking;
mod configuring;
mod errors;
mod fallback;
mod finish_reasons;
mod harness;
mod observing;
mod oddities;
mod streaming;
