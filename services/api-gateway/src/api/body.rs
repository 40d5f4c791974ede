//! Reads a request's body, within limits of size and time.

use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use bytes::{Bytes, BytesMut};
use charrette_proto::Reason;
use futures::StreamExt;
use http::{HeaderMap, Method, StatusCode, header};
use tokio::time::timeout;
use tonic::{Code, Status};

use crate::error::{ApiError, ApiResult};

const READ_TIMEOUT: Duration = Duration::from_secs(120);
const DISCARD_TIMEOUT: Duration = Duration::from_secs(2);

/// What a route takes as its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestBody {
    None,
    /// The request message.
    Json,
    /// The request message, with files in it.
    LargeJson,
    /// A file to import.
    File,
}

impl RequestBody {
    pub fn usual_for(method: &Method) -> Self {
        if matches!(*method, Method::GET | Method::DELETE) { Self::None } else { Self::Json }
    }
}

pub async fn read(headers: &HeaderMap, body: Body, limit: usize) -> ApiResult<Bytes> {
    if declared_length(headers).is_some_and(|length| length > limit) {
        discard_unread(headers, body);
        return Err(too_large(limit));
    }
    let reading = timeout(READ_TIMEOUT, collect(body.into_data_stream(), limit));
    reading.await.unwrap_or_else(|_| Err(too_slow("the request's body took too long to arrive")))
}

/// Lets go of the body of a request that is refused.
pub fn discard_unread(headers: &HeaderMap, body: Body) {
    // A client that waits for `100 Continue` has sent nothing, and reading would invite it to.
    if !headers.contains_key(header::EXPECT) {
        discard(body.into_data_stream());
    }
}

pub fn declared_length(headers: &HeaderMap) -> Option<usize> {
    headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}

async fn collect(mut chunks: BodyDataStream, limit: usize) -> ApiResult<Bytes> {
    let mut body = BytesMut::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(broken_off)?;
        if body.len() + chunk.len() > limit {
            discard(chunks);
            return Err(too_large(limit));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body.freeze())
}

/// Many clients read no response until they have sent everything. Closing on them now would
/// show a reset connection in place of the reason.
fn discard(mut chunks: BodyDataStream) {
    let to_the_end = async move { while let Some(Ok(_)) = chunks.next().await {} };
    tokio::spawn(timeout(DISCARD_TIMEOUT, to_the_end));
}

fn broken_off(error: axum::Error) -> ApiError {
    // The listener fails a body that has stalled with a status of its own.
    match error.into_inner().downcast::<Status>() {
        Ok(stalled) => too_slow(stalled.message()),
        Err(_) => ApiError::invalid(Reason::BadBody, "the request's body broke off"),
    }
}

fn too_slow(message: &str) -> ApiError {
    ApiError::new(Code::DeadlineExceeded, Reason::BodyTimeout, message)
        .with_http_status(StatusCode::REQUEST_TIMEOUT)
}

fn too_large(limit: usize) -> ApiError {
    let message = format!("the request's body is too large: the limit is {} MiB", limit >> 20);
    ApiError::invalid(Reason::BodyTooLarge, message).with_http_status(StatusCode::PAYLOAD_TOO_LARGE)
}
