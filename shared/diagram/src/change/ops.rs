//! Applying a list of ops.

use std::collections::BTreeMap;

use charrette_proto::canvas::v1::op::Op as Step;
use charrette_proto::canvas::v1::{ChangeKind, Op, Room};

use super::editor::Editor;
use super::{Layout, Outcome, geometry, summary};
use crate::Error;
use crate::limits::MAX_OPS;

/// Applies `ops` in order, all or none. Ids that the ops leave empty are derived from `seed`.
pub fn apply_ops(
    room: &Room,
    ops: &[Op],
    seed: &str,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    if ops.is_empty() {
        return Err(Error::Invalid("a change needs at least one op".into()));
    }
    if ops.len() > MAX_OPS {
        return Err(Error::Invalid(format!("the change is over the limit of {MAX_OPS} ops")));
    }
    // A tidy overwrites the work of every earlier one, so only the last is run.
    let last_tidy = ops.iter().rposition(|op| matches!(op.op, Some(Step::Tidy(_))));
    let mut editor = Editor::new(room.clone(), seed);
    for (index, op) in ops.iter().enumerate() {
        apply(&mut editor, op).map_err(|error| error.at(&format!("ops[{index}]")))?;
        if last_tidy == Some(index) {
            let mut tidied = editor.finish()?;
            layout.tidy(&mut tidied);
            editor = Editor::new(tidied, seed);
        }
    }
    let mut after = editor.finish()?;
    if last_tidy != Some(ops.len() - 1) {
        layout.settle(&mut after, BTreeMap::new());
    }

    let mut outcome = Outcome::new(room, after, ChangeKind::Edit, Vec::new())?;
    outcome.change.summary = summary::describe(&outcome.change, last_tidy.is_some());
    Ok(outcome)
}

fn apply(editor: &mut Editor, op: &Op) -> Result<(), Error> {
    let Some(step) = &op.op else { return Err(Error::Invalid("the op is empty".into())) };
    match step {
        Step::AddNode(node) => editor.add_node(node.clone()).map(drop),
        Step::UpdateNode(update) => editor.update_node(update),
        Step::RemoveNode(removal) => editor.remove_node(&removal.id),
        Step::AddEdge(edge) => {
            let mut edge = edge.clone();
            geometry::clear_route(&mut edge);
            editor.add_edge(edge)
        }
        Step::UpdateEdge(update) => editor.update_edge(update),
        Step::RemoveEdge(removal) => editor.remove_edge(&removal.id),
        Step::AddGroup(group) => editor.add_group(group.clone()).map(drop),
        Step::UpdateGroup(update) => editor.update_group(update),
        Step::RemoveGroup(removal) => editor.remove_group(&removal.id),
        Step::MergeNodes(merge) => editor.merge_nodes(&merge.ids, &merge.into),
        Step::Tidy(_) => Ok(()),
    }
}
