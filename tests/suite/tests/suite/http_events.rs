//! Server-sent events, and waiting for a turn, while connections and replicas come and go.

use std::time::Duration;

use charrette_auth::{AuthArgs, Secret, User};
use charrette_runtime::Service;
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, Events, Setup, eventually, items, patiently, script};
use reqwest::Method;
use serde_json::json;

async fn add(chat: &Chat, label: &str) {
    chat.change_room(json!([{"addNode": {"label": label}}])).await;
}

async fn resumed(chat: &Chat, path: &str, last_event_id: &str) -> Events {
    Events::open(chat.api.request(Method::GET, path).header("last-event-id", last_event_id)).await
}

#[tokio::test]
async fn a_stream_gives_an_id_at_once_and_asks_proxies_not_to_buffer() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    add(&chat, "API").await;

    let path = chat.room_path(&format!("/events?session={}", chat.session_id));
    let mut response = chat.api.request(Method::GET, &path).send().await.unwrap();
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    assert_eq!(response.headers()["x-accel-buffering"], "no");
    let first = patiently("the first bytes", response.chunk()).await.unwrap().unwrap();
    assert!(first.starts_with(b"id: 1:0\n"), "{first:?}");
}

#[tokio::test]
async fn a_room_stream_resumes_after_an_id_and_the_header_wins() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    for label in ["A", "B", "C"] {
        add(&chat, label).await;
    }

    let mut from_now = chat.api.events(&chat.room_path("/events")).await;
    let mut from_query = chat.api.events(&chat.room_path("/events?after=1")).await;
    let mut from_header = resumed(&chat, &chat.room_path("/events?after=0"), "2").await;
    add(&chat, "D").await;

    for (events, versions) in [
        (&mut from_now, ["4"].as_slice()),
        (&mut from_query, &["2", "3", "4"]),
        (&mut from_header, &["3", "4"]),
    ] {
        for version in versions {
            let change = events.next_named("change").await;
            assert_eq!((change.id.as_str(), &change.data["version"]), (*version, &json!(version)));
        }
    }
    let bad = chat.api.get(&chat.room_path("/events?after=soon")).await;
    assert_eq!(bad.refusal(), (400, "BAD_EVENT_ID"));
}

#[tokio::test]
async fn one_stream_carries_a_room_and_a_session_and_resumes_both() {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::analysis("plan"));
    provider.push(script::chain(&["Web", "API"]).token_by_token(Duration::from_millis(5)));
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let path = chat.room_path(&format!("/events?session={}", chat.session_id));
    let mut live = chat.api.events(&path).await;

    let turn = chat.begin("a shop").await;
    assert_eq!(live.next_named("stage").await.data["turnId"], turn);
    assert!(live.next_named("partial").await.data["plan"].is_object());
    let plan = live.next_named("message").await;
    assert_eq!((plan.id.as_str(), &plan.data["kind"]), ("0:2", &json!("MESSAGE_KIND_PLAN")));

    let cursor = json!({"clientId": "tab", "cursor": {"x": 1, "y": 2}});
    chat.api.post(&chat.room_path("/presence"), cursor).await.expect(200);
    assert_eq!(live.next_named("presence").await.data["clientId"], "tab");

    chat.generate().await;
    let (mut caught_up, mut missed) = (resumed(&chat, &path, &plan.id).await, Vec::new());
    while missed.last().is_none_or(|(_, id)| id != "1:4") {
        missed.extend(caught_up.next().await.map(|event| (event.name, event.id)));
    }
    missed.sort();
    let names: Vec<_> = missed.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["change", "message", "message"]);

    let mut session_only = resumed(&chat, &chat.path("/events"), "3").await;
    let result = session_only.next_named("message").await;
    assert_eq!((result.id.as_str(), &result.data["kind"]), ("4", &json!("MESSAGE_KIND_RESULT")));
}

#[tokio::test]
async fn a_deleted_room_ends_its_stream_with_an_error_event() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    let mut events = chat.api.events(&chat.room_path("/events")).await;

    chat.api.delete(&chat.room_path("")).await.expect(204);

    assert_eq!(events.next_named("error").await.data["error"]["code"], "NOT_FOUND");
    assert!(events.next().await.is_none());
}

#[tokio::test]
async fn a_room_s_stream_outlives_the_session_that_was_added_to_it() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    let path = chat.room_path(&format!("/events?session={}", chat.session_id));
    let mut with_room = chat.api.events(&path).await;
    let mut alone = chat.api.events(&chat.path("/events")).await;

    chat.api.delete(&chat.path("")).await.expect(204);

    for (events, name) in [(&mut with_room, "detached"), (&mut alone, "error")] {
        assert_eq!(events.next_named(name).await.data["error"]["reason"], "SESSION_NOT_FOUND");
    }
    assert!(alone.next().await.is_none());
    add(&chat, "API").await;
    assert_eq!(with_room.next_named("change").await.id, "1:0");
    assert_eq!(chat.api.get(&path).await.refusal(), (404, "SESSION_NOT_FOUND"));
}

#[tokio::test]
async fn a_room_s_stream_refuses_a_session_of_another_room() {
    let suite = Setup::new().up().await;
    let (here, there) =
        (suite.api().chat_in_new_room().await, suite.api().chat_in_new_room().await);

    let path = here.room_path(&format!("/events?session={}", there.session_id));

    assert_eq!(here.api.get(&path).await.refusal(), (400, "WRONG_ROOM"));
}

#[tokio::test]
async fn a_stream_ends_when_its_token_runs_out() {
    let suite = Setup::new().sign_in().up().await;
    let chat = suite.api().as_user("ada").chat_in_new_room().await;
    let auth = AuthArgs { jwt_secret: Some(Secret::new(Setup::JWT_SECRET)), ..Default::default() };

    // On a slow machine a token may run out before its stream has opened.
    let mut events = eventually("a stream to open", || {
        let token = charrette_auth::mint(&auth, &User::new("ada").unwrap(), Duration::ZERO);
        let api = suite.api().with_token(&token.unwrap());
        let request = api.request(Method::GET, &chat.room_path("/events"));
        async { Events::try_open(request).await.ok() }
    })
    .await;

    assert_eq!(events.next_named("error").await.data["error"]["reason"], "TOKEN_EXPIRED");
    assert!(events.next().await.is_none());
}

#[tokio::test]
async fn a_stream_misses_and_repeats_nothing_when_the_service_behind_it_is_killed() {
    let mut cluster = Setup::new().cluster(1).await;
    let chat = cluster.api(0).chat_in_new_room().await;
    let mut events = chat.api.events(&chat.room_path("/events")).await;
    add(&chat, "Before").await;
    assert_eq!(events.next().await.unwrap().id, "1");

    cluster.process(Service::Canvas, 0).kill();
    assert_eq!(chat.api.get("/readyz").await.refusal(), (503, "NOT_READY"));
    assert_eq!(chat.api.get("/healthz").await.status, 200);
    cluster.restart(Service::Canvas, 0).await;
    chat.api.wait_until_ready(cluster.process(Service::Canvas, 0)).await;
    add(&chat, "After").await;

    assert_eq!(events.next_named("change").await.id, "2");
}

#[tokio::test]
async fn waiting_for_a_turn_outlasts_the_session_replica_that_took_it() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::hang()).respond(script::always_plans);
    let setup = Setup::new().provider(&provider).env("CHARRETTE_LEASE", "2s");
    let mut cluster = setup.cluster(1).await;
    let chat = cluster.api(0).chat_in_new_room().await;

    let (turn, ()) = tokio::join!(chat.say("a shop"), async {
        provider.wait_for_calls(1).await;
        cluster.restart(Service::Session, 0).await;
    });

    assert_eq!(turn["reply"]["kind"], "MESSAGE_KIND_PLAN");
    assert_eq!(items(&chat.api.get(&chat.path("/turns")).await.expect(200)["turns"]).len(), 1);
}
