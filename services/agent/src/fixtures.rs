//! Rooms and graphs for tests, written as text.

use charrette_designer::draft;
pub use charrette_diagram::change::NoLayout;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Edge, Node},
};
use itertools::Itertools;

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
            let id = format!("e{}", room.edges.len() + 1);
            room.edges.push(Edge { id, source, target, ..Default::default() });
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
        y: Some(1.),
        ..Default::default()
    });
    id
}

/// A draft from entries such as "id=Name", "from > to", "merge target: value", and
/// "flow Title: a b c", whose steps go from each word to the next.
pub fn draft(text: &str) -> draft::Plan {
    let (mut graph, mut document) = (draft::Graph::default(), draft::Document::default());
    for entry in entries(text) {
        if let Some((title, path)) = entry.strip_prefix("flow ").and_then(|it| it.split_once(": "))
        {
            let step = |(from, to): (&str, &str)| draft::Step {
                from: from.into(),
                to: to.into(),
                ..Default::default()
            };
            let steps = path.split(' ').tuple_windows().map(step).collect();
            document.flows.push(draft::Flow { title: title.into(), steps, ..Default::default() });
        } else if let Some((from, to)) = entry.split_once(" > ") {
            let (from, to) = (from.into(), to.into());
            graph.connections.push(draft::Connection { from, to, ..Default::default() });
        } else if let Some((id, name)) = entry.split_once('=') {
            let (id, name) = (id.into(), name.into());
            graph.components.push(draft::Component { id, name, ..Default::default() });
        } else {
            let (action, rest) = entry.split_once(' ').unwrap_or((entry, ""));
            let (target, value) = rest.split_once(": ").unwrap_or((rest, ""));
            let action = serde_json::from_value(action.into()).unwrap();
            graph.edits.push(draft::Edit { action, target: target.into(), value: value.into() });
        }
    }
    draft::Plan { graph, document, ..Default::default() }
}
