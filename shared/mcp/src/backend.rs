//! Where the tools find the API.

use std::fmt::Debug;

use charrette_client::{Client, Url};
use futures::{
    FutureExt,
    future::{BoxFuture, ready},
};

/// The API as one caller reaches it.
#[derive(Clone, Debug)]
pub struct Connection {
    pub client: Client,
    /// Where the caller's browser finds the web app.
    pub site: Url,
}

/// Asked before each call of a tool, so the server may change between calls.
pub trait Backend: Debug + Send + Sync {
    /// The error is shown to the caller.
    fn connect(&self) -> BoxFuture<'_, Result<Connection, String>>;
}

impl Backend for Connection {
    fn connect(&self) -> BoxFuture<'_, Result<Connection, String>> {
        ready(Ok(self.clone())).boxed()
    }
}
