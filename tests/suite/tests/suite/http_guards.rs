//! What the gateway checks before any service hears of a request.

use charrette_runtime::Service;
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Api, Ports, Process, Response, Setup, eventually, items, script};
use reqwest::Method;
use serde_json::json;

const WIKI: &str = "https://wiki.test";

async fn send(api: &Api, method: Method, headers: &[(&str, &str)]) -> Response {
    let request = api.request(method, "/v1/rooms");
    Response::of(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value))).await
}

#[tokio::test]
async fn with_sign_in_off_a_foreign_host_or_origin_is_refused() {
    let suite = Setup::new().env("CHARRETTE_ALLOWED_HOST", "design.test").up().await;
    let api = suite.api();

    let rebound = [("host", "other.test"), ("origin", "http://other.test")];
    assert_eq!(send(&api, Method::POST, &rebound).await.refusal(), (403, "FOREIGN_HOST"));
    let foreign = send(&api, Method::POST, &[("origin", "http://other.test")]).await;
    assert_eq!(foreign.refusal(), (403, "FOREIGN_ORIGIN"));
    assert_eq!(api.get("/v1/rooms").await.expect(200)["rooms"], json!([]));

    send(&api, Method::POST, &[("origin", api.base_url())]).await.expect(201);
    send(&api, Method::POST, &[("host", "design.test")]).await.expect(201);
}

#[tokio::test]
async fn only_listed_origins_get_cors_headers_and_they_get_them_on_errors_too() {
    let suite = Setup::new().sign_in().env("CHARRETTE_CORS_ORIGIN", WIKI).up().await;
    let (nobody, ada) = (suite.api(), suite.api().as_user("ada"));

    let preflight = [
        ("origin", WIKI),
        ("access-control-request-method", "PATCH"),
        ("access-control-request-headers", "authorization"),
    ];
    let allowed = send(&nobody, Method::OPTIONS, &preflight).await;
    assert_eq!(allowed.status, 200);
    assert_eq!(allowed.headers["access-control-allow-origin"], WIKI);
    assert_eq!(allowed.headers["access-control-allow-headers"], "authorization");

    let unsigned = send(&nobody, Method::GET, &[("origin", WIKI)]).await;
    assert_eq!(unsigned.refusal(), (401, "NO_TOKEN"));
    assert_eq!(unsigned.headers["access-control-allow-origin"], WIKI);
    assert_eq!(unsigned.headers["www-authenticate"], "Bearer");

    let unlisted = send(&ada, Method::GET, &[("origin", "https://other.test")]).await;
    assert!(!unlisted.headers.contains_key("access-control-allow-origin"));
}

#[tokio::test]
async fn the_user_is_the_token_s_subject_whatever_else_the_request_claims() {
    let suite = Setup::new().sign_in().up().await;
    let claim = [("x-charrette-user", "bo")];

    let room = send(&suite.api().as_user("ada"), Method::POST, &claim).await.expect(201);
    assert_eq!(room["owner"], "ada");
    let service = suite.api().with_token(Setup::SERVICE_TOKEN);
    assert_eq!(send(&service, Method::GET, &claim).await.refusal(), (401, "TOKEN_INVALID"));
}

#[tokio::test]
async fn a_user_over_their_rate_gets_429_and_others_do_not() {
    let suite = Setup::new().sign_in().env("CHARRETTE_RATE_LIMIT", 1).up().await;
    let ada = suite.api().as_user("ada");

    let limited = eventually("the limit", || async {
        let burst = futures::future::join_all((0..20).map(|_| ada.get("/v1/templates"))).await;
        burst.into_iter().find(|response| response.status != 200)
    })
    .await;

    assert_eq!(limited.refusal(), (429, "RATE_LIMITED"));
    assert_eq!(limited.headers["retry-after"], "1");
    suite.api().as_user("bo").get("/v1/templates").await.expect(200);
    ada.get("/readyz").await.expect(200);
}

#[tokio::test]
async fn requests_past_the_limit_are_shed_but_liveness_is_not() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::hang());
    let (suite, ports) = (Setup::new().provider(&provider).up().await, Ports::claim());
    // A gateway of its own, since under `up` the services behind it would have the limit too.
    let setup = Setup::new()
        .env("CHARRETTE_MAX_IN_FLIGHT", 1)
        .env("CHARRETTE_LISTEN", ports.address(0))
        .env("CHARRETTE_SESSION_URL", suite.url(Service::Session))
        .env("CHARRETTE_CANVAS_URL", suite.url(Service::Canvas));
    let mut gateway = Process::spawn(setup.command(Service::ApiGateway.name()));
    let api = Api::new(&ports.url(0));
    api.wait_until_ready(&mut gateway).await;
    let chat = api.chat_in_new_room().await;

    tokio::select! {
        turn = chat.say("a shop") => panic!("the turn should still be waiting: {turn}"),
        () = async {
            provider.wait_for_calls(1).await;
            let shed = chat.api.get("/v1/templates").await;
            assert_eq!(shed.refusal(), (503, "OVERLOADED"));
            assert!(shed.headers.contains_key("retry-after"));
            chat.api.get("/healthz").await.expect(200);
        } => {}
    }
}

#[tokio::test]
async fn a_stream_past_the_limit_is_shed_until_another_closes() {
    let suite = Setup::new().env("CHARRETTE_MAX_STREAMS", 1).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let path = chat.room_path("/events");

    let only = chat.api.events(&path).await;
    assert_eq!(chat.api.get(&path).await.refusal(), (503, "OVERLOADED"));
    drop(only);

    eventually("a free slot", || async {
        chat.api.request(Method::GET, &path).send().await.ok()?.error_for_status().ok()
    })
    .await;
}

#[tokio::test]
async fn a_turn_continues_its_caller_s_trace_and_requests_are_counted_by_route() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(script::always_plans);
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";

    let request = chat.api.request(Method::POST, &chat.path("/turns?wait=true"));
    let request = request.header("traceparent", format!("00-{trace}-00f067aa0ba902b7-01"));
    let turn =
        Response::of(request.json(&json!({"message": {"text": "a shop"}}))).await.expect(200);
    assert_eq!((&turn["traceId"], items(&turn["steps"]).len()), (&json!(trace), 2));

    chat.api.get("/made-up").await.expect(404);
    let metrics = suite.metrics().await;
    let series = r#"{method="POST",route="/v1/sessions/{sessionId}/turns",status="200"} 1"#;
    assert!(metrics.contains(&format!("charrette_http_server_duration_seconds_count{series}")));
    assert!(!metrics.contains("made-up") && !metrics.contains(&chat.session_id));
}
