//! The work that an undo must not destroy, if it is someone else's.

use charrette_proto::canvas::v1::Change;

use crate::fields::Content;
use crate::lists::{Delta, Item};

/// What a change did to one node, group, flow, decision, section or view.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// Its id.
    pub element: String,
    /// The edge that was attached to it. `None` if it was added or edited.
    pub edge: Option<String>,
}

impl Mark {
    /// The marks that a change leaves.
    pub fn all_in(change: &Change) -> impl Iterator<Item = Self> {
        let groups = change.groups.iter().filter_map(|delta| {
            let group = delta.after.as_ref()?;
            // A frame that followed its members is not an edit.
            let is_same = delta.before.as_ref().is_some_and(|before| before.same_content(group));
            (!is_same).then(|| group.id.clone())
        });
        let edited = (written(&change.nodes).chain(groups).chain(written(&change.flows)))
            .chain(written(&change.decisions).chain(written(&change.sections)))
            .chain(written(&change.views));

        let edges = change.edges.iter().filter_map(|it| Some((&it.before, it.after.as_ref()?)));
        let attached = edges.flat_map(|(before, edge)| {
            let is_new = |end: &&String| {
                !before.as_ref().is_some_and(|old| [&old.source, &old.target].contains(end))
            };
            let ends = [&edge.source, &edge.target].into_iter().filter(is_new);
            ends.map(|end| Self { element: end.clone(), edge: Some(edge.id.clone()) })
        });
        edited.map(|element| Self { element, edge: None }).chain(attached)
    }
}

/// The ids of what was added or updated.
fn written<D: Delta>(deltas: &[D]) -> impl Iterator<Item = String> {
    deltas.iter().filter_map(|delta| Some(delta.step().to?.id().to_owned()))
}
