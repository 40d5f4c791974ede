//! Rooms and graphs for tests, written as text.

use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Edge, Node},
};

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// A room from "A > B, C". Its nodes get the ids `n1`, `n2`… in order of appearance.
pub fn room(text: &str) -> Room {
    let mut room = Room::default();
    for entry in entries(text) {
        let ids: Vec<_> = entry.split(" > ").map(|label| node_id(&mut room, label)).collect();
        for pair in ids.windows(2) {
            let (source, target) = (pair[0].clone(), pair[1].clone());
            room.edges.push(Edge { source, target, ..Default::default() });
        }
    }
    room
}

fn node_id(room: &mut Room, label: &str) -> String {
    if let Some(node) = room.nodes.iter().find(|node| node.label == label) {
        return node.id.clone();
    }
    let id = format!("n{}", room.nodes.len() + 1);
    room.nodes.push(Node {
        id: id.clone(),
        label: label.into(),
        x: Some(1.),
        ..Default::default()
    });
    id
}
