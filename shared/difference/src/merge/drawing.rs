//! Merging nodes, edges and groups.

mod elements;
mod nesting;

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Room, Subject};
use charrette_proto::diagram::v1::{Edge, Group, Node};

use self::elements::{edge_differs, group_differs, node_differs};
use super::fields::Three;
use super::lists::{self, Item, Rules, by_id};
use crate::labels::{Labels, Name};

pub fn merge(rooms: Three<&Room>, merged: &mut Room, warnings: &mut Vec<String>) {
    let labels = Labels::of_all([rooms.base, rooms.theirs, rooms.ours]);
    let needed = &needed(rooms);

    let nodes = Rules {
        name: &|node| Some(Name::of_node(node).phrase),
        differs: node_differs,
        merge: &|versions, conflicts| elements::node(versions, &labels, conflicts),
        needed,
    };
    merged.nodes = lists::merge(rooms.map(|room| &room.nodes[..]), nodes, warnings);
    let groups = Rules {
        name: &|group: &Group| Some(Name::new(Subject::Group, &group.label).phrase),
        differs: group_differs,
        merge: &|versions, conflicts| elements::group(versions, &labels, conflicts),
        needed,
    };
    merged.groups = lists::merge(rooms.map(|room| &room.groups[..]), groups, warnings);

    // An element that stays although they removed it keeps its links and its members.
    let ends: HashSet<_> = bodies(merged).map(str::to_owned).collect();
    let kept = &(&bodies(rooms.base).filter(|id| ends.contains(*id)).collect::<HashSet<_>>()
        - &bodies(rooms.theirs).collect());
    let is_whole = |edge: &Edge| ends.contains(&edge.source) && ends.contains(&edge.target);
    let their_edges = with_links_of(kept, rooms, is_whole);
    let edges = Rules {
        name: &|edge| Some(labels.name(edge).phrase),
        differs: edge_differs,
        merge: &|versions, conflicts| elements::edge(versions, &labels, conflicts),
        needed,
    };
    let lists = Three { theirs: &their_edges[..], ..rooms.map(|room| &room.edges[..]) };
    merged.edges = lists::merge(lists, edges, warnings);

    let our_edges = by_id(&rooms.ours.edges);
    merged.edges.retain_mut(|edge| {
        let Some(gone) = [&edge.source, &edge.target].into_iter().find(|id| !ends.contains(*id))
        else {
            return true;
        };
        let (link, gone) = (labels.name(edge).phrase, labels.get(gone));
        warnings.push(format!("Left out {link}: this room removed \"{gone}\"."));
        // They may only have moved one of its ends.
        let ours = our_edges.get(edge.id()).filter(|ours| is_whole(ours));
        ours.map(|&ours| edge.clone_from(ours)).is_some()
    });
    nesting::mend(rooms, kept, merged, warnings);
    merged.direction = rooms.map(|room| room.direction).pick();
}

/// The ids of a room's nodes and groups.
fn bodies(room: &Room) -> impl Iterator<Item = &str> {
    room.nodes.iter().map(Node::id).chain(room.groups.iter().map(Group::id))
}

/// Their edges, and those that went only because one of `kept` did.
fn with_links_of(
    kept: &HashSet<&str>,
    rooms: Three<&Room>,
    is_whole: impl Fn(&Edge) -> bool,
) -> Vec<Edge> {
    let theirs = by_id(&rooms.theirs.edges);
    let lost = rooms.base.edges.iter().filter(|edge| {
        let touches_kept = kept.contains(&*edge.source) || kept.contains(&*edge.target);
        touches_kept && is_whole(edge) && !theirs.contains_key(edge.id())
    });
    rooms.theirs.edges.iter().chain(lost).cloned().collect()
}

/// What our new steps run over, what those and our edited links join, and our new members' groups.
fn needed(Three { base, ours, .. }: Three<&Room>) -> HashSet<&str> {
    fn steps(room: &Room) -> HashSet<(&str, &str)> {
        let flows = room.flows.iter();
        flows.flat_map(|flow| flow.steps.iter().map(|step| (flow.id(), &*step.edge))).collect()
    }
    let old_steps = steps(base);
    let new_steps = steps(ours).into_iter().filter(|step| !old_steps.contains(step));
    let mut needed: HashSet<_> = new_steps.map(|(_, edge)| edge).collect();

    let old_edges = by_id(&base.edges);
    for edge in &ours.edges {
        let is_edited = old_edges.get(edge.id()).is_none_or(|old| edge_differs(old, edge));
        if is_edited || needed.contains(edge.id()) {
            needed.extend([&*edge.source, &*edge.target]);
        }
    }
    let old_parents: HashMap<_, _> = nesting::parents(base).collect();
    let moved = nesting::parents(ours).filter(|(id, parent)| old_parents.get(id) != Some(parent));
    needed.extend(moved.map(|(_, parent)| parent));
    needed
}
