//! The accept loop of every server, which closes connections that stall or lie idle.

mod activity;
mod stall;
mod warning;

use std::{convert::Infallible, io, pin::pin, sync::Arc, time::Duration};

use axum::{Router, body::Body};
use http::Request;
use http_body_util::BodyExt;
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    time::sleep,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

pub(crate) use self::activity::Activity;
use self::{stall::StallLimited, warning::Warning};
use crate::{Context, open_files};

/// A body that waits for an upload slot fills its own window. The connection's window has room for
/// many of those, so that they do not hold up the body whose turn it is.
const STREAM_WINDOW: u32 = 256 << 10;
const CONNECTION_WINDOW: u32 = 64 << 20;
/// After a failure to accept. Without it the loop would spin for as long as files are short.
const ACCEPT_PAUSE: Duration = Duration::from_secs(1);

static CANNOT_ACCEPT: Warning = Warning::new();

/// How long a server waits for a caller.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Timeouts {
    /// How long a new connection may take to send a request's headers, and a body may stall
    #[arg(long, env = "CHARRETTE_READ_TIMEOUT", value_name = "TIME", default_value = "20s")]
    #[arg(value_parser = up_to_a_day)]
    pub read_timeout: Duration,

    /// How long to keep a connection that has no request or stream in progress
    #[arg(long, env = "CHARRETTE_IDLE_TIMEOUT", value_name = "TIME", default_value = "120s")]
    #[arg(value_parser = up_to_a_day)]
    pub idle_timeout: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { read_timeout: Duration::from_secs(20), idle_timeout: Duration::from_secs(120) }
    }
}

fn up_to_a_day(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    let allowed = Duration::from_millis(10)..=Duration::from_secs(24 * 60 * 60);
    allowed.contains(&duration).then_some(duration).ok_or("it must be between 10ms and 24h".into())
}

/// Serves HTTP/1.1 and cleartext HTTP/2 until the context's shutdown has drained the server.
pub async fn serve_http(router: Router, context: Context) {
    let Context { listener, shutdown, timeouts, .. } = context;
    tokio::select! {
        () = Server::new(router, timeouts).serve(listener, plain, shutdown.stopping()) => {}
        () = shutdown.exit_deadline() => {}
    }
}

/// The handshake of a socket that needs none.
pub(crate) async fn plain(socket: TcpStream) -> io::Result<TcpStream> {
    // Nagle's algorithm would delay small events.
    socket.set_nodelay(true)?;
    Ok(socket)
}

pub(crate) struct Server {
    pub protocols: auto::Builder<TokioExecutor>,
    router: Router,
    timeouts: Timeouts,
}

impl Server {
    pub fn new(router: Router, timeouts: Timeouts) -> Self {
        let mut protocols = auto::Builder::new(TokioExecutor::new());
        protocols
            .http2()
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW);
        // With its state given, a router builds its routes once rather than for each request.
        Self { protocols, router: router.with_state(()), timeouts }
    }

    /// Accepts connections until `stop`, then waits for those that are open to finish.
    pub async fn serve<Handshake, Socket>(
        self,
        listener: TcpListener,
        handshake: impl Fn(TcpStream) -> Handshake,
        stop: &CancellationToken,
    ) where
        Handshake: Future<Output = io::Result<Socket>> + Send + 'static,
        Socket: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let (server, connections) = (Arc::new(self), TaskTracker::new());
        while let Some(socket) = stop.run_until_cancelled(accept(&listener)).await {
            connections.spawn(server.clone().serve_connection(handshake(socket), stop.clone()));
        }
        drop(listener);
        connections.close();
        connections.wait().await;
    }

    async fn serve_connection(
        self: Arc<Self>,
        handshake: impl Future<Output = io::Result<impl AsyncRead + AsyncWrite + Unpin + 'static>>,
        stop: CancellationToken,
    ) {
        let activity = Activity::new(self.timeouts);
        let mut time_to_close = pin!(stop.run_until_cancelled(activity.overdue()));
        let socket = tokio::select! {
            biased;
            socket = handshake => match socket {
                Ok(socket) => TokioIo::new(socket),
                Err(error) => return tracing::debug!(%error, "a handshake failed"),
            },
            _ = &mut time_to_close => return,
        };

        let service = service_fn(|request| self.respond(request, &activity));
        let mut connection = pin!(self.protocols.serve_connection(socket, service));
        tokio::select! {
            biased;
            _ = &mut connection => return,
            _ = time_to_close => {}
        }
        // HTTP/2 says goodbye first, so that a request that is already on its way is not lost.
        connection.as_mut().graceful_shutdown();
        tokio::select! {
            _ = connection => {}
            () = activity.goodbye_ignored() => {}
        }
    }

    fn respond(
        &self,
        request: Request<Incoming>,
        activity: &Activity,
    ) -> impl Future<Output = Result<http::Response<Body>, Infallible>> + use<> {
        let busy = activity.begin_request();
        let mut request = request.map(|body| StallLimited::new(body, self.timeouts.read_timeout));
        request.extensions_mut().insert(activity.clone());
        let responding = self.router.clone().oneshot(request);
        async move {
            // The body owns `busy`, so a stream keeps its connection however quiet it is.
            let hold = move |error| {
                let _busy = &busy;
                error
            };
            Ok(responding.await?.map(|body| Body::new(body.map_err(hold))))
        }
    }
}

async fn accept(listener: &TcpListener) -> TcpStream {
    loop {
        let error = match listener.accept().await {
            Ok((socket, _)) => return socket,
            Err(error) => error,
        };
        if let Some(shortage) = open_files::shortage(&error) {
            CANNOT_ACCEPT.log(format_args!("cannot accept a connection: {shortage}"));
            activity::close_idle_connections();
        } else if caller_left(&error) {
            continue;
        } else {
            CANNOT_ACCEPT.log(format_args!("cannot accept a connection: {error}"));
        }
        sleep(ACCEPT_PAUSE).await;
    }
}

fn caller_left(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(error.kind(), ConnectionAborted | ConnectionRefused | ConnectionReset)
}
