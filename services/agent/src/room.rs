//! The room as one turn sees it.

mod focus;
mod recall;
mod refs;
mod summary;

use std::collections::HashMap;

use charrette_diagram::names::key;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Edge, Node, Shape},
};
pub use focus::Focus;
pub use refs::Refs;

use crate::limits::shown;

/// A room, indexed. Components are known by their index, and notes are not components.
#[derive(Debug)]
pub struct RoomView<'a> {
    room: &'a Room,
    pub components: Vec<&'a Node>,
    pub links: Vec<RoomLink<'a>>,
    pub refs: Refs<'a>,
    by_id: HashMap<&'a str, usize>,
    /// Of components that share a name, the first.
    by_name: HashMap<String, usize>,
    /// For each component, how soon it is listed when not everything can be. Lower is sooner.
    ranks: Vec<u8>,
}

/// An edge, with those of its ends that are components.
#[derive(Debug)]
pub struct RoomLink<'a> {
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub edge: &'a Edge,
}

impl<'a> RoomView<'a> {
    pub fn new(room: &'a Room, focus: &Focus<'_>) -> Self {
        let components: Vec<_> =
            room.nodes.iter().filter(|node| node.shape() != Shape::Text).collect();
        let names: Vec<_> = components.iter().map(|node| key(&node.label)).collect();
        let by_id: HashMap<_, _> =
            components.iter().enumerate().map(|(index, node)| (node.id.as_str(), index)).collect();
        let index_of = |id: &str| by_id.get(id).copied();
        let links: Vec<_> = room
            .edges
            .iter()
            .map(|edge| RoomLink { from: index_of(&edge.source), to: index_of(&edge.target), edge })
            .collect();

        let ranks = if components.len() > shown::COMPONENTS || links.len() > shown::CONNECTIONS {
            focus.rank(&names, &links, index_of)
        } else {
            vec![0; components.len()]
        };
        let mut listed: Vec<_> = (0..components.len()).collect();
        listed.sort_by_key(|&index| ranks[index]);
        listed.truncate(shown::COMPONENTS);

        let labels = components.iter().map(|node| node.label.as_str());
        let refs = Refs::new(
            listed.into_iter().map(|index| (index, components[index].label.as_str())),
            labels.chain(room.groups.iter().map(|group| group.label.as_str())),
            &[focus.now.as_slice(), focus.earlier.as_slice()].concat(),
        );
        let by_name = names.into_iter().enumerate().rev().map(|(i, name)| (name, i)).collect();
        Self { room, components, links, refs, by_id, by_name, ranks }
    }

    /// The component that `text` names, by ref or by name.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.refs.resolve(text).or_else(|| self.named(&key(text)))
    }

    /// The component whose name has this [`key`].
    pub fn named(&self, name_key: &str) -> Option<usize> {
        self.by_name.get(name_key).copied()
    }

    /// The room's own spelling of a group's name.
    pub fn group_named(&self, name: &str) -> Option<&'a str> {
        let wanted = key(name);
        let mut labels = self.room.groups.iter().map(|group| group.label.as_str());
        labels.find(|label| !wanted.is_empty() && key(label) == wanted)
    }

    /// The name of the group that a node is in, or empty.
    pub fn group_of(&self, node: &Node) -> &'a str {
        let group = self.room.groups.iter().find(|group| group.id == node.group);
        group.map_or("", |group| &group.label)
    }
}
