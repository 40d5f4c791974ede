//! Applying a list of ops.

use std::collections::BTreeMap;

use charrette_proto::canvas::v1::op::Op as Step;
use charrette_proto::canvas::v1::{ChangeKind, Op, Room};
use charrette_proto::design::v1::{Flow, Section};
use charrette_proto::diagram::v1::Edge;
use charrette_proto::time::Timestamp;

use super::editor::Editor;
use super::{Layout, Outcome, geometry, summary};
use crate::Error;
use crate::limits::{MAX_OPS, MAX_VIEWS};

/// [`apply_ops_at`] for a caller with no clock. New decisions get no time.
pub fn apply_ops(
    room: &Room,
    ops: &[Op],
    seed: &str,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    apply_ops_at(room, ops, seed, None, layout)
}

/// Applies `ops` in order, all or none. Ids that the ops leave empty are derived from `seed`, and
/// a new decision with no time of its own is made `now`.
pub fn apply_ops_at(
    room: &Room,
    ops: &[Op],
    seed: &str,
    now: Option<Timestamp>,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    if ops.is_empty() {
        return Err(Error::Invalid("a change needs at least one op".into()));
    }
    if ops.len() > MAX_OPS {
        return Err(Error::Invalid(format!("the change is over the limit of {MAX_OPS} ops")));
    }
    // Each looks its names up among all the room's.
    if ops.iter().filter(|op| matches!(op.op, Some(Step::SetView(_)))).count() > MAX_VIEWS {
        return Err(Error::Invalid(format!("the change is over the limit of {MAX_VIEWS} views")));
    }
    // A tidy overwrites the work of every earlier one, so only the last is run.
    let last_tidy = ops.iter().rposition(|op| matches!(op.op, Some(Step::Tidy(_))));
    let mut editor = Editor::new(room.clone(), seed);
    for (index, op) in ops.iter().enumerate() {
        // A lone op is usually one act of a person, who has no use for its index.
        apply(&mut editor, op, now).map_err(|error| match ops.len() {
            1 => error,
            _ => error.at(&format!("ops[{index}]")),
        })?;
        if last_tidy == Some(index) {
            editor.tidy(layout)?;
        }
    }
    let (mut after, warnings) = editor.finish(room).checked(room)?;
    // A link's label may have followed a rename since the tidy.
    let is_relabelled = |edge: &Edge| !edge.label.is_empty() && edge.label_box.is_none();
    if last_tidy != Some(ops.len() - 1) || after.edges.iter().any(is_relabelled) {
        layout.settle(&mut after, BTreeMap::new());
    }

    let mut outcome = Outcome::new(room, after, ChangeKind::Edit, warnings)?;
    outcome.change.summary = summary::describe(&outcome.room, &outcome.change, last_tidy.is_some());
    Ok(outcome)
}

fn apply(editor: &mut Editor, op: &Op, now: Option<Timestamp>) -> Result<(), Error> {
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
        Step::Tidy(tidy) => editor.set_direction(tidy.direction),
        Step::SetFlow(flow) => editor.set_flow(Flow { plan_id: String::new(), ..flow.clone() }),
        Step::RemoveFlow(removal) => editor.remove_flow(&removal.id),
        Step::SetDecision(decision) => editor.set_decision(decision.clone(), now),
        Step::RemoveDecision(removal) => editor.remove_decision(&removal.id),
        Step::SetSection(section) => {
            editor.set_section(Section { plan_id: String::new(), ..section.clone() })
        }
        Step::RemoveSection(removal) => editor.remove_section(&removal.id),
        Step::RemoveOmission(removal) => editor.remove_omission(&removal.id),
        Step::SetView(view) => editor.set_view(view.clone()),
        Step::RemoveView(removal) => editor.remove_view(&removal.id),
    }
}
