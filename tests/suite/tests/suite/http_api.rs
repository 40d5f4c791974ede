//! The shapes of the HTTP API: resources, errors, pages and request ids.

use charrette_stand_in::{Gate, StandIn};
use charrette_suite::{Api, Response, Setup, items, script, text};
use flate2::read::GzDecoder;
use reqwest::Method;
use serde_json::{Value, json};

const MIB: usize = 1024 * 1024;

/// Checks for the documented error, with a message that has `cause` in it.
#[track_caller]
fn assert_refused(response: Response, status: u16, code: &str, cause: &str) {
    assert_eq!(response.headers["content-type"], "application/json");
    let error = &response.expect(status)["error"];
    assert_eq!(error["code"], code, "{error}");
    assert!(!text(&error["reason"]).is_empty(), "{error}");
    assert!(text(&error["message"]).contains(cause), "{error}");
}

async fn post_raw(api: &Api, path: &str, body: impl Into<reqwest::Body>) -> Response {
    Response::of(api.request(Method::POST, path).body(body)).await
}

fn add(label: &str) -> Value {
    json!({"ops": [{"addNode": {"label": label}}]})
}

#[tokio::test]
async fn a_response_is_the_resource_itself_with_its_defaults_written_out() {
    let suite = Setup::new().up().await;
    let api = suite.api();

    let room = post_raw(&api, "/v1/rooms", "").await.expect(201);
    assert_eq!((&room["version"], &room["nodes"]), (&json!("0"), &json!([])));
    let path = format!("/v1/rooms/{}", text(&room["id"]));

    // As `curl -d` sends it.
    let rename = api.request(Method::PATCH, &path).body(r#"{"title": "Shop"}"#);
    let rename = rename.header("content-type", "application/x-www-form-urlencoded");
    assert_eq!(Response::of(rename).await.expect(200)["title"], "Shop");

    let change = api.post(&format!("{path}/changes"), add("API")).await.expect(200);
    let undo = format!("{path}/changes/{}/undo", text(&change["id"]));
    assert_eq!(post_raw(&api, &undo, "").await.expect(200)["version"], "2");
    let earlier = api.get(&format!("{path}?version=1")).await.expect(200);
    assert_eq!(earlier["nodes"][0]["label"], "API");

    let deleted = api.delete(&path).await;
    assert_eq!((deleted.status, deleted.bytes.len()), (204, 0));
    assert_eq!(api.get(&path).await.status, 404);
}

#[tokio::test]
async fn a_turn_is_202_as_it_starts_and_200_when_waited_for() {
    let (provider, gate) = (StandIn::start().await.unwrap(), Gate::new());
    provider.push(script::analysis("reply").held_by(&gate)).push(script::analysis("reply"));
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;

    let hello = json!({"message": {"text": "hello"}});
    let started = chat.api.post(&chat.path("/turns"), hello.clone()).await.expect(202);
    assert_eq!(started["status"], "TURN_STATUS_RUNNING");
    assert_refused(chat.turn(hello).await, 409, "FAILED_PRECONDITION", "running");

    gate.open();
    let wait = chat.path(&format!("/turns/{}?wait=true", text(&started["id"])));
    assert_eq!(chat.api.get(&wait).await.expect(200)["status"], "TURN_STATUS_COMPLETE");
    assert_eq!(chat.say("hello again").await["reply"]["text"], "Noted.");
}

#[tokio::test]
async fn a_request_that_cannot_be_read_is_refused_with_its_cause() {
    let suite = Setup::new().up().await;
    let api = suite.api();

    for (body, cause) in [
        ("{\"title\": ", "not valid JSON"),
        ("[]", "JSON object"),
        (r#"{"titel": "Shop"}"#, "unknown field `titel`"),
        (r#"{"title": 7}"#, "title"),
    ] {
        assert_refused(post_raw(&api, "/v1/rooms", body).await, 400, "INVALID_ARGUMENT", cause);
    }
    for (path, cause) in [
        ("/v1/rooms?pageSize=many", "pageSize"),
        ("/v1/rooms?pageToken=made-up", "pageToken"),
        ("/v1/rooms?colour=red", "colour"),
        ("/v1/rooms/%FF", "UTF-8"),
    ] {
        assert_refused(api.get(path).await, 400, "INVALID_ARGUMENT", cause);
    }
    assert_refused(api.get("/v1/room").await, 404, "NOT_FOUND", "/v1/room");

    let wrong_method = api.delete("/v1/rooms").await;
    assert!(wrong_method.headers["allow"].to_str().unwrap().contains("POST"));
    assert_refused(wrong_method, 405, "UNIMPLEMENTED", "DELETE");
}

#[tokio::test]
async fn an_unknown_id_is_404_and_says_which_kind() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;

    for id in ["nonsense", "%00", "019b0000-0000-7000-8000-000000000000"] {
        for (path, kind) in [
            (format!("/v1/rooms/{id}"), "room"),
            (format!("/v1/rooms/{id}/events"), "room"),
            (format!("/v1/sessions/{id}"), "session"),
            (format!("/v1/sessions/{id}/events"), "session"),
            (chat.path(&format!("/turns/{id}")), "turn"),
        ] {
            assert_refused(chat.api.get(&path).await, 404, "NOT_FOUND", kind);
        }
    }
}

#[tokio::test]
async fn empty_text_and_input_past_a_limit_are_refused_by_name_and_store_nothing() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    let (api, changes) = (&chat.api, chat.room_path("/changes"));

    for (message, cause) in [(" \n", "empty"), (&"x".repeat(32_001), "32000"), ("a\0b", "NUL")] {
        let refusal = chat.turn(json!({"message": {"text": message}})).await;
        assert_refused(refusal, 400, "INVALID_ARGUMENT", cause);
    }
    assert_refused(api.post(&changes, add(&"x".repeat(501))).await, 400, "INVALID_ARGUMENT", "500");
    let not_finite = json!({"ops": [{"addNode": {"label": "API", "x": "NaN", "y": 0}}]});
    assert_refused(api.post(&changes, not_finite).await, 400, "INVALID_ARGUMENT", "finite");

    let too_large = post_raw(api, &changes, vec![b' '; 2 * MIB + 1]).await;
    assert_refused(too_large, 413, "INVALID_ARGUMENT", "2 MiB");
    let unannounced = futures::stream::iter((0..3).map(|_| std::io::Result::Ok(vec![b' '; MIB])));
    let too_large = post_raw(api, &changes, reqwest::Body::wrap_stream(unannounced)).await;
    assert_refused(too_large, 413, "INVALID_ARGUMENT", "2 MiB");
    let too_large = post_raw(api, &chat.room_path("/import"), vec![b' '; 32 * MIB + 1]).await;
    assert_refused(too_large, 413, "INVALID_ARGUMENT", "32 MiB");

    assert_eq!(chat.room().await["version"], "0");
    assert_eq!(chat.session().await["messages"], json!([]));
}

#[tokio::test]
async fn pages_give_every_item_once() {
    let suite = Setup::new().up().await;
    let api = suite.api();
    let mut created = Vec::new();
    for _ in 0..5 {
        created.insert(0, api.new_room(json!({})).await);
    }

    let (mut listed, mut sizes, mut token) = (Vec::new(), Vec::new(), String::new());
    loop {
        let page = api.get(&format!("/v1/rooms?pageSize=2&pageToken={token}")).await.expect(200);
        listed.extend(items(&page["rooms"]).iter().map(|room| text(&room["id"]).to_owned()));
        sizes.push(items(&page["rooms"]).len());
        token = text(&page["nextPageToken"]).into();
        if token.is_empty() {
            break;
        }
    }
    assert_eq!((listed, sizes), (created, vec![2, 2, 1]));
}

#[tokio::test]
async fn a_repeated_request_id_returns_the_first_result_unless_the_body_differs() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    let api = &chat.api;

    let with_id = |mut body: Value| {
        body["requestId"] = "once".into();
        body
    };
    for (path, status, body, other) in [
        ("/v1/rooms".into(), 201, json!({"title": "A"}), json!({"title": "B"})),
        (chat.room_path("/changes"), 200, add("A"), add("B")),
        (chat.room_path("/sessions"), 201, json!({}), json!({"allowEdits": true})),
    ] {
        let first = api.post(&path, with_id(body.clone())).await.expect(status);
        assert_eq!(api.post(&path, with_id(body)).await.expect(status)["id"], first["id"]);
        assert_refused(api.post(&path, with_id(other)).await, 409, "ABORTED", "requestId");
    }

    let import = chat.room_path("/import?requestId=file");
    let first = post_raw(api, &import, "flowchart LR\n a --> b").await.expect(200);
    assert_eq!(post_raw(api, &import, "flowchart LR\n a --> b").await.expect(200), first);
    assert_eq!(chat.room().await["version"], "2");
}

#[tokio::test]
async fn an_export_is_a_download_that_cannot_run_as_a_page() {
    let suite = Setup::new().up().await;
    let api = suite.api();
    let room = api.new_room(json!({"title": "a\"; b=../<c>", "template": "microservices"})).await;

    for path in [format!("/v1/rooms/{room}"), "/v1/templates/microservices".into()] {
        let file = api.get(&format!("{path}/export?format=svg")).await;
        let header = |name: &str| file.headers[name].to_str().unwrap();
        assert!(header("content-type").starts_with("image/svg+xml"));
        assert!(header("content-security-policy").starts_with("sandbox; default-src 'none'"));
        assert_eq!(header("x-content-type-options"), "nosniff");
        let name = header("content-disposition").strip_prefix("attachment; filename=\"").unwrap();
        let name = name.split('"').next().unwrap();
        assert!(name.ends_with(".svg") && !name.contains(['/', ';', '<']), "{name}");
        assert!(file.text().contains("User Service"));

        let unknown = api.get(&format!("{path}/export?format=bmp")).await;
        assert_refused(unknown, 400, "INVALID_ARGUMENT", "bmp");
    }
}

#[tokio::test]
async fn the_app_is_served_at_its_addresses_under_a_strict_policy() {
    let suite = Setup::new().sign_in().up().await;

    for path in ["/", "/rooms/any"] {
        let page = suite.api().get(path).await;
        assert!(page.text().contains("<title>Charrette</title>"));
        assert_eq!(page.headers["cache-control"], "no-cache");
        let policy = page.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"));
    }
}

#[tokio::test]
async fn the_app_is_compressed_for_a_client_that_accepts_it() {
    let suite = Setup::new().up().await;
    let page = async |encodings| {
        Response::of(suite.api().request(Method::GET, "/").header("accept-encoding", encodings))
            .await
    };

    let gzipped = page("br, GZIP;q=0.5").await;
    assert_eq!(gzipped.headers["content-encoding"], "gzip");
    assert_eq!(gzipped.headers["vary"], "accept-encoding");
    let unpacked = std::io::read_to_string(GzDecoder::new(gzipped.bytes.as_slice())).unwrap();

    for encodings in ["identity", "br, gzip; q=0"] {
        let plain = page(encodings).await;
        assert!(!plain.headers.contains_key("content-encoding"), "{encodings}");
        assert_eq!(plain.text(), unpacked);
    }
}
