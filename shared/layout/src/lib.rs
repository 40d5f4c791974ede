//! Deterministic placement and orthogonal routing for rooms.
//!
//! The entry points are pure and use only the CPU, so async callers run them on a blocking thread.
//! They accept any room: an edge with an unknown end gets no route, an unknown group is no group,
//! and a number that is not finite counts as missing.
//!
//! `place` arranges a new diagram and `fresh` keeps the best of its attempts, `insert` finds space
//! among nodes that must stay, `route` draws the edges between whatever positions result, and
//! `labels` puts text on those routes.

mod buckets;
mod bundles;
mod dimensions;
mod fresh;
mod geometry;
mod insert;
mod labels;
mod notes;
mod place;
mod quality;
mod reuse;
mod room;
mod route;
mod scene;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use charrette_diagram::change::Layout;
use charrette_diagram::look;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Shape;

pub use crate::reuse::reuse;

/// Wishes about where [`settle`] puts nodes that have no position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Maps a node's id to the id of the node that it should sit beside.
    pub beside: BTreeMap<String, String>,
}

impl Hints {
    /// Asks for each note to stay beside the node or group that it now stands next to. Take these
    /// before [`clear`].
    pub fn for_notes(room: &Room) -> Self {
        if !room.nodes.iter().any(|node| node.x.is_some() && look::shape_of(node) == Shape::Text) {
            return Self::default();
        }
        let (nodes, groups) = (room.nodes.clone(), room.groups.clone());
        let (mut scene, _) =
            room::read(&mut Room { nodes, groups, ..Room::default() }, &Self::default());
        scene.fit_frames();
        let ids: Vec<&String> =
            room.nodes.iter().map(|n| &n.id).chain(room.groups.iter().map(|g| &g.id)).collect();
        let pairs = notes::neighbours(&scene).map(|pair| pair.map(|body| ids[body].clone()).into());
        Self { beside: pairs.collect() }
    }
}

/// This crate, for the rules that take a [`Layout`].
#[derive(Clone, Copy, Debug)]
pub struct Automatic;

impl Layout for Automatic {
    fn tidy(&self, room: &mut Room) {
        tidy(room);
    }

    fn settle(&self, room: &mut Room, beside: BTreeMap<String, String>) {
        settle(room, &Hints { beside });
    }
}

/// Lays the whole room out afresh, in its direction, keeping only the sizes of its nodes and
/// each note by what it annotates.
pub fn tidy(room: &mut Room) {
    let hints = Hints::for_notes(room);
    clear(room);
    settle(room, &hints);
}

/// Takes away what [`tidy`] decides: positions, routes and sides.
pub fn clear(room: &mut Room) {
    for node in &mut room.nodes {
        (node.x, node.y) = (None, None);
    }
    for group in &mut room.groups {
        (group.x, group.y) = (None, None);
    }
    for edge in &mut room.edges {
        edge.points.clear();
        (edge.source_side, edge.target_side) = Default::default();
    }
}

/// Completes the room's geometry after a change, without moving any node that has a position.
///
/// It sizes and places the nodes that lack a size or position, fits each group's frame to its
/// members, routes the edges whose `points` are empty or no longer fit, and places their labels.
/// An edge with empty `points` and a side set gets that side. When nothing has a position, the
/// result is a fresh layout.
pub fn settle(room: &mut Room, hints: &Hints) {
    let (mut scene, beside) = room::read(room, hints);
    if scene.bodies.iter().any(|body| body.placed) {
        scene.fit_frames();
        insert::place_new(&mut scene, &beside);
        route::run(&mut scene);
    } else {
        fresh::lay_out(&mut scene, &beside);
    }
    room::write(scene, room);
}
