//! Reverting the fields that a change set, where nobody has changed them since.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::diagram::v1::{Edge, Group, Node};

use crate::change::geometry;
use crate::change::warnings::Warnings;
use crate::fields::{Content, revert};
use crate::lists::{self, Delta, Item};
use crate::wording::ends_of;
use crate::{limits, quote};

/// The names of the fields that were not reverted, because they have changed since.
type Conflicts = Vec<&'static str>;

pub(super) fn revert_all(room: &mut Room, change: &Change, warnings: &mut Warnings) {
    let mut report = |conflicts: Conflicts, name: &dyn Fn() -> String| {
        if !conflicts.is_empty() {
            let fields = conflicts.join(", ");
            warnings.push(format!("Left the {fields} of {}: changed since.", name()));
        }
    };
    let mut nodes = updates(&change.nodes);
    for node in &mut room.nodes {
        if let Some((before, after)) = nodes.remove(node.id()) {
            report(revert_node(node, before, after), &|| quote(&node.label));
        }
    }
    let groups = updates(&change.groups);
    for group in &mut room.groups {
        if let Some((before, after)) = groups.get(group.id()) {
            report(revert_group(group, before, after), &|| quote(&group.label));
        }
    }
    let edges = updates(&change.edges);
    for index in 0..room.edges.len() {
        if let Some((before, after)) = edges.get(room.edges[index].id()) {
            let conflicts = revert_edge(&mut room.edges[index], before, after);
            report(conflicts, &|| format!("the connection {}", ends_of(room, &room.edges[index])));
        }
    }
    let updated = change.nodes.iter().filter_map(Delta::updated);
    for (_, gone) in updated.filter(|(_, node)| nodes.contains_key(node.id())) {
        warnings.push(format!("Left {}: it has been removed since.", quote(&gone.label)));
    }
    let remaining: HashSet<_> = lists::ids(room).collect();
    for gone in edited_and_gone(&change.groups, &remaining) {
        warnings.push(format!("Left {}: it has been removed since.", quote(&gone.label)));
    }
    for gone in edited_and_gone(&change.edges, &remaining) {
        let ends = ends_of(room, gone);
        warnings.push(format!("Left the connection {ends}: it has been removed since."));
    }
}

fn edited_and_gone<'a, D: Delta<Item: Content>>(
    deltas: &'a [D],
    remaining: &HashSet<&str>,
) -> impl Iterator<Item = &'a D::Item> {
    let edited =
        deltas.iter().filter_map(Delta::updated).filter(|(old, new)| !old.same_content(new));
    edited.map(|(_, new)| new).filter(|new| !remaining.contains(new.id()))
}

/// Lifts to the top level any group that a restored parent would nest in itself or too deep.
pub(super) fn break_cycles(room: &mut Room, change: &Change, warnings: &mut Warnings) {
    let reparented: HashSet<_> = (change.groups.iter())
        .filter_map(|delta| {
            let (before, after) = (delta.before.as_ref()?, delta.after.as_ref());
            after.is_none_or(|after| after.parent != before.parent).then_some(&before.id)
        })
        .collect();
    let mut parents: HashMap<_, _> =
        room.groups.iter().map(|group| (group.id.clone(), group.parent.clone())).collect();
    // The undo's own groups are lifted first, so that later nesting is kept where it can be.
    let (ours, theirs): (Vec<_>, Vec<_>) =
        room.groups.iter_mut().partition(|group| reparented.contains(&group.id));
    for group in ours.into_iter().chain(theirs) {
        let parent_of = |id: &str| parents.get(id).map(String::as_str);
        if limits::check_nesting(&group.id, &group.parent, parent_of).is_err() {
            parents.remove(&group.id);
            group.parent.clear();
            let name = quote(&group.label);
            warnings.push(format!("Moved {name} to the top level: the nesting has changed since."));
        }
    }
}

fn updates<D: Delta>(deltas: &[D]) -> HashMap<&str, (&D::Item, &D::Item)> {
    deltas.iter().filter_map(Delta::updated).map(|pair| (pair.1.id(), pair)).collect()
}

/// Reverts both values or neither, since half of a move is a position that nobody chose.
fn revert_pair(
    now: [&mut Option<f64>; 2],
    before: [Option<f64>; 2],
    after: [Option<f64>; 2],
) -> bool {
    let [first, second] = now;
    let (mut a, mut b) = (*first, *second);
    let reverted = revert(&mut a, &before[0], &after[0]) && revert(&mut b, &before[1], &after[1]);
    if reverted {
        (*first, *second) = (a, b);
    }
    reverted
}

fn revert_node(now: &mut Node, before: &Node, after: &Node) -> Conflicts {
    if now == after {
        now.clone_from(before);
        return Conflicts::new();
    }
    let fitted = geometry::is_fitted(now).then(|| now.clone());
    let mut conflicts = now.revert_content(before, after);
    if !revert_pair([&mut now.x, &mut now.y], [before.x, before.y], [after.x, after.y]) {
        conflicts.push("position");
    }
    let size = |node: &Node| [node.width, node.height];
    if geometry::is_fitted(before) && geometry::is_fitted(after) {
        if let Some(old) = &fitted {
            geometry::refit(old, now);
        }
    } else if !revert_pair([&mut now.width, &mut now.height], size(before), size(after)) {
        conflicts.push("size");
    }
    conflicts
}

fn revert_group(now: &mut Group, before: &Group, after: &Group) -> Conflicts {
    // The frame follows the members, so one that cannot be reverted is not worth a warning.
    let frame = |group: &Group| (group.x, group.y, group.width, group.height);
    if frame(now) == frame(after) {
        (now.x, now.y, now.width, now.height) = frame(before);
    }
    now.revert_content(before, after)
}

fn revert_edge(now: &mut Edge, before: &Edge, after: &Edge) -> Conflicts {
    if now == after {
        now.clone_from(before);
        return Conflicts::new();
    }
    let was = now.clone();
    let conflicts = now.revert_content(before, after);
    revert(&mut now.source_side, &before.source_side, &after.source_side);
    revert(&mut now.target_side, &before.target_side, &after.target_side);

    let sides = |edge: &Edge| (edge.source_side, edge.target_side);
    if now.points == after.points && sides(now) == sides(before) {
        now.points.clone_from(&before.points);
    } else if (&now.source, &now.target) != (&was.source, &was.target) {
        geometry::clear_route_and_sides(now);
    } else if sides(now) != sides(&was) {
        geometry::clear_route(now);
    }
    if (&now.label, &now.points) != (&was.label, &was.points) {
        now.label_box = None;
    }
    conflicts
}
