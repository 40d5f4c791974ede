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
