//! Standing in for the files that a scan could not read, so that a typo removes nothing.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node, Origin};

use crate::ids::Ids;
use crate::reading::Reading;

/// Adds to `read` what `room` has from the `unread` files, and the links to it, as they are now.
///
/// An [`update`](crate::update) then leaves them as they are, and a [`check`](crate::check) finds
/// no fault with them.
pub fn assume_unchanged(room: &Room, read: &mut Room, unread: &[String]) {
    if unread.is_empty() {
        return;
    }
    let unread: HashSet<_> = unread.iter().collect();
    let is_unread =
        |origin: &Option<Origin>| origin.as_ref().is_some_and(|it| unread.contains(&it.file));
    let (reading, mut taken) = (Reading::new(room, read), Ids::of(read));
    let mut ids: HashMap<_, _> =
        reading.matching.nodes.both().map(|(own, read)| (&own.id, read.id.clone())).collect();

    let (mut nodes, mut assumed) = (Vec::new(), HashSet::new());
    for node in reading
        .matching
        .nodes
        .removed()
        .filter(|it| reading.has_gone(false, &it.origin) && is_unread(&it.origin))
    {
        let id = taken.claim(&node.id);
        ids.insert(&node.id, id.clone());
        assumed.insert(&node.id);
        nodes.push(Node { id, group: String::new(), ..node.clone() });
    }
    let is_assumed = |edge: &&&Edge| {
        reading.has_gone(true, &edge.origin)
            && (is_unread(&edge.origin)
                || assumed.contains(&edge.source)
                || assumed.contains(&edge.target))
    };
    let edges = reading.unseen_edges.iter().filter(is_assumed).filter_map(|&edge| {
        let (source, target) = (ids.get(&edge.source)?.clone(), ids.get(&edge.target)?.clone());
        Some(Edge { id: taken.claim(&edge.id), source, target, ..edge.clone() })
    });
    let edges: Vec<_> = edges.collect();
    read.nodes.extend(nodes);
    read.edges.extend(edges);
}
