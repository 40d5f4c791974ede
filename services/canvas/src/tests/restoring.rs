//! Going back to an earlier version.

use super::*;

async fn restore(caller: &Caller, fields: Value) -> Change {
    caller.restore_version(fields).await.unwrap().change.unwrap()
}

#[tokio::test]
async fn a_restore_brings_back_everything_as_one_change_that_can_be_undone() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("microservices").await;
    ana.edit(json!([{"setView": {"id": "v", "title": "All"}}])).await;
    let then = ana.contents(None).await;
    ana.edit(json!([
        {"removeNode": {"id": then.nodes[1].id}},
        {"removeSection": {"id": then.sections[0].id}},
        {"removeView": {"id": "v"}},
        {"tidy": {"direction": "DIRECTION_DOWN"}},
    ]))
    .await;
    ana.draw(json!({"id": "p", "summary": "Why", "components": [{"id": "m", "name": "Mail"}]}))
        .await;
    let (latest, mut watch) = (ana.contents(None).await, ana.watch(None).await);

    let request = json!({"version": 2, "expectedVersion": 4, "requestId": "r", "clientId": "tab"});
    let change = restore(&ana, request.clone()).await;
    assert_eq!((change.kind(), change.restored_version), (ChangeKind::Restore, Some(2)));
    assert_eq!((&*change.summary, &*change.client_id), ("Restored version 2.", "tab"));
    assert_eq!(watch.change().await, change);
    assert_eq!(restore(&ana, request).await, change);
    let from_log = deployment.replica().await.visitor("ana", &ana).contents(None).await;
    assert_eq!(from_log, Room { version: 5, ..then });

    ana.undo(&change).await;
    assert_eq!(ana.contents(None).await, Room { version: 6, ..latest });
}

#[tokio::test]
async fn a_restore_stores_nothing_if_the_room_is_so_already_or_it_is_refused() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.undo(&ana.edit(add("API")).await).await;

    let same = restore(&ana, json!({"version": 0})).await;
    assert_eq!((&*same.id, same.version), ("", 2));
    for (request, code, reason) in [
        (json!({}), Code::InvalidArgument, "INVALID_VALUE"),
        (json!({"version": 3}), Code::OutOfRange, "UNKNOWN_VERSION"),
        (json!({"version": -1}), Code::OutOfRange, "UNKNOWN_VERSION"),
        (json!({"version": 1, "expectedVersion": 1}), Code::Aborted, "STALE_VERSION"),
    ] {
        refusal(ana.restore_version(request).await, code, reason);
    }
    assert_eq!(ana.room().await.version, 2);
}
