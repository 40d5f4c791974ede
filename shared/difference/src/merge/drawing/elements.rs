//! Merging the fields of a node, an edge or a group that both rooms changed.
//!
//! The results are built with no `..`, so that a new field does not compile until it is merged.

use charrette_catalogue::kind_of;
use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Kind, Node, Role, Shape};

use crate::compare::word;
use crate::labels::Labels;
use crate::merge::fields::{Conflicts, Three, quoted};

pub fn node_differs(old: &Node, new: &Node) -> bool {
    let Node { x, y, width, height, .. } = *old;
    *old != Node { x, y, width, height, origin: old.origin.clone(), ..new.clone() }
}

pub fn edge_differs(old: &Edge, new: &Edge) -> bool {
    (&old.source, &old.target, &old.label, old.delivery, old.arrow)
        != (&new.source, &new.target, &new.label, new.delivery, new.arrow)
}

pub fn group_differs(old: &Group, new: &Group) -> bool {
    (&old.label, &old.parent) != (&new.label, &new.parent)
}

pub fn node(it: Three<&Node>, labels: &Labels, conflicts: &mut Conflicts) -> Node {
    let label = conflicts.text("name", it.map(|it| &it.label));
    let (kinds, technologies) = (it.map(Node::kind), it.map(|it| &it.technology));
    let is_retyped_twice = kinds.is_conflict() || technologies.is_conflict();
    let show_kind = |kind: &Kind| kind_of(*kind).map(|kind| kind.id.clone()).unwrap_or_default();
    conflicts.pick("kind", kinds, show_kind);
    conflicts.text("technology", technologies);

    // Their kind with our technology, or their shape with our kind, is what nobody chose.
    let typed = if is_retyped_twice { Three { theirs: it.ours, ..it } } else { it };
    let has_default_kicker = |node: &Node| node.kicker == look::default_kicker(node);
    let kicker = match has_default_kicker(typed.ours) && has_default_kicker(typed.theirs) {
        // It is filled in again from the merged kind and technology.
        true => String::new(),
        false => conflicts.text("kicker", typed.map(|it| &it.kicker)),
    };
    let role = conflicts.pick("role", typed.map(Node::role), |it: &Role| shown(it.as_str_name()));
    let shape =
        conflicts.pick("shape", typed.map(Node::shape), |it: &Shape| shown(it.as_str_name()));

    // Of a node that both added, neither place is a change of mind.
    let places = it.map(|it| (it.x, it.y));
    if places.is_conflict() && it.base.x.is_some() {
        conflicts.add("position".to_owned());
    }
    let ((x, y), (width, height)) = (places.pick(), size(it, conflicts));
    Node {
        id: it.ours.id.clone(),
        label,
        kicker,
        role: role.into(),
        shape: shape.into(),
        kind: typed.map(|it| it.kind).pick(),
        technology: typed.map(|it| &it.technology).pick().clone(),
        replicas: conflicts.pick("replicas", it.map(|it| it.replicas), |it| {
            it.map(|count| count.to_string()).unwrap_or_default()
        }),
        responsibility: conflicts.text("responsibility", it.map(|it| &it.responsibility)),
        group: reference("group", it.map(|it| &it.group), labels, conflicts),
        origin: it.map(|it| &it.origin).pick().clone(),
        x,
        y,
        width,
        height,
    }
}

/// A size that only followed the text gives way to one that a person chose.
fn size(it: Three<&Node>, conflicts: &mut Conflicts) -> (Option<f64>, Option<f64>) {
    let is_fitted = |node: &Node| node.width.zip(node.height) == Some(text::node_size(node));
    let sizes = it.map(|it| (it.width, it.height));
    if sizes.is_conflict() && !is_fitted(it.theirs) {
        if is_fitted(it.ours) {
            return sizes.theirs;
        }
        conflicts.add("size".to_owned());
    }
    sizes.pick()
}

pub fn edge(it: Three<&Edge>, labels: &Labels, conflicts: &mut Conflicts) -> Edge {
    let ends = conflicts.pick("ends", it.map(|it| (&it.source, &it.target)), |(source, target)| {
        format!("\"{}\" to \"{}\"", labels.get(source), labels.get(target))
    });
    let label = conflicts.text("label", it.map(|it| &it.label));
    let delivery =
        conflicts.pick("delivery", it.map(Edge::delivery), |it: &Delivery| shown(it.as_str_name()));
    let arrow = conflicts.pick("arrow", it.map(Edge::arrow), |it: &Arrow| shown(it.as_str_name()));

    let has_ends = |edge: &Edge| (&edge.source, &edge.target) == ends;
    let is_ours = has_ends(it.ours) && (it.ours.points != it.base.points || !has_ends(it.theirs));
    let route = if is_ours { it.ours } else { it.theirs };
    Edge {
        id: it.ours.id.clone(),
        source: ends.0.clone(),
        target: ends.1.clone(),
        delivery: delivery.into(),
        arrow: arrow.into(),
        origin: it.map(|it| &it.origin).pick().clone(),
        source_side: route.source_side,
        target_side: route.target_side,
        points: route.points.clone(),
        label_box: route.label_box.filter(|_| route.label == label),
        label,
    }
}

pub fn group(it: Three<&Group>, labels: &Labels, conflicts: &mut Conflicts) -> Group {
    // A frame follows its members, so it is never a conflict.
    let (x, y, width, height) = it.map(|it| (it.x, it.y, it.width, it.height)).pick();
    Group {
        id: it.ours.id.clone(),
        label: conflicts.text("name", it.map(|it| &it.label)),
        parent: reference("enclosing group", it.map(|it| &it.parent), labels, conflicts),
        x,
        y,
        width,
        height,
    }
}

fn reference(
    field: &str,
    ids: Three<&String>,
    labels: &Labels,
    conflicts: &mut Conflicts,
) -> String {
    conflicts.pick(field, ids, |id| quoted(&labels.get(id))).clone()
}

fn shown(value: &str) -> String {
    word(value).unwrap_or_default()
}
