use super::*;

fn shop() -> Value {
    json!([
        {"addNode": {"id": "api", "label": "API", "kind": "KIND_SERVICE"}},
        {"addNode": {"id": "db", "label": "Orders", "kind": "KIND_DATABASE"}},
        {"addEdge": {"id": "e", "source": "api", "target": "db"}},
        {"setFlow": {"id": "f", "title": "Order", "steps": [{"edge": "e", "text": "Stores it"}]}},
        {"setDecision": {"id": "d", "title": "Store", "choice": "SQL", "nodes": ["db"]}},
        {"setSection": {"id": "s", "title": "Risks", "text": "Orders is one machine."}},
    ])
}

#[tokio::test]
async fn the_document_is_versioned_watched_and_undone() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let ana = first.owner("").await;
    let elsewhere = second.visitor("ana", &ana);
    let mut watch = elsewhere.watch(None).await;

    let written = ana.edit(shop()).await;
    let whole = ana.contents(None).await;
    assert_eq!((whole.flows.len(), whole.decisions.len(), whole.sections.len()), (1, 1, 1));
    assert!(whole.decisions[0].decided_at.is_some());
    let removals = json!([
        {"removeFlow": {"id": "f"}}, {"removeDecision": {"id": "d"}}, {"removeSection": {"id": "s"}},
    ]);
    let removed = ana.edit(removals).await;
    assert_eq!([watch.change().await, watch.change().await], [written, removed.clone()]);

    let bare = Room { flows: vec![], decisions: vec![], sections: vec![], ..whole.clone() };
    assert_eq!(elsewhere.contents(None).await, Room { version: 2, ..bare });
    assert_eq!(elsewhere.contents(Some(1)).await, whole);
    elsewhere.undo(&removed).await;
    assert_eq!(ana.contents(None).await, Room { version: 3, ..whole });
}

#[tokio::test]
async fn a_snapshot_keeps_the_document_and_the_types() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.edit(shop()).await;
    for replicas in 1..=70 {
        ana.edit(json!([{"updateNode": {"id": "api", "replicas": replicas}}])).await;
    }
    let cold = deployment.replica().await.visitor("ana", &ana).contents(None).await;
    assert_eq!((cold.nodes[0].replicas, cold.flows.len()), (Some(70), 1));
    assert_eq!(cold, ana.contents(None).await);
}

#[tokio::test]
async fn a_view_picks_the_flow_of_a_sequence() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let sequence = |view: &str| ana.export_room(json!({"format": "sequence", "view": view}));
    refusal(sequence("").await, Code::FailedPrecondition, "EXPORT_FAILED");

    ana.edit(shop()).await;
    let refund = json!({"title": "Refund", "steps": [{"edge": "e", "text": "Marks it"}]});
    ana.edit(json!([{"setFlow": refund}])).await;
    for (view, step) in [("", "Stores it"), ("flow:Refund", "Marks it")] {
        let file = sequence(view).await.unwrap().file.unwrap();
        assert!(String::from_utf8(file.content).unwrap().contains(step), "{view}");
    }
    refusal(sequence("flow:Other").await, Code::InvalidArgument, "INVALID_VALUE");
}
