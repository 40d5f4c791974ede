//! From a room to React Flow.

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionRecord, Flow, Section},
    diagram::v1::{Arrow, Delivery, Edge, Group, Node, Side},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{short_name, stock};
use crate::{lazy::List, nesting::Nesting, parts};

#[derive(Serialize)]
struct File<'a, N, E> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    nodes: N,
    edges: E,
    viewport: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<Document<'a>>,
}

/// React Flow ignores this. It is borrowed, since as a `Value` each step would take a kilobyte.
#[derive(Serialize)]
pub struct Document<'a> {
    pub flows: &'a [Flow],
    pub decisions: &'a [DecisionRecord],
    pub sections: &'a [Section],
}

impl<'a> Document<'a> {
    /// `None` if it would be empty.
    pub fn of(Room { flows, decisions, sections, .. }: &'a Room) -> Option<Self> {
        let is_empty = flows.is_empty() && decisions.is_empty() && sections.is_empty();
        (!is_empty).then_some(Self { flows, decisions, sections })
    }
}

pub fn write(room: &Room) -> serde_json::Result<String> {
    let file = File {
        title: &room.title,
        nodes: List(|| nodes(room)),
        edges: List(|| edges(room)),
        viewport: json!({ "x": 0, "y": 0, "zoom": 1 }),
        document: Document::of(room),
    };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

/// The groups and then the nodes, since React Flow needs a parent before its children.
pub fn nodes(room: &Room) -> impl Iterator<Item = Value> {
    let (of_groups, of_nodes) = (Nesting::of(room), Nesting::of(room));
    let groups =
        of_groups.outermost_first().map(move |it| merge(group(it, &of_groups), stock::group(it)));
    let nodes = room
        .nodes
        .iter()
        .map(move |it| merge(node(it, &of_nodes), stock::node(it, room.direction())));
    groups.chain(nodes).map(without_nulls)
}

pub fn edges(room: &Room) -> impl Iterator<Item = Value> {
    room.edges.iter().map(|it| without_nulls(merge(edge(it), stock::edge(it))))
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
    let handle =
        |side: Side, end| (side != Side::Unspecified).then(|| stock::handle_name(side, end));
    let direction = if edge.arrow() == Arrow::Unspecified { Arrow::Forward } else { edge.arrow() };
    json!({
        "id": edge.id,
        "source": edge.source,
        "target": edge.target,
        "sourceHandle": handle(edge.source_side(), "source"),
        "targetHandle": handle(edge.target_side(), "target"),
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

/// The fields of both objects, and likewise of the objects that both have.
fn merge(mut base: Value, more: Value) -> Value {
    let Value::Object(fields) = more else { return more };
    for (name, value) in fields {
        base[&name] = merge(base[&name].take(), value);
    }
    base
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
