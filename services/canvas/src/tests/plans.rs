use futures::future::try_join_all;

use super::*;

fn plan() -> Value {
    json!({
        "id": "plan-1",
        "components": [
            {"id": "cache", "name": "Redis", "role": "ROLE_DATA", "group": "Data"},
            {"id": "mail", "name": "Mailer"},
        ],
        "connections": [{"from": {"componentId": "mail"}, "to": {"componentId": "cache"}}],
    })
}

#[tokio::test]
async fn a_plan_lands_exactly_where_its_dry_run_said() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let ana = first.owner("microservices").await;
    let before = ana.room().await;
    let preview = ana.apply_plan(json!({"plan": plan(), "dryRun": true})).await.unwrap();
    let preview = preview.change.unwrap();
    assert_eq!((preview.id.as_str(), &ana.room().await), ("", &before));

    let request = json!({"plan": plan(), "brief": {"goal": "A shop"}, "expectedVersion": 1});
    let receipt = second.visitor("ana", &ana).apply_plan(request).await.unwrap();
    let drawn = receipt.change.unwrap();
    assert_eq!((receipt.node_count, receipt.edge_count), (2, 1));
    assert_eq!(
        (drawn.nodes, drawn.edges, drawn.groups),
        (preview.nodes, preview.edges, preview.groups)
    );

    let after = ana.room().await;
    assert_eq!(after.nodes[..before.nodes.len()], before.nodes);
    assert_eq!(after.records[0].brief.as_ref().unwrap().goal, "A shop");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn twenty_simultaneous_approvals_on_two_replicas_draw_once() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let here = first.owner("").await;
    let callers = [second.visitor("ana", &here), here];

    let approve =
        |n: usize| callers[n % 2].apply_plan(json!({"plan": plan(), "expectedVersion": 0}));
    let receipts = try_join_all((0..20).map(approve)).await.unwrap();
    assert!(receipts.iter().all(|receipt| *receipt == receipts[0]));
    assert_eq!(callers[0].room().await.version, 1);
}

#[tokio::test]
async fn a_receipt_outlives_an_undo_and_its_authors_access() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let bob = replica.visitor("bob", &ana);
    ana.admit("bob", MemberRole::Editor).await;
    let receipt = bob.apply_plan(json!({"plan": plan()})).await.unwrap();
    ana.undo(receipt.change.as_ref().unwrap()).await;
    ana.remove_member(json!({"user": "bob"})).await.unwrap();

    assert_eq!(bob.apply_plan(json!({"plan": plan()})).await.unwrap(), receipt);
    assert_eq!(ana.contents(None).await, Room { version: 2, ..Room::default() });
}
