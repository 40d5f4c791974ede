//! Plays replies over HTTP, and notices a client that hangs up.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::Body,
    extract::{self, DefaultBodyLimit},
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
};
use bytes::Bytes;
use http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use tokio::{net::TcpListener, time};
use tokio_util::sync::DropGuard;

use crate::{
    Call, Finish, Provider, Reply, State,
    reply::{Content, Ending},
    wire,
};

const CHARS_PER_TOKEN: usize = 4;
const KEEP_ALIVE: Duration = Duration::from_millis(100);

pub(crate) async fn serve(listener: TcpListener, state: Arc<State>) {
    let stop = state.stop.clone().cancelled_owned();
    let app = Router::new()
        .route("/ollama/api/ps", get(loaded_in_ollama))
        .route("/{*path}", post(handle))
        .layer(DefaultBodyLimit::disable())
        .with_state(state);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    // Serving never fails: axum retries a failed accept.
    drop(axum::serve(listener, app).with_graceful_shutdown(stop).await);
}

async fn loaded_in_ollama(extract::State(state): extract::State<Arc<State>>) -> Response {
    let entry = |(name, context): &(String, u32)| serde_json::json!({"name": name, "model": name, "context_length": context});
    let models: Vec<_> = state.script.lock().loaded.iter().map(entry).collect();
    json(StatusCode::OK, serde_json::json!({"models": models}).to_string())
}

async fn handle(
    extract::State(state): extract::State<Arc<State>>,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let Ok(body) = serde_json::from_slice(&body) else {
        return (StatusCode::BAD_REQUEST, "the body is not JSON").into_response();
    };
    let Some(mut call) = Call::read(uri, headers, body) else {
        return (StatusCode::NOT_FOUND, "no provider has this path").into_response();
    };
    // The server drops this future, or the body that takes the guard over, when the client leaves.
    let unfinished = call.abort.clone().drop_guard();
    let mut reply = state.answer(&mut call);
    if let Some(gate) = &reply.start_gate {
        state.stop.run_until_cancelled(gate.opened()).await;
    }
    pause(reply.delay).await;

    let extra_headers = std::mem::take(&mut reply.headers);
    let mut response = play(state, call, reply, unfinished);
    for (name, value) in extra_headers {
        if let Ok(value) = HeaderValue::try_from(value) {
            response.headers_mut().insert(name, value);
        }
    }
    response
}

fn play(state: Arc<State>, call: Call, reply: Reply, unfinished: DropGuard) -> Response {
    let response = match &reply.content {
        Content::Answer(text) if call.stream && !reply.never_streamed => {
            let body = stream(state, call, text.clone(), reply, unfinished);
            return ([(header::CONTENT_TYPE, "text/event-stream")], body).into_response();
        }
        Content::Answer(text) => json(StatusCode::OK, whole(&call, text, &reply)),
        Content::Raw(status, body) => json(*status, body.clone()),
        Content::Fault(fault) => {
            let (status, body) = fault.render(call.provider);
            let delay =
                fault.retry_after(call.provider).map(|delay| [(header::RETRY_AFTER, delay)]);
            (delay, json(status, body.to_string())).into_response()
        }
    };
    unfinished.disarm();
    response
}

fn json(status: StatusCode, body: impl Into<Body>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

fn whole(call: &Call, text: &str, reply: &Reply) -> String {
    let body = |finish| wire::body(call, &reply.thoughts, text, finish);
    match &reply.ending {
        Ending::Finish(finish) if call.provider == Provider::DeepSeek => {
            format!("\n\n{}", body(*finish))
        }
        Ending::Finish(finish) => body(*finish).to_string(),
        Ending::Fault(fault) => fault.render(call.provider).1.to_string(),
        Ending::Cut => first_half(body(Finish::Complete).to_string()),
    }
}

fn stream(state: Arc<State>, call: Call, text: String, reply: Reply, guard: DropGuard) -> Body {
    Body::from_stream(async_stream::stream! {
        yield Ok::<_, Infallible>(wire::opening(&call, &reply.thoughts));
        match reply.token_pause {
            None => yield Ok(wire::piece(&call, &text)),
            Some(token_pause) => {
                let characters: Vec<char> = text.chars().collect();
                for (index, token) in characters.chunks(CHARS_PER_TOKEN).enumerate() {
                    if let Some((position, sent_at)) = &reply.timed
                        && position / CHARS_PER_TOKEN == index
                    {
                        sent_at.get_or_init(Instant::now);
                    }
                    yield Ok(wire::piece(&call, &String::from_iter(token)));
                    pause(token_pause).await;
                }
            }
        }
        if let Some(gate) = &reply.end_gate {
            while time::timeout(KEEP_ALIVE, gate.opened()).await.is_err()
                && !state.stop.is_cancelled()
            {
                yield Ok(wire::keep_alive(call.provider));
            }
        }
        guard.disarm();
        yield Ok(match &reply.ending {
            Ending::Finish(finish) => wire::closing(&call, *finish),
            Ending::Fault(fault) => wire::failure(call.provider, fault),
            Ending::Cut => first_half(wire::piece(&call, "lost")),
        });
    })
}

fn first_half(mut text: String) -> String {
    text.truncate(text.floor_char_boundary(text.len() / 2));
    text
}

/// Sleeps, except that zero takes no timer tick.
async fn pause(duration: Duration) {
    if !duration.is_zero() {
        time::sleep(duration).await;
    }
}
