//! The `proposal` and `discard` inputs, over HTTP and gRPC. Neither calls a model.

use charrette_proto::{
    Reason,
    session::v1::{MessageKind, StartTurnRequest},
};
use charrette_runtime::{PeerArgs, Peers, Service, TlsArgs, status};
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, Setup, Suite, items, script, text};
use serde_json::{Value, json};
use tonic::Code;

async fn start() -> (StandIn, Suite, Chat) {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    (provider, suite, chat)
}

async fn propose(chat: &Chat, proposal: Value) -> Value {
    chat.turn(json!({"proposal": proposal})).await.expect(200)["reply"].take()
}

fn shop() -> Value {
    json!({
        "title": "Shop", "summary": "Takes orders.",
        "components": [
            {"name": "API", "kind": "service", "replicas": 2},
            {"name": "Orders", "kind": "database", "technology": "PostgreSQL"},
        ],
        "connections": [{"from": "API", "to": "Orders"}],
        "flows": [{"title": "Order", "steps": [{"from": "API", "to": "Orders", "text": "Stores it"}]}],
        "decisions": [{"title": "Store", "choice": "SQL", "nodes": ["Orders"]}],
        "sections": [{"title": "Risks", "text": "One region."}],
    })
}

/// Components of which each calls the next four.
fn mesh(size: usize) -> Value {
    let name = |number| format!("Part {number}");
    let component = |number| json!({"name": name(number), "responsibility": "Works. ".repeat(60)});
    let pairs = (0..size).flat_map(|from| (from + 1..size.min(from + 5)).map(move |to| (from, to)));
    let connections = pairs.map(|(from, to)| json!({"from": name(from), "to": name(to)}));
    json!({
        "components": (0..size).map(component).collect::<Value>(),
        "connections": connections.collect::<Value>(),
    })
}

#[tokio::test]
async fn a_proposal_is_stored_once_previewed_and_drawn_with_its_document() {
    let (provider, _suite, chat) = start().await;
    let request = json!({"proposal": shop(), "requestId": "r"});
    let turn = chat.turn(request.clone()).await.expect(200);
    assert_eq!(chat.turn(request).await.expect(200), turn);
    assert_eq!(turn["input"]["input"], "INPUT_KIND_PROPOSAL");
    assert!(text(&turn["input"]["text"]).starts_with("Proposal: Takes orders. (2 components, "));
    assert_eq!(turn["reply"]["kind"], "MESSAGE_KIND_PLAN");

    let preview = chat.api.get(&chat.path("/preview")).await.expect(200);
    let drawn = chat.generate().await["reply"].take();
    assert_eq!(
        drawn["text"],
        "Added 2 components and 1 connection to the canvas. \
         Wrote 1 flow, 1 decision and 2 sections in the document."
    );
    let room = chat.room().await;
    assert_eq!((&room["title"], items(&room["sections"]).len()), (&json!("Shop"), 2));
    assert_eq!((&preview["flows"], &preview["sections"]), (&room["flows"], &room["sections"]));
    assert_eq!(preview["decisions"][0]["id"], text(&room["decisions"][0]["id"]));
    assert_eq!(provider.call_count(), 0);
}

#[tokio::test]
async fn a_plan_may_change_only_the_document() {
    let (_provider, _suite, chat) = start().await;
    propose(&chat, shop()).await;
    chat.generate().await;
    propose(&chat, json!({"decisions": [{"title": "store", "choice": "A log"}]})).await;
    assert_eq!(chat.generate().await["reply"]["text"], "Wrote 1 decision in the document.");
    assert_eq!(chat.room().await["decisions"][0]["status"], "DECISION_STATUS_SUPERSEDED");

    chat.api.patch(&chat.path(""), json!({"allowEdits": true})).await.expect(200);
    propose(&chat, json!({"edits": [{"action": "drop", "target": "Order"}]})).await;
    let preview = chat.api.get(&chat.path("/preview")).await.expect(200);
    assert_eq!(preview["removedFlowIds"], json!([chat.room().await["flows"][0]["id"]]));
    assert_eq!(chat.generate().await["reply"]["text"], "Made 1 edit in the document.");
}

#[tokio::test]
async fn replacing_a_person_s_section_needs_edits_at_approval_too() {
    let (_provider, _suite, chat) = start().await;
    chat.change_room(json!([{"setSection": {"title": "Risks", "text": "Mine."}}])).await;
    chat.api.patch(&chat.path(""), json!({"allowEdits": true})).await.expect(200);
    propose(&chat, json!({"sections": [{"title": "Risks", "text": "Theirs."}]})).await;
    chat.api.patch(&chat.path(""), json!({"allowEdits": false})).await.expect(200);

    assert_eq!(chat.turn(json!({"generate": {}})).await.refusal(), (409, "EDITS_NOT_ALLOWED"));
}

#[tokio::test]
async fn the_largest_proposal_is_planned_whole_and_a_larger_one_is_refused() {
    let (_provider, _suite, chat) = start().await;
    for (proposal, words) in [
        (mesh(301), "proposal.components has 301 entries: the limit is 300"),
        (json!({"connections": vec![json!({}); 1_201]}), "the limit is 1200"),
        (json!({"flows": [{"steps": vec![json!({}); 9_999]}]}), "proposal.flows.steps"),
        (json!({"summary": "a\0"}), "NUL"),
    ] {
        let refused = chat.turn(json!({"proposal": proposal})).await.expect(400);
        assert!(text(&refused["error"]["message"]).contains(words), "{refused}");
    }
    assert_eq!(chat.session().await["cursor"], "0");

    propose(&chat, mesh(300)).await;
    let plan = &chat.session().await["undrawnPlan"];
    assert_eq!((items(&plan["components"]).len(), items(&plan["connections"]).len()), (300, 1_190));
}

#[tokio::test]
async fn a_discard_drops_the_undrawn_plan_and_no_other() {
    let (provider, _suite, chat) = start().await;
    let discard = |plan_id: &str| chat.turn(json!({"discard": {"planId": plan_id}}));
    assert_eq!(discard("").await.refusal(), (409, "NO_PLAN"));
    let plan = propose(&chat, shop()).await["plan"].take();
    assert_eq!(discard("another").await.refusal(), (409, "STALE_PLAN"));

    let turn = discard(text(&plan["id"])).await.expect(200);
    assert_eq!(turn["input"]["input"], "INPUT_KIND_DISCARD");
    assert_eq!(turn["reply"]["text"], "Discarded the plan. Nothing was drawn.");
    assert_eq!(chat.turn(json!({"generate": {}})).await.refusal(), (409, "NO_PLAN"));
    assert_eq!((&chat.room().await["version"], provider.call_count()), (&json!("0"), 0));
}

#[tokio::test]
async fn a_grpc_caller_proposes_discards_and_draws() {
    let (provider, suite, chat) = start().await;
    let urls = PeerArgs { session_url: vec![suite.url(Service::Session)], ..Default::default() };
    let peers = Peers::new(Service::ApiGateway, &urls, &TlsArgs::default(), None);
    let turn = async |input: Value| {
        let input = serde_json::from_value(input).unwrap();
        let request = StartTurnRequest { session_id: chat.session_id.clone(), wait: true, ..input };
        let response = peers.session().unwrap().start_turn(request).await;
        let response = response.map_err(|it| (it.code(), status::known_reason(&it)))?;
        Ok::<_, (Code, _)>(response.into_inner().turn.unwrap().reply.unwrap().kind())
    };
    let no_plan = Err((Code::FailedPrecondition, Some(Reason::NoPlan)));

    for (input, outcome) in [
        (json!({"discard": {}}), no_plan),
        (json!({"proposal": mesh(301)}), Err((Code::InvalidArgument, Some(Reason::InvalidValue)))),
        (json!({"proposal": mesh(3)}), Ok(MessageKind::Plan)),
        (json!({"discard": {}}), Ok(MessageKind::Text)),
        (json!({"generate": {}}), no_plan),
        (json!({"proposal": shop()}), Ok(MessageKind::Plan)),
        (json!({"generate": {}}), Ok(MessageKind::Result)),
    ] {
        assert_eq!(turn(input).await, outcome);
    }
    let room = chat.room().await;
    assert_eq!((items(&room["nodes"]).len(), items(&room["flows"]).len()), (2, 1));
    assert_eq!(provider.call_count(), 0);
}

#[tokio::test]
async fn the_agent_s_markdown_and_its_discard_reach_the_session() {
    let (provider, _suite, chat) = start().await;
    propose(&chat, shop()).await;
    let mut answer = script::analysis_json("reply");
    answer["reply"] = "It uses **SQL**.".into();
    provider.push(Reply::json(answer)).push(script::analysis("discard"));

    let reply = chat.say("which store does it use?").await["reply"].take();
    assert_eq!(
        (text(&reply["text"]), text(&reply["markdown"])),
        ("It uses SQL.", "It uses **SQL**.")
    );
    assert!(chat.session().await["undrawnPlan"].is_object());
    chat.say("never mind").await;
    assert!(chat.session().await["undrawnPlan"].is_null());
}
