//! Reversing the fields that a change set, where nobody has changed them since.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::diagram::v1::{Edge, Group, Node};

use crate::change::geometry;
use crate::delta::{Delta, Item};
use crate::wording::ends_of;
use crate::{limits, quote};

pub(super) fn reverse(room: &mut Room, change: &Change, warnings: &mut Vec<String>) {
    let mut report = |left: Left, name: &dyn Fn() -> String| {
        if !left.0.is_empty() {
            let fields = left.0.join(", ");
            warnings.push(format!("Left the {fields} of {}: changed since.", name()));
        }
    };
    let mut nodes = updates(&change.nodes);
    for node in &mut room.nodes {
        if let Some((before, after)) = nodes.remove(node.id()) {
            report(reverse_node(node, before, after), &|| quote(&node.label));
        }
    }
    let groups = updates(&change.groups);
    for group in &mut room.groups {
        if let Some((before, after)) = groups.get(group.id()) {
            report(reverse_group(group, before, after), &|| quote(&group.label));
        }
    }
    let edges = updates(&change.edges);
    for index in 0..room.edges.len() {
        if let Some((before, after)) = edges.get(room.edges[index].id()) {
            let left = reverse_edge(&mut room.edges[index], before, after);
            report(left, &|| format!("the connection {}", ends_of(room, &room.edges[index])));
        }
    }
    let updated = change.nodes.iter().filter_map(Delta::updated);
    for (_, gone) in updated.filter(|(_, node)| nodes.contains_key(node.id())) {
        warnings.push(format!("Left {}: it has been removed since.", quote(&gone.label)));
    }
}

/// Lifts to the top level any group that a restored parent would nest in itself or too deep.
pub(super) fn break_cycles(room: &mut Room, change: &Change, warnings: &mut Vec<String>) {
    let reparented: HashSet<_> = (change.groups.iter())
        .filter_map(|delta| {
            let (before, after) = (delta.before.as_ref()?, delta.after.as_ref());
            after.is_none_or(|after| after.parent != before.parent).then_some(&before.id)
        })
        .collect();
    let mut parents: HashMap<_, _> =
        room.groups.iter().map(|group| (group.id.clone(), group.parent.clone())).collect();
    // The undo gives way first, so that nesting made since then stands wherever it can.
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

/// The names of the fields that could not be reversed.
#[derive(Default)]
struct Left(Vec<&'static str>);

impl Left {
    fn field<T: Clone + PartialEq>(
        &mut self,
        name: &'static str,
        now: &mut T,
        before: &T,
        after: &T,
    ) {
        if !reverse_value(now, before, after) {
            self.0.push(name);
        }
    }

    /// Both values or neither: half of a move would be a place that nobody chose.
    fn pair(
        &mut self,
        name: &'static str,
        now: [&mut Option<f64>; 2],
        before: [Option<f64>; 2],
        after: [Option<f64>; 2],
    ) {
        let [first, second] = now;
        let (mut a, mut b) = (*first, *second);
        if reverse_value(&mut a, &before[0], &after[0])
            && reverse_value(&mut b, &before[1], &after[1])
        {
            (*first, *second) = (a, b);
        } else {
            self.0.push(name);
        }
    }
}

/// False if the change set the value and it has since become something else.
fn reverse_value<T: Clone + PartialEq>(now: &mut T, before: &T, after: &T) -> bool {
    if now == after {
        now.clone_from(before);
    }
    now == before || before == after
}

fn reverse_node(now: &mut Node, before: &Node, after: &Node) -> Left {
    let mut left = Left::default();
    if now == after {
        now.clone_from(before);
        return left;
    }
    let was_fitted = geometry::is_fitted(now);
    left.field("label", &mut now.label, &before.label, &after.label);
    left.field("kicker", &mut now.kicker, &before.kicker, &after.kicker);
    left.field("role", &mut now.role, &before.role, &after.role);
    left.field("shape", &mut now.shape, &before.shape, &after.shape);
    let (was, became) = (&before.responsibility, &after.responsibility);
    left.field("responsibility", &mut now.responsibility, was, became);
    left.field("group", &mut now.group, &before.group, &after.group);
    left.pair("position", [&mut now.x, &mut now.y], [before.x, before.y], [after.x, after.y]);
    if !(geometry::is_fitted(before) && geometry::is_fitted(after)) {
        let (was, became) = ([before.width, before.height], [after.width, after.height]);
        left.pair("size", [&mut now.width, &mut now.height], was, became);
    } else if was_fitted {
        geometry::fit(now);
    }
    left
}

fn reverse_group(now: &mut Group, before: &Group, after: &Group) -> Left {
    let mut left = Left::default();
    left.field("label", &mut now.label, &before.label, &after.label);
    left.field("parent", &mut now.parent, &before.parent, &after.parent);
    // The frame follows the members, so one that cannot be reversed is not worth a warning.
    let frame = |group: &Group| (group.x, group.y, group.width, group.height);
    if frame(now) == frame(after) {
        (now.x, now.y, now.width, now.height) = frame(before);
    }
    left
}

fn reverse_edge(now: &mut Edge, before: &Edge, after: &Edge) -> Left {
    let mut left = Left::default();
    if now == after {
        now.clone_from(before);
        return left;
    }
    let was = now.clone();
    left.field("source", &mut now.source, &before.source, &after.source);
    left.field("target", &mut now.target, &before.target, &after.target);
    left.field("label", &mut now.label, &before.label, &after.label);
    left.field("delivery", &mut now.delivery, &before.delivery, &after.delivery);
    left.field("arrow", &mut now.arrow, &before.arrow, &after.arrow);
    reverse_value(&mut now.source_side, &before.source_side, &after.source_side);
    reverse_value(&mut now.target_side, &before.target_side, &after.target_side);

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
    left
}
