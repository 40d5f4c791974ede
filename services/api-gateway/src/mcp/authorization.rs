//! Tells an MCP client where to get a token, as RFC 9728 has it.

use std::sync::Arc;

use axum::{Json, extract::State, response::IntoResponse};
use charrette_proto::Reason;
use http::{HeaderMap, Uri, header};
use serde_json::json;
use tonic::Code;
use url::Url;

use super::{Endpoint, PATH};
use crate::error::{ApiError, ApiResult};

pub const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";

pub async fn metadata(
    State(endpoint): State<Arc<Endpoint>>,
    uri: Uri,
    headers: HeaderMap,
) -> ApiResult {
    let auth = &endpoint.gateway.auth;
    if !auth.sign_in() {
        let message = "sign-in is off, so /mcp needs no token";
        return Err(ApiError::new(Code::NotFound, Reason::NoSuchRoute, message));
    }
    let origin = endpoint.site.of(&uri, &headers)?.origin().ascii_serialization();
    let mut metadata = json!({
        "resource": format!("{origin}{PATH}"),
        "resource_name": "Charrette",
        "bearer_methods_supported": ["header"],
    });
    // Tokens from `charrette token` have no server that issues them.
    if let Some(issuer) = auth.provider() {
        metadata["authorization_servers"] = json!([issuer]);
    }
    Ok(Json(metadata).into_response())
}

/// Makes a 401 point to the metadata.
pub fn challenge(headers: &mut HeaderMap, site: &Url, has_token: bool) {
    let origin = site.origin().ascii_serialization();
    let error = if has_token { r#", error="invalid_token""# } else { "" };
    let challenge = format!(r#"Bearer resource_metadata="{origin}{METADATA_PATH}{PATH}"{error}"#);
    if let Ok(challenge) = challenge.parse() {
        headers.insert(header::WWW_AUTHENTICATE, challenge);
    }
}
