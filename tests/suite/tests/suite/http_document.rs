//! Typed parts and the room's document, over HTTP.

use charrette_suite::{Response, Setup, items, text};
use reqwest::Method;
use serde_json::json;

#[tokio::test]
async fn the_document_is_edited_streamed_exported_and_undone() {
    let suite = Setup::new().up().await;
    let (api, chat) = (suite.api(), suite.api().chat_in_new_room().await);
    let mut events = api.events(&chat.room_path("/events")).await;
    let step = json!({"edge": "e", "text": "Stores it", "bytes": 200});
    chat.change_room(json!([
        {"addNode": {"id": "api", "label": "API", "kind": "KIND_SERVICE", "replicas": 3}},
        {"addNode": {"id": "db", "label": "Orders", "kind": "KIND_DATABASE"}},
        {"addEdge": {"id": "e", "source": "api", "target": "db"}},
        {"updateNode": {"id": "db", "technology": "PostgreSQL"}},
        {"setFlow": {"id": "f", "title": "Place order", "perSecond": 50, "steps": [step]}},
        {"setDecision": {"id": "d", "title": "Store", "choice": "SQL", "nodes": ["db"]}},
        {"setSection": {"id": "s", "title": "Risks", "text": "One region."}},
    ]))
    .await;

    let room = chat.room().await;
    assert_eq!(room["nodes"][0]["replicas"], 3);
    assert_eq!(room["nodes"][1]["kicker"], "PostgreSQL");
    assert_eq!(room["decisions"][0]["status"], "DECISION_STATUS_ACCEPTED");
    assert_eq!(events.next_named("change").await.data["flows"][0]["after"], room["flows"][0]);
    let sequence = chat.room_path("/export?format=sequence&view=flow:Place%20order");
    assert!(api.get(&sequence).await.text().contains("Stores it"));
    assert_eq!(api.get(&format!("{sequence}s")).await.refusal(), (400, "INVALID_VALUE"));

    let removals = json!([
        {"removeFlow": {"id": "f"}}, {"removeDecision": {"id": "d"}}, {"removeSection": {"id": "s"}},
    ]);
    let removed = chat.change_room(removals).await;
    let bare = chat.room().await;
    assert_eq!(api.get(&sequence).await.refusal(), (409, "EXPORT_FAILED"));
    let undo = chat.room_path(&format!("/changes/{}/undo", text(&removed["id"])));
    api.post(&undo, json!({})).await.expect(200);
    let restored = chat.room().await;
    for list in ["flows", "decisions", "sections"] {
        assert_eq!((items(&bare[list]).len(), &restored[list]), (0, &room[list]), "{list}");
    }

    let broken = json!({"ops": [{"setFlow": {"title": "Lost", "steps": [{"edge": "none"}]}}]});
    assert_eq!(api.post(&chat.room_path("/changes"), broken).await.refusal(), (400, "UNKNOWN_ID"));
}

#[tokio::test]
async fn source_and_view_are_documented_query_parameters() {
    let suite = Setup::new().up().await;
    let (api, chat) = (suite.api(), suite.api().chat_in_new_room().await);
    let import = api.request(Method::POST, &chat.room_path("/import?source=shop"));
    Response::of(import.body("services:\n  db:\n    image: postgres\n")).await.expect(200);
    assert_eq!(chat.room().await["nodes"][0]["origin"]["source"], "shop");

    let paths = &api.get("/openapi.json").await.body["paths"];
    for (route, method, name) in [("import", "post", "source"), ("export", "get", "view")] {
        let parameters =
            items(&paths[format!("/v1/rooms/{{roomId}}/{route}")][method]["parameters"]);
        assert!(parameters.iter().any(|it| it["name"] == name && it["in"] == "query"), "{name}");
    }
}
