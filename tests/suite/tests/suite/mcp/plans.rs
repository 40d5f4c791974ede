//! Proposing, mending and applying.

use charrette_suite::{Api, Chat, Mcp, Setup, items, text};
use serde_json::{Value, json};

use super::{draw, shop};

/// The conversation that the tools use, as the user's browser has it.
async fn agents_chat(api: &Api, room: &str) -> Chat {
    let listed = api.get(&format!("/v1/rooms/{room}/sessions")).await.expect(200);
    let session = items(&listed["sessions"]).iter().find(|it| it["title"] == "Coding agent");
    Chat {
        api: api.clone(),
        room_id: room.into(),
        session_id: text(&session.unwrap()["id"]).into(),
    }
}

fn risks(room: &str, risk: &str) -> Value {
    json!({"room": room, "proposal": {"sections": [{"title": "Risks", "text": risk}]}})
}

#[tokio::test]
async fn calls_repeated_on_two_replicas_make_one_room_and_draw_once() {
    let cluster = Setup::new().cluster(2).await;
    let [one, other] = [0, 1].map(|replica| Mcp::new(cluster.api(replica)));
    let proposal = json!({"title": "Shop", "proposal": shop()});

    let (first, second) = tokio::join!(
        one.call("propose_change", proposal.clone()),
        other.call("propose_change", proposal.clone()),
    );
    let third = other.call("propose_change", proposal).await;
    for repeat in [&second, &third] {
        assert_eq!(
            [repeat.line("room"), repeat.line("plan")],
            [first.line("room"), first.line("plan")]
        );
    }

    let approval = json!({"room": first.line("link"), "plan": first.line("plan")});
    tokio::join!(
        one.call("apply_plan", approval.clone()),
        other.call("apply_plan", approval.clone())
    );
    other.call("apply_plan", approval).await.says("already drawn");
    let rooms = cluster.api(0).get("/v1/rooms").await.expect(200);
    let [room] = items(&rooms["rooms"]) else { panic!("{rooms}") };
    assert_eq!((&room["version"], &room["nodeCount"]), (&json!("1"), &json!(3)));
}

#[tokio::test]
async fn a_finding_is_mended_by_proposing_again_or_accepted_with_a_reason() {
    let suite = Setup::new().up().await;
    let mcp = Mcp::new(suite.api());
    let mut flawed = shop();
    flawed["connections"] = json!([
        {"from": "Web", "to": "API"}, {"from": "Web", "to": "Orders DB"}, {"from": "API", "to": "Nowhere"},
    ]);
    let first = mcp.call("propose_change", json!({"proposal": flawed})).await;
    first.says("exposed-store (error)").says("Problems:").says("Nowhere");
    let room = first.line("room");

    let mended = mcp.call("propose_change", json!({"room": room, "proposal": shop()})).await;
    mended.says("no problems and no new review findings").says("replaces the plan");
    let stale = mcp.fail("apply_plan", json!({"room": room, "plan": first.line("plan")})).await;
    assert!(stale.contains(&format!("plan: {}", mended.line("plan"))), "{stale}");

    let again = mcp.call("propose_change", json!({"room": room, "proposal": flawed})).await;
    mcp.call("apply_plan", json!({"room": room, "plan": again.line("plan")})).await;
    let acceptance = json!({"room": room, "rule": "exposed-store", "reason": "A prototype."});
    mcp.call("accept_finding", acceptance.clone()).await;
    mcp.call("accept_finding", acceptance).await.says("already accepted");
    mcp.call("review_design", json!({"room": room})).await.says("No open findings");
    mcp.call("read_design", json!({"room": room})).await.says("A prototype.");
}

#[tokio::test]
async fn a_removal_is_marked_and_obeys_the_users_switch_and_approval() {
    let suite = Setup::new().up().await;
    let mcp = Mcp::new(suite.api());
    let room = draw(&mcp, shop()).await;
    let chat = agents_chat(&suite.api(), &room).await;
    let removal =
        json!({"room": room, "proposal": {"edits": [{"action": "remove", "target": "Web"}]}});
    let session = chat.path("");
    let allow =
        async |edits| chat.api.patch(&session, json!({"allowEdits": edits})).await.expect(200);

    allow(false).await;
    assert!(mcp.fail("propose_change", removal.clone()).await.contains("Allow edits"));
    allow(true).await;
    let proposed = mcp.call("propose_change", removal).await;
    proposed.says("Destructive changes:").says("This plan is destructive");
    let approval = json!({"room": room, "plan": proposed.line("plan")});
    allow(false).await;
    assert!(mcp.fail("apply_plan", approval.clone()).await.contains("Allow edits"));

    allow(true).await;
    chat.generate().await;
    mcp.call("apply_plan", approval).await.says("already drawn");
    assert_eq!(items(&chat.room().await["nodes"]).len(), 2);
}

#[tokio::test]
async fn a_proposal_that_cuts_a_flow_says_so_before_it_is_drawn() {
    let suite = Setup::new().up().await;
    let (mcp, mut design) = (Mcp::new(suite.api()), shop());
    let steps = json!([{"from": "Web", "to": "API"}, {"from": "API", "to": "Orders DB"}]);
    design["flows"] = json!([{"title": "Order", "steps": steps}]);
    let room = draw(&mcp, design).await;

    let removal = json!({"edits": [{"action": "remove", "target": "Orders DB"}]});
    let proposed = mcp.call("propose_change", json!({"room": room, "proposal": removal})).await;
    proposed.says("Problems:").says(r#"Removed step 2 of the flow "Order""#);
}

#[tokio::test]
async fn a_proposal_leaves_the_users_plans_and_questions_alone() {
    let suite = Setup::new().up().await;
    let (api, mcp) = (suite.api(), Mcp::new(suite.api()));
    let own = api.chat_in_new_room().await;
    own.turn(json!({"proposal": shop()})).await.expect(200);
    let before = own.session().await;
    mcp.call("propose_change", risks(&own.room_id, "One region.")).await;
    assert_eq!(own.session().await, before);

    // The user goes on in the coding agent's conversation, first to questions and then to a plan.
    let shared = agents_chat(&api, &own.room_id).await;
    shared.turn(json!({"discard": {}})).await.expect(200);
    assert_eq!(shared.say("a chat app").await["reply"]["kind"], "MESSAGE_KIND_QUESTIONS");
    let before = shared.session().await;
    mcp.call("propose_change", risks(&own.room_id, "No backups.")).await.says("They are kept");
    assert_eq!(shared.session().await, before);

    let shared = agents_chat(&api, &own.room_id).await;
    shared.say("a chat app").await;
    assert_eq!(shared.skip().await["reply"]["kind"], "MESSAGE_KIND_PLAN");
    let before = shared.session().await;
    mcp.call("propose_change", risks(&own.room_id, "No alerts.")).await.says("They are kept");
    assert_eq!(shared.session().await, before);
}

#[tokio::test]
async fn a_wrong_call_says_what_to_change_and_leaves_no_room_behind() {
    let suite = Setup::new().up().await;
    let mcp = Mcp::new(suite.api());
    let many: Vec<_> = (0..301).map(|n| json!({"name": format!("Part {n}")})).collect();
    for (tool, arguments, advice) in [
        ("read_design", json!({}), "missing field `room`"),
        ("read_design", json!({"room": 7}), "room: invalid type"),
        ("read_design", json!({"roomId": "x"}), "expected `room` or `view`"),
        ("read_design", json!({"room": "Absent"}), "list_rooms"),
        (
            "propose_change",
            json!({"proposal": {"components": [{"nmae": "A"}]}}),
            "proposal.components[0]",
        ),
        ("propose_change", json!({"proposal": {"components": many}}), "300"),
        ("propose_change", json!({"proposal": {}}), "Give it `components`"),
        ("ask_designer", json!({"message": "a shop", "skip": true}), "exactly one"),
        ("import_design", json!({"path": "."}), "as `text`"),
        ("import_design", json!({"text": "not a diagram"}), "Mermaid"),
    ] {
        let failure = mcp.fail(tool, arguments).await;
        assert!(failure.contains(advice), "{tool}: {failure}");
    }
    mcp.call("list_rooms", json!({"query": null})).await.says("no rooms yet");
}

#[tokio::test]
async fn an_import_updates_its_source_and_does_not_take_another_diagram_for_it() {
    let suite = Setup::new().up().await;
    let mcp = Mcp::new(suite.api());
    let first = json!({"text": "graph LR; Web-->API; API-->Old"});
    let imported = mcp.call("import_design", first.clone()).await;
    let room = imported.line("room");
    assert_eq!(mcp.call("import_design", first).await.says("Nothing changed").line("room"), room);

    let update = json!({"room": room, "text": "graph LR; Web-->API; API-->New"});
    mcp.call("import_design", update).await.says("Removed:").says("\"Old\"");
    let mut other = json!({"room": room, "text": "graph LR; Cron-->Reports"});
    assert!(mcp.fail("import_design", other.clone()).await.contains("a new `source`"));
    other["source"] = "reports".into();
    mcp.call("import_design", other).await;
    mcp.call("read_design", json!({"room": room})).await.says("5 components");
}
