//! An accepted turn always settles, and a plan is drawn at most once.

use std::{fs::File, future::ready};

use charrette_runtime::Service;
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, Setup, eventually, items, patiently, script};
use futures::future::join_all;
use serde_json::json;

async fn planning_provider() -> StandIn {
    let provider = StandIn::start().await.unwrap();
    provider.respond(script::always_plans);
    provider
}

fn short_lease(provider: &StandIn) -> Setup {
    Setup::new().provider(provider).env("CHARRETTE_LEASE", "2s")
}

/// Starts a turn, and returns once its analysis is stored and its plan call hangs.
async fn stuck_in_planning(provider: &StandIn, chat: &Chat) -> String {
    provider.push(script::analysis("plan")).push(Reply::hang());
    let turn_id = chat.begin("a shop").await;
    patiently("the plan call", provider.wait_for_calls(2)).await;
    let has_step = || async { chat.session().await["activeTurn"]["steps"].get(0).map(drop) };
    eventually("the checkpoint", has_step).await;
    turn_id
}

#[tokio::test]
async fn twenty_simultaneous_generates_draw_once() {
    let provider = planning_provider().await;
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.say("a shop").await;

    let responses = join_all((0..20).map(|_| chat.turn(json!({"generate": {}})))).await;

    let count = |status| responses.iter().filter(|response| response.status == status).count();
    assert_eq!((count(200), count(409)), (1, 19));
    let room = chat.room().await;
    assert_eq!((items(&room["nodes"]).len(), &room["version"]), (3, &json!("1")));
}

#[tokio::test]
async fn a_repeated_request_id_returns_the_first_turn_whatever_the_guards_now_say() {
    let provider = planning_provider().await;
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.say("a shop").await;

    let generate = || chat.turn(json!({"generate": {}, "requestId": "r1"}));
    let mut turns = join_all((0..5).map(|_| generate())).await;
    turns.push(generate().await);

    let turns: Vec<_> = turns.into_iter().map(|turn| turn.expect(200)).collect();
    assert!(turns.iter().all(|turn| *turn == turns[0]), "{turns:?}");
    let other = chat.turn(json!({"skip": {}, "requestId": "r1"})).await;
    assert_eq!(other.refusal(), (409, "REQUEST_ID_REUSED"));
}

#[tokio::test]
async fn a_turn_survives_kill_9_without_repeating_its_analysis() {
    let provider = planning_provider().await;
    let mut suite = short_lease(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.change_room(json!([{"addNode": {"label": "A note", "shape": "SHAPE_TEXT"}}])).await;
    let turn_id = stuck_in_planning(&provider, &chat).await;

    suite.restart().await;

    let chat = Chat { api: suite.api(), ..chat };
    let turn = chat.settled(&turn_id).await;
    assert_eq!(turn["reply"]["kind"], "MESSAGE_KIND_PLAN", "{turn}");
    assert_eq!(provider.steps(), ["analyze", "plan", "plan"]);
    let session = chat.session().await;
    assert_eq!(
        (items(&session["messages"]).len(), &session["brief"]["goal"]),
        (2, &json!("A shop"))
    );
    assert_eq!(chat.room().await["nodes"][0]["label"], "A note");
}

#[tokio::test]
async fn a_turn_is_resumed_twice_and_then_fails() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| Reply::hang());
    let mut suite = short_lease(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn_id = chat.begin("a shop").await;

    for calls in 1..=3 {
        patiently("the next attempt", provider.wait_for_calls(calls)).await;
        suite.restart().await;
    }

    let turn = Chat { api: suite.api(), ..chat }.settled(&turn_id).await;
    assert_eq!((&turn["reply"]["errorCode"], provider.call_count()), (&json!("GENERIC"), 3));
}

#[tokio::test]
async fn a_graceful_handover_does_not_count_as_a_resume() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| Reply::hang());
    // With this lease, only a handover can move the turn within the test.
    let setup = Setup::new().provider(&provider).env("CHARRETTE_LEASE", "1h");
    let mut suite = setup.env("CHARRETTE_DRAIN_TIMEOUT", "100ms").up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn_id = chat.begin("a shop").await;

    for calls in 1..=3 {
        patiently("the next attempt", provider.wait_for_calls(calls)).await;
        assert!(suite.process.terminate().await.success());
        if calls == 3 {
            provider.respond(script::always_plans);
        }
        suite.restart().await;
    }

    let turn = Chat { api: suite.api(), ..chat }.settled(&turn_id).await;
    assert_eq!(turn["status"], "TURN_STATUS_COMPLETE", "{turn}");
}

#[tokio::test]
async fn a_suite_that_is_stopped_before_it_is_ready_hands_over_what_it_took() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| Reply::hang());
    let setup = Setup::new().provider(&provider).env("CHARRETTE_DATABASE_URL", "");
    let setup = setup.env("CHARRETTE_LEASE", "1h").env("CHARRETTE_DRAIN_TIMEOUT", "100ms");
    let mut suite = setup.up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn_id = chat.begin("a shop").await;
    assert!(suite.process.terminate().await.success());

    // The canvas waits for this lock, and the session service does not.
    let migration = File::create(suite.file("canvas").with_extension("lock")).unwrap();
    migration.lock().unwrap();
    suite.process.restart();
    let took_over = || ready(suite.process.log().contains("took a turn over").then_some(()));
    eventually("the takeover", took_over).await;
    assert!(suite.process.terminate().await.success());
    migration.unlock().unwrap();

    provider.respond(script::always_plans);
    suite.restart().await;
    let turn = Chat { api: suite.api(), ..chat }.settled(&turn_id).await;
    assert_eq!(turn["status"], "TURN_STATUS_COMPLETE", "{turn}");
}

#[tokio::test]
async fn a_turn_outlives_the_agent_and_the_model_gateway() {
    let provider = planning_provider().await;
    let mut cluster = Setup::new().provider(&provider).cluster(1).await;
    let chat = cluster.api(0).chat_in_new_room().await;
    let turn_id = stuck_in_planning(&provider, &chat).await;
    provider.push(Reply::hang());

    cluster.restart(Service::Agent, 0).await;
    patiently("the second plan call", provider.wait_for_calls(3)).await;
    cluster.restart(Service::ModelGateway, 0).await;

    assert_eq!(chat.settled(&turn_id).await["reply"]["kind"], "MESSAGE_KIND_PLAN");
    assert_eq!(provider.steps(), ["analyze", "plan", "plan", "plan"]);
}

#[tokio::test]
async fn twenty_turns_survive_a_restart_with_their_brief_and_plan() {
    let provider = StandIn::start().await.unwrap();
    let mut suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    for revision in 1..=20 {
        let mut analysis = script::analysis_json("plan");
        analysis["brief"] = script::brief_json(&format!("Goal {revision}"));
        provider.push(Reply::json(analysis));
        provider.push(script::chain(&["Web", &format!("Service {revision}")]));
        chat.say(&format!("Revision number {revision}.")).await;
    }
    let before = chat.session().await;

    suite.restart().await;

    let chat = Chat { api: suite.api(), ..chat };
    assert_eq!(chat.session().await, before);
    assert_eq!(
        (items(&before["messages"]).len(), &before["brief"]["goal"]),
        (40, &json!("Goal 20"))
    );

    provider.push(script::analysis("generate"));
    chat.say("Draw it.").await;
    let prompt = provider.calls()[40].prompt();
    for remembered in ["Goal 20", "Service 20", "Revision number 15."] {
        assert!(prompt.contains(remembered), "{remembered} is missing from {prompt}");
    }
    assert!(!prompt.contains("Revision number 14."));
    assert_eq!(chat.room().await["nodes"][1]["label"], "Service 20");
}
