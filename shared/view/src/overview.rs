//! Choosing the boxes of an overview.

use std::collections::{BTreeMap, HashSet};

use charrette_catalogue::infer_kind;
use charrette_diagram::graph::{is_component, is_note};
use charrette_diagram::limits::MAX_GROUP_DEPTH;
use charrette_diagram::look;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Group, Node};

use crate::kinds;
use crate::tree::Tree;

/// Up to this many components outside any box can be read one by one.
const MAX_LOOSE: usize = 24;

/// The groups to collapse: those of the first level that divides the system. If that leaves too
/// many components loose, it first groups them by kind.
pub fn groups(room: &mut Room) -> HashSet<String> {
    let level = dividing_level(room);
    let is_loose = |node: &Node| is_component(node) && node.group == level;
    if room.nodes.iter().filter(|node| is_loose(node)).count() > MAX_LOOSE {
        group_by_kind(room, &level, is_loose);
    }
    room.groups.iter().filter(|group| group.parent == level).map(|group| group.id.clone()).collect()
}

/// Only its place says what a note with no link is about, and an overview is laid out afresh.
pub fn drop_loose_notes(room: &mut Room) {
    let linked: HashSet<_> = room.edges.iter().flat_map(|it| [&it.source, &it.target]).collect();
    room.nodes.retain(|node| !is_note(node) || linked.contains(&node.id));
}

/// The innermost group that holds every component, or empty. One box would say nothing of it.
fn dividing_level(room: &Room) -> String {
    let tree = Tree::of(room);
    let mut components = room.nodes.iter().filter(|node| is_component(node));
    let mut common = Vec::with_capacity(MAX_GROUP_DEPTH);
    common.extend(components.next().into_iter().flat_map(|first| tree.around(&first.id)));
    for node in components {
        common.retain(|group| tree.around(&node.id).any(|id| id == *group));
    }
    common.first().copied().unwrap_or_default().to_owned()
}

fn group_by_kind(room: &mut Room, parent: &str, is_loose: impl Fn(&Node) -> bool) {
    let taken: HashSet<_> = charrette_diagram::ids::all(room).map(str::to_owned).collect();
    let components = room.nodes.iter().filter(|node| is_component(node)).count();
    let mut classes: BTreeMap<String, Vec<&mut Node>> = BTreeMap::new();
    for node in room.nodes.iter_mut().filter(|node| is_loose(node)) {
        let by_role = || look::role(look::role_of(node)).name.clone();
        classes.entry(infer_kind(node).map_or_else(by_role, kinds::plural)).or_default().push(node);
    }
    // A box for the whole system would say nothing of it.
    classes.retain(|_, members| (2..components).contains(&members.len()));
    for (label, members) in classes {
        let stem = format!("all-{}", label.to_lowercase().replace(' ', "-"));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut ids = std::iter::once(stem.clone()).chain(numbered);
        let id = ids.find(|id| !taken.contains(id)).unwrap_or_default();
        members.into_iter().for_each(|node| node.group.clone_from(&id));
        room.groups.push(Group { id, label, parent: parent.into(), ..Group::default() });
    }
}
