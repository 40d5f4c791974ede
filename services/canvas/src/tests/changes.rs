use std::collections::BTreeSet;

use futures::future::join_all;

use super::*;

#[tokio::test]
async fn a_change_is_all_or_nothing_and_a_refusal_names_its_cause() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let change = ana.edit(add("API")).await;
    assert_eq!((change.version, change.author.as_str()), (1, "ana"));
    let before = ana.room().await;

    let ops = json!([{"addNode": {"label": "DB"}}, {"removeNode": {"id": "ghost"}}]);
    let unknown = ana.apply_change(json!({"ops": ops})).await;
    assert!(refusal(unknown, Code::InvalidArgument, "UNKNOWN_ID").contains("ghost"));
    let crowd = vec![json!({"addNode": {"label": "n"}}); 2000];
    let full = ana.apply_change(json!({"ops": crowd})).await;
    assert!(refusal(full, Code::FailedPrecondition, "ROOM_FULL").contains("2000"));
    let stale = ana.apply_change(json!({"ops": add("DB"), "expectedVersion": 0})).await;
    refusal(stale, Code::Aborted, "STALE_VERSION");
    refusal(ana.apply_change(json!({})).await, Code::InvalidArgument, "INVALID_VALUE");
    assert_eq!(ana.room().await, before);
}

#[tokio::test]
async fn a_repeated_request_is_answered_before_any_guard() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let bob = replica.visitor("bob", &ana);
    ana.admit("bob", MemberRole::Editor).await;

    let request = json!({"ops": add("API"), "expectedVersion": 0, "requestId": "r"});
    let first = bob.apply_change(request.clone()).await.unwrap();
    ana.remove_member(json!({"user": "bob"})).await.unwrap();
    assert_eq!(bob.apply_change(request).await.unwrap(), first);

    let other = json!({"ops": add("DB"), "requestId": "r"});
    refusal(bob.apply_change(other.clone()).await, Code::Aborted, "REQUEST_ID_REUSED");
    let anas = ana.apply_change(other).await.unwrap();
    assert_eq!(anas.change.unwrap().version, 2, "the id is scoped to its user");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn racing_replicas_store_each_request_once_in_one_order() {
    const REQUESTS: usize = 30;
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let here = first.owner("").await;
    let there = second.visitor("ana", &here);

    // Every request goes to both replicas, in opposite orders so that different ones race too.
    let request = |n: usize| json!({"ops": add(n), "requestId": n.to_string()});
    let (ours, mut theirs) = tokio::join!(
        join_all((0..REQUESTS).map(|n| here.apply_change(request(n)))),
        join_all((0..REQUESTS).rev().map(|n| there.apply_change(request(n)))),
    );
    theirs.reverse();
    let mut versions = BTreeSet::new();
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        let change = ours.unwrap().change;
        assert_eq!(change, theirs.unwrap().change);
        versions.insert(change.unwrap().version);
    }
    assert!(versions.into_iter().eq(1..=REQUESTS as i64));
    let room = here.room().await;
    assert_eq!(room.nodes.len(), REQUESTS);
    assert_eq!(room, there.room().await);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn of_many_writes_that_expect_one_version_exactly_one_wins() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let here = first.owner("").await;
    let callers = [second.visitor("ana", &here), here];

    let write =
        |n: usize| callers[n % 2].apply_change(json!({"ops": add(n), "expectedVersion": 0}));
    let (won, lost): (Vec<_>, Vec<_>) =
        join_all((0..10).map(write)).await.into_iter().partition(Result::is_ok);
    assert_eq!(won.len(), 1);
    for result in lost {
        refusal(result, Code::Aborted, "STALE_VERSION");
    }
}

#[tokio::test]
async fn an_undo_leaves_what_another_member_has_built_on() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.admit("bob", MemberRole::Editor).await;
    let added = ana.edit(json!([add("API")[0], add("DB")[0]])).await;
    let rename = json!([{"updateNode": {"id": "DB", "label": "Orders"}}]);
    replica.visitor("bob", &ana).edit(rename).await;

    let undo = ana.undo(&added).await;
    assert_eq!((undo.kind(), &undo.undoes), (ChangeKind::Undo, &added.id));
    assert!(undo.warnings[0].contains("Orders"), "{:?}", undo.warnings);
    assert_eq!(ana.room().await.nodes.iter().map(|n| &n.label).collect::<Vec<_>>(), ["Orders"]);

    let elsewhere = replica.owner("").await.undo_change(json!({"changeId": added.id})).await;
    refusal(elsewhere, Code::NotFound, "CHANGE_NOT_FOUND");
}

#[tokio::test]
async fn a_repeated_undo_gets_its_first_result_after_its_author_has_left() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let bob = replica.visitor("bob", &ana);
    ana.admit("bob", MemberRole::Editor).await;
    let request = json!({"changeId": ana.edit(add("API")).await.id, "requestId": "r"});
    let first = bob.undo_change(request.clone()).await.unwrap();
    ana.remove_member(json!({"user": "bob"})).await.unwrap();
    assert_eq!(bob.undo_change(request).await.unwrap(), first);
}
