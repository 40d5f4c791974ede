//! Typed parts, origins and the document, on their way in.

use charrette_proto::diagram::v1::{Evidence, Kind, Origin, Role, Shape, SourceValues};
use serde_json::{Value, json};

use super::*;
use crate::{Source, import_named, import_source};

fn shop_with(edit: impl FnOnce(&mut Value)) -> Imported {
    let mut file = serde_json::from_str(&write(&shop(), ExportFormat::Json)).unwrap();
    edit(&mut file);
    read(file.to_string())
}

fn keys(room: &Room) -> Vec<[&str; 3]> {
    let origins =
        room.nodes.iter().map(|it| &it.origin).chain(room.edges.iter().map(|it| &it.origin));
    origins.flatten().map(|it| [&*it.key, &it.source, &it.file]).collect()
}

#[test]
fn json_and_react_flow_keep_the_document() {
    let lists = |room: Room| (room.flows, room.decisions, room.sections);
    for format in [ExportFormat::Json, ExportFormat::ReactFlow] {
        let again = read(write(&shop(), format));
        assert_eq!((lists(again.room), again.warnings), (lists(shop()), vec![]), "{format}");
    }
}

#[test]
fn a_file_from_before_the_lists_gets_them_from_its_records() {
    let Imported { room, .. } = shop_with(|file| {
        file.as_object_mut()
            .unwrap()
            .retain(|name, _| !["flows", "decisions", "sections"].contains(&&**name));
        file["records"][0]["decisions"] = json!([{"title": "Store", "choice": "SQLite"}]);
    });
    assert_eq!(room.decisions[0].choice, "SQLite");
    let spec = write(&room, ExportFormat::Markdown);
    assert!(
        spec.contains("## Overview\n\nThe first plan.\n") && spec.contains("- An old flow"),
        "{spec}"
    );
}

#[test]
fn lists_that_were_emptied_stay_empty() {
    let emptied = Room { flows: vec![], decisions: vec![], sections: vec![], ..shop() };
    assert_eq!(read(write(&emptied, ExportFormat::Json)).room, emptied);
}

#[test]
fn what_names_a_missing_part_is_mended_with_a_warning() {
    let Imported { room, warnings } =
        shop_with(|file| _ = file["nodes"].as_array_mut().unwrap().remove(2));
    assert_eq!(room.flows.iter().map(|flow| flow.steps.len()).collect::<Vec<_>>(), [3]);
    assert_eq!(room.decisions[1].nodes, ["api"]);
    for name in ["Place an order", "Look up", "Order store"] {
        assert!(warnings.iter().any(|it| it.contains(name)), "{name}: {warnings:?}");
    }
}

#[test]
fn the_document_needs_no_ids_and_follows_those_that_change() {
    let file = json!({
        "nodes": [{"id": "a", "label": "A"}],
        "edges": [{"id": "e".repeat(200), "source": "a", "target": "a"}],
        "flows": [{"title": "Loop", "steps": [{"edge": "e".repeat(200)}]}],
        "decisions": [{"title": "One"}, {"title": "Two"}],
        "sections": [{"id": "a", "title": "Risks", "text": "None."}],
    });
    let Imported { room, warnings } = read(file.to_string());
    assert_eq!((&room.flows[0].steps[0].edge, warnings), (&room.edges[0].id, vec![]));
    assert_eq!((room.decisions.len(), room.sections.len()), (2, 1));
}

#[test]
fn compose_gives_typed_parts_and_what_was_last_read() {
    let room = read("services: {db: {image: 'postgres:16', deploy: {replicas: 2}}}").room;
    let last_read = SourceValues {
        label: "db".into(),
        kind: Kind::Database.into(),
        technology: "PostgreSQL".into(),
        replicas: Some(2),
        responsibility: "Runs postgres:16".into(),
        kicker: "PostgreSQL".into(),
        role: Role::Data.into(),
        shape: Shape::Cylinder.into(),
        ..SourceValues::default()
    };
    let origin = Origin {
        key: "db".into(),
        source: "compose".into(),
        line: 1,
        evidence: Evidence::Direct.into(),
        last_read: Some(last_read),
        ..Origin::default()
    };
    assert_eq!(room.nodes[0].origin, Some(origin));
}

#[test]
fn compose_counts_replicas_as_it_would_start_them() {
    for (settings, replicas, warnings) in [
        ("{}", None, 0),
        ("{deploy: {mode: global}}", None, 0),
        ("{deploy: }", None, 0),
        ("{scale: 4, deploy: {replicas: }}", Some(4), 0),
        ("{deploy: {replicas: '${N:-5}'}}", Some(5), 0),
        ("{extends: base}", Some(2), 0),
        ("{extends: base, scale: 3}", Some(3), 0),
        ("{deploy: {replicas: '${N}'}}", None, 1),
        ("{scale: -1}", None, 1),
        ("{scale: 99999999999}", None, 1),
    ] {
        let found = read(format!("services: {{app: {settings}, base: {{scale: 2}}}}"));
        assert_eq!(
            (found.room.nodes[0].replicas, found.warnings.len()),
            (replicas, warnings),
            "{settings}"
        );
    }
}

#[test]
fn an_origin_names_the_source_and_the_file_that_first_has_the_element() {
    let mut source = Source::named("shop");
    source.add("base.yaml", "services: {app: {}}".into()).unwrap();
    source.add("prod.yaml", "services: {app: {links: [db]}, db: {}}".into()).unwrap();
    source.add("more.mmd", "graph LR\n app --> x\n app --> x".into()).unwrap();
    let room = import_source(&source, None).unwrap().room;
    let expected = [
        ["app", "shop", "base.yaml"],
        ["db", "shop", "prod.yaml"],
        ["app", "shop", "more.mmd"],
        ["x", "shop", "more.mmd"],
        ["app -> db", "shop", "prod.yaml"],
        ["app -> x", "shop", "more.mmd"],
        ["app -> x #2", "shop", "more.mmd"],
    ];
    assert_eq!(keys(&room), expected);
}

#[test]
fn room_json_gets_origins_only_from_a_named_source_and_keeps_its_own() {
    let file = r#"{"nodes": [{"id": "a", "label": "A", "origin": {"key": "k", "source": "old"}}, {"label": "B"}]}"#;
    assert_eq!(keys(&read(file).room), [["k", "old", ""]]);
    let named = import_named(file.as_bytes(), None, "new").unwrap().room;
    assert_eq!(keys(&named), [["k", "old", ""], ["B", "new", ""]]);

    let refusal = import_named(file.as_bytes(), None, &"x".repeat(4_097)).unwrap_err().to_string();
    assert!(refusal.starts_with("the source's name"), "{refusal}");
}

#[test]
fn another_program_s_fields_of_the_same_names_give_warnings() {
    let data = json!({"label": "A", "kind": "widget", "replicas": [1], "origin": "left"});
    let Imported { room, warnings } =
        read(json!({"nodes": [{"id": "a", "data": data}], "document": 7}).to_string());
    assert_eq!((room.nodes[0].kind(), room.nodes[0].replicas), (Kind::Unspecified, None));
    assert_eq!((keys(&room), warnings.len()), (vec![["a", "reactflow", ""]], 4), "{warnings:?}");
}

#[test]
fn a_broken_comment_in_a_flowchart_names_its_line() {
    let warnings =
        read("graph LR\n a\n %% charrette b {}\n %% charrette a {\n %% charrette is a tool")
            .warnings;
    assert_eq!(
        warnings,
        ["The comment at line 3 names no node.", "The comment at line 4 is not valid JSON."]
    );
}
