//! Taking a drawn plan back.

use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, Setup, items, script, text};
use serde_json::{Value, json};

async fn undo(chat: &Chat, change: &Value) -> Value {
    chat.api
        .post(&chat.room_path(&format!("/changes/{}/undo", text(change))), json!({}))
        .await
        .expect(200)
}

async fn spec(chat: &Chat) -> String {
    chat.api.get(&chat.room_path("/export?format=markdown")).await.text()
}

#[tokio::test]
async fn a_plan_lands_on_its_preview_outlives_its_session_and_can_be_undone_and_redone() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(script::always_plans);
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.change_room(json!([{"addNode": {"label": "A note", "shape": "SHAPE_TEXT"}}])).await;
    chat.say("a shop").await;
    let preview = chat.api.get(&chat.path("/preview")).await.expect(200);

    let approval = json!({"planId": preview["planId"], "expectedVersion": preview["roomVersion"]});
    let drawn = chat.turn(json!({"generate": approval})).await.expect(200);
    let room = chat.room().await;
    assert_eq!(&items(&room["nodes"])[1..], items(&preview["nodes"]));
    assert_eq!(room["edges"], preview["edges"]);

    chat.api.delete(&chat.path("")).await.expect(204);
    assert!(spec(&chat).await.contains("Orders need transactions"));

    let undone = undo(&chat, &drawn["reply"]["result"]["changeId"]).await;
    assert_eq!(items(&chat.room().await["nodes"]).len(), 1);
    assert!(!spec(&chat).await.contains("Orders need transactions"));

    undo(&chat, &undone["id"]).await;
    assert_eq!(chat.room().await["nodes"], room["nodes"]);
}

#[tokio::test]
async fn with_sign_in_off_an_undo_keeps_what_anyone_has_edited_since() {
    let suite = Setup::new().up().await;
    let chat = suite.api().chat_in_new_room().await;
    let add = |id| json!({"addNode": {"id": id, "label": id}});
    let added = chat.change_room(json!([add("edited"), add("untouched")])).await;
    chat.change_room(json!([{"updateNode": {"id": "edited", "label": "Mine now"}}])).await;

    let undone = undo(&chat, &added["id"]).await;

    let room = chat.room().await;
    assert_eq!((items(&room["nodes"]).len(), text(&room["nodes"][0]["label"])), (1, "Mine now"));
    assert!(text(&undone["warnings"][0]).contains("Mine now"));
}

/// Plans a component, in a turn whose brief has this goal. Returns what the analysis was given.
async fn plan(provider: &StandIn, chat: &Chat, goal: &str, name: &str) -> String {
    let mut analysis = script::analysis_json("plan");
    analysis["brief"] = script::brief_json(goal);
    let plan = script::chain(&[name, &format!("{name} DB")]);
    provider.respond(move |call| match &*call.step {
        "analyze" => Reply::json(analysis.clone()),
        _ => plan.clone(),
    });
    let earlier = provider.calls().len();
    assert_eq!(chat.say("change it").await["reply"]["kind"], "MESSAGE_KIND_PLAN");
    provider.calls()[earlier].last_message().to_owned()
}

#[tokio::test]
async fn the_designer_follows_an_undo_and_a_redo_however_long_ago_it_drew() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    for replies_since in [0, 12] {
        let chat = suite.api().chat_in_new_room().await;
        plan(&provider, &chat, "Doors, logged in MongoDB", "Doors").await;
        chat.generate().await;
        plan(&provider, &chat, "Doors, logged in ClickHouse", "Events").await;
        let drawn = chat.generate().await;
        for _ in 0..replies_since {
            provider.push(script::analysis("reply"));
            chat.say("why?").await;
        }
        let seen = |prompt: String| {
            ["in MongoDB", "in ClickHouse", "was undone"].map(|words| prompt.contains(words))
        };

        let undone = undo(&chat, &drawn["reply"]["result"]["changeId"]).await;
        assert_eq!(seen(plan(&provider, &chat, "A dashboard", "Admin").await), [true, false, true]);
        assert!(plan(&provider, &chat, "A report", "Admin").await.contains("A dashboard"));

        chat.turn(json!({"discard": {}})).await.expect(200);
        undo(&chat, &undone["id"]).await;
        assert_eq!(seen(plan(&provider, &chat, "A report", "Admin").await), [false, true, false]);
    }
}

#[tokio::test]
async fn a_proposal_does_not_bring_an_undone_brief_back_to_the_spec() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    plan(&provider, &chat, "Doors, logged in ClickHouse", "Doors").await;
    let drawn = chat.generate().await;
    assert!(spec(&chat).await.contains("ClickHouse"));
    undo(&chat, &drawn["reply"]["result"]["changeId"]).await;

    chat.turn(json!({"proposal": {"components": [{"name": "Admin"}]}})).await.expect(200);
    chat.generate().await;

    let spec = spec(&chat).await;
    assert!(spec.contains("Admin") && !spec.contains("ClickHouse"), "{spec}");
}
