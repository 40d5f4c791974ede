//! Leaving out the components of some kinds.

use std::collections::HashSet;

use charrette_catalogue::infer_kind;
use charrette_diagram::graph::{is_component, is_note};
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Kind, Node};

use crate::tree::Tree;

/// Removes the components of these kinds, the groups that this leaves with no component, and the
/// notes about nothing else. The node or group `subject` stays whatever it is.
pub fn hide(room: &mut Room, kinds: &[Kind], subject: &str) {
    if kinds.is_empty() {
        return;
    }
    let is_hidden = |node: &&Node| {
        node.id != subject && infer_kind(node).is_some_and(|kind| kinds.contains(&kind.to_proto()))
    };
    let components = room.nodes.iter().filter(|node| is_component(node));
    let (hidden, shown): (Vec<_>, Vec<_>) = components.partition(is_hidden);

    let tree = Tree::of(room);
    let mut occupied = tree.holding(shown);
    occupied.extend(tree.around(subject).chain([subject]));
    let emptied = &tree.holding(hidden.iter().copied()) - &occupied;
    let nodes = room.nodes.iter().map(|node| &node.id);
    let all = nodes.chain(room.groups.iter().map(|group| &group.id));
    let is_emptied =
        |id: &&String| tree.around(id).chain([id.as_str()]).any(|id| emptied.contains(id));
    let mut gone: HashSet<_> =
        all.filter(is_emptied).chain(hidden.iter().map(|node| &node.id)).cloned().collect();

    let (mut bereft, mut attached) = (HashSet::new(), HashSet::new());
    for edge in &room.edges {
        let is_gone = gone.contains(&edge.source) || gone.contains(&edge.target);
        if is_gone { &mut bereft } else { &mut attached }.extend([&edge.source, &edge.target]);
    }
    let notes = room.nodes.iter().filter(|node| is_note(node)).map(|note| &note.id);
    gone.extend(notes.filter(|id| bereft.contains(id) && !attached.contains(id)).cloned());
    gone.remove(subject);
    tree.keep(room, |id| !gone.contains(id));
}
