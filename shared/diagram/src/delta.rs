//! The difference between two rooms, and replaying it in either direction.
//!
//! A replay needs no layout. In each list it makes the removals, then the updates, then the
//! insertions in ascending order of `index`.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, EdgeDelta, GroupDelta, NodeDelta, RecordDelta, Room};
use charrette_proto::design::v1::DesignRecord;
use charrette_proto::diagram::v1::{Edge, Group, Node};

/// The change that turns `before` into `after`, with only its version and deltas set.
pub(crate) fn diff(before: &Room, after: &Room) -> Change {
    Change {
        version: before.version + 1,
        nodes: diff_list(&before.nodes, &after.nodes),
        edges: diff_list(&before.edges, &after.edges),
        groups: diff_list(&before.groups, &after.groups),
        records: diff_list(&before.records, &after.records),
        ..Change::default()
    }
}

/// Takes a room from the version before `change` to the version after it.
pub fn replay(room: &mut Room, change: &Change) {
    replay_list(&mut room.nodes, change.nodes.iter().map(Delta::step));
    replay_list(&mut room.edges, change.edges.iter().map(Delta::step));
    replay_list(&mut room.groups, change.groups.iter().map(Delta::step));
    replay_list(&mut room.records, change.records.iter().map(Delta::step));
    room.version = change.version;
}

/// Takes a room from the version after `change` back to the version before it.
pub fn rewind(room: &mut Room, change: &Change) {
    replay_list(&mut room.nodes, change.nodes.iter().map(Delta::step_back));
    replay_list(&mut room.edges, change.edges.iter().map(Delta::step_back));
    replay_list(&mut room.groups, change.groups.iter().map(Delta::step_back));
    replay_list(&mut room.records, change.records.iter().map(Delta::step_back));
    room.version = change.version - 1;
}

/// An entry of one of a room's lists.
pub(crate) trait Item: Clone + PartialEq {
    fn id(&self) -> &str;
}

/// What a change did to one item.
pub(crate) trait Delta {
    type Item: Item;

    fn new(before: Option<&Self::Item>, after: Option<&Self::Item>, index: usize) -> Self;

    fn step(&self) -> Step<'_, Self::Item>;

    fn step_back(&self) -> Step<'_, Self::Item> {
        let Step { from, to, index } = self.step();
        Step { from: to, to: from, index }
    }

    fn added(&self) -> Option<&Self::Item> {
        let Step { from, to, .. } = self.step();
        to.filter(|_| from.is_none())
    }

    fn removed(&self) -> Option<&Self::Item> {
        let Step { from, to, .. } = self.step();
        from.filter(|_| to.is_none())
    }

    fn updated(&self) -> Option<(&Self::Item, &Self::Item)> {
        let Step { from, to, .. } = self.step();
        from.zip(to)
    }
}

/// A delta, read in one direction.
pub(crate) struct Step<'a, T> {
    pub from: Option<&'a T>,
    pub to: Option<&'a T>,
    pub index: usize,
}

macro_rules! list {
    ($item:ty, $delta:ty, $id:ident) => {
        impl Item for $item {
            fn id(&self) -> &str {
                &self.$id
            }
        }

        impl Delta for $delta {
            type Item = $item;

            fn new(before: Option<&$item>, after: Option<&$item>, index: usize) -> Self {
                Self { before: before.cloned(), after: after.cloned(), index: index as u32 }
            }

            fn step(&self) -> Step<'_, $item> {
                let index = self.index as usize;
                Step { from: self.before.as_ref(), to: self.after.as_ref(), index }
            }
        }
    };
}

list!(Node, NodeDelta, id);
list!(Edge, EdgeDelta, id);
list!(Group, GroupDelta, id);
list!(DesignRecord, RecordDelta, plan_id);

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
