//! A session is deleted by its user, or because its room was. Never because the room is absent.

use std::{fs, future::ready};

use charrette_suite::{Chat, Setup, Suite, eventually, items};
use serde_json::json;

fn purging() -> Setup {
    Setup::new().env("CHARRETTE_PURGE_INTERVAL", "50ms")
}

async fn logged(suite: &Suite, words: &str) {
    eventually(words, || ready(suite.process.log().contains(words).then_some(()))).await;
}

async fn stored_sessions(suite: &Suite) -> Vec<String> {
    let database = suite.database("session").await;
    let ids = sqlx::query_scalar("SELECT id FROM session_sessions");
    ids.fetch_all(database.reader()).await.unwrap()
}

#[tokio::test]
async fn conversations_outlive_a_canvas_file_that_is_missing_or_older() {
    for restores_backup in [false, true] {
        let mut suite = purging().env("CHARRETTE_DATABASE_URL", "").up().await;
        let file = suite.file("canvas");
        suite.process.terminate().await;
        let backup = fs::read(&file).unwrap();
        suite.restart().await;
        let chat = suite.api().chat_in_new_room().await;
        chat.say("hello").await;
        suite.process.terminate().await;
        let latest = fs::read(&file).unwrap();

        fs::remove_file(&file).unwrap();
        if restores_backup {
            fs::write(&file, backup).unwrap();
        }
        suite.restart().await;
        logged(&suite, "kept the sessions of rooms that the canvas does not know").await;
        suite.process.terminate().await;

        fs::write(&file, latest).unwrap();
        suite.restart().await;
        let session = Chat { api: suite.api(), ..chat }.session().await;
        assert_eq!(items(&session["messages"]).len(), 2);
    }
}

#[tokio::test]
async fn a_room_that_a_released_replica_deletes_loses_its_sessions_and_no_other_does() {
    let suite = purging().up().await;
    let (kept, deleted) =
        (suite.api().chat_in_new_room().await, suite.api().chat_in_new_room().await);

    // Version 0.1.0's statement, word for word.
    let delete = sqlx::query("DELETE FROM canvas_rooms WHERE id = $1").bind(&deleted.room_id);
    delete.execute(suite.database("canvas").await.writer()).await.unwrap();

    logged(&suite, "purged sessions").await;
    assert_eq!(stored_sessions(&suite).await, [kept.session_id]);
}

#[tokio::test]
async fn a_removed_member_deletes_their_own_session_and_nobody_else_can() {
    let suite = Setup::new().sign_in().up().await;
    let owner = suite.api().as_user("owner");
    let room = owner.new_room(json!({})).await;
    let member = format!("/v1/rooms/{room}/members/editor");
    owner.put(&member, json!({"role": "MEMBER_ROLE_EDITOR"})).await.expect(200);
    let chat = suite.api().as_user("editor").chat(&room, json!({})).await;
    owner.delete(&member).await.expect(204);

    assert_eq!(owner.delete(&chat.path("")).await.refusal(), (404, "SESSION_NOT_FOUND"));
    assert_eq!(chat.api.get(&chat.path("")).await.refusal(), (404, "SESSION_NOT_FOUND"));
    chat.api.delete(&chat.path("")).await.expect(204);
    assert_eq!(stored_sessions(&suite).await, [""; 0]);
}
