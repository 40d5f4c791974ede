//! `charrette layout`.

use std::{fs, process::Output};

use charrette_suite::{command, items};
use serde_json::{Value, json};

fn lay_out(content: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    command("charrette").arg("layout").arg(file.path()).output().unwrap()
}

#[test]
fn every_node_is_placed_and_what_was_given_is_kept() {
    let room = json!({
        "licence": "an unknown field",
        "nodes": [
            {"id": "a", "label": "A", "width": 160, "height": 64, "x": 500, "y": 300},
            {"id": "b", "label": "B", "width": 200, "height": 80, "colour": "unknown too"},
        ],
        "edges": [{"source": "a", "target": "b"}],
    });

    let room: Value = serde_json::from_slice(&lay_out(&room.to_string()).stdout).unwrap();

    let number = |node: usize, field| room["nodes"][node][field].as_f64().unwrap();
    assert_eq!([number(0, "x"), number(0, "y"), number(1, "width")], [500.0, 300.0, 200.0]);
    assert!(number(1, "x") > 660.0);
    assert!(items(&room["edges"][0]["points"]).len() >= 2);
}

#[test]
fn a_file_that_is_not_json_is_refused_with_its_line() {
    let refused = lay_out("{\n\"nodes\": [,]}");

    assert!(!refused.status.success() && refused.stdout.is_empty());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("line 2"), "{refused:?}");
}

#[test]
fn a_compose_file_is_laid_out_too() {
    let file = tempfile::NamedTempFile::with_suffix(".yaml").unwrap();
    fs::write(&file, "services: {web: {depends_on: [db]}, db: {image: postgres}}").unwrap();

    let output = command("charrette").arg("layout").arg(file.path()).output().unwrap();

    let room: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(items(&room["edges"][0]["points"]).len() >= 2, "{room}");
}
