//! Calls that wait for the designer.

use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{
    Chat, Mcp, Response, Setup, Suite, ToolResult, eventually, patiently, script, text,
};
use serde_json::json;

const TRACE_ID: &str = "4bf92f3577b34da6a3ce929d0e0e4736";

async fn only_chat(suite: &Suite, room: &str) -> Chat {
    let listed = suite.api().get(&format!("/v1/rooms/{room}/sessions")).await.expect(200);
    let session_id = text(&listed["sessions"][0]["id"]).into();
    Chat { api: suite.api(), room_id: room.into(), session_id }
}

#[tokio::test]
async fn a_turn_joins_the_callers_trace_and_a_repeat_calls_no_model() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    let mcp = Mcp::new(suite.api());
    provider.push(script::analysis("plan")).push(script::chain(&["Web", "API"]));

    let call = json!({
        "name": "ask_designer",
        "arguments": {"message": "a shop"},
        "_meta": {"traceparent": format!("00-{TRACE_ID}-00f067aa0ba902b7-01")},
    });
    let planned = ToolResult::of(&Response::of(mcp.request("tools/call", call)).await);
    let repeated = mcp.call("ask_designer", json!({"message": "a shop"})).await;

    assert_eq!(planned.says("Web -> API").line("plan"), repeated.line("plan"));
    assert_eq!(provider.call_count(), 2);
    let chat = only_chat(&suite, planned.line("room")).await;
    let turns = chat.api.get(&chat.path("/turns")).await.expect(200);
    assert_eq!(turns["turns"][0]["traceId"], TRACE_ID);
}

#[tokio::test]
async fn a_long_turn_reports_its_stage_and_is_cancelled_when_its_caller_leaves() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    let (mcp, room) = (Mcp::new(suite.api()), suite.api().new_room(json!({})).await);
    provider.push(script::analysis("plan")).push(Reply::hang());

    let arguments = json!({"room": room, "message": "a shop"});
    let call =
        json!({"name": "ask_designer", "arguments": arguments, "_meta": {"progressToken": 7}});
    patiently("the planning stage", async {
        let mut response = mcp.request("tools/call", call).send().await.unwrap();
        let mut events = Vec::new();
        while !String::from_utf8_lossy(&events).contains(r#""message":"Planning"#) {
            events.extend(response.chunk().await.unwrap().unwrap());
        }
        provider.wait_for_calls(2).await;
    })
    .await;

    let chat = only_chat(&suite, &room).await;
    eventually("the turn to be cancelled", || async {
        (chat.session().await["messages"][1]["errorCode"] == "CANCELLED").then_some(())
    })
    .await;
    provider.push(script::analysis("plan")).push(script::chain(&["Web", "API"]));
    mcp.call("ask_designer", arguments).await.says("A plan awaits approval");
}

#[tokio::test]
async fn the_earlier_revision_cancels_a_turn_with_a_notification() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    provider.push(Reply::hang());
    let send = |message: serde_json::Value| {
        let request = suite.api().request(reqwest::Method::POST, "/mcp");
        let request = request.header("accept", "application/json, text/event-stream");
        Response::of(request.header("mcp-protocol-version", "2025-11-25").json(&message))
    };

    let params = json!({"name": "ask_designer", "arguments": {"message": "a shop"}});
    let call = send(json!({"jsonrpc": "2.0", "id": 5, "method": "tools/call", "params": params}));
    let cancel = async {
        patiently("the model's call", provider.wait_for_calls(1)).await;
        let params = json!({"requestId": 5});
        send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})).await
    };
    tokio::join!(call, cancel);

    let rooms = suite.api().get("/v1/rooms").await.expect(200);
    let chat = only_chat(&suite, text(&rooms["rooms"][0]["id"])).await;
    assert_eq!(chat.session().await["messages"][1]["errorCode"], "CANCELLED");
}
