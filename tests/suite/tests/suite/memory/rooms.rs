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
        self.get(&format!("export?format={format}")).await
    }

    async fn get(&mut self, route: &str) -> Response {
        let path = format!("{}/{route}", self.path);
        self.meter.send(route, self.meter.suite.api().request(Method::GET, &path), vec![]).await
    }

    async fn preview_update(&mut self, what: &str, files: Value) -> Response {
        let request = self.meter.suite.api().request(Method::POST, &format!("{}/scan", self.path));
        let body = json!({"files": files, "sync": true, "dryRun": true});
        self.meter.send(what, request, body.to_string().into()).await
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

#[tokio::test]
async fn a_room_in_which_everything_has_changed_is_compared_and_updated() {
    let contents = |delivery: &str| {
        let node = |n| json!({"id": format!("n{n}"), "label": widest(n), "x": n * 3_000, "y": 0});
        let edge = |n: usize| {
            json!({
                "id": format!("e{n}"),
                "source": format!("n{}", n % 1_999),
                "target": format!("n{}", n % 1_999 + 1),
                "delivery": delivery,
            })
        };
        json!({"nodes": list(2_000, node), "edges": list(8_000, edge)})
    };
    let mut room = Room::of(contents("DELIVERY_SYNC")).await;

    let difference = room.get("difference").await.expect(200);
    assert_eq!(difference["summary"], "Added 2000 components and 8000 links.");
    for format in ["json", "markdown", "svg"] {
        assert_eq!(room.export(&format!("{format}&since=0")).await.status, 200);
    }
    let file = json!([{"path": "room.json", "text": contents("DELIVERY_ASYNC").to_string()}]);
    room.preview_update("a whole room", file).await.expect(200);
}

#[tokio::test]
async fn a_folder_of_many_files_or_of_one_large_one_is_scanned_or_refused() {
    let mut room = Room::of(json!({"nodes": []})).await;
    let service = json!({"path": "compose.yaml", "text": "services: {api: {image: shop/api}}"});
    let file = |n| match n {
        0 => service.clone(),
        _ => json!({"path": format!("{n}/values.yaml"), "text": "a: b\n".repeat(500)}),
    };
    room.preview_update("10,000 files", list(10_000, file)).await.expect(200);
    room.preview_update("10,001 files", list(10_001, file)).await.expect(400);
    let large = json!({"path": "values.yaml", "text": "- a\n".repeat(6_000_000)});
    room.preview_update("one large file", json!([service, large])).await;
}
