//! Replacing the ids of a room's nodes, groups and edges.

use std::collections::{HashMap, HashSet};
use std::mem;

use charrette_proto::canvas::v1::Room;

use crate::{lists, views};

/// The ids that must be unique in a room.
pub fn all(room: &Room) -> impl Iterator<Item = &str> {
    lists::ids(room)
}

/// What an id belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Node,
    Group,
    Edge,
}

impl Kind {
    /// The first letter of a generated id.
    pub(crate) fn prefix(self) -> char {
        match self {
            Self::Node => 'n',
            Self::Group => 'g',
            Self::Edge => 'e',
        }
    }
}

/// An id that [`replace`] offers for replacement.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pub id: &'a str,
    pub kind: Kind,
    /// An earlier element has the same id.
    pub is_repeat: bool,
}

/// Offers the ids of nodes, then groups, then edges to `replacement`, and updates every reference
/// to those that it replaces. A reference to a repeated id means the first element that had it.
pub fn replace(room: &mut Room, mut replacement: impl FnMut(Candidate<'_>) -> Option<String>) {
    let nodes = room.nodes.iter_mut().map(|node| (&mut node.id, Kind::Node));
    let groups = room.groups.iter_mut().map(|group| (&mut group.id, Kind::Group));
    let edges = room.edges.iter_mut().map(|edge| (&mut edge.id, Kind::Edge));
    let mut seen = HashSet::new();
    let mut replaced = HashMap::new();
    for (id, kind) in nodes.chain(groups).chain(edges) {
        let is_repeat = !seen.insert(id.clone());
        let Some(new) = replacement(Candidate { id, kind, is_repeat }) else { continue };
        let old = mem::replace(id, new.clone());
        // An empty reference means "no group", not the element whose id was empty.
        if !is_repeat && !old.is_empty() {
            replaced.insert(old, new);
        }
    }
    for reference in references(room) {
        if let Some(new) = replaced.get(reference) {
            reference.clone_from(new);
        }
    }
}

/// Every field that holds the id of a node, group or edge.
fn references(room: &mut Room) -> impl Iterator<Item = &mut String> {
    let members = room.nodes.iter_mut().map(|node| &mut node.group);
    let children = room.groups.iter_mut().map(|group| &mut group.parent);
    let ends = room.edges.iter_mut().flat_map(|edge| [&mut edge.source, &mut edge.target]);
    let steps = room.flows.iter_mut().flat_map(|flow| &mut flow.steps).map(|step| &mut step.edge);
    let subjects = room.decisions.iter_mut().flat_map(|decision| &mut decision.nodes);
    let survivors = room.omissions.iter_mut().map(|omission| &mut omission.into);
    let viewed = room.views.iter_mut().flat_map(views::elements_mut);
    members.chain(children).chain(ends).chain(steps).chain(subjects).chain(survivors).chain(viewed)
}
