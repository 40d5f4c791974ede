//! Puts the routes and layers together, and serves them until drained.

use std::sync::Arc;

use axum::{Router, middleware, routing::get};
use charrette_proto::Reason;
use charrette_runtime::{Context, serve_http};
use http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use tonic::Code;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::{
    Config, api,
    error::{ApiError, ApiResult},
    gateway::Gateway,
    guard::{self, Sites},
    mcp, metrics, openapi, probes, sign_in, spans,
    web::WebApp,
};

/// Serves HTTP until the context's shutdown has drained the server.
pub async fn serve(config: Config, context: Context) -> anyhow::Result<()> {
    let router = router(&config, Arc::new(Gateway::new(&config, &context)?))?;
    serve_http(router, context).await;
    Ok(())
}

fn router(config: &Config, gateway: Arc<Gateway>) -> anyhow::Result<Router> {
    let sites = Arc::new(Sites::new(config, &gateway.auth));
    let unless_set =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));

    let client = gateway.auth.oidc_client();
    let app = WebApp::new(&sign_in::origins(config, client))?;

    let mut router = api::router()
        .merge(mcp::router(config, gateway.clone())?)
        .merge(app.router())
        .merge(sign_in::router(config, client))
        .route("/healthz", get(probes::live))
        .route("/readyz", get(probes::ready))
        .route("/openapi.json", get(openapi::serve))
        .fallback(async move |uri: Uri, headers: HeaderMap| no_such_route(&app, &uri, &headers))
        .method_not_allowed_fallback(wrong_method);
    if !config.cors_origin.is_empty() {
        router = router.layer(guard::cors(&config.cors_origin));
    }
    // Each layer wraps those above it, so refusals too get the headers and are counted.
    let router = router
        .layer(middleware::from_fn_with_state(sites, guard::refuse_foreign_sites))
        .layer(unless_set(header::CACHE_CONTROL, "no-store"))
        .layer(unless_set(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(middleware::from_fn(metrics::time_request))
        .layer(middleware::from_fn(spans::trace_request));
    Ok(router.with_state(gateway))
}

fn no_such_route(app: &WebApp, uri: &Uri, headers: &HeaderMap) -> ApiResult {
    // Some HTTP libraries put HTML first in what they accept.
    let page = app.not_found(headers).filter(|_| !uri.path().starts_with("/v1/"));
    page.ok_or_else(|| {
        let message = format!("there is no route {}; /openapi.json lists them", uri.path());
        ApiError::new(Code::NotFound, Reason::NoSuchRoute, message)
    })
}

async fn wrong_method(method: Method, uri: Uri) -> ApiError {
    let message = format!("{} does not take {method}", uri.path());
    ApiError::new(Code::Unimplemented, Reason::MethodNotAllowed, message)
        .with_http_status(StatusCode::METHOD_NOT_ALLOWED)
}
