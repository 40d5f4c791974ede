//! Which of the other room's positions still suit the merged room.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter;

use charrette_diagram::change::Layout;
use charrette_diagram::text;
use charrette_proto::canvas::v1::Room;

use super::lists::{Item, by_id};
use crate::frames::{Frame, frame, group_frame, overlap};

/// A layout that first takes away the positions that would put one thing on top of another.
///
/// It is a layout because only then are the nodes at their final sizes.
pub struct Placing<'a, L> {
    pub ours: &'a Room,
    pub theirs: &'a Room,
    /// The merged room, before its defaults were filled in.
    pub merged: Room,
    pub layout: &'a L,
}

impl<L: Layout> Layout for Placing<'_, L> {
    fn tidy(&self, room: &mut Room) {
        self.layout.tidy(room);
    }

    fn settle(&self, room: &mut Room, beside: BTreeMap<String, String>) {
        self.keep_their_geometry(room);
        let [ours, theirs, merged] = [self.ours, self.theirs, &*room].map(Places::of);
        let misplaced = Layouts { ours, theirs, merged }.misplaced();
        for node in room.nodes.iter_mut().filter(|node| misplaced.contains(&node.id)) {
            (node.x, node.y) = (None, None);
        }
        for group in room.groups.iter_mut().filter(|group| misplaced.contains(&group.id)) {
            (group.x, group.y) = (None, None);
        }
        self.layout.settle(room, beside);
    }
}

impl<L> Placing<'_, L> {
    /// A revision fits an edited node to its text, and routes a reconnected edge afresh. Here the
    /// other room may have given them a size or a route.
    fn keep_their_geometry(&self, room: &mut Room) {
        let theirs = by_id(&self.theirs.nodes);
        for (node, merged) in room.nodes.iter_mut().zip(&self.merged.nodes) {
            let size = merged.width.zip(merged.height);
            let is_resized = theirs.get(node.id()).is_some_and(|theirs| {
                size == theirs.width.zip(theirs.height) && size != Some(text::node_size(theirs))
            });
            if is_resized && size.is_some() {
                (node.width, node.height) = (merged.width, merged.height);
            }
        }
        for (edge, merged) in room.edges.iter_mut().zip(&self.merged.edges) {
            (edge.source_side, edge.target_side) = (merged.source_side, merged.target_side);
            edge.points.clone_from(&merged.points);
            edge.label_box = merged.label_box.filter(|_| edge.label == merged.label);
        }
    }
}

/// A room before the merge, the other room, and the two merged.
struct Layouts<'a> {
    ours: Places<'a>,
    theirs: Places<'a>,
    merged: Places<'a>,
}

impl Layouts<'_> {
    /// The ids of what they added or moved, and must be placed afresh.
    fn misplaced(&self) -> HashSet<String> {
        let Self { ours, theirs, merged } = self;
        let is_unseen = |id: &&str| theirs.frames.get(id) != merged.frames.get(id);
        let unseen: Vec<_> =
            merged.leaves.iter().copied().filter(is_unseen).map(|id| merged.lineage(id)).collect();
        let covering = merged.leaves.iter().filter(|id| {
            let is_incoming = ours.corner(id) != merged.corner(id);
            let lineage = merged.lineage(id);
            is_incoming && unseen.iter().any(|other| self.covers(&lineage, other))
        });
        let is_rearranged = self.is_rearranged();
        let stranded = merged.parents.keys().filter(|id| is_rearranged && self.is_new(id));
        covering.chain(stranded).map(|id| (*id).to_owned()).collect()
    }

    fn is_new(&self, id: &str) -> bool {
        !self.ours.parents.contains_key(id)
    }

    /// Whether most of the room is not where they saw it, so that their additions would be far
    /// from their neighbours.
    fn is_rearranged(&self) -> bool {
        let Self { theirs, merged, .. } = self;
        let shared = merged.leaves.iter().filter(|id| !self.is_new(id));
        let (unmoved, moved): (Vec<&&str>, Vec<_>) = (shared
            .filter(|id| theirs.corner(id).is_some()))
        .partition(|id| theirs.corner(id) == merged.corner(id));
        unmoved.len() < moved.len()
    }

    /// Whether something of theirs is in the way of something that they did not see. Both are given
    /// as lineages. The groups around an addition grow with it, so their frames count too.
    fn covers(&self, incoming: &[&str], unseen: &[&str]) -> bool {
        let Self { ours, theirs, merged } = self;
        let meet = |one: Option<&Frame>, other: Option<&Frame>| {
            one.zip(other).is_some_and(|(one, other)| overlap(one, other))
        };
        let apart = incoming.iter().zip(unseen).find(|(one, other)| one != other);
        let (Some((outer, other_outer)), Some(id), Some(other)) =
            (apart, incoming.last(), unseen.last())
        else {
            return false;
        };
        meet(merged.frames.get(id), merged.frames.get(other))
            || self.is_new(id) && meet(theirs.frames.get(outer), ours.frames.get(other_outer))
    }
}

/// Where a room's nodes and groups are.
struct Places<'a> {
    frames: HashMap<&'a str, Frame>,
    parents: HashMap<&'a str, &'a str>,
    /// What has a position of its own: the nodes and the empty groups.
    leaves: Vec<&'a str>,
}

impl<'a> Places<'a> {
    fn of(room: &'a Room) -> Self {
        let nodes = room.nodes.iter().map(|it| (it.id(), &*it.group, frame(it)));
        let groups = room.groups.iter().map(|it| (it.id(), &*it.parent, group_frame(it)));
        let all: Vec<_> = nodes.chain(groups).collect();
        let filled: HashSet<_> = all.iter().map(|&(_, parent, _)| parent).collect();
        Self {
            frames: all.iter().filter_map(|&(id, _, frame)| Some((id, frame?))).collect(),
            parents: all.iter().map(|&(id, parent, _)| (id, parent)).collect(),
            leaves: all.iter().map(|&(id, ..)| id).filter(|id| !filled.contains(id)).collect(),
        }
    }

    fn corner(&self, id: &str) -> Option<[f64; 2]> {
        self.frames.get(id).map(|frame| frame.map(|(start, _)| start))
    }

    /// The groups around an element from the outermost, and then the element.
    fn lineage(&self, id: &'a str) -> Vec<&'a str> {
        let outwards = iter::successors(Some(id), |id| self.parents.get(id).copied());
        let mut lineage: Vec<_> = outwards.take_while(|id| !id.is_empty()).collect();
        lineage.reverse();
        lineage
    }
}
