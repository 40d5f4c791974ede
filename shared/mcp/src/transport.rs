//! The two transports. Neither function is generic, so rmcp's generic code is compiled only here.

use std::{convert::Infallible, io, sync::Arc};

use bytes::Bytes;
use futures::{FutureExt, future::BoxFuture};
use http::{Request, Response};
use http_body_util::{Full, combinators::BoxBody};
use rmcp::{
    ServiceExt,
    service::ServerInitializeError,
    transport::{
        async_rw::AsyncRwTransport,
        stdio,
        streamable_http_server::{
            StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
        },
    },
};

use crate::{Backend, Caller, Connection, WorkingFolder, server::Server};

/// The largest import, with room for JSON's escapes.
const MAX_LINE_BYTES: usize = 2 * charrette_formats::MAX_IMPORT_BYTES;

/// Serves standard input and output, until the input ends.
pub fn serve_stdio(
    backend: Arc<dyn Backend>,
    folder: WorkingFolder,
) -> BoxFuture<'static, io::Result<()>> {
    let (input, output) = stdio();
    let lines = AsyncRwTransport::new_server(input, output).with_max_line_length(MAX_LINE_BYTES);
    let server = Server { backend, folder: Some(folder), caller: None };
    async move {
        match server.serve(lines).await {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    }
    .boxed()
}

/// Answers one HTTP request, whose host, origin, token and size have been checked.
pub fn respond(
    request: Request<Bytes>,
    connection: Connection,
    caller: Caller,
) -> BoxFuture<'static, Response<BoxBody<Bytes, Infallible>>> {
    caller.heed(request.body());
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .disable_allowed_hosts()
        .with_max_request_body_bytes(usize::MAX);
    let server = Server { backend: Arc::new(connection), folder: None, caller: Some(caller) };
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);
    async move { service.handle(request.map(Full::new)).await }.boxed()
}
