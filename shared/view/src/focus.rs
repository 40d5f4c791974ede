//! Narrowing a room to a subject and what it is linked with.

use std::collections::HashSet;

use charrette_diagram::graph::is_component;
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::Flow;

use crate::tree::Tree;

/// A node, or a group with all that is in it, and the other ends of their links.
pub struct Neighbourhood {
    subject: HashSet<String>,
    neighbours: HashSet<String>,
}

impl Neighbourhood {
    pub fn of(room: &Room, id: &str) -> Self {
        let tree = Tree::of(room);
        let nodes = room.nodes.iter().map(|node| &node.id);
        let all = nodes.chain(room.groups.iter().map(|group| &group.id));
        let inside = all.filter(|own| *own == id || tree.around(own).any(|group| group == id));
        let subject: HashSet<_> = inside.cloned().collect();
        let links = room.edges.iter().map(|edge| [&edge.source, &edge.target]);
        let ends = links.filter(|ends| ends.iter().any(|end| subject.contains(*end))).flatten();
        let neighbours = ends.filter(|end| !subject.contains(*end)).cloned().collect();
        Self { subject, neighbours }
    }

    fn contains(&self, id: &str) -> bool {
        self.subject.contains(id) || self.neighbours.contains(id)
    }

    /// The neighbours that are groups and hold nothing that is shown. They read best as boxes.
    pub fn outer_groups(&self, room: &Room) -> HashSet<String> {
        bare_groups(room, &self.neighbours, self.subject.iter().chain(&self.neighbours))
    }

    /// Removes everything else, and returns the ids of the components that are only neighbours.
    pub fn narrow(&self, room: &mut Room) -> Vec<String> {
        Tree::of(room).keep(room, |id| self.contains(id));
        let components = room.nodes.iter().filter(|node| is_component(node));
        components
            .map(|node| &node.id)
            .filter(|id| self.neighbours.contains(*id))
            .cloned()
            .collect()
    }
}

/// The links of a flow, and their ends.
pub struct Path {
    edges: HashSet<String>,
}

impl Path {
    pub fn of(flow: Option<&Flow>) -> Self {
        let steps = flow.into_iter().flat_map(|flow| &flow.steps);
        Self { edges: steps.map(|step| step.edge.clone()).collect() }
    }

    fn ends(&self, room: &Room) -> HashSet<String> {
        let edges = room.edges.iter().filter(|edge| self.edges.contains(&edge.id));
        edges.flat_map(|edge| [edge.source.clone(), edge.target.clone()]).collect()
    }

    /// The groups that a step ends at, and that hold no other end.
    pub fn outer_groups(&self, room: &Room) -> HashSet<String> {
        let ends = self.ends(room);
        bare_groups(room, &ends, ends.iter())
    }

    /// Removes everything else but the frames around the ends, which show what a step crosses.
    pub fn narrow(&self, room: &mut Room) {
        let (tree, ends) = (Tree::of(room), self.ends(room));
        let frames: HashSet<_> = ends.iter().flat_map(|id| tree.around(id)).collect();
        room.edges.retain(|edge| self.edges.contains(&edge.id));
        tree.keep(room, |id| ends.contains(id) || frames.contains(id));
    }
}

/// The groups among `ids` that have none of `shown` inside.
fn bare_groups<'a>(
    room: &Room,
    ids: &HashSet<String>,
    shown: impl Iterator<Item = &'a String>,
) -> HashSet<String> {
    let tree = Tree::of(room);
    let frames: HashSet<_> = shown.flat_map(|id| tree.around(id)).collect();
    let groups = room.groups.iter().map(|group| &group.id);
    groups.filter(|id| ids.contains(*id) && !frames.contains(id.as_str())).cloned().collect()
}
