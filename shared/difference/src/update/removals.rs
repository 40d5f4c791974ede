//! Removing what has gone from the source, unless a person has built on it.
//!
//! What stays loses its origin, and is from then on as if it had been drawn by hand.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node};

use super::fields::{self, Ends};
use crate::labels::{Labels, Name};
use crate::reading::Reading;

/// Returns whether it kept something that the source had drawn.
pub fn remove(reading: &Reading, ends: &Ends, room: &mut Room, warnings: &mut Vec<String>) -> bool {
    let nodes: HashSet<_> = reading
        .unseen_nodes
        .iter()
        .filter(|it| reading.has_gone(false, &it.origin))
        .map(|it| &it.id)
        .collect();
    let edges: HashSet<_> = reading
        .unseen_edges
        .iter()
        .filter(|it| reading.has_gone(true, &it.origin))
        .map(|it| &it.id)
        .collect();
    let is_hand_drawn = |edge: &Edge| edge.origin.as_ref().is_some_and(|it| it.hand_drawn);
    let staying = room.edges.iter().filter(|edge| !edges.contains(&edge.id) || is_hand_drawn(edge));
    let linked: HashSet<_> =
        staying.flat_map(|edge| [&edge.source, &edge.target]).cloned().collect();

    let mut has_kept = false;
    let mut keep = |name: Name, reason: Option<&str>| {
        let Some(reason) = reason else { return false };
        has_kept = true;
        warnings.push(format!("Kept {}, which its source no longer has: {reason}.", name.phrase));
        true
    };
    let mut removed = HashMap::new();
    room.nodes.retain_mut(|node| {
        let Some(origin) = node.origin.take_if(|_| nodes.contains(&node.id)) else { return true };
        let reason = (fields::is_edited(node, &origin).then_some("someone has edited it"))
            .or(linked.contains(&node.id).then_some("someone has linked it"));
        let stays = origin.hand_drawn || keep(Name::of_node(node), reason);
        if !stays {
            removed.insert(node.id.clone(), Node { origin: Some(origin), ..node.clone() });
        }
        stays
    });
    let labels = Labels::of(reading.room);
    room.edges.retain_mut(|edge| {
        let Some(origin) = edge.origin.as_ref().filter(|_| edges.contains(&edge.id)) else {
            return true;
        };
        let has_ends = !removed.contains_key(&edge.source) && !removed.contains_key(&edge.target);
        let reason = (has_ends && ends.is_edited(edge, origin)).then_some("someone has edited it");
        let stays = origin.hand_drawn || keep(labels.name(edge), reason);
        edge.origin = None;
        stays
    });
    remove_emptied_groups(reading, removed.values(), room);
    has_kept
}

/// Removes a group that came with the removed nodes, is gone too, and has nothing left in or on it.
fn remove_emptied_groups<'a>(
    reading: &Reading,
    removed: impl Iterator<Item = &'a Node>,
    room: &mut Room,
) {
    let labels = Labels::of(reading.room);
    let came_with = |node: &&Node| {
        let last_read = node.origin.as_ref().and_then(|origin| origin.last_read.as_ref());
        last_read.is_some_and(|last| last.group == labels.whole(&node.group))
    };
    let mut candidates: HashSet<_> =
        removed.filter(came_with).map(|node| node.group.clone()).collect();
    let gone: HashSet<_> = reading.matching.groups.removed().map(|group| &group.id).collect();
    let used: HashSet<_> = (room.nodes.iter().map(|node| &node.group))
        .chain(room.edges.iter().flat_map(|edge| [&edge.source, &edge.target]))
        .chain(room.groups.iter().map(|group| &group.parent))
        .collect();
    candidates.retain(|id| gone.contains(id) && !used.contains(id));
    room.groups.retain(|group| !candidates.contains(&group.id));
}
