//! The work that an undo must not destroy, if it is someone else's.

use charrette_proto::canvas::v1::Change;

use crate::fields::Content;
use crate::lists::{Delta, Item, Step};

/// What a change did to one node, edge, group, flow, decision, section or view.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// Its id.
    pub element: String,
    /// Its edge that was added or edited. `None` if the element itself was.
    pub edge: Option<String>,
}

impl Mark {
    /// The marks that a change leaves.
    pub fn all_in(change: &Change) -> impl Iterator<Item = Self> {
        let groups = edited(&change.groups).map(|group| group.id.clone());
        let edges = edited(&change.edges).map(|edge| edge.id.clone());
        let elements =
            (written(&change.nodes).chain(groups).chain(edges).chain(written(&change.flows)))
                .chain(written(&change.decisions).chain(written(&change.sections)))
                .chain(written(&change.views));

        // An edge cannot stay without its ends, so work on it marks both.
        let attached = edited(&change.edges).flat_map(|edge| {
            [&edge.source, &edge.target]
                .map(|end| Self { element: end.clone(), edge: Some(edge.id.clone()) })
        });
        elements.map(|element| Self { element, edge: None }).chain(attached)
    }
}

/// What was added, or had its content changed. A frame or a route that only followed is not an edit.
fn edited<D: Delta<Item: Content>>(deltas: &[D]) -> impl Iterator<Item = &D::Item> {
    deltas.iter().map(Delta::step).filter_map(|Step { from, to, .. }| {
        to.filter(|new| !from.is_some_and(|old| old.same_content(new)))
    })
}

/// The ids of what was added or updated.
fn written<D: Delta>(deltas: &[D]) -> impl Iterator<Item = String> {
    deltas.iter().filter_map(|delta| Some(delta.step().to?.id().to_owned()))
}
