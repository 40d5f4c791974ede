//! From a room to React Flow.

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Edge, Group, Node, Side},
};
use serde_json::{Value, json};

use super::short_name;
use crate::{nesting::Nesting, parts};

pub fn write(room: &Room) -> String {
    let nesting = Nesting::of(room);
    // React Flow needs a parent before its children.
    let groups = nesting.outermost_first().map(|it| group(it, &nesting));
    let nodes: Vec<_> = groups.chain(room.nodes.iter().map(|it| node(it, &nesting))).collect();
    let edges: Vec<_> = room.edges.iter().map(edge).collect();
    let viewport = json!({ "x": 0, "y": 0, "zoom": 1 });
    let file = json!({
        "title": text(&room.title),
        "nodes": nodes,
        "edges": edges,
        "viewport": viewport,
        "document": document(room),
    });
    format!("{:#}\n", without_nulls(file))
}

/// React Flow ignores this field.
fn document(Room { flows, decisions, sections, .. }: &Room) -> Option<Value> {
    let is_empty = flows.is_empty() && decisions.is_empty() && sections.is_empty();
    (!is_empty).then(|| json!({ "flows": flows, "decisions": decisions, "sections": sections }))
}

fn group(group: &Group, nesting: &Nesting) -> Value {
    let (x, y) = nesting.relative(&group.parent, group.x(), group.y());
    json!({
        "id": group.id,
        "type": "group",
        "parentId": text(&group.parent),
        "position": { "x": x, "y": y },
        "style": { "width": group.width, "height": group.height },
        "data": { "label": group.label },
    })
}

fn node(node: &Node, nesting: &Nesting) -> Value {
    let (x, y) = nesting.relative(&node.group, node.x(), node.y());
    let role = look::role_of(node);
    let mut found = json!({
        "id": node.id,
        "parentId": text(&node.group),
        "position": { "x": x, "y": y },
        "style": { "width": node.width, "height": node.height },
        "data": {
            "label": node.label,
            "shape": short_name(look::shape_of(node).as_str_name()),
            "kicker": node.kicker,
            "role": short_name(role.as_str_name()),
            "responsibility": text(&node.responsibility),
            "origin": node.origin,
        },
    });
    parts::write(node).into_iter().for_each(|(name, value)| found["data"][name] = value);
    found
}

fn edge(edge: &Edge) -> Value {
    let handle = |side: Side, end| {
        (side != Side::Unspecified).then(|| format!("{}-{end}", short_name(side.as_str_name())))
    };
    let direction = if edge.arrow() == Arrow::Unspecified { Arrow::Forward } else { edge.arrow() };
    json!({
        "id": edge.id,
        "source": edge.source,
        "target": edge.target,
        "sourceHandle": handle(edge.source_side(), 's'),
        "targetHandle": handle(edge.target_side(), 't'),
        "label": text(&edge.label),
        "data": {
            "label": edge.label,
            "edgeStyle": if edge.delivery() == Delivery::Async { "dashed" } else { "solid" },
            "arrowDirection": short_name(direction.as_str_name()),
            "origin": edge.origin,
        },
    })
}

fn text(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let set = fields.into_iter().filter(|(_, value)| !value.is_null());
            set.map(|(name, value)| (name, without_nulls(value))).collect()
        }
        other => other,
    }
}
