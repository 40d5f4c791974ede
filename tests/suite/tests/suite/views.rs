//! Views and direction, over HTTP and on the command line.

use std::{fs, process::Output};

use charrette_suite::{Response, Setup, command, items, text};
use reqwest::Method;
use serde_json::{Value, json};

const SHOP: &str = r#"{
    "title": "Shop",
    "groups": [{"id": "orders", "label": "Orders"}, {"id": "pay", "label": "Cards, Cash"}],
    "nodes": [
        {"id": "web", "label": "Web"}, {"id": "grafana", "label": "Grafana"},
        {"id": "api", "label": "Order API", "group": "orders"},
        {"id": "db", "label": "Order DB", "group": "orders"},
        {"id": "charger", "label": "Charger", "group": "pay"}
    ],
    "edges": [
        {"id": "a", "source": "web", "target": "api"}, {"id": "b", "source": "api", "target": "db"},
        {"id": "c", "source": "api", "target": "charger"},
        {"id": "d", "source": "api", "target": "grafana"}, {"id": "e", "source": "db", "target": "grafana"}
    ],
    "flows": [{"id": "buy", "title": "Buy", "steps": [{"edge": "a", "text": "Orders a hat"}, {"edge": "c"}]}],
    "views": [{"title": "Quiet", "overview": true, "hidden": ["KIND_OBSERVABILITY"]}]
}"#;

fn ids(list: &Value) -> Vec<&str> {
    items(list).iter().map(|item| text(&item["id"])).collect()
}

fn run(verb: &str, content: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let name = if verb == "scan" { "compose.yaml" } else { "room.json" };
    fs::write(folder.path().join(name), content).unwrap();
    command("charrette").current_dir(&folder).args([verb, name]).args(flags).output().unwrap()
}

fn room_from(verb: &str, content: &str, flags: &[&str]) -> Value {
    let output = run(verb, content, flags);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[tokio::test]
async fn a_view_is_served_saved_and_exported_and_moves_nothing() {
    let suite = Setup::new().up().await;
    let (api, chat) = (suite.api(), suite.api().chat_in_new_room().await);
    Response::of(api.request(Method::POST, &chat.room_path("/import")).body(SHOP))
        .await
        .expect(200);
    let before = chat.room().await;
    let get = async |path: &str| api.get(&chat.room_path(path)).await;

    let overview = get("/view?view=overview").await.expect(200);
    assert_eq!(ids(&overview["room"]["nodes"]), ["web", "grafana", "orders", "pay"]);
    assert_eq!(overview["bundles"][2], json!({"id": "d", "members": ["d", "e"]}));
    assert!(items(&overview["room"]["edges"]).iter().all(|edge| edge["points"][1].is_object()));

    let query = "hide=telemetry,cache&hide=queue&collapse=orders&collapse=Cards,%20Cash";
    let narrow = get(&format!("/view?{query}")).await.expect(200);
    assert_eq!(ids(&narrow["room"]["nodes"]), ["web", "orders", "pay"]);
    assert_eq!(chat.room().await, before);

    chat.change_room(json!([{"setView": narrow["view"]}])).await;
    let saved = format!("/view?view={}", text(&narrow["view"]["title"]).replace(' ', "%20"));
    assert_eq!(get(&saved).await.expect(200)["room"]["nodes"], narrow["room"]["nodes"]);
    assert_eq!(get(&format!("{saved}&version=1")).await.refusal(), (400, "UNKNOWN_ID"));

    let picture = get(&format!("/export?format=svg&{query}")).await.text();
    assert!(picture.contains("2 COMPONENTS") && !picture.contains("Grafana"), "{picture}");
    assert_eq!(
        get("/export?format=svg&since=1&hide=cache").await.refusal(),
        (400, "INVALID_VALUE")
    );
}

#[test]
fn convert_and_scan_write_a_view() {
    let quiet = room_from("convert", SHOP, &["--to", "json", "--view", "quiet"]);
    assert_eq!(
        (text(&quiet["title"]), ids(&quiet["nodes"])),
        ("Shop: Quiet", vec!["web", "orders", "pay"])
    );
    assert!(quiet["nodes"][1]["x"].is_number());

    let compose = "services:\n  app: {depends_on: [db]}\n  db: {image: postgres}\n";
    assert_eq!(items(&room_from("scan", compose, &["--hide", "database"])["nodes"]).len(), 1);

    let refused = run("convert", SHOP, &["--to", "svg", "--collapse", "Billing"]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&refused.stderr)
            .contains(r#"the groups are "Orders", "Cards, Cash""#)
    );
}

#[test]
fn another_direction_lays_a_placed_room_out_afresh() {
    let runs_down = |room: &Value| {
        let [web, api] = [0, 2].map(|at| &room["nodes"][at]);
        let distance = |axis: &str| api[axis].as_f64().unwrap() - web[axis].as_f64().unwrap();
        distance("y") > distance("x").abs()
    };
    let placed = room_from("layout", SHOP, &[]);
    assert!(!runs_down(&placed));
    for (verb, flags) in [("layout", &[][..]), ("convert", &["--to", "json"])] {
        let turned =
            room_from(verb, &placed.to_string(), &[flags, &["--direction", "down"]].concat());
        assert!(runs_down(&turned) && turned["direction"] == "DIRECTION_DOWN", "{verb}");
    }
}
