//! A turn that fails says so in friendly words, and changes nothing.

use charrette_stand_in::{Fault, Gate, Reply, StandIn};
use charrette_suite::{Chat, Setup, Suite, eventually, patiently, script, text};
use serde_json::{Value, json};

/// A conversation with a brief and an undrawn plan to lose.
async fn planned(setup: Setup) -> (StandIn, Suite, Chat) {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::analysis("plan")).push(script::chain(&["Web", "API"]));
    let suite = setup.provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    assert_eq!(chat.say("a shop").await["reply"]["kind"], "MESSAGE_KIND_PLAN");
    (provider, suite, chat)
}

async fn state(chat: &Chat) -> Value {
    let session = chat.session().await;
    let kept = ["phase", "brief", "clarifyRounds", "undrawnPlan", "openQuestions", "activeTurn"];
    json!([kept.map(|field| &session[field]), chat.room().await])
}

/// An analysis that would change the brief, were its turn to succeed.
fn new_goal() -> Reply {
    let mut analysis = script::analysis_json("plan");
    analysis["brief"] = script::brief_json("Something else entirely");
    Reply::json(analysis)
}

#[track_caller]
fn assert_failed(turn: &Value, code: &str) {
    assert_eq!(turn["status"], "TURN_STATUS_FAILED", "{turn}");
    assert_eq!(turn["reply"]["kind"], "MESSAGE_KIND_ERROR");
    assert_eq!(turn["reply"]["errorCode"], code);
    let words = text(&turn["reply"]["text"]);
    assert!(words.ends_with('.') && !words.contains(['{', '_']), "not friendly: {words}");
}

/// No step that has to succeed runs under the short limit, so nothing here races a clock.
#[tokio::test]
async fn a_provider_that_hangs_fails_the_turn_and_changes_nothing() {
    let provider = StandIn::start().await.unwrap();
    provider.push(script::questions(&["Who sells?"])).push(new_goal()).respond(|_| Reply::hang());
    let suite = Setup::new().env("CHARRETTE_PLAN_TIMEOUT", "1s").provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    assert_eq!(chat.say("a shop").await["reply"]["kind"], "MESSAGE_KIND_QUESTIONS");
    let before = state(&chat).await;

    assert_failed(&chat.say("make it a bank").await, "TIMEOUT");
    assert_eq!(state(&chat).await, before);
}

#[tokio::test]
async fn a_turn_has_a_deadline_of_its_own() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| Reply::hang());
    let suite = Setup::new().env("CHARRETTE_TURN_TIMEOUT", "2s").provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;

    // A turn may run out of time before it reaches the provider, with no request to abort.
    let call = eventually("a turn to reach the provider", || async {
        assert_failed(&chat.say("a shop").await, "TIMEOUT");
        provider.calls().pop()
    })
    .await;
    patiently("the request to be aborted", call.aborted()).await;
}

#[tokio::test]
async fn a_spent_quota_fails_the_turn_once_and_changes_nothing() {
    let (provider, _suite, chat) = planned(Setup::new()).await;
    let before = state(&chat).await;
    provider.push(new_goal()).respond(|_| Reply::fault(Fault::Billing));

    assert_failed(&chat.say("make it a bank").await, "USAGE_LIMIT");
    assert_eq!(state(&chat).await, before);
    assert_eq!(provider.steps()[2..], ["analyze", "plan"]);
    assert_eq!(chat.generate().await["reply"]["result"]["nodeCount"], 2);
}

#[tokio::test]
async fn cancel_aborts_the_provider_request_and_changes_nothing() {
    let (provider, _suite, chat) = planned(Setup::new()).await;
    let before = state(&chat).await;
    provider.push(new_goal()).push(Reply::hang());
    let turn_id = chat.begin("make it a bank").await;
    let hanging = patiently("the plan call", provider.wait_for_calls(4)).await.remove(3);
    assert_eq!(chat.turn(json!({"skip": {}})).await.refusal(), (409, "TURN_RUNNING"));

    let cancel = chat.path(&format!("/turns/{turn_id}/cancel"));
    assert_failed(&chat.api.post(&cancel, json!({})).await.expect(200), "CANCELLED");

    patiently("the request to be aborted", hanging.aborted()).await;
    assert_eq!(state(&chat).await, before);
    assert_eq!(chat.api.post(&cancel, json!({})).await.refusal(), (409, "TURN_SETTLED"));
}

#[tokio::test]
async fn skip_is_admitted_after_a_first_message_that_failed() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::fault(Fault::BadRequest("no".into()))).push(script::chain(&["A", "B"]));
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    assert_eq!(chat.turn(json!({"skip": {}})).await.refusal(), (409, "NO_MESSAGE"));
    assert_eq!(chat.say("a ferry booking site").await["status"], "TURN_STATUS_FAILED");

    assert_eq!(chat.skip().await["reply"]["kind"], "MESSAGE_KIND_PLAN");
    assert!(provider.calls()[1].prompt().contains("a ferry booking site"));
}

#[tokio::test]
async fn deleting_a_session_cancels_its_turn() {
    let (provider, _suite, chat) = planned(Setup::new()).await;
    provider.push(Reply::hang());
    chat.begin("make it a bank").await;
    let hanging = patiently("the call", provider.wait_for_calls(3)).await.remove(2);

    chat.api.delete(&chat.path("")).await.expect(204);

    patiently("the request to be aborted", hanging.aborted()).await;
    assert_eq!(chat.api.get(&chat.path("")).await.refusal(), (404, "SESSION_NOT_FOUND"));
}

#[tokio::test]
async fn a_room_deleted_in_mid_turn_fails_it_and_its_sessions_are_purged() {
    let setup = Setup::new().env("CHARRETTE_PURGE_INTERVAL", "500ms").env("CHARRETTE_LOG", "info");
    let (provider, suite, chat) = planned(setup).await;
    let gate = Gate::new();
    provider.push(script::analysis("generate").held_by(&gate));

    let delete_room = async {
        patiently("the call", provider.wait_for_calls(3)).await;
        chat.api.delete(&chat.room_path("")).await.expect(204);
        gate.open();
    };
    let (turn, ()) = tokio::join!(chat.say("draw it"), delete_room);

    assert_failed(&turn, "ROOM_GONE");
    let purged = || async { suite.process.log().contains("purged sessions").then_some(()) };
    eventually("the purge", purged).await;
}

#[tokio::test]
async fn a_user_who_loses_access_in_mid_turn_draws_nothing() {
    let provider = StandIn::start().await.unwrap();
    let gate = Gate::new();
    provider.push(script::analysis("plan")).push(script::chain(&["Web", "API"]));
    provider.push(script::analysis("generate").held_by(&gate));
    let suite = Setup::new().provider(&provider).sign_in().up().await;
    let owner = suite.api().as_user("owner");
    let room_id = owner.new_room(json!({})).await;
    let member = format!("/v1/rooms/{room_id}/members/editor");
    owner.put(&member, json!({"role": "MEMBER_ROLE_EDITOR"})).await.expect(200);
    let chat = suite.api().as_user("editor").chat(&room_id, json!({})).await;
    chat.say("a shop").await;

    let remove_member = async {
        patiently("the call", provider.wait_for_calls(3)).await;
        owner.delete(&member).await.expect(204);
        gate.open();
    };
    let (turn, ()) = tokio::join!(chat.say("draw it"), remove_member);

    assert_failed(&turn, "FORBIDDEN");
    assert_eq!(owner.get(&chat.room_path("")).await.expect(200)["nodes"], json!([]));
}

#[tokio::test]
async fn idle_sessions_are_purged_when_retention_is_set() {
    let setup = Setup::new().env("CHARRETTE_PURGE_INTERVAL", "100ms");
    let suite = setup.env("CHARRETTE_SESSION_RETENTION", "1s").up().await;
    let chat = suite.api().chat_in_new_room().await;

    let gone = || async { (chat.api.get(&chat.path("")).await.status == 404).then_some(()) };
    eventually("the purge", gone).await;
    assert_eq!(chat.room().await["id"], chat.room_id);
}
