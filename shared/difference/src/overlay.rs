//! Two rooms as one, for a picture of their difference.

use std::collections::{BTreeMap, HashMap};

use charrette_diagram::change::Layout;
use charrette_proto::canvas::v1::{Action, Difference, Room};
use charrette_proto::diagram::v1::{Edge, Group, Node};

use crate::compare;
use crate::frames::{frame, overlap};
use crate::ids::Ids;
use crate::matching::Matching;

/// The newer room with what was removed put back, laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// It may be over a room's limits, and has no document.
    pub room: Room,
    /// What happened to each of its nodes, edges and groups that differs, by id.
    pub actions: HashMap<String, Action>,
    pub difference: Difference,
}

/// Nothing in `new` that has a position moves. What was removed is where it was, if that is free.
pub fn overlay(old: &Room, new: &Room, layout: &impl Layout) -> Overlay {
    let (matching, difference) = (Matching::new(old, new), compare(old, new));
    let changes = difference.changes.iter().filter(|it| it.action() != Action::Removed);
    let mut actions: HashMap<_, _> = changes.map(|it| (it.id.clone(), it.action())).collect();

    let mut ids: HashMap<_, _> =
        (matching.nodes.both().map(|(old, new)| (&old.id, new.id.clone())))
            .chain(matching.groups.both().map(|(old, new)| (&old.id, new.id.clone())))
            .collect();
    let mut taken = Ids::of(new);
    let removed = (matching.nodes.removed().map(|node| &node.id))
        .chain(matching.groups.removed().map(|group| &group.id))
        .chain(matching.edges.removed().map(|edge| &edge.id));
    for old_id in removed {
        let id = taken.claim(old_id);
        actions.insert(id.clone(), Action::Removed);
        ids.insert(old_id, id);
    }
    let id = |old_id: &String| ids.get(old_id).cloned().unwrap_or_default();

    let mut room = Room {
        title: new.title.clone(),
        nodes: new.nodes.clone(),
        edges: new.edges.clone(),
        groups: new.groups.clone(),
        ..Room::default()
    };
    let unmoved =
        matching.nodes.both().filter(|(old, new)| (old.x, old.y) == (new.x, new.y)).count();
    let is_same_layout = 2 * unmoved >= matching.nodes.both().count();
    let frames: Vec<_> = new.nodes.iter().filter_map(frame).collect();
    let is_free = |node: &Node| {
        is_same_layout
            && frames.len() == new.nodes.len()
            && frame(node).is_some_and(|own| !frames.iter().any(|other| overlap(&own, other)))
    };
    room.nodes.extend(matching.nodes.removed().map(|node| {
        let (x, y) = if is_free(node) { (node.x, node.y) } else { (None, None) };
        Node { id: id(&node.id), group: id(&node.group), x, y, ..node.clone() }
    }));
    room.groups.extend(matching.groups.removed().map(|group| Group {
        id: id(&group.id),
        label: group.label.clone(),
        parent: id(&group.parent),
        ..Group::default()
    }));
    room.edges.extend(matching.edges.removed().map(|edge| Edge {
        id: id(&edge.id),
        source: id(&edge.source),
        target: id(&edge.target),
        label: edge.label.clone(),
        delivery: edge.delivery,
        arrow: edge.arrow,
        ..Edge::default()
    }));
    layout.settle(&mut room, BTreeMap::new());
    Overlay { room, actions, difference }
}
