//! Which credentials are accepted, and for how long.

use std::{
    future::{pending, ready},
    sync::{Arc, Weak},
};

use axum::{Json, Router, routing::get};
use charrette_proto::canvas::v1::{CreateRoomRequest, canvas_service_client::CanvasServiceClient};
use charrette_runtime::Service;
use charrette_suite::{Ports, Process, Setup, eventually};
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp, jwk::Jwk};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tonic::{Code, Request, transport::Channel};

use super::signed;

fn new_key() -> EncodingKey {
    let pair = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    EncodingKey::from_ec_der(&pair.serialize_der())
}

/// Serves a public key under the id `k1`. With no key, it never answers.
#[derive(Clone, Default)]
struct Provider {
    key: Arc<Mutex<Option<EncodingKey>>>,
    /// The requests that were left unanswered. Each lives for as long as its caller waits.
    hung: Arc<Mutex<Vec<Weak<()>>>>,
}

impl Provider {
    async fn listen(key: &EncodingKey) -> (Self, String) {
        let provider = Self { key: Arc::new(Mutex::new(Some(key.clone()))), ..Self::default() };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (served, discovery) = (provider.clone(), json!({"jwks_uri": format!("{origin}/jwks")}));
        let routes = Router::new()
            .route("/jwks", get(move || served.keys()))
            .route("/shop/.well-known/openid-configuration", get(async move || Json(discovery)));
        tokio::spawn(axum::serve(listener, routes).into_future());
        (provider, origin)
    }

    async fn start(key: &EncodingKey) -> (Self, Setup) {
        let (provider, origin) = Self::listen(key).await;
        let setup = Setup::new()
            .env("CHARRETTE_JWKS_URL", format!("{origin}/jwks"))
            .env("CHARRETTE_JWT_ISSUER", "https://id.test")
            .env("CHARRETTE_JWT_AUDIENCE", "charrette");
        (provider, setup)
    }

    async fn keys(self) -> Json<Value> {
        let Some(key) = self.key.lock().clone() else {
            let waiting = Arc::new(());
            self.hung.lock().push(Arc::downgrade(&waiting));
            return pending().await;
        };
        let mut jwk = Jwk::from_encoding_key(&key, Algorithm::ES256).unwrap();
        jwk.common.key_id = Some("k1".into());
        Json(json!({"keys": [jwk]}))
    }
}

fn good_claims() -> Value {
    let exp = get_current_timestamp() + 600;
    json!({"sub": "oidc|zoë", "iss": "https://id.test", "aud": "charrette", "exp": exp})
}

fn sign(claims: &Value, key: &EncodingKey, id: &str) -> String {
    let header = Header { kid: Some(id.into()), ..Header::new(Algorithm::ES256) };
    jsonwebtoken::encode(&header, claims, key).unwrap()
}

#[tokio::test]
async fn sign_in_does_not_wait_for_a_provider_that_hangs_and_a_withdrawn_key_ends() {
    let key = new_key();
    let (provider, setup) = Provider::start(&key).await;
    let suite = setup.env("CHARRETTE_JWKS_REFRESH", "1s").up().await;
    let api = suite.api().with_token(&sign(&good_claims(), &key, "k1"));
    api.get("/v1/rooms").await.expect(200);

    *provider.key.lock() = None;
    let hung = eventually("a refresh", || ready(provider.hung.lock().first().cloned())).await;
    api.get("/v1/rooms").await.expect(200);
    assert!(hung.upgrade().is_some(), "the answer came only when the fetch had been given up");

    *provider.key.lock() = Some(new_key());
    let refused = || async { (api.get("/v1/rooms").await.status == 401).then_some(()) };
    eventually("the old key to be refused", refused).await;
}

#[tokio::test]
async fn the_leeway_allows_for_a_clock_that_is_ahead() {
    let now = get_current_timestamp();
    let early =
        signed(json!({"sub": "ana", "nbf": now + 300, "exp": now + 900}), Setup::JWT_SECRET);
    for (leeway, status) in [("5s", 401), ("6m", 200)] {
        let suite = Setup::new().sign_in().env("CHARRETTE_JWT_LEEWAY", leeway).up().await;
        suite.api().with_token(&early).get("/v1/rooms").await.expect(status);
    }
}

#[tokio::test]
async fn an_oidc_token_needs_the_right_key_issuer_audience_and_claims() {
    let key = new_key();
    let (_provider, setup) = Provider::start(&key).await;
    let suite = setup.up().await;
    let good = good_claims();
    let info = async |token: &str| suite.api().with_token(token).get("/v1/info").await;

    assert_eq!(info(&sign(&good, &key, "k1")).await.expect(200)["user"], "oidc|zoë");

    let mut refused = vec![sign(&good, &new_key(), "k1"), sign(&good, &key, "k2")];
    refused.push(signed(good.clone(), "a secret, where only public keys are trusted"));
    for claim in ["iss", "aud"] {
        let mut wrong = good.clone();
        wrong[claim] = "another".into();
        refused.push(sign(&wrong, &key, "k1"));
    }
    for claim in ["sub", "exp", "iss", "aud"] {
        let mut lacking = good.clone();
        lacking.as_object_mut().unwrap().remove(claim);
        refused.push(sign(&lacking, &key, "k1"));
    }
    for (case, token) in refused.iter().enumerate() {
        assert_eq!(info(token).await.refusal(), (401, "TOKEN_INVALID"), "case {case}");
    }
}

#[tokio::test]
async fn an_issuer_and_a_client_id_are_enough_and_any_claim_may_be_the_user() {
    let key = new_key();
    let (_provider, origin) = Provider::listen(&key).await;
    let issuer = format!("{origin}/shop/");
    let setup = Setup::new()
        .env("CHARRETTE_JWT_ISSUER", &issuer)
        .env("CHARRETTE_OIDC_CLIENT_ID", "web")
        .env("CHARRETTE_JWT_USER_CLAIM", "oid");
    let suite = setup.up().await;
    let info = async |audience: &str, oid: Value| {
        let exp = get_current_timestamp() + 600;
        let claims =
            json!({"sub": "pairwise", "oid": oid, "iss": issuer, "aud": audience, "exp": exp});
        suite.api().with_token(&sign(&claims, &key, "k1")).get("/v1/info").await
    };

    assert_eq!(info("web", json!("42")).await.expect(200)["user"], "42");
    assert_eq!(info("another", json!("42")).await.refusal(), (401, "TOKEN_INVALID"));
    assert_eq!(info("web", Value::Null).await.refusal(), (401, "TOKEN_INVALID"));

    let provider = &suite.api().get("/sign-in.json").await.expect(200)["provider"];
    assert_eq!((&provider["issuer"], &provider["clientId"]), (&json!(issuer), &json!("web")));
    let page = suite.api().get("/sign-in").await;
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.ends_with(&format!("connect-src 'self' {origin}")), "{policy}");
}

#[tokio::test]
async fn the_service_token_acts_for_a_named_user_over_grpc_only() {
    let suite = Setup::new().sign_in().up().await;
    let channel = Channel::from_shared(suite.url(Service::Canvas)).unwrap().connect_lazy();
    let create_room = async |user: Option<&str>| {
        let mut request = Request::new(CreateRoomRequest::default());
        let credentials = format!("Bearer {}", Setup::SERVICE_TOKEN).parse().unwrap();
        request.metadata_mut().insert("authorization", credentials);
        if let Some(user) = user {
            request.metadata_mut().insert("x-charrette-user", user.parse().unwrap());
        }
        CanvasServiceClient::new(channel.clone()).create_room(request).await
    };

    assert_eq!(create_room(Some("ana")).await.unwrap().into_inner().room.unwrap().owner, "ana");
    assert_eq!(create_room(None).await.unwrap_err().code(), Code::Unauthenticated);
    assert_eq!(suite.api().with_token(Setup::SERVICE_TOKEN).get("/v1/rooms").await.status, 401);
}

#[tokio::test]
async fn removing_a_member_ends_their_streams() {
    let suite = Setup::new().sign_in().up().await;
    let owner = suite.api().as_user("owner");
    let room = owner.new_room(json!({})).await;
    let member = format!("/v1/rooms/{room}/members/editor");
    owner.put(&member, json!({"role": "MEMBER_ROLE_EDITOR"})).await.expect(200);
    let chat = suite.api().as_user("editor").chat(&room, json!({})).await;
    let of_room = chat.api.events(&chat.room_path("/events")).await;
    let of_session = chat.api.events(&chat.path("/events")).await;

    owner.delete(&member).await.expect(204);

    for mut stream in [of_room, of_session] {
        assert_eq!(stream.next_named("error").await.data["error"]["code"], "NOT_FOUND");
        assert!(stream.next().await.is_none());
    }
}

#[tokio::test]
async fn a_secret_short_enough_to_guess_neither_serves_nor_mints() {
    let setup = Setup::new().env("CHARRETTE_JWT_SECRET", "x".repeat(31));
    let data = tempfile::tempdir().unwrap();
    for args in [&["up", "--listen=127.0.0.1:0"][..], &["token"]] {
        let mut command = setup.command("charrette");
        command.args(args).env("CHARRETTE_DATA", data.path());
        let mut process = Process::spawn(command);

        assert!(!process.exit().await.success());
        assert!(process.log().contains("at least 32 bytes"), "{}", process.log());
    }
}

#[tokio::test]
async fn without_sign_in_no_server_listens_beyond_loopback() {
    let ports = Ports::claim();
    for service in Service::ALL {
        let mut command = Setup::new().command(service.name());
        command.arg(format!("--listen=0.0.0.0:{}", ports.address(0).port()));
        let mut process = Process::spawn(command);

        assert!(!process.exit().await.success());
        assert!(process.log().contains("--allow-unauthenticated"), "{}", process.log());
    }
}
