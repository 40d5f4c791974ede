//! Undoing a change to one of the lists that are not drawn.

use std::collections::HashSet;

use charrette_proto::canvas::v1::{Change, Room};

use crate::delta::replay_list;
use crate::fields::revert;
use crate::lists::{Delta, Entry, Item};

/// Removes the entries that `change` added, restores those that it removed, and reverts those
/// that it replaced, unless they have changed since.
pub(super) fn undo_entries<D: Delta<Item: Entry>>(
    room: &mut Room,
    change: &Change,
    warnings: &mut Vec<String>,
) {
    let (entries, deltas) = (D::items_mut(room), D::deltas(change));
    let added: HashSet<_> = deltas.iter().filter_map(Delta::added).map(Item::id).collect();
    entries.retain(|entry| !added.contains(entry.id()));

    let taken: HashSet<_> = entries.iter().map(|entry| entry.id().to_owned()).collect();
    let is_restorable = |delta: &&D| delta.removed().is_some_and(|old| !taken.contains(old.id()));
    replay_list(entries, deltas.iter().filter(is_restorable).map(Delta::step_back));

    for (before, after) in deltas.iter().filter_map(Delta::updated) {
        let now = entries.iter_mut().find(|entry| entry.id() == after.id());
        if !now.is_some_and(|now| revert(now, before, after)) {
            warnings.push(format!("Left {}: changed since.", after.name()));
        }
    }
}
