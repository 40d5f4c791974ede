//! An Excalidraw scene: shapes with their text bound to them, and arrows bound at both ends.

mod arrow;
mod element;
mod shape;

use std::collections::HashMap;

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Group, Node},
};
use serde::Serialize;
use serde_json::{Value, json};

use self::shape::Outline;
use crate::{lazy::List, nesting::Nesting};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<E> {
    r#type: &'static str,
    version: u32,
    source: &'static str,
    elements: E,
    app_state: Value,
    files: Value,
}

pub fn write(room: &Room) -> serde_json::Result<String> {
    let scene = Scene::of(room);
    let file = File {
        r#type: "excalidraw",
        version: 2,
        source: "charrette",
        elements: List(|| scene.elements()),
        app_state: json!({ "viewBackgroundColor": look::table().paper }),
        files: json!({}),
    };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

/// A room, with what each element needs to know about the others.
struct Scene<'a> {
    room: &'a Room,
    /// Of each node and group.
    outlines: HashMap<&'a str, Outline>,
    /// The edges that end on each node and group.
    arrows: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Scene<'a> {
    fn of(room: &'a Room) -> Self {
        let nodes = room.nodes.iter().map(|it| (it.id.as_str(), Outline::of_node(it)));
        let groups = room.groups.iter().map(|it| (it.id.as_str(), Outline::of_group(it)));
        let mut arrows: HashMap<_, Vec<_>> = HashMap::new();
        for edge in &room.edges {
            arrows.entry(edge.source.as_str()).or_default().push(edge.id.as_str());
            if edge.target != edge.source {
                arrows.entry(edge.target.as_str()).or_default().push(edge.id.as_str());
            }
        }
        Self { room, outlines: nodes.chain(groups).collect(), arrows }
    }

    /// Back to front. Excalidraw needs the members of a group next to each other.
    fn elements(&self) -> impl Iterator<Item = Value> {
        let (room, nesting) = (self.room, Nesting::of(self.room));
        let frames = room.groups.iter().map(|it| (nesting.lineage(&it.id), Item::Frame(it)));
        let nodes = room.nodes.iter().map(|it| (nesting.lineage(&it.group), Item::Node(it)));
        let mut items: Vec<_> = frames.chain(nodes).collect();
        items.sort_by(|(a, _), (b, _)| a.iter().rev().cmp(b.iter().rev()));

        let arrows_of = |id: &str| self.arrows.get(id).map_or(&[][..], Vec::as_slice);
        let shapes = items.into_iter().flat_map(move |(groups, item)| match item {
            Item::Frame(group) => shape::frame(group, &groups, arrows_of(&group.id)),
            Item::Node(node) => shape::node(node, &groups, arrows_of(&node.id)),
        });
        let arrows = room.edges.iter().filter_map(|edge| {
            let outline = |id: &str| self.outlines.get(id).copied();
            Some(arrow::arrow(edge, outline(&edge.source)?, outline(&edge.target)?))
        });
        shapes.chain(arrows.flatten()).chain(shape::title(room))
    }
}

enum Item<'a> {
    Frame(&'a Group),
    Node(&'a Node),
}
