//! `charrette convert`.

use std::{fs, path::Path, process::Output};

use charrette_suite::command;
use serde_json::Value;

fn convert(folder: &Path, content: &str, flags: &[&str]) -> Output {
    fs::write(folder.join("in.txt"), content).unwrap();
    command("charrette")
        .current_dir(folder)
        .args(["convert", "in.txt"])
        .args(flags)
        .output()
        .unwrap()
}

#[test]
fn only_what_has_no_position_is_laid_out_and_warnings_stay_out_of_the_result() {
    let file = r#"{"nodes": [{"id": "a", "label": "A", "x": 7, "y": 9}, {"id": "b", "label": "B"}],
        "edges": [{"source": "a", "target": "b"}, {"source": "a", "target": "gone"}]}"#;
    let output = convert(tempfile::tempdir().unwrap().path(), file, &["--to", "json"]);

    let room: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (room["nodes"][0]["x"].as_f64(), room["nodes"][0]["y"].as_f64()),
        (Some(7.0), Some(9.0))
    );
    assert!(room["nodes"][1]["x"].is_number() && room["edges"][0]["points"][1].is_object());
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("gone"));
}

#[test]
fn the_extension_of_the_output_names_the_format() {
    let folder = tempfile::tempdir().unwrap();
    assert!(convert(folder.path(), "graph LR\n a --> b", &["--out", "out.png"]).status.success());
    assert!(fs::read(folder.path().join("out.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_refusal_names_the_file_and_line_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.svg"), "earlier").unwrap();
    let output = convert(folder.path(), "graph LR\n a --> --> b", &["--out", "out.svg"]);

    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("charrette: in.txt: line 2: "));
    assert_eq!(fs::read_to_string(folder.path().join("out.svg")).unwrap(), "earlier");
}

#[test]
fn several_files_are_read_as_one_design() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("prod.yaml"), "services: {app: {links: [db]}}").unwrap();
    let output =
        convert(folder.path(), "services: {app: {}, db: {}}", &["prod.yaml", "--to", "mermaid"]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("n_app --> n_db"), "{output:?}");
}

const DESIGN: &str = r#"{
    "nodes": [{"id": "a", "label": "A"}, {"id": "b", "label": "B"}],
    "edges": [{"id": "ab", "source": "a", "target": "b"}],
    "flows": [{"title": "Pay", "steps": [{"edge": "ab", "text": "pays"}]},
              {"title": "Refund", "steps": [{"edge": "ab", "text": "refunds"}]}],
    "decisions": [{"title": "Store", "choice": "SQLite"}, {"title": "Queue", "choice": "None"}]}"#;

#[test]
fn a_view_picks_the_flow_and_a_wrong_one_lists_them() {
    let folder = tempfile::tempdir().unwrap();
    let sequence = |view| convert(folder.path(), DESIGN, &["--to", "sequence", "--view", view]);
    assert!(
        String::from_utf8_lossy(&sequence("flow:refund").stdout).ends_with("n_a->>n_b: refunds\n")
    );

    let refused = sequence("flow:Ship");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains(r#""Pay", "Refund""#), "{refused:?}");
}

#[test]
fn origins_name_the_source_and_the_file() {
    let flags = ["--to", "json", "--source", "shop"];
    let output = convert(tempfile::tempdir().unwrap().path(), "services: {db: {}}", &flags);
    let room: Value = serde_json::from_slice(&output.stdout).unwrap();
    let origin = ["key", "source", "file"].map(|field| &room["nodes"][0]["origin"][field]);
    assert_eq!(origin, ["db", "shop", "in.txt"]);
}

#[test]
fn decisions_fill_a_folder_or_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |path: &str| fs::read_to_string(folder.path().join(path)).unwrap();
    for out in ["docs/adr", "all.md"] {
        assert!(convert(folder.path(), DESIGN, &["--to", "adr", "--out", out]).status.success());
    }
    assert!(read("docs/adr/0001-store.md").contains("SQLite"));
    assert!(read("docs/adr/0002-queue.md").contains("status: accepted"));
    assert!(read("all.md").contains("## ADR-0002: Queue"));
}

#[test]
fn a_second_export_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let export = |design: &str| convert(folder.path(), design, &["--to", "adr", "--out", "."]);
    let [store, queue] = ["0001-store.md", "0002-queue.md"].map(|name| folder.path().join(name));
    assert!(export(DESIGN).status.success());

    let renamed = export(&DESIGN.replace("SQLite", "MySQL").replace("Queue", "Broker"));
    assert!(fs::read_to_string(&store).unwrap().contains("MySQL") && queue.exists());
    assert!(String::from_utf8_lossy(&renamed.stderr).starts_with("warning: 0002-queue.md "));

    fs::write(&queue, "mine").unwrap();
    let refused = export(DESIGN);
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("0002-queue.md"), "{refused:?}");
    assert_eq!(fs::read_to_string(&queue).unwrap(), "mine");
    assert!(fs::read_to_string(&store).unwrap().contains("MySQL"));
}
