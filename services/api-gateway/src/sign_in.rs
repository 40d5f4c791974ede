//! What the web app must know to sign someone in. It asks before it has a token.

use axum::{Json, Router, routing::get};
use charrette_auth::OidcClient;
use serde_json::json;

use crate::Config;

/// Where the provider sends a browser back to.
pub const CALLBACK_PAGE: &str = "/sign-in";

pub fn router<S: Clone + Send + Sync + 'static>(
    config: &Config,
    client: Option<&OidcClient>,
) -> Router<S> {
    let provider = client.map(|OidcClient { issuer, id, audience }| {
        json!({
            "issuer": issuer.as_str(),
            "clientId": id,
            "audience": audience,
            "scope": config.oidc_scope,
        })
    });
    let settings = Json(json!({"provider": provider}));
    Router::new().route("/sign-in.json", get(async move || settings))
}

/// The origins that the app calls to get tokens.
pub fn origins(config: &Config, client: Option<&OidcClient>) -> Vec<String> {
    let urls = client.map(|client| &client.issuer).into_iter().chain(&config.oidc_origin);
    urls.map(|url| url.origin().ascii_serialization()).collect()
}
