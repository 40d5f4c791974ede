//! Small requests about a room that is as large as it may be.

use charrette_suite::{Response, items, text};
use reqwest::Method;
use serde_json::{Value, json};

use super::Meter;

/// A server with one room in it.
struct Room {
    meter: Meter,
    path: String,
}

impl Room {
    async fn of(contents: Value) -> Self {
        let meter = Meter::start().await;
        let api = meter.suite.api();
        let path = api.chat_in_new_room().await.room_path("");
        let import = api.request(Method::POST, &format!("{path}/import?format=json"));
        Response::of(import.body(contents.to_string())).await.expect(200);
        Self { meter, path }
    }

    async fn change(&mut self, what: &str, ops: Value) -> Response {
        let request =
            self.meter.suite.api().request(Method::POST, &format!("{}/changes", self.path));
        self.meter.send(what, request, json!({"ops": ops}).to_string().into()).await
    }

    async fn export(&mut self, format: &str) -> Response {
        let path = format!("{}/export?format={format}", self.path);
        self.meter.send(format, self.meter.suite.api().request(Method::GET, &path), vec![]).await
    }
}

fn list(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

/// A text that takes as many bytes as a label or a title can.
fn widest(number: usize) -> String {
    format!("{}{number}", "😀".repeat(490))
}

fn last_warning(change: &Value) -> &str {
    text(items(&change["warnings"]).last().unwrap())
}

#[tokio::test]
async fn a_rename_that_would_swell_all_the_prose_is_refused_early() {
    let prose = "Api ".repeat(60);
    let decision = |n| json!({"title": format!("d{n}"), "choice": prose, "rationale": prose});
    let nodes = json!([{"id": "a", "label": "Api"}]);
    let mut room = Room::of(json!({"nodes": nodes, "decisions": list(3_000, decision)})).await;

    let rename = json!([{"updateNode": {"id": "a", "label": widest(0)}}]);
    assert_eq!(room.change("rename", rename).await.refusal(), (409, "ROOM_FULL"));
}

#[tokio::test]
async fn steps_by_the_hundred_thousand_are_exported_and_warned_of() {
    let steps = list(500, |n| json!({"edge": if n == 0 { "kept" } else { "lost" }}));
    let mut room = Room::of(json!({
        "nodes": list(2, |n| json!({"id": format!("n{n}"), "label": widest(n)})),
        "edges": [
            {"id": "lost", "source": "n0", "target": "n1"},
            {"id": "kept", "source": "n1", "target": "n0"},
        ],
        "flows": list(500, |n| json!({"title": widest(n), "steps": steps})),
    }))
    .await;

    for format in ["reactflow", "json", "drawio", "mermaid"] {
        assert_eq!(room.export(format).await.status, 200);
    }
    let change = room.change("removal", json!([{"removeEdge": {"id": "lost"}}])).await.expect(200);
    assert_eq!(last_warning(&change), "248500 warnings more not shown.");
}

#[tokio::test]
async fn texts_that_each_name_every_removed_component_are_counted() {
    let names: Vec<_> = (0..300).map(|n| format!("Part{n}")).collect();
    let mut room = Room::of(json!({
        "nodes": list(300, |n| json!({"id": names[n], "label": names[n], "x": n * 300, "y": 0})),
        "sections": list(500, |n| json!({"title": widest(n), "text": names.join(", ")})),
    }))
    .await;

    let removals = list(300, |n| json!({"removeNode": {"id": names[n]}}));
    let change = room.change("removals", removals).await.expect(200);
    assert_eq!(last_warning(&change), "149000 warnings more not shown.");
}
