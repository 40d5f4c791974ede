//! What people have lately changed by hand.

use charrette_proto::{
    canvas::v1::{Change, ChangeKind},
    diagram::v1::{Edge, Group, Node},
};

use super::shorten;

const MAX_EDITS: usize = 6;
const MAX_SUMMARY_CHARS: usize = 160;

/// The summaries of the first edits, undos and restores in `changes`, without those that only move things.
pub fn list(changes: &[Change]) -> Vec<String> {
    let is_by_hand = |change: &&Change| {
        matches!(change.kind(), ChangeKind::Edit | ChangeKind::Undo | ChangeKind::Restore)
    };
    let edits = changes.iter().filter(is_by_hand).filter(|change| alters_design(change));
    edits.take(MAX_EDITS).map(|change| shorten(&change.summary, MAX_SUMMARY_CHARS)).collect()
}

fn alters_design(change: &Change) -> bool {
    let node = |node: &Option<Node>| {
        node.clone().map(|node| Node { x: None, y: None, width: None, height: None, ..node })
    };
    let group = |group: &Option<Group>| group.clone().map(|group| (group.label, group.parent));
    let edge = |edge: &Option<Edge>| {
        edge.clone().map(|edge| (edge.source, edge.target, edge.label, edge.delivery, edge.arrow))
    };
    change.nodes.iter().any(|delta| node(&delta.before) != node(&delta.after))
        || change.edges.iter().any(|delta| edge(&delta.before) != edge(&delta.after))
        || change.groups.iter().any(|delta| group(&delta.before) != group(&delta.after))
        || change.flows.len() + change.decisions.len() + change.sections.len() > 0
}
