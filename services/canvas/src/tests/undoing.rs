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
