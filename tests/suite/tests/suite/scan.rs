//! `charrette scan`, and the import of the files that it reads.

use std::{
    collections::HashMap,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Output,
};

use charrette_suite::{command, items};
use serde_json::Value;

fn manifests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../k8s")
}

fn run(folder: &Path, arguments: &[&str]) -> Output {
    command("charrette").current_dir(folder).args(arguments).output().unwrap()
}

fn room(output: &Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn links(room: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().replace("charrette-", "");
    let keys: HashMap<_, _> = items(&room["nodes"])
        .iter()
        .map(|it| (text(&it["id"]), text(&it["origin"]["key"])))
        .collect();
    let link =
        |edge: &Value| format!("{}>{}", keys[&text(&edge["source"])], keys[&text(&edge["target"])]);
    let mut links: Vec<_> = items(&room["edges"]).iter().map(link).collect();
    links.sort();
    links
}

#[test]
fn our_own_manifests_give_the_five_services_and_their_calls() {
    let output = run(&manifests(), &["scan", "."]);
    let expected = [
        "agent>canvas",
        "agent>model-gateway",
        "api-gateway>canvas",
        "api-gateway>session",
        "canvas>postgres",
        "session>agent",
        "session>canvas",
        "session>postgres",
    ];
    assert_eq!(links(&room(&output)), expected);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.stdout, run(&manifests(), &["scan", "."]).stdout);
}

#[test]
fn origins_say_where_a_link_is_and_no_value_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file =
        "services:\n  db:\n    image: $STORE\n  api:\n    environment:\n      - DATABASE_URL";
    fs::write(folder.path().join("compose.yaml"), file).unwrap();
    fs::write(folder.path().join(".env"), "STORE=hunter2/postgres\nDATABASE_URL=pg://a:hunter2@db")
        .unwrap();
    fs::write(folder.path().join("bad.yaml"), "apiVersion: v1\nkind: Secret\na: hunter2: b")
        .unwrap();
    let output = run(folder.path(), &["scan", ".", "--source", "shop"]);

    let room = room(&output);
    let origin = &room["edges"][0]["origin"];
    assert_eq!((&origin["source"], &origin["file"]), (&"shop".into(), &"compose.yaml".into()));
    assert_eq!((&origin["line"], &origin["evidence"]), (&6.into(), &"EVIDENCE_DIRECT".into()));
    assert_eq!(room["nodes"][0]["technology"], "PostgreSQL");
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("warning: bad.yaml:3: "));
    assert!(!format!("{output:?}").contains("hunter2"));
}

#[test]
fn manifests_are_read_from_standard_input_and_by_convert() {
    let base = manifests().join("base");
    let input = File::open(base.join("agent.yaml")).unwrap();
    let piped = command("charrette").args(["scan", "-"]).stdin(input).output().unwrap();
    assert_eq!(room(&piped)["nodes"][0]["label"], "charrette-agent");

    let converted = room(&run(&base, &["convert", "agent.yaml", "canvas.yaml", "--to", "json"]));
    assert_eq!(links(&converted), ["agent>canvas"]);
    assert_eq!(converted["nodes"][0]["origin"]["source"], "kubernetes");
}

#[test]
fn an_empty_result_says_why_and_a_missing_folder_is_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let output = run(folder.path(), &["scan", "."]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("Nothing that runs was found"));

    let output = run(folder.path(), &["scan", "gone", "--out", "a.svg"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot scan gone"));
    assert!(!folder.path().join("a.svg").exists());
}
