//! Carries a change's layout over to the same change on a room that has since been edited.

use std::collections::HashMap;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node, Side};

/// Gives `room` the places and routes that a change got when it turned `before` into `after`,
/// except where later edits are in the way. That leaves [`settle`](crate::settle) little to do.
pub fn reuse(room: &mut Room, before: &Room, after: &Room) {
    reuse_places(room, after);
    let (old_edges, new_edges) = (edges_by_id(before), edges_by_id(after));
    for edge in &mut room.edges {
        let Some(laid) = new_edges.get(edge.id.as_str()) else { continue };
        let is_wanted = if edge.points.is_empty() {
            let wishes = [
                (edge.source_side(), laid.source_side()),
                (edge.target_side(), laid.target_side()),
            ];
            wishes.iter().all(|&(wish, side)| wish == side || wish == Side::Unspecified)
        } else {
            old_edges.get(edge.id.as_str()).is_some_and(|old| old.points == edge.points)
        };
        if is_wanted && (&edge.source, &edge.target) == (&laid.source, &laid.target) {
            edge.points.clone_from(&laid.points);
            (edge.source_side, edge.target_side) = (laid.source_side, laid.target_side);
            edge.label_box = laid.label_box.filter(|_| edge.label == laid.label);
        }
    }
}

fn reuse_places(room: &mut Room, after: &Room) {
    let nodes: HashMap<_, _> = after.nodes.iter().map(|node| (&node.id, node)).collect();
    let is_unforeseen =
        |node: &&Node| nodes.get(&node.id).is_none_or(|it| frame(it) != frame(node));
    let unforeseen: Vec<_> = room.nodes.iter().filter(is_unforeseen).filter_map(frame).collect();
    for node in room.nodes.iter_mut().filter(|node| node.x.is_none()) {
        let Some(laid) = nodes.get(&node.id) else { continue };
        let is_free = |place| !unforeseen.iter().any(|&other| overlap(place, other));
        let same_size =
            node.width.is_none_or(|_| (node.width, node.height) == (laid.width, laid.height));
        if same_size && node.group == laid.group && frame(laid).is_some_and(is_free) {
            (node.x, node.y, node.width, node.height) = (laid.x, laid.y, laid.width, laid.height);
        }
    }

    let groups: HashMap<_, _> = after.groups.iter().map(|group| (&group.id, group)).collect();
    for group in room.groups.iter_mut().filter(|group| group.x.is_none()) {
        if let Some(laid) = groups.get(&group.id).filter(|laid| laid.parent == group.parent) {
            (group.x, group.y, group.width, group.height) =
                (laid.x, laid.y, laid.width, laid.height);
        }
    }
}

fn edges_by_id(room: &Room) -> HashMap<&str, &Edge> {
    room.edges.iter().map(|edge| (edge.id.as_str(), edge)).collect()
}

/// Left, top, right and bottom.
fn frame(node: &Node) -> Option<[f64; 4]> {
    Some([node.x?, node.y?, node.x? + node.width?, node.y? + node.height?])
}

fn overlap(a: [f64; 4], b: [f64; 4]) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Hints, clear, settle, tidy};

    fn node(id: &str) -> Node {
        Node { id: id.into(), label: id.into(), ..Node::default() }
    }

    /// A room before and after a tidy.
    fn tidied() -> (Room, Room) {
        let edge = |[source, target]: [&str; 2]| Edge {
            id: format!("{source}-{target}"),
            source: source.into(),
            target: target.into(),
            label: "calls".into(),
            ..Edge::default()
        };
        let before = Room {
            nodes: ["a", "b", "c"].map(node).into(),
            edges: [["a", "b"], ["b", "c"], ["a", "c"]].map(edge).into(),
            ..Room::default()
        };
        let mut after = before.clone();
        tidy(&mut after);
        (before, after)
    }

    #[test]
    fn only_what_was_added_meanwhile_is_left_to_lay_out() {
        let (before, after) = tidied();
        let mut room = before.clone();
        room.nodes.push(Node { x: Some(5.0), y: Some(5.0), ..node("late") });
        clear(&mut room);
        reuse(&mut room, &before, &after);
        assert_eq!(room.nodes.pop(), Some(node("late")));
        assert_eq!(room, after);
    }

    #[test]
    fn a_place_that_was_taken_meanwhile_is_not_reused() {
        let (before, after) = tidied();
        let mut room = before.clone();
        room.nodes.push(Node { id: "late".into(), ..after.nodes[1].clone() });
        reuse(&mut room, &before, &after);
        settle(&mut room, &Hints::default());
        let frames: Vec<_> = room.nodes.iter().filter_map(frame).collect();
        assert_eq!(room.nodes[0], after.nodes[0]);
        assert!(!overlap(frames[1], frames[3]));
    }
}
