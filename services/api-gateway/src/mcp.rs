//! `/mcp`: the tools of `charrette-mcp`, which call this gateway's own API as the request's user.

mod authorization;
mod inner_api;
mod site;

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use charrette_auth::{Secret, bearer_token};
use charrette_client::Client;
use charrette_mcp::{Connection, RunningCalls};
use charrette_runtime::{offload, shares::UPLOAD_BYTES, status};
use charrette_telemetry::propagation;
use http::{StatusCode, header};
use tracing::Span;
use url::Url;

use self::{inner_api::InnerApi, site::Site};
use crate::{
    Config,
    api::{self, StreamSlot, body, upload},
    error::ApiResult,
    gateway::Gateway,
    metrics, spans,
};

pub const PATH: &str = "/mcp";

struct Endpoint {
    gateway: Arc<Gateway>,
    /// The routes under `/v1`, without the checks of host and origin that `/mcp` has passed.
    api: Router,
    client: Client,
    site: Site,
    running: RunningCalls,
}

pub fn router<S>(config: &Config, gateway: Arc<Gateway>) -> anyhow::Result<Router<S>> {
    let endpoint = Endpoint {
        api: api::router()
            .layer(middleware::from_fn(metrics::time_request))
            .layer(middleware::from_fn(spans::trace_request))
            .with_state(gateway.clone()),
        // Only the paths of its requests are read.
        client: Client::new("http://localhost".parse()?, None)?,
        site: Site::new(config),
        running: RunningCalls::default(),
        gateway,
    };
    Ok(Router::new()
        .route(PATH, post(serve))
        .route(authorization::METADATA_PATH, get(authorization::metadata))
        .route(&format!("{}{PATH}", authorization::METADATA_PATH), get(authorization::metadata))
        .with_state(Arc::new(endpoint)))
}

async fn serve(State(endpoint): State<Arc<Endpoint>>, request: Request) -> ApiResult {
    let site = endpoint.site.of(request.uri(), request.headers())?;
    let has_token = request.headers().contains_key(header::AUTHORIZATION);
    let mut response = answer(&endpoint, request, site.clone()).await.into_response();
    if response.status() == StatusCode::UNAUTHORIZED {
        authorization::challenge(response.headers_mut(), &site, has_token);
    }
    Ok(response)
}

async fn answer(endpoint: &Endpoint, request: Request, site: Url) -> ApiResult<Response> {
    let (gateway, (head, body)) = (&endpoint.gateway, request.into_parts());
    let request_slot = gateway.request_slots.try_acquire().map_err(|_| status::overloaded())?;
    let (user, _) = gateway.admit_user(&head.headers).await?;
    // A call counts as a stream. As a request it would take the slots that its own requests need.
    let stream_slot = StreamSlot::take(gateway, &user)?;
    drop(request_slot);

    let upload_slot = match upload::needs_slot(&head) {
        true => Some(gateway.upload_slot(&user).await?),
        false => None,
    };
    let body = body::read(&head.headers, body, upload::MAX_FILE_BYTES).await?;
    let upload_slot = upload_slot.filter(|_| body.len() > UPLOAD_BYTES);

    let inner = InnerApi::new(endpoint.api.clone(), stream_slot, upload_slot);
    let token = bearer_token(&head.headers).ok().map(Secret::new);
    let client = endpoint.client.through(Arc::new(inner), token);
    let client = client.in_trace(&propagation::traceparent(&Span::current()));

    let program = head.headers.get(header::USER_AGENT);
    let caller = endpoint.running.caller(format!("{user:?} {program:?}"));

    let is_large = body.len() >= offload::LARGE_BYTES;
    let answering = async move {
        api::check_parts(&body)?;
        let request = Request::from_parts(head, body);
        Ok(charrette_mcp::respond(request, Connection { client, site }, caller)
            .await
            .map(Body::new))
    };
    if is_large { offload::start(answering).await? } else { answering.await }
}
