//! `tests/programs` opens the same files in Excalidraw itself.

use serde_json::{Value, json};

use super::*;

fn elements(room: Value) -> Vec<Value> {
    let file = write(&serde_json::from_value(room).unwrap(), ExportFormat::Excalidraw);
    serde_json::from_value(serde_json::from_str::<Value>(&file).unwrap()["elements"].take())
        .unwrap()
}

#[test]
fn an_arrow_reaches_a_diamond_and_has_its_label_on_its_middle_point() {
    let node = |id, x, y, shape| json!({"id": id, "label": id, "x": x, "y": y, "width": 100, "height": 100, "shape": shape});
    let points =
        [(100, 50), (150, 50), (150, 225), (400, 225)].map(|(x, y)| json!({"x": x, "y": y}));
    let elements = elements(json!({
        "nodes": [node("a", 0, 0, "SHAPE_RECTANGLE"), node("b", 400, 200, "SHAPE_DIAMOND")],
        "edges": [{"id": "e", "source": "a", "target": "b", "label": "asks", "points": points,
            "labelBox": {"x": 280, "y": 215, "width": 40, "height": 20}}],
    }));
    let arrow = elements.iter().find(|it| it["type"] == "arrow").unwrap();
    let points: Vec<[f64; 2]> = serde_json::from_value(arrow["points"].clone()).unwrap();
    assert_eq!((points.len(), points[3], points[6]), (7, [200.0, 175.0], [325.0, 175.0]));
    assert_eq!(arrow["endBinding"]["fixedPoint"], json!([0.25, 0.25]));
}

#[test]
fn the_members_of_a_group_follow_its_frame() {
    let elements = elements(json!({
        "nodes": [{"id": "x", "group": "in"}, {"id": "y", "group": "other"}, {"id": "z", "group": "out"}],
        "groups": [{"id": "in", "parent": "out"}, {"id": "other"}, {"id": "out"}],
    }));
    let ids: Vec<_> = elements.iter().map(|it| &it["id"].as_str().unwrap()[6..]).collect();
    assert_eq!(ids, ["other", "y", "out", "z", "in", "x"]);
    assert_eq!(elements[5]["groupIds"], json!(["group:in", "group:out"]));
}
