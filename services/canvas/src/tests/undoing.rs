//! Undoing a change that is older than the index of marks.

use charrette_store::Database;

use super::*;
use crate::store;

async fn run(deployment: &Deployment, sql: &'static str) {
    let database = Database::open(&deployment.database.args, store::SCHEMA).await.unwrap();
    sqlx::query(sql).execute(database.writer()).await.unwrap();
}

/// Ana adds four nodes. Bob edits one and links one, Ana edits one, and 200 changes follow.
async fn aged(deployment: &Deployment) -> (Caller, Change) {
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.admit("bob", MemberRole::Editor).await;
    let bob = replica.visitor("bob", &ana);
    ana.edit(add("busy")).await;
    let ops = ["edited", "linked", "own", "plain"].map(|id| add(id)[0].clone());
    let addition = ana.edit(json!(ops)).await;
    bob.edit(json!([{"updateNode": {"id": "edited", "kicker": "Bob's"}}])).await;
    bob.edit(json!([{"addEdge": {"source": "busy", "target": "linked"}}])).await;
    ana.edit(json!([{"updateNode": {"id": "own", "kicker": "Ana's"}}])).await;
    for step in 0..200 {
        bob.edit(json!([{"updateNode": {"id": "busy", "responsibility": step.to_string()}}])).await;
    }
    (ana, addition)
}

async fn ids(caller: &Caller) -> Vec<String> {
    caller.room().await.nodes.into_iter().map(|node| node.id).collect()
}

#[tokio::test]
async fn an_old_addition_is_undone_without_reading_the_changes_after_it() {
    let deployment = Deployment::new().await;
    let (ana, addition) = aged(&deployment).await;
    run(&deployment, "DELETE FROM canvas_changes WHERE version BETWEEN 3 AND 64").await;
    ana.undo(&addition).await;
    assert_eq!(ids(&ana).await, ["busy", "edited", "linked"]);
}

#[tokio::test]
async fn a_log_that_an_earlier_release_wrote_is_indexed_when_an_undo_needs_it() {
    let deployment = Deployment::new().await;
    let (ana, addition) = aged(&deployment).await;
    run(&deployment, "DELETE FROM canvas_marks").await;
    run(&deployment, "UPDATE canvas_rooms SET marked_version = 0").await;
    ana.undo(&addition).await;
    assert_eq!(ids(&ana).await, ["busy", "edited", "linked"]);
}

#[tokio::test]
async fn with_sign_in_off_a_client_is_one_person_in_the_log_and_in_the_index() {
    let deployment = Deployment::new().await;
    let mut local = deployment.replica().await.user("local");
    for (later_changes, undoer, nodes) in [
        (0, "mine", &["a", "b", "theirs", "unknown"][..]),
        (130, "mine", &["a", "b", "theirs", "unknown"]),
        (0, "", &["a", "b", "mine", "theirs", "unknown"]),
    ] {
        local.room_id = local.create(json!({})).await.unwrap().id;
        let edit = async |client: &str, ops: Value| {
            let request = json!({"clientId": client, "ops": ops});
            local.apply_change(request).await.unwrap().change.unwrap()
        };
        let ids_added = ["a", "b", "mine", "theirs", "unknown"];
        let mut ops = ids_added.map(|id| add(id)[0].clone()).to_vec();
        ops.push(json!({"addEdge": {"id": "e", "source": "a", "target": "b"}}));
        let addition = edit("mine", ops.into()).await;
        for (client, id) in [("mine", "mine"), ("theirs", "theirs"), ("", "unknown")] {
            edit(client, json!([{"updateNode": {"id": id, "kicker": "Named"}}])).await;
        }
        for step in 0..=later_changes {
            let label = if step == 0 { "reads" } else { "writes" };
            edit("theirs", json!([{"updateEdge": {"id": "e", "label": label}}])).await;
        }

        let undo = local.undo_change(json!({"changeId": addition.id, "clientId": undoer})).await;
        let undo = undo.unwrap().change.unwrap();
        assert_eq!(ids(&local).await, nodes);
        assert_eq!(local.room().await.edges.len(), 1);
        assert_eq!((undo.partial, undo.undoes.is_empty()), (true, undoer.is_empty()));
    }
}
