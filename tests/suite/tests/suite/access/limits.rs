//! What a caller is told when there is too much to do.

use charrette_stand_in::{Gate, StandIn};
use charrette_suite::{Setup, script};
use serde_json::json;

#[tokio::test]
async fn a_user_at_their_limit_of_turns_gets_429_and_others_do_not() {
    let (provider, gate) = (StandIn::start().await.unwrap(), Gate::new());
    let held = gate.clone();
    provider.respond(move |_| script::analysis("reply").held_by(&held));
    let setup = Setup::new().provider(&provider).sign_in();
    let suite = setup.env("CHARRETTE_MAX_TURNS_PER_USER", 1).up().await;
    let ana = suite.api().as_user("ana");
    let (first, second) = (ana.chat_in_new_room().await, ana.chat_in_new_room().await);
    let running = first.begin("hello").await;

    let refused = second.turn(json!({"message": {"text": "hello"}})).await;

    assert_eq!(refused.refusal(), (429, "TOO_MANY_TURNS"));
    assert!(refused.headers.contains_key("retry-after"));
    assert_eq!(second.session().await["messages"], json!([]));
    suite.api().as_user("ben").chat_in_new_room().await.begin("hello").await;

    gate.open();
    first.settled(&running).await;
    assert_eq!(second.say("hello").await["status"], "TURN_STATUS_COMPLETE");
}

#[tokio::test]
async fn a_replica_at_its_limit_of_turns_sheds_the_next() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| charrette_stand_in::Reply::hang());
    let suite = Setup::new().provider(&provider).env("CHARRETTE_MAX_TURNS", 1).up().await;
    suite.api().chat_in_new_room().await.begin("hello").await;

    let chat = suite.api().chat_in_new_room().await;
    let refused = chat.api.post(&chat.path("/turns"), json!({"message": {"text": "hello"}})).await;

    assert_eq!(refused.refusal(), (503, "OVERLOADED"));
    assert!(refused.headers.contains_key("retry-after"));
}
