//! Format numbers for stored values.
//!
//! prost drops the fields that it does not know, so code that rewrites a later release's value
//! would strip it. Each value is stored with the lowest format that holds it, and no replica
//! rewrites a format above its [`LATEST`].
//!
//! A format is defined by listing its fields, so any other field counts as a later format's.

use crate::canvas::v1::Change;
use crate::design::v1::{Component, Decision, Edit, Plan, edit::Action};
use crate::diagram::v1::{Edge, Node};

/// What version 0.1.0 stores. A room's decisions and sections are derived from its records.
pub const FIRST: i64 = 1;
/// Adds typed parts, origins, omissions, adoptions, the room's document, saved views and direction,
/// and the `proposal` and `discard` inputs.
pub const DOCUMENT: i64 = 2;
/// The highest format that this code reads whole. Raise it in a release that stores a new field.
pub const LATEST: i64 = DOCUMENT;

/// Whether a value has nothing set but these fields.
macro_rules! has_only {
    ($value:ident: $type:ident { $($field:ident),+ }) => {
        *$value == $type { $($field: Clone::clone(&$value.$field),)+ ..Default::default() }
    };
}

/// The lowest format that holds what `change` does to a room.
pub fn of_change(change: &Change) -> i64 {
    let Change { nodes, edges, records, flows, decisions, sections, omissions, views, .. } = change;
    // In the first format, a change to the records would change the document too.
    let no_document =
        records.is_empty() && flows.is_empty() && decisions.is_empty() && sections.is_empty();
    let fits = no_document
        && omissions.is_empty()
        && views.is_empty()
        && change.adoptions.is_empty()
        && change.direction.is_none()
        && nodes.iter().flat_map(|delta| &delta.after).all(node_fits_first)
        && edges.iter().flat_map(|delta| &delta.after).all(edge_fits_first);
    if fits { FIRST } else { DOCUMENT }
}

/// The lowest format that holds `plan`.
pub fn of_plan(plan: &Plan) -> i64 {
    let fits = has_only!(plan: Plan {
        id, summary, components, connections, edits, flows, decisions, assumptions, warnings
    }) && plan.components.iter().all(component_fits_first)
        && plan.edits.iter().all(edit_fits_first)
        && plan.decisions.iter().all(decision_fits_first);
    if fits { FIRST } else { DOCUMENT }
}

fn node_fits_first(node: &Node) -> bool {
    has_only!(node: Node {
        id, label, kicker, role, shape, responsibility, group, x, y, width, height
    })
}

fn edge_fits_first(edge: &Edge) -> bool {
    has_only!(edge: Edge {
        id, source, target, label, delivery, source_side, target_side, points, arrow, label_box
    })
}

fn component_fits_first(component: &Component) -> bool {
    has_only!(component: Component { id, name, kicker, role, responsibility, group })
}

fn decision_fits_first(decision: &Decision) -> bool {
    has_only!(decision: Decision { title, choice, rationale, alternatives })
}

fn edit_fits_first(edit: &Edit) -> bool {
    let known_action = edit.action.as_ref().is_none_or(|action| {
        matches!(
            action,
            Action::Remove(_)
                | Action::Rename(_)
                | Action::Merge(_)
                | Action::Restyle(_)
                | Action::Move(_)
                | Action::Disconnect(_)
                | Action::Tidy(_)
        )
    });
    known_action && edit.target.as_ref().is_none_or(node_fits_first)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn any_new_field_raises_a_plan_s_format() {
        let released = json!({
            "id": "p", "summary": "A shop.", "flows": ["A calls B."],
            "components": [{"id": "a", "name": "A", "role": "ROLE_DATA"}],
            "edits": [{"target": {"id": "b", "label": "B"}, "remove": {}}],
            "decisions": [{"title": "Store", "choice": "SQLite"}],
        });
        assert_eq!(of_plan(&from_value(released).unwrap()), FIRST);
        for plan in [
            json!({"title": "Shop"}),
            json!({"sections": [{}]}),
            json!({"plannedFlows": [{}]}),
            json!({"groups": [{}]}),
            json!({"components": [{"replicas": 0}]}),
            json!({"decisions": [{"supersedes": "d"}]}),
            json!({"edits": [{"describe": {}}]}),
            json!({"edits": [{"target": {"technology": "Go"}, "remove": {}}]}),
        ] {
            assert_eq!(of_plan(&from_value(plan.clone()).unwrap()), DOCUMENT, "{plan}");
        }
    }

    #[test]
    fn any_new_field_raises_a_change_s_format() {
        let released = json!({
            "nodes": [{"after": {"id": "a", "label": "A", "x": 1}}],
            "edges": [{"after": {"id": "e", "points": [{}], "labelBox": {}}}],
        });
        assert_eq!(of_change(&from_value(released).unwrap()), FIRST);
        for change in [
            json!({"nodes": [{"after": {"kind": "KIND_CACHE"}}]}),
            json!({"edges": [{"after": {"origin": {}}}]}),
            json!({"flows": [{"after": {}}]}),
            json!({"decisions": [{"after": {}}]}),
            json!({"sections": [{"before": {}}]}),
            json!({"records": [{"after": {}}]}),
            json!({"omissions": [{"after": {}}]}),
            json!({"views": [{"after": {}}]}),
            json!({"adoptions": [{"after": {}}]}),
            json!({"direction": {"after": "DIRECTION_DOWN"}}),
        ] {
            assert_eq!(of_change(&from_value(change.clone()).unwrap()), DOCUMENT, "{change}");
        }
    }
}
