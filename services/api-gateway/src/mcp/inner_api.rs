//! Takes a tool's requests straight to the API's routes, where they are admitted like any others.

use axum::{Router, body::Body};
use charrette_client::Transport;
use charrette_runtime::shares::UploadSlot;
use futures::{FutureExt, future::BoxFuture};
use http::header;
use tower::ServiceExt;

use crate::api::{StreamSlot, upload::HasSlot};

/// It lives as long as the call's work does, and so it holds the call's slots.
#[derive(Debug)]
pub struct InnerApi {
    routes: Router,
    _stream_slot: StreamSlot,
    upload_slot: Option<UploadSlot>,
}

impl InnerApi {
    pub fn new(routes: Router, stream_slot: StreamSlot, upload_slot: Option<UploadSlot>) -> Self {
        Self { routes, _stream_slot: stream_slot, upload_slot }
    }
}

impl Transport for InnerApi {
    fn send(&self, request: reqwest::Request) -> BoxFuture<'_, reqwest::Result<reqwest::Response>> {
        async move {
            let length = request.body().and_then(|body| body.as_bytes()).map_or(0, <[u8]>::len);
            let mut request = http::Request::try_from(request)?.map(Body::new);
            request.headers_mut().insert(header::CONTENT_LENGTH, length.into());
            if self.upload_slot.is_some() {
                request.extensions_mut().insert(HasSlot);
            }
            let Ok(response) = self.routes.clone().oneshot(request).await;
            Ok(response.map(|body| reqwest::Body::wrap_stream(body.into_data_stream())).into())
        }
        .boxed()
    }
}
