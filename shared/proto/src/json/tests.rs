use serde_json::json;

use super::*;
use crate::{canvas::v1::Room, session::v1::Turn};

fn refusal(json: &str, unknown: Unknown) -> Error {
    read::<Room>(json, unknown, |_| {}).unwrap_err()
}

#[test]
fn what_a_later_release_adds_is_named_and_the_rest_is_kept() {
    let later = json!({"id": "t", "cost": {"cents": 3}, "status": "TURN_STATUS_PAUSED", "reply": {
        "createdAt": "2026-01-02T03:04:05Z",
        "plan": {
            "components": [{"name": "API [", "role": "ROLE_DATA", "glyph": "cloud"}, {}],
            "edits": [{"description": "Split \"API\"", "split": {"id": "n1"}}],
        },
    }});
    let known = json!({"id": "t", "reply": {
        "createdAt": "2026-01-02T03:04:05Z",
        "plan": {
            "components": [{"name": "API [", "role": "ROLE_DATA"}, {}],
            "edits": [{"description": "Split \"API\""}],
        },
    }});
    let mut dropped = Vec::new();
    let turn: Turn = read(&later.to_string(), Unknown::DropFieldsAndValues, |name| {
        dropped.push(name.to_owned());
    })
    .unwrap();

    assert_eq!(turn, serde_json::from_value(known).unwrap());
    dropped.sort();
    assert_eq!(dropped, ["TURN_STATUS_PAUSED", "cost", "glyph", "split"]);
}

#[test]
fn null_is_unset_and_a_field_may_be_spelled_either_way() {
    let json = r#"{"title": null, "typo": null, "external_id": "x", "edges": [{"label": null}]}"#;
    for unknown in [Unknown::Refuse, Unknown::DropFields, Unknown::DropFieldsAndValues] {
        let mut dropped = 0;
        let room: Room = read(json, unknown, |_| dropped += 1).unwrap();
        assert_eq!((&*room.external_id, room.edges.len(), dropped), ("x", 1, 0));
    }
}

#[test]
fn only_what_the_caller_allows_is_dropped() {
    let field = refusal(r#"{"title": null, "nodes": [{"glyph": 1}]}"#, Unknown::Refuse);
    assert_eq!(field.path.as_deref(), Some("nodes[0].glyph"));
    let value = refusal(r#"{"by": 1, "nodes": [{"role": "ROLE_NEW"}]}"#, Unknown::DropFields);
    assert_eq!(value.path.as_deref(), Some("nodes[0].role"));
    let wrong_type = refusal(r#"{"by": 1, "id": 7}"#, Unknown::DropFieldsAndValues);
    assert_eq!(wrong_type.to_string(), "id: invalid type: integer `7`, expected a string");
}

#[test]
fn a_fault_has_a_line_only_if_it_is_a_line_of_the_caller_s_text() {
    let line = |json| refusal(json, Unknown::DropFields).line;
    assert_eq!(line("{\n\"id\": 7,\n\"by\": 1}"), Some(2));
    assert_eq!(line("{\n\"by\": 1,\n\"id\": 7}"), None);
    assert_eq!(line("{\n\"by\": 1,\n\"id\": }"), Some(3));
    assert_eq!(line("{}\n{}"), Some(2));
}

#[test]
fn deep_nesting_is_refused() {
    let json = format!(r#"{{"by": 1, "nodes": {}{}}}"#, "[".repeat(5_000), "]".repeat(5_000));
    assert_eq!(refusal(&json, Unknown::DropFields).path.as_deref(), Some("nodes[0]"));
}
