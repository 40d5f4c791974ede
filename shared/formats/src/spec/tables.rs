//! The spec's tables of components and connections.

use std::{collections::HashMap, iter};

use charrette_diagram::{graph::is_note, limits::MAX_GROUP_DEPTH, technology};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Edge, Kind, Node},
};

use crate::{markdown::table, names::Labels};

pub fn components(room: &Room, labels: &Labels) -> String {
    let parents: HashMap<_, _> = room.groups.iter().map(|it| (&it.id, &it.parent)).collect();
    let row = |node: &Node| {
        let groups = iter::successors(Some(&node.group), |id| parents.get(id).copied());
        let groups = groups.take_while(|id| !id.is_empty()).take(MAX_GROUP_DEPTH);
        let mut path: Vec<_> = groups.map(|id| labels.get(id)).collect();
        path.reverse();
        [
            node.label.clone(),
            kind(node).to_owned(),
            technology::of(node).unwrap_or_default().to_owned(),
            node.replicas.map(|count| count.to_string()).unwrap_or_default(),
            path.join(" / "),
            node.responsibility.clone(),
        ]
    };
    let rows: Vec<_> = room.nodes.iter().filter(|node| !is_note(node)).map(row).collect();
    table(["Component", "Kind", "Technology", "Replicas", "Boundary", "Responsibility"], &rows)
}

/// The stated kind. Without one, a kicker that is not the technology says more than a guess would.
fn kind(node: &Node) -> &str {
    let kicker = node.kicker.trim();
    if node.kind() == Kind::Unspecified
        && !kicker.is_empty()
        && technology::of(node) != Some(kicker)
    {
        return kicker;
    }
    charrette_catalogue::infer_kind(node).map_or("", |kind| &kind.kicker)
}

pub fn connections(room: &Room, labels: &Labels) -> String {
    let direction = |edge: &Edge| match edge.arrow() {
        Arrow::Unspecified | Arrow::Forward => "→",
        Arrow::Both => "↔",
        Arrow::None => "—",
    };
    let all_forward = room.edges.iter().all(|edge| direction(edge) == "→");
    let row = |edge: &Edge| {
        let [from, to] = [&edge.source, &edge.target].map(|id| labels.get(id));
        let direction = if all_forward { "" } else { direction(edge) };
        let delivery = if edge.delivery() == Delivery::Async { "async" } else { "sync" };
        [from, direction, to, &edge.label, delivery].map(str::to_owned)
    };
    let rows: Vec<_> = room.edges.iter().map(row).collect();
    table(["From", "Direction", "To", "Purpose", "Delivery"], &rows)
}
