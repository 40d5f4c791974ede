//! Merging one of a room's lists by id: additions, removals and edits.

use std::collections::{HashMap, HashSet};

use charrette_proto::design::v1::{DecisionRecord, DesignRecord, Flow, Section, View};
use charrette_proto::diagram::v1::{Edge, Group, Node, Omission};

use super::fields::{Conflicts, Three};

pub trait Item: Clone + Default + PartialEq {
    fn id(&self) -> &str;
}

macro_rules! items {
    ($($item:ident by $id:ident),*) => {$(
        impl Item for $item {
            fn id(&self) -> &str {
                &self.$id
            }
        }
    )*};
}

items!(
    Node by id, Edge by id, Group by id, Flow by id, DecisionRecord by id, Section by id,
    View by id, Omission by id, DesignRecord by plan_id
);

pub fn by_id<T: Item>(items: &[T]) -> HashMap<&str, &T> {
    items.iter().map(|item| (item.id(), item)).collect()
}

/// What is particular to one list.
pub struct Rules<'a, T> {
    /// What a warning calls an item, or `None` if people do not see it.
    pub name: &'a dyn Fn(&T) -> Option<String>,
    /// Whether an item was edited, and not just moved.
    pub differs: fn(&T, &T) -> bool,
    /// Merges an item that both rooms have.
    pub merge: &'a dyn Fn(Three<&T>, &mut Conflicts) -> T,
    /// The items that our new work relies on, which theirs may not remove.
    pub needed: &'a HashSet<&'a str>,
}

pub fn merge<T: Item>(lists: Three<&[T]>, rules: Rules<T>, warnings: &mut Vec<String>) -> Vec<T> {
    let Three { base, ours, theirs } = lists.map(by_id);
    let Rules { name, differs, merge, needed } = rules;

    // Each addition goes before the item that follows it in their list.
    let (mut added_before, mut added) = (HashMap::new(), Vec::new());
    for item in lists.theirs {
        match (ours.contains_key(item.id()), base.get(item.id())) {
            (true, _) => _ = added_before.insert(item.id(), std::mem::take(&mut added)),
            (false, None) => added.push(item.clone()),
            (false, Some(old)) if differs(old, item) => warnings.extend(name(item).map(|name| {
                format!("Left out {name}: the other room changed it, but this room removed it.")
            })),
            (false, Some(_)) => {}
        }
    }

    let (mut merged, blank) = (Vec::new(), T::default());
    for item in lists.ours {
        merged.extend(added_before.remove(item.id()).unwrap_or_default());
        match (base.get(item.id()).copied(), theirs.get(item.id()).copied()) {
            (None, None) => merged.push(item.clone()),
            (base, Some(theirs)) => {
                // Of an item that both added, a field that one left empty is no conflict.
                let versions = Three { base: base.unwrap_or(&blank), ours: item, theirs };
                if !versions.is_conflict() {
                    merged.push(versions.pick().clone());
                    continue;
                }
                let mut conflicts = Conflicts::default();
                merged.push(merge(versions, &mut conflicts));
                warnings.extend(conflicts.warning(|| name(item).unwrap_or_default()));
            }
            (Some(old), None) => {
                let reason = match (differs(old, item), needed.contains(item.id())) {
                    (true, _) => "changed it",
                    (false, true) => "built on it",
                    (false, false) => continue,
                };
                merged.push(item.clone());
                warnings.extend(name(item).map(|name| {
                    format!("Kept {name}: the other room removed it, but this room has {reason}.")
                }));
            }
        }
    }
    merged.append(&mut added);
    merged
}
