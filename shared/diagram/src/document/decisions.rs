//! How a plan's decision joins a room's.

use charrette_proto::design::v1::{Decision, DecisionRecord, DecisionStatus};

use super::title::{same_title, title_key};
use crate::limits::MAX_LABEL_CHARS;

/// Whether a decision still holds.
pub fn is_accepted(decision: &DecisionRecord) -> bool {
    decision.status() != DecisionStatus::Superseded
}

/// A plan's decision as a room keeps it, without its id, time and nodes. `None` if it is blank.
///
/// A plan may give it no title, or one too long for a room. The plan's record keeps the original.
pub(crate) fn accepted(decision: &Decision) -> Option<DecisionRecord> {
    let Decision { title, choice, rationale, alternatives, nodes: _, supersedes: _ } = decision;
    let title = [title, choice, rationale].into_iter().find(|text| !text.trim().is_empty())?;
    Some(DecisionRecord {
        title: title.trim().chars().take(MAX_LABEL_CHARS).collect(),
        choice: choice.clone(),
        rationale: rationale.clone(),
        alternatives: alternatives.clone(),
        status: DecisionStatus::Accepted.into(),
        ..DecisionRecord::default()
    })
}

/// Whether `new` says nothing that the accepted decision `old` does not.
pub(crate) fn repeats(new: &DecisionRecord, old: &DecisionRecord) -> bool {
    (&new.choice, &new.rationale, &new.alternatives)
        == (&old.choice, &old.rationale, &old.alternatives)
        && is_accepted(old)
        && same_title(&new.title, &old.title)
        && new.nodes.iter().all(|id| old.nodes.contains(id))
}

/// Has `new` supersede the accepted decisions with its title, and those with the ids in `also`.
pub fn supersede<'a>(
    earlier: impl Iterator<Item = &'a mut DecisionRecord>,
    new: &DecisionRecord,
    also: &[&str],
) {
    let key = title_key(&new.title);
    for old in earlier.filter(|old| is_accepted(old) && old.id != new.id) {
        if also.contains(&old.id.as_str()) || title_key(&old.title) == key {
            old.set_status(DecisionStatus::Superseded);
            old.superseded_by.clone_from(&new.id);
        }
    }
}
