//! A room indexed for questions about its structure.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Node, Shape};

use crate::names;

/// Whether a node is a note: text on the canvas that is no part of the system.
pub fn is_note(node: &Node) -> bool {
    node.shape() == Shape::Text
}

/// Whether a node is a part of the system, as every node but a note is.
pub fn is_component(node: &Node) -> bool {
    !is_note(node)
}

/// Whether an edge starts or ends at the node or group `id`.
pub fn touches(edge: &Edge, id: &str) -> bool {
    edge.source == id || edge.target == id
}

/// Whether an edge connects two nodes or groups, in either direction.
pub fn joins(edge: &Edge, one: &str, other: &str) -> bool {
    let ends = (edge.source.as_str(), edge.target.as_str());
    ends == (one, other) || ends == (other, one)
}

/// Whether an edge carries messages that nobody waits for.
pub fn is_async(edge: &Edge) -> bool {
    edge.delivery() == Delivery::Async
}

/// Which of several parallel edges a step with this `text` runs over: the one whose label the text
/// has, else the first. A reply answers a call if there is one.
pub fn carrier<'a>(
    parallel: impl IntoIterator<Item = &'a Edge>,
    text: &str,
    reply: bool,
) -> Option<&'a Edge> {
    let text = names::key(text);
    parallel.into_iter().min_by_key(|edge| {
        let label = names::key(&edge.label);
        (reply && is_async(edge), Reverse(if text.contains(&label) { label.len() } else { 0 }))
    })
}

/// Whether an edge goes from `from` to `to`. A two-way edge goes both ways.
pub fn leads(edge: &Edge, from: &str, to: &str) -> bool {
    match edge.arrow() {
        Arrow::Both => joins(edge, from, to),
        Arrow::Unspecified | Arrow::Forward | Arrow::None => {
            edge.source == from && edge.target == to
        }
    }
}

/// A room's components, links and groups, with lookups in constant time.
///
/// A component is identified by its index in [`Graph::components`]. Every iterator follows the
/// room's order. The room need not be valid: an id that names nothing is treated as absent.
#[derive(Debug)]
pub struct Graph<'a> {
    room: &'a Room,
    components: Vec<&'a Node>,
    links: Vec<Link<'a>>,
    by_id: HashMap<&'a str, Element<'a>>,
    /// The first component with each [`names::key`].
    by_name: HashMap<String, usize>,
    /// For each component, the indices of its links.
    incident: Vec<Vec<usize>>,
    /// For each group's id, the components directly in it.
    members: HashMap<&'a str, Vec<usize>>,
}

/// What an id stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element<'a> {
    /// An index in [`Graph::components`].
    Component(usize),
    Note(&'a Node),
    Group(&'a Group),
    /// An index in [`Graph::links`].
    Link(usize),
}

/// An edge with the components at its ends. An end at a note or a group is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<'a> {
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub edge: &'a Edge,
}

impl<'a> Graph<'a> {
    /// Indexes a room, in time linear in its size.
    pub fn new(room: &'a Room) -> Self {
        let mut graph = Self {
            room,
            components: Vec::new(),
            links: Vec::new(),
            by_id: HashMap::new(),
            by_name: HashMap::new(),
            incident: Vec::new(),
            members: HashMap::new(),
        };
        for node in &room.nodes {
            graph.add_node(node);
        }
        for group in &room.groups {
            graph.by_id.entry(&group.id).or_insert(Element::Group(group));
        }
        for edge in &room.edges {
            graph.add_edge(edge);
        }
        graph
    }

    fn add_node(&mut self, node: &'a Node) {
        if is_note(node) {
            self.by_id.entry(&node.id).or_insert(Element::Note(node));
            return;
        }
        let index = self.components.len();
        self.components.push(node);
        self.incident.push(Vec::new());
        self.by_id.entry(&node.id).or_insert(Element::Component(index));
        self.by_name.entry(names::key(&node.label)).or_insert(index);
        self.members.entry(&node.group).or_default().push(index);
    }

    fn add_edge(&mut self, edge: &'a Edge) {
        let index = self.links.len();
        let (from, to) = (self.index_of(&edge.source), self.index_of(&edge.target));
        self.links.push(Link { from, to, edge });
        self.by_id.entry(&edge.id).or_insert(Element::Link(index));
        // A self-loop is listed once.
        for end in from.into_iter().chain(to.filter(|_| to != from)) {
            self.incident[end].push(index);
        }
    }

    /// The room that was indexed.
    pub fn room(&self) -> &'a Room {
        self.room
    }

    /// The nodes that are not notes.
    pub fn components(&self) -> &[&'a Node] {
        &self.components
    }

    /// The nodes that are not components.
    pub fn notes(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.room.nodes.iter().filter(|node| is_note(node))
    }

    /// One link for each of the room's edges.
    pub fn links(&self) -> &[Link<'a>] {
        &self.links
    }

    /// What has this id.
    pub fn get(&self, id: &str) -> Option<Element<'a>> {
        self.by_id.get(id).copied()
    }

    /// The component with this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        match self.get(id)? {
            Element::Component(index) => Some(index),
            Element::Note(_) | Element::Group(_) | Element::Link(_) => None,
        }
    }

    /// The first component with this label, compared by [`names::key`].
    pub fn named(&self, label: &str) -> Option<usize> {
        self.by_name.get(&names::key(label)).copied()
    }

    /// The links that start or end at a component.
    pub fn links_of(&self, component: usize) -> impl Iterator<Item = &Link<'a>> {
        self.incident[component].iter().map(|&index| &self.links[index])
    }

    /// The other components that a component is linked with, once for each link.
    pub fn neighbours(&self, component: usize) -> impl Iterator<Item = usize> {
        let ends = self.links_of(component).flat_map(|link| [link.from, link.to]);
        ends.flatten().filter(move |&end| end != component)
    }

    /// The group with this id.
    pub fn group(&self, id: &str) -> Option<&'a Group> {
        match self.get(id)? {
            Element::Group(group) => Some(group),
            Element::Component(_) | Element::Note(_) | Element::Link(_) => None,
        }
    }

    /// The first group with this label, compared by [`names::key`]. It scans the groups.
    pub fn group_named(&self, label: &str) -> Option<&'a Group> {
        let wanted = names::key(label);
        if wanted.is_empty() {
            return None;
        }
        self.room.groups.iter().find(|group| names::key(&group.label) == wanted)
    }

    /// The groups around a node, from the innermost outwards.
    pub fn groups_around(&self, node: &Node) -> impl Iterator<Item = &'a Group> + use<'_, 'a> {
        // The bound ends the walk if the groups of an invalid room form a cycle.
        iter::successors(self.group(&node.group), |group| self.group(&group.parent))
            .take(self.room.groups.len())
    }

    /// The components directly in a group, or in no group if `group_id` is empty.
    pub fn members(&self, group_id: &str) -> &[usize] {
        self.members.get(group_id).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn room() -> Room {
        let room = json!({
            "nodes": [
                {"id": "note", "label": "API", "shape": "SHAPE_TEXT", "group": "subnet"},
                {"id": "api", "label": "API", "group": "subnet"},
                {"id": "db", "label": "User DB"},
                {"id": "copy", "label": "user-db"},
            ],
            "groups": [{"id": "vpc", "label": "VPC"}, {"id": "subnet", "parent": "vpc"}],
            "edges": [
                {"id": "reads", "source": "api", "target": "db"},
                {"id": "retries", "source": "api", "target": "api"},
                {"id": "explains", "source": "note", "target": "api"},
                {"id": "syncs", "source": "copy", "target": "db", "arrow": "ARROW_BOTH"},
            ],
        });
        serde_json::from_value(room).unwrap()
    }

    #[test]
    fn a_note_is_found_by_id_but_is_no_component() {
        let room = room();
        let graph = Graph::new(&room);
        assert_eq!(graph.components().len(), 3);
        assert_eq!(graph.notes().collect::<Vec<_>>(), [&room.nodes[0]]);
        assert_eq!(graph.get("note"), Some(Element::Note(&room.nodes[0])));
        assert_eq!((graph.index_of("note"), graph.index_of("api")), (None, Some(0)));
        assert_eq!((graph.named("api"), graph.named("USER_DB")), (Some(0), Some(1)));
    }

    #[test]
    fn links_include_loops_and_notes_and_neighbours_do_not() {
        let room = room();
        let graph = Graph::new(&room);
        let links: Vec<_> = graph.links_of(0).map(|link| &link.edge.id).collect();
        assert_eq!(links, ["reads", "retries", "explains"]);
        assert_eq!(graph.neighbours(0).collect::<Vec<_>>(), [1]);
        assert_eq!(graph.neighbours(1).collect::<Vec<_>>(), [0, 2]);
        assert!(!leads(&room.edges[0], "db", "api") && leads(&room.edges[3], "db", "copy"));
    }

    #[test]
    fn groups_are_walked_outwards_and_a_cycle_ends() {
        let mut room = room();
        room.groups[0].parent = "subnet".into();
        let graph = Graph::new(&room);
        let around: Vec<_> = graph.groups_around(&room.nodes[1]).map(|group| &group.id).collect();
        assert_eq!(around, ["subnet", "vpc"]);
        assert_eq!((graph.members("subnet"), graph.members("")), (&[0][..], &[1, 2][..]));
        assert_eq!(graph.group_named("vpc"), Some(&room.groups[0]));
        assert_eq!(graph.group_named(" "), None);
    }
}
