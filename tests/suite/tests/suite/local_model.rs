//! Whole conversations with a real llama.cpp server. `.ci/llama` provides one.
//!
//! Its model is too small to design well, so nothing here judges a design.

use std::{collections::HashSet, env, io::Write};

use charrette_proto::ErrorCode;
use charrette_suite::{Chat, Response, Setup, items, text};
use reqwest::Method;
use serde_json::{Value, json};

const URL_VARIABLE: &str = "CHARRETTE_TEST_LLAMA_URL";

/// Left alone, so small a model repeats itself until its output is cut off. What it says varies
/// with the CPU, so the longest reply that these bounds allow must fit the output limit.
const MODEL_CONFIG: &str = "
    [[rules]]
    max_items = 1
    max_length = 24
    max_output_tokens = 1500
    extra_body = { seed = 1 }";

/// Each is tried in turn, until one leads to a plan.
const REQUESTS: [&str; 3] = [
    "A URL shortener with a web app, an API and a database",
    "An online shop with a cart and payments",
    "A chat app with a message queue",
];

#[tokio::test]
#[ignore = "needs llama.cpp: .ci/run local_model"]
async fn every_turn_settles_and_a_plan_from_the_model_is_drawn() {
    let url = env::var(URL_VARIABLE).expect("run this under .ci/llama");
    let mut config = tempfile::NamedTempFile::new().unwrap();
    config.write_all(MODEL_CONFIG.as_bytes()).unwrap();
    let suite = Setup::new()
        .env("CHARRETTE_MODEL", "llamacpp:smollm2")
        .env("LLAMACPP_BASE_URL", url)
        .env("CHARRETTE_MODEL_CONFIG", config.path().display())
        // The model runs on a CPU, at as little as a few tokens a second.
        .env("CHARRETTE_ANALYZE_TIMEOUT", "240s")
        .env("CHARRETTE_PLAN_TIMEOUT", "300s")
        .env("CHARRETTE_REPAIR_TIMEOUT", "30s")
        .env("CHARRETTE_TURN_TIMEOUT", "600s")
        .up()
        .await;

    let api = suite.api();
    for request in REQUESTS {
        // The model puts edits in its plans unasked, and an add-only session declines those.
        let chat = api.chat(&api.new_room(json!({})).await, json!({"allowEdits": true})).await;
        if let Some(plan) = converse(&chat, request).await {
            let result = &turn(&chat, json!({"generate": {}})).await["reply"];
            assert_eq!(result["kind"], "MESSAGE_KIND_RESULT", "{result}");
            let room = valid_room(&chat).await;
            assert_eq!(values(&room["nodes"], "label"), values(&plan["components"], "name"));

            turn(&chat, json!({"message": {"text": "What does the database hold?"}})).await;
            assert_eq!(valid_room(&chat).await, room, "nothing was approved");
            return;
        }
    }
    panic!("no conversation led to a plan:\n{}", suite.process.log());
}

/// Sends the request, and skips ahead if that gives no plan.
async fn converse(chat: &Chat, request: &str) -> Option<Value> {
    for input in [json!({"message": {"text": request}}), json!({"skip": {}})] {
        let turn = turn(chat, input).await;
        assert!(items(&valid_room(chat).await["nodes"]).is_empty(), "nothing was approved");
        if turn["reply"]["kind"] == "MESSAGE_KIND_PLAN" {
            let step = items(&turn["steps"]).iter().find(|step| step["name"] == "plan").unwrap();
            assert!(step["model"] == "smollm2" && step["outputTokens"] != 0, "{step}");
            return Some(turn["reply"]["plan"].clone());
        }
    }
    None
}

/// Runs a turn, which may outlast the harness's patience, and checks that it ended in a valid
/// reply or a friendly error.
async fn turn(chat: &Chat, input: Value) -> Value {
    let request = chat.api.request(Method::POST, &chat.path("/turns?wait=true")).json(&input);
    let turn = Response::try_of(request).await.unwrap().expect(200);
    let reply = &turn["reply"];
    println!("{} {} {}", reply["kind"], reply["text"], turn["steps"]);
    let failed = reply["kind"] == "MESSAGE_KIND_ERROR";
    assert_eq!(turn["status"], if failed { "TURN_STATUS_FAILED" } else { "TURN_STATUS_COMPLETE" });
    match text(&reply["kind"]) {
        "MESSAGE_KIND_ERROR" => {
            let code = ErrorCode::parse(text(&reply["errorCode"]));
            assert!(matches!(code, Some(ErrorCode::Generic | ErrorCode::Timeout)), "{reply}");
            let words = text(&reply["text"]);
            assert!(words.to_lowercase().contains("try") && !words.contains('{'), "{words}");
        }
        "MESSAGE_KIND_QUESTIONS" => {
            assert!((1..=3).contains(&items(&reply["questions"]["questions"]).len()));
        }
        "MESSAGE_KIND_PLAN" => assert!(items(&reply["plan"]["components"]).len() <= 24),
        _ => assert!(!text(&reply["text"]).is_empty(), "{reply}"),
    }
    turn
}

async fn valid_room(chat: &Chat) -> Value {
    let room = chat.room().await;
    let ids = values(&room["nodes"], "id");
    assert_eq!(ids.len(), items(&room["nodes"]).len(), "a repeated id in {room}");
    assert!(items(&room["nodes"]).iter().all(|node| node["x"].is_number()), "unplaced: {room}");
    for end in ["source", "target"] {
        assert!(values(&room["edges"], end).is_subset(&ids), "a dangling edge in {room}");
    }
    room
}

fn values<'a>(list: &'a Value, field: &str) -> HashSet<&'a str> {
    items(list).iter().map(|item| text(&item[field])).collect()
}
