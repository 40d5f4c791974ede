use serde_json::json;

use super::*;

#[test]
fn typed_storage_is_read_and_other_keys_are_named() {
    let Imported { room, warnings } = read(fixture("kiosk.liveblocks.json"));
    let till = node(&room, "Till");
    assert_eq!((till.x, till.y, till.width), (Some(320.0), Some(40.0), Some(150.0)));
    assert_eq!((&*room.edges[0].id, &*room.edges[0].label), ("scan", "scans"));
    assert_eq!(warnings, ["The storage key \"votes\" was left out."]);
}

#[test]
fn plain_storage_is_read_wherever_the_diagram_is_kept() {
    let (a, b) = (json!({"data": {"label": "A"}}), json!({"id": "b", "data": {"label": "B"}}));
    let maps = json!({"nodes": {"a": a, "b": b}, "edges": {"e": {"source": "a", "target": "b"}}});
    let lists = json!({"nodes": [b], "edges": [{"source": "b", "target": "b"}]});
    for (file, ends) in [
        (json!({"flow": maps}), ["A", "B"]),
        (json!({"board": maps}), ["A", "B"]),
        (json!({"old": lists, "flow": maps}), ["A", "B"]),
        (json!({"flow": lists}), ["B", "B"]),
        (maps, ["A", "B"]),
    ] {
        assert_eq!(Graph::of(&read(file.to_string()).room).edges, [ends], "{file}");
    }
}

#[test]
fn the_title_and_the_document_come_back() {
    let (room, again) = (shop(), read(write(&shop(), ExportFormat::Liveblocks)).room);
    assert!(!room.flows.is_empty() && !room.decisions.is_empty());
    assert_eq!(
        (again.title, again.flows, again.decisions, again.sections),
        (room.title, room.flows, room.decisions, room.sections)
    );
}

#[test]
fn a_refusal_names_the_entry_or_the_limit() {
    let deep = format!(r#"{{"flow":{{"nodes":{}1{}}}}}"#, r#"{"a":"#.repeat(200), "}".repeat(200));
    for (file, cause) in [
        (r#"{"liveblocksType": "LiveObject", "data": {}}"#, "no React Flow diagram"),
        (r#"{"flow": {"nodes": {"a": {"position": {"x": 1}}}}}"#, "node \"a\": missing field `y`"),
        (r#"{"flow": {"nodes": {}, "edges": [7]}}"#, "edge 1: "),
        (&deep, "128 levels"),
    ] {
        assert!(refusal(file).contains(cause), "{}", refusal(file));
    }
}
