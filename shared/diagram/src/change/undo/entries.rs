//! Undoing a change to one of the lists that are not drawn.

use std::collections::{HashMap, HashSet};
use std::iter;

use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::design::v1::DecisionStatus;

use super::additions;
use super::later::LaterChanges;
use super::parts::Parts;
use crate::change::warnings::Warnings;
use crate::delta::replay_list;
use crate::lists::{self, Delta, Entry, Item};

/// Removes the entries that `change` added, except those that others have edited or `used`.
pub(super) fn remove_added<D: Delta<Item: Entry>>(
    room: &mut Room,
    change: &Change,
    later: &LaterChanges,
    used: &HashSet<String>,
    warnings: &mut Warnings,
) {
    let added = additions(D::deltas(change));
    D::items_mut(room).retain(|entry| {
        let Some(&original) = added.get(entry.id()) else { return true };
        let reason = later.reason_to_keep(entry.id(), entry != original, used);
        warnings.extend(reason.map(|reason| format!("Kept {}: {reason}.", entry.name())));
        reason.is_some()
    });
}

/// Restores the entries that `change` removed, and reverts those that it replaced, but for the
/// parts that have changed since.
pub(super) fn restore<D: Delta<Item: Parts>>(
    room: &mut Room,
    change: &Change,
    warnings: &mut Warnings,
) {
    let taken: HashSet<_> = match D::Item::HAS_ROOM_ID {
        true => lists::ids(room).map(str::to_owned).collect(),
        false => D::items(room).iter().map(|entry| entry.id().to_owned()).collect(),
    };
    let (entries, deltas) = (D::items_mut(room), D::deltas(change));
    let is_restorable = |delta: &&D| delta.removed().is_some_and(|old| !taken.contains(old.id()));
    replay_list(entries, deltas.iter().filter(is_restorable).map(Delta::step_back));
    for old in deltas.iter().filter_map(Delta::removed).filter(|old| taken.contains(old.id())) {
        warnings.push(format!("Did not restore {}: its id is in use.", old.name()));
    }

    for (before, after) in deltas.iter().filter_map(Delta::updated) {
        let Some(now) = entries.iter_mut().find(|entry| entry.id() == after.id()) else {
            warnings.push(format!("Left {}: it has been removed since.", after.name()));
            continue;
        };
        let was = now.clone();
        if !now.revert_parts(before, after) {
            let part = if *now == was { "" } else { "part of " };
            warnings.push(format!("Left {part}{}: changed since.", after.name()));
        }
    }
}

/// A decision holds again only if the undo leaves nothing in its place. Its successor may have
/// been kept, or have been superseded in turn. `room` is the room before the undo.
pub(super) fn keep_superseded(room: &Room, after: &mut Room, change: &Change) {
    let added = additions(&change.decisions);
    let successors: HashMap<_, _> =
        room.decisions.iter().map(|it| (it.id(), it.superseded_by.as_str())).collect();
    let remaining: HashSet<_> = after.decisions.iter().map(|it| it.id.clone()).collect();
    let heir = |id: &str| {
        let first = *successors.get(id).filter(|first| added.contains_key(*first))?;
        // A succession that the change itself set is undone with it.
        let next = |id: &&str| {
            let next = *successors.get(id)?;
            added.get(id).filter(|it| it.superseded_by != next).map(|_| next)
        };
        iter::successors(Some(first), next).take(added.len() + 1).find(|id| remaining.contains(*id))
    };
    for decision in &mut after.decisions {
        if let Some(heir) = heir(&decision.id) {
            decision.set_status(DecisionStatus::Superseded);
            heir.clone_into(&mut decision.superseded_by);
        }
    }
}
