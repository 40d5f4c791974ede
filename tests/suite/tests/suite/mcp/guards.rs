//! What `/mcp` asks of a request, and the addresses that it gives.

use charrette_suite::{Mcp, Response, Setup, ToolResult};
use serde_json::json;

use super::shop;

#[tokio::test]
async fn without_sign_in_a_foreign_host_or_origin_is_refused() {
    let suite = Setup::new().up().await;
    let list = || Mcp::new(suite.api()).request("tools/list", json!({}));

    let rebound = Response::of(list().header("host", "other.test")).await;
    assert_eq!(rebound.refusal(), (403, "FOREIGN_HOST"));
    let foreign = Response::of(list().header("origin", "https://other.test")).await;
    assert_eq!(foreign.refusal(), (403, "FOREIGN_ORIGIN"));
    let own = Response::of(list().header("origin", suite.api().base_url())).await;
    assert_eq!(own.status, 200);
    assert!(!own.headers.contains_key("mcp-session-id"));
    assert_eq!(suite.api().get("/mcp").await.status, 405);
    assert_eq!(suite.api().get("/.well-known/oauth-protected-resource/mcp").await.status, 404);
}

#[tokio::test]
async fn with_sign_in_a_401_leads_to_the_provider_and_the_service_token_is_refused() {
    // No token in this test names a key, so none is fetched from the provider.
    let provider = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let issuer = format!("http://{}", provider.local_addr().unwrap());
    let setup = Setup::new().sign_in().env("CHARRETTE_JWKS_URL", format!("{issuer}/keys"));
    let setup =
        setup.env("CHARRETTE_JWT_ISSUER", &issuer).env("CHARRETTE_JWT_AUDIENCE", "charrette");
    let suite = setup.up().await;
    let (api, path) = (suite.api(), "/.well-known/oauth-protected-resource/mcp");
    let challenge = format!(r#"Bearer resource_metadata="{}{path}""#, api.base_url());

    for (api, error) in
        [(api.clone(), ""), (api.with_token(Setup::SERVICE_TOKEN), r#", error="invalid_token""#)]
    {
        let refused = Response::of(Mcp::new(api).request("tools/list", json!({}))).await;
        assert_eq!(refused.status, 401);
        assert_eq!(refused.headers["www-authenticate"], format!("{challenge}{error}"));
    }
    let metadata = api.get(path).await.expect(200);
    assert_eq!(metadata["resource"], format!("{}/mcp", api.base_url()));
    assert_eq!(metadata["authorization_servers"], json!([issuer]));
}

#[tokio::test]
async fn a_link_is_the_address_in_front_of_the_proxy() {
    for (setup, site) in [
        (Setup::new(), "https://proxy.test"),
        (Setup::new().env("CHARRETTE_PUBLIC_URL", "https://design.test"), "https://design.test"),
    ] {
        let suite = setup.up().await;
        let call =
            Mcp::new(suite.api()).tool_request("propose_change", json!({"proposal": shop()}));
        let call =
            call.header("x-forwarded-proto", "https").header("x-forwarded-host", "proxy.test");
        let result = ToolResult::of(&Response::of(call).await);
        assert_eq!(result.line("link"), format!("{site}/rooms/{}", result.line("room")));
    }
}

#[tokio::test]
async fn the_rate_limit_counts_each_user_apart() {
    let suite = Setup::new().sign_in().env("CHARRETTE_RATE_LIMIT", 1).up().await;
    let list =
        |user| Response::of(Mcp::new(suite.api().as_user(user)).request("tools/list", json!({})));
    let burst = futures::future::join_all((0..40).map(|_| list("ada"))).await;
    assert!(burst.iter().any(|response| response.refusal() == (429, "RATE_LIMITED")));
    assert_eq!(list("bo").await.status, 200);
}

#[tokio::test]
async fn a_large_import_fits_the_smallest_shares_and_a_larger_body_is_refused() {
    let setup = Setup::new().sign_in().env("CHARRETTE_MAX_UPLOADS", 1);
    let suite = setup.env("CHARRETTE_MAX_REQUESTS_PER_USER", 1).up().await;
    let mcp = Mcp::new(suite.api().as_user("ada"));
    let padded = |mib: usize| {
        let json = format!(r#"{{"nodes": [{{"label": "API"}}]{}}}"#, " ".repeat(mib << 20));
        json!({"text": json})
    };

    mcp.call("import_design", padded(5)).await.says("1 component");
    let long = Response::of(mcp.tool_request("import_design", padded(33))).await;
    assert_eq!(long.refusal(), (413, "BODY_TOO_LARGE"));
    let wide =
        Response::of(mcp.tool_request("list_rooms", json!({"query": vec![0; 30_000]}))).await;
    assert_eq!(wide.refusal(), (413, "BODY_TOO_LARGE"));
}
