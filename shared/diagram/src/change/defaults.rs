//! The values that the server fills in, and how they follow an edit.

use std::collections::HashSet;

use charrette_catalogue::{Kind, infer_kind, kind_of, kind_of_technology};
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Node, Role, Shape};

use crate::graph::is_component;
use crate::{look, technology};

/// Resolves an unspecified role or shape, so that a stored room never has one, and gives a typed
/// component its kicker.
pub fn fill_node(node: &mut Node) {
    node.set_shape(look::shape_of(node));
    node.set_role(look::role_of(node));
    if node.kicker.trim().is_empty() && !look::default_kicker(node).is_empty() {
        node.kicker = look::default_kicker(node).to_owned();
    }
}

/// Resolves an unspecified delivery or arrow.
pub fn fill_edge(edge: &mut Edge) {
    if edge.delivery() == Delivery::Unspecified {
        edge.set_delivery(Delivery::Sync);
    }
    if edge.arrow() == Arrow::Unspecified {
        edge.set_arrow(Arrow::Forward);
    }
}

/// Resolves an unspecified status, and lists each node once.
pub(super) fn fill_decision(decision: &mut DecisionRecord) {
    if !decision.superseded_by.is_empty() {
        decision.set_status(DecisionStatus::Superseded);
    } else if decision.status() == DecisionStatus::Unspecified {
        decision.set_status(DecisionStatus::Accepted);
    }
    let mut seen = HashSet::new();
    decision.nodes.retain(|id| seen.insert(id.clone()));
}

/// A kind that was only the old technology's own becomes the new technology's, if that has one.
pub(super) fn follow_technology(old: &Node, new: &mut Node) {
    if kind_of_technology(&old.technology).is_some_and(|own| own.to_proto() == old.kind())
        && let Some(kind) = kind_of_technology(&new.technology)
    {
        new.set_kind(kind.to_proto());
    }
}

/// After an edit of a node's kind or technology, renews what was a default and was not edited too.
pub(super) fn follow(old: &Node, new: &mut Node) {
    let is_retyped = (old.kind, &old.technology) != (new.kind, &new.technology);
    if is_retyped && new.kicker == old.kicker && has_default_kicker(old, new) {
        new.kicker = look::default_kicker(new).to_owned();
    }
    if new.technology != old.technology && new.label == old.label {
        new.label = technology::bare_label(old).to_owned();
        new.label = technology::bare_label(new).to_owned();
    }
    let Some(kind) = new_kind(old, new) else { return };
    // A node with no kind was given compute and its kicker's shape, or looks like what it seems to be.
    let (was, is_untyped) = (infer_kind(old), old.kind == 0);
    let default_role =
        was.is_some_and(|was| was.role == old.role()) || is_untyped && old.role() == Role::Compute;
    let default_shape = was.is_some_and(|was| was.shape == old.shape())
        || is_untyped && old.shape() == look::shape_for(old.role(), &old.kicker);
    if new.role == old.role && default_role {
        new.set_role(kind.role);
    }
    if new.shape == old.shape && default_shape && old.shape() != Shape::Text {
        new.set_shape(kind.shape);
    }
}

/// The kind whose look an edit asks for: the one that it states, else its new technology's, unless
/// the node's name or kicker already says what it is.
fn new_kind(old: &Node, new: &Node) -> Option<&'static Kind> {
    if let Some(stated) = kind_of(new.kind()) {
        return (new.kind != old.kind).then_some(stated);
    }
    let follows_technology =
        kind_of_technology(&old.technology).is_some() || infer_kind(old).is_none();
    kind_of_technology(&new.technology)
        .filter(|_| new.technology != old.technology && follows_technology && is_component(old))
}

/// Whether nobody chose the old kicker. Before nodes had a kind and a technology, it held either.
fn has_default_kicker(old: &Node, new: &Node) -> bool {
    let names_kind = || charrette_catalogue::kinds().iter().any(|kind| kind.kicker == old.kicker);
    let names_technology = || {
        technology::is_known(&old.kicker)
            || technology::of(old).is_some_and(|own| technology::same(own, &old.kicker))
    };
    old.kicker.trim().is_empty()
        || old.kicker == look::default_kicker(old)
        || old.kind == 0 && old.technology.is_empty() && names_kind()
        || old.technology != new.technology && old.technology.is_empty() && names_technology()
}
