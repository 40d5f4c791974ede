//! A chat draws only what it previewed, whoever else is at work in the room.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use axum::body::Bytes;
use charrette_suite::{Chat, Setup, Suite, items};
use serde_json::{Value, json};

use super::{Desk, Ended, proxy};

/// A session that allows edits, in a room with the nodes `web` and `api`.
async fn room(suite: &Suite) -> Chat {
    let room = suite.api().new_room(json!({})).await;
    let chat = suite.api().chat(&room, json!({"allowEdits": true})).await;
    let node = |id, label| json!({"addNode": {"id": id, "label": label}});
    let link = json!({"addEdge": {"source": "web", "target": "api"}});
    chat.change_room(json!([node("web", "Web"), node("api", "API"), link])).await;
    chat
}

/// Approves a proposal with `--yes`. `interfere` runs just before each approval reaches the server,
/// and gets the number of earlier ones. Returns how many there were.
async fn approve<F: Future<Output = ()> + Send>(
    suite: &Suite,
    chat: &Chat,
    proposal: Value,
    interfere: impl Fn(Chat, usize) -> F + Clone + Send + Sync + 'static,
) -> (Ended, usize) {
    let approvals = Arc::new(AtomicUsize::new(0));
    let (counter, other) = (approvals.clone(), chat.clone());
    let before = move |body: Bytes| {
        let body: Value = serde_json::from_slice(&body).unwrap_or_default();
        let number = body.get("generate").map(|_| counter.fetch_add(1, Ordering::SeqCst));
        let interference = number.map(|number| interfere(other.clone(), number));
        async move {
            if let Some(interference) = interference {
                interference.await;
            }
        }
    };
    let desk = Desk::new(Setup::new().env("CHARRETTE_SERVER", proxy(suite, before, |_| {}).await));
    let flags = ["--yes", "--allow-edits", "--session", &chat.session_id, "--proposal", "-"];
    (desk.chat(&flags, &proposal.to_string()).await, approvals.load(Ordering::SeqCst))
}

fn addition() -> Value {
    let link = |from| json!({"from": from, "to": "Log"});
    json!({"components": [{"name": "Log"}], "connections": [link("Web"), link("API")]})
}

async fn add_note(chat: Chat, number: usize) {
    chat.change_room(json!([{"addNode": {"label": format!("Note {number}")}}])).await;
}

#[tokio::test]
async fn an_addition_is_previewed_again_and_drawn_when_the_room_has_moved() {
    let suite = Setup::new().up().await;
    let chat = room(&suite).await;

    let (ended, approvals) = approve(&suite, &chat, addition(), |chat, earlier| async move {
        if earlier == 0 {
            chat.change_room(json!([{"removeNode": {"id": "web"}}])).await;
        }
    })
    .await;

    ended.well().printed(&["The room has changed", "It no longer\n  - Adds the link Web → Log"]);
    assert_eq!((approvals, items(&chat.room().await["edges"]).len()), (2, 1));
}

#[tokio::test]
async fn a_removal_is_not_retried_with_nobody_to_ask() {
    let suite = Setup::new().up().await;
    let chat = room(&suite).await;
    let cut = json!({"edits": [{"action": "disconnect", "target": "Web", "value": "API"}]});

    let (ended, approvals) = approve(&suite, &chat, cut, add_note).await;

    ended.printed(&["If it is drawn\n  - Removes the link Web → API"]);
    ended.badly("the plan removes something");
    assert_eq!((approvals, items(&chat.room().await["edges"]).len()), (1, 1));
}

#[tokio::test]
async fn retries_end_in_a_room_that_never_rests() {
    let suite = Setup::new().up().await;
    let chat = room(&suite).await;

    let (ended, approvals) = approve(&suite, &chat, addition(), add_note).await;

    ended.badly("each of 5 attempts");
    assert_eq!(approvals, 5);
}

#[tokio::test]
async fn a_plan_that_was_replaced_elsewhere_is_shown_and_not_drawn() {
    let suite = Setup::new().up().await;
    let chat = room(&suite).await;

    let (ended, _) = approve(&suite, &chat, addition(), |chat, _| async move {
        chat.say("API -> Ledger").await;
    })
    .await;

    ended.printed(&["API → Ledger"]);
    ended.badly("replaced elsewhere");
    assert_eq!(items(&chat.room().await["nodes"]).len(), 2);
}

#[tokio::test]
async fn each_undo_goes_back_one_drawing_and_the_last_writes_nothing() {
    let suite = Setup::new().up().await;
    let chat = room(&suite).await;
    let before = chat.room().await;
    for name in ["Ledger", "Mailer", "Search"] {
        chat.say(&format!("API -> {name}")).await;
        chat.generate().await;
    }
    let (desk, flags) = (Desk::facing(&suite), ["--session", &chat.session_id]);

    desk.chat(&flags, "/undo\n").await.well();
    assert_eq!(items(&chat.room().await["nodes"]).len(), 4);
    let ended = desk.chat(&flags, "/undo\n/undo\n/undo\n/show\n").await.well();

    assert_eq!(ended.stdout.matches("✓ Undid").count(), 2, "{ended:?}");
    assert!(ended.stderr.contains("There is no drawing to undo."), "{ended:?}");
    ended.printed(&["Web → API"]);
    let after = chat.room().await;
    assert_eq!((&after["nodes"], &after["edges"]), (&before["nodes"], &before["edges"]));
    let changes = chat.api.get(&chat.room_path("/changes")).await.expect(200);
    assert_eq!(items(&changes["changes"]).len(), 1 + 3 + 3);
}
