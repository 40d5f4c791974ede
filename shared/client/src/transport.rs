//! Reaching the API with no socket.

use std::fmt::Debug;

use futures::future::BoxFuture;
use reqwest::{Request, Response};

/// Answers a client's requests, as a server does for a caller in its own process.
pub trait Transport: Debug + Send + Sync {
    fn send(&self, request: Request) -> BoxFuture<'_, reqwest::Result<Response>>;
}
