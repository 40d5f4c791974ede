//! Conversations with the built-in designer, through the agent's rules and the session's.

use super::*;

async fn editing(suite: &Suite) -> Chat {
    let room = suite.api().new_room(json!({})).await;
    suite.api().chat(&room, json!({"allowEdits": true})).await
}

async fn said(chat: &Chat, message: &str) -> String {
    text(&reply(&chat.say(message).await, "TEXT")["text"]).to_owned()
}

#[tokio::test]
async fn a_waiting_plan_outlives_questions_and_is_dropped_by_a_refusal() {
    let suite = Setup::new().up().await;
    let chat = editing(&suite).await;
    let turn = chat.say("an online shop with search, for 300 orders a minute").await;
    assert_eq!(items(&plan(&turn)["warnings"]), [Value::Null; 0]);

    for (message, answer) in [
        ("skip this plan", "nothing is drawn"),
        ("let me decide", "nothing is drawn"),
        ("is this right", "The review"),
        ("Would Kafka be better here?", "Event Bus is on NATS"),
        ("Why does this design have a search index?", "Ranking and facets"),
        ("what if the Order DB fails?", "Flows that stop: Place an order"),
        ("what is the load on the Order DB?", "Order DB: 5/s"),
    ] {
        let said = said(&chat, message).await;
        assert!(said.contains(answer), "{message}: {said}");
    }
    chat.generate().await;
    assert_eq!(node(&chat.room().await, "Event Bus")["technology"], "NATS");

    plan(&chat.say("add reviews").await);
    assert!(said(&chat, "never mind").await.contains("discarded"));
    chat.turn(json!({"generate": {}})).await.expect(409);
}

#[tokio::test]
async fn typed_text_answers_the_open_question_and_defaults_follow_the_cloud() {
    let suite = Setup::new().up().await;
    let chat = editing(&suite).await;
    let request =
        format!("Uber for dog walking.\n{}Keep it in MySQL.", "Walks are short. ".repeat(30));
    reply(&chat.say(&request).await, "QUESTIONS");
    let turn = chat.say("none of these").await;
    assert_eq!(plan(&turn)["title"], "Dog Walking system");
    assert!(text(&plan(&turn)["summary"]).contains("“Walks are short”"));
    assert!(plan(&turn).to_string().contains("MySQL"));

    let chat = editing(&suite).await;
    reply(&chat.say("a forum").await, "QUESTIONS");
    assert!(
        column(&plan(&chat.say("5 million").await)["components"], "name").contains(&"Read Replica")
    );
    plan(&chat.say("on AWS").await);
    reply(&chat.say("looks good").await, "RESULT");
    assert_eq!(node(&chat.room().await, "Forum DB")["technology"], "RDS");

    plan(&chat.say("remove the cache").await);
    assert!(said(&chat, "don't remove the cache").await.contains("discarded"));
}

#[tokio::test]
async fn fix_this_clears_the_finding() {
    let suite = Setup::new().up().await;
    let chat = editing(&suite).await;
    chat.say("Web App -> Order Service -> SendGrid").await;
    chat.generate().await;
    let findings =
        async || chat.api.get(&chat.room_path("/review")).await.expect(200)["findings"].clone();

    let finding = findings().await[0].clone();
    let turn = chat
        .say(&format!("Fix this finding: {} {}", text(&finding["message"]), text(&finding["fix"])))
        .await;
    assert_eq!(items(&plan(&turn)["warnings"]), [Value::Null; 0]);
    chat.generate().await;

    assert_eq!(items(&findings().await), [Value::Null; 0]);
    assert_eq!(items(&chat.room().await["flows"][0]["steps"]).len(), 4);
}
