//! What is inside what.

use std::collections::{HashMap, HashSet};
use std::iter;

use charrette_diagram::limits::MAX_GROUP_DEPTH;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Node;

/// The group around each node and group. It owns its ids, so the room can change beside it.
pub struct Tree(HashMap<String, String>);

impl Tree {
    pub fn of(room: &Room) -> Self {
        let nodes = room.nodes.iter().map(|node| (&node.id, &node.group));
        let all = nodes.chain(room.groups.iter().map(|group| (&group.id, &group.parent)));
        let enclosed = all.filter(|(_, parent)| !parent.is_empty());
        Self(enclosed.map(|(id, parent)| (id.clone(), parent.clone())).collect())
    }

    /// The groups around a node or group, from the innermost outwards.
    pub fn around<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        // The bound ends the walk if the groups of an invalid room form a cycle.
        let groups = iter::successors(self.0.get(id), |id| self.0.get(*id));
        groups.take(MAX_GROUP_DEPTH + 1).map(String::as_str)
    }

    /// The groups that hold any of these nodes, at any depth.
    pub fn holding<'n>(&self, nodes: impl IntoIterator<Item = &'n Node>) -> HashSet<&str> {
        nodes.into_iter().flat_map(|node| self.around(&node.id)).collect()
    }

    /// Keeps these nodes and groups and the edges between them. Each passes to the nearest group
    /// around it that is kept.
    pub fn keep(&self, room: &mut Room, is_kept: impl Fn(&str) -> bool) {
        let home = |id: &str| self.around(id).find(|id| is_kept(id)).unwrap_or_default().to_owned();
        room.nodes.retain(|node| is_kept(&node.id));
        room.groups.retain(|group| is_kept(&group.id));
        room.edges.retain(|edge| is_kept(&edge.source) && is_kept(&edge.target));
        room.nodes.iter_mut().for_each(|node| node.group = home(&node.id));
        room.groups.iter_mut().for_each(|group| group.parent = home(&group.id));
    }
}
