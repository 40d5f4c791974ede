use charrette_proto::diagram::v1::Direction;

use super::*;

#[tokio::test]
async fn views_and_direction_are_watched_kept_in_snapshots_and_undone() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.edit(json!([{"addNode": {"id": "api", "label": "API"}}])).await;
    let mut watch = ana.watch(None).await;
    let ops = json!([
        {"setView": {"title": "Core", "around": "API"}}, {"tidy": {"direction": "DIRECTION_DOWN"}},
    ]);
    let saved = ana.edit(ops).await;
    assert_eq!(watch.change().await, saved);
    for x in 1..=70 {
        ana.edit(json!([{"updateNode": {"id": "api", "x": x}}])).await;
    }

    let cold = deployment.replica().await.visitor("ana", &ana);
    let state = |room: Room| (room.views.len(), room.direction());
    assert_eq!(state(cold.contents(None).await), (1, Direction::Down));
    assert_eq!(state(cold.contents(Some(1)).await), (0, Direction::Unspecified));
    let shown = cold.view_room(json!({"view": "core"})).await.unwrap().room.unwrap();
    assert_eq!((shown.nodes.len(), shown.direction()), (1, Direction::Down));

    cold.undo(&saved).await;
    assert_eq!(state(ana.contents(None).await), (0, Direction::Unspecified));
    refusal(ana.view_room(json!({"view": "core"})).await, Code::InvalidArgument, "UNKNOWN_ID");
}

#[tokio::test]
async fn the_longest_list_of_names_fits_in_a_status() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let node = |at| json!({"addNode": {"label": format!("{at}{}", "商".repeat(400))}});
    ana.edit((0..30).map(node).collect()).await;
    let refused = ana.view_room(json!({"view": "around:none"})).await;
    assert!(refusal(refused, Code::InvalidArgument, "UNKNOWN_ID").ends_with("and 25 more"));
}
