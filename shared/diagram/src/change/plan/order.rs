//! Which of a plan's edits are made before its components are added, and which after.

use std::collections::HashSet;

use charrette_proto::design::v1::Edit;
use charrette_proto::design::v1::edit::r#move::Destination;
use charrette_proto::design::v1::edit::{Action, Move};
use charrette_proto::design::v1::end::Target;

/// The edits to make before the components are added, and those to make after.
///
/// An edit that names a component of the plan has to wait for it. A later edit to the same node
/// waits too, so that the two keep their order. Removals and renames never wait, because they
/// free names that the components may take.
pub(super) fn split(edits: &[Edit]) -> (Vec<&Edit>, Vec<&Edit>) {
    let mut waiting_nodes = HashSet::new();
    edits.iter().partition(|edit| {
        if matches!(edit.action, Some(Action::Remove(_) | Action::Rename(_))) {
            return true;
        }
        let mut nodes = Vec::from_iter(edit.target.as_ref().map(|node| &node.id));
        let mut names_component = false;
        match other_end(edit) {
            Some(Target::NodeId(id)) => nodes.push(id),
            Some(Target::ComponentId(_)) => names_component = true,
            None => {}
        }
        let waits = names_component || nodes.iter().any(|id| waiting_nodes.contains(id));
        if waits {
            waiting_nodes.extend(nodes);
        }
        !waits
    })
}

/// What an edit names besides its target.
fn other_end(edit: &Edit) -> Option<&Target> {
    let end = match edit.action.as_ref()? {
        Action::Merge(merge) => merge.survivor.as_ref()?,
        Action::Disconnect(disconnect) => disconnect.other.as_ref()?,
        Action::Relabel(relabel) => relabel.to.as_ref()?,
        Action::Move(Move { destination: Some(Destination::Beside(end)) }) => end,
        Action::Move(_)
        | Action::Remove(_)
        | Action::Rename(_)
        | Action::Restyle(_)
        | Action::Kind(_)
        | Action::Technology(_)
        | Action::Describe(_)
        | Action::Replicas(_)
        | Action::Drop(_)
        | Action::Tidy(_) => return None,
    };
    end.target.as_ref()
}
