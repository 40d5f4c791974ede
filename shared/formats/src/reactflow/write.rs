//! From a room to React Flow.

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionRecord, Flow, Section},
    diagram::v1::{Arrow, Delivery, Edge, Group, Node, Side},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::short_name;
use crate::{nesting::Nesting, parts};

#[derive(Serialize)]
struct File<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    nodes: Vec<Value>,
    edges: Vec<Value>,
    viewport: Value,
    #[serde(skip_serializing_if = "Document::is_empty")]
    document: Document<'a>,
}

/// React Flow ignores this. It is borrowed, since as a `Value` each step would take a kilobyte.
#[derive(Serialize)]
struct Document<'a> {
    flows: &'a [Flow],
    decisions: &'a [DecisionRecord],
    sections: &'a [Section],
}

impl Document<'_> {
    fn is_empty(&self) -> bool {
        self.flows.is_empty() && self.decisions.is_empty() && self.sections.is_empty()
    }
}

pub fn write(room: &Room) -> serde_json::Result<String> {
    let Room { title, flows, decisions, sections, .. } = room;
    let nesting = Nesting::of(room);
    // React Flow needs a parent before its children.
    let groups = nesting.outermost_first().map(|it| group(it, &nesting));
    let nodes = groups.chain(room.nodes.iter().map(|it| node(it, &nesting)));
    let file = File {
        title,
        nodes: nodes.map(without_nulls).collect(),
        edges: room.edges.iter().map(edge).map(without_nulls).collect(),
        viewport: json!({ "x": 0, "y": 0, "zoom": 1 }),
        document: Document { flows, decisions, sections },
    };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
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
