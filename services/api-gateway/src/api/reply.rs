//! Writes a resource as a JSON response.

use axum::{Json, response::IntoResponse};
use charrette_runtime::offload;
use http::StatusCode;
use serde::Serialize;

use crate::error::ApiResult;

/// `bytes` is the size of the message that the resource came in. A room can be megabytes.
pub async fn json(
    status: StatusCode,
    bytes: usize,
    resource: impl Serialize + Send + 'static,
) -> ApiResult {
    if status == StatusCode::NO_CONTENT {
        return Ok(status.into_response());
    }
    Ok(offload::if_large(bytes, move || (status, Json(resource)).into_response()).await?)
}
