//! The difference between two rooms, and replaying it in either direction.
//!
//! A replay needs no layout. In each list it makes the removals, then the updates, then the
//! insertions in ascending order of `index`.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, DirectionDelta, Room};

use crate::lists::{Delta, Item, Step, each_list};

/// The change that turns `before` into `after`, with only its version and deltas set.
pub fn diff(before: &Room, after: &Room) -> Change {
    fn record<D: Delta>(change: &mut Change, before: &Room, after: &Room) {
        *D::deltas_mut(change) = diff_list(D::items(before), D::items(after));
    }
    let mut change = Change { version: before.version + 1, ..Change::default() };
    each_list!(record(&mut change, before, after));
    change.direction = (before.direction != after.direction)
        .then_some(DirectionDelta { before: before.direction, after: after.direction });
    change
}

/// Takes a room from the version before `change` to the version after it.
pub fn replay(room: &mut Room, change: &Change) {
    fn forwards<D: Delta>(room: &mut Room, change: &Change) {
        replay_list(D::items_mut(room), D::deltas(change).iter().map(Delta::step));
    }
    each_list!(forwards(room, change));
    room.direction = change.direction.map_or(room.direction, |delta| delta.after);
    room.version = change.version;
}

/// Takes a room from the version after `change` back to the version before it.
pub fn rewind(room: &mut Room, change: &Change) {
    fn backwards<D: Delta>(room: &mut Room, change: &Change) {
        replay_list(D::items_mut(room), D::deltas(change).iter().map(Delta::step_back));
    }
    each_list!(backwards(room, change));
    room.direction = change.direction.map_or(room.direction, |delta| delta.before);
    room.version = change.version - 1;
}

/// Whether a change leaves the room as it was.
pub fn is_empty(change: &Change) -> bool {
    fn has_deltas<D: Delta>(change: &Change) -> bool {
        !D::deltas(change).is_empty()
    }
    change.direction.is_none() && !each_list!(has_deltas(change)).contains(&true)
}

/// Leaves only what describes a change, and nothing to replay.
pub fn strip(change: &mut Change) {
    fn clear<D: Delta>(change: &mut Change) {
        *D::deltas_mut(change) = Vec::new();
    }
    each_list!(clear(change));
    change.direction = None;
}

fn diff_list<D: Delta>(before: &[D::Item], after: &[D::Item]) -> Vec<D> {
    let places: HashMap<_, _> = after.iter().enumerate().map(|(i, item)| (item.id(), i)).collect();
    let mut deltas = Vec::new();
    let mut survived = vec![false; after.len()];
    let mut next_place = 0;
    for (index, old) in before.iter().enumerate() {
        // Updates cannot reorder a list, so an item that is out of order is removed and inserted.
        match places.get(old.id()).copied().filter(|&place| place >= next_place) {
            None => deltas.push(D::new(Some(old), None, index)),
            Some(place) => {
                next_place = place + 1;
                survived[place] = true;
                if *old != after[place] {
                    deltas.push(D::new(Some(old), Some(&after[place]), place));
                }
            }
        }
    }
    let inserted = after.iter().enumerate().filter(|&(place, _)| !survived[place]);
    deltas.extend(inserted.map(|(place, new)| D::new(None, Some(new), place)));
    deltas
}

pub(crate) fn replay_list<'a, T: Item + 'a>(
    items: &mut Vec<T>,
    steps: impl Iterator<Item = Step<'a, T>>,
) {
    let (mut removals, mut updates, mut insertions) = (HashSet::new(), HashMap::new(), Vec::new());
    for Step { from, to, index } in steps {
        match (from, to) {
            (Some(old), None) => _ = removals.insert(old.id()),
            (Some(_), Some(new)) => _ = updates.insert(new.id(), new),
            (None, Some(new)) => insertions.push((index, new)),
            (None, None) => {}
        }
    }
    if !removals.is_empty() {
        items.retain(|item| !removals.contains(item.id()));
    }
    for item in items.iter_mut() {
        if let Some(new) = updates.get(item.id()) {
            item.clone_from(new);
        }
    }
    if insertions.is_empty() {
        return;
    }
    insertions.sort_by_key(|&(index, _)| index);
    let merged = Vec::with_capacity(items.len() + insertions.len());
    let mut rest = std::mem::replace(items, merged).into_iter();
    for (index, new) in insertions {
        items.extend(rest.by_ref().take(index.saturating_sub(items.len())));
        items.push(new.clone());
    }
    items.extend(rest);
}
