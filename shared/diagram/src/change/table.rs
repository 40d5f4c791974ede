//! One of a room's lists, indexed by id.

use indexmap::IndexMap;

use crate::lists::Item;

/// A removed item leaves its slot behind. That makes removal cheap, and an id that is removed
/// and added again in one change keeps its place, so that the change records an update.
#[derive(Clone, Debug)]
pub(super) struct Table<T>(IndexMap<String, Option<T>>);

impl<T: Item> Table<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self(items.into_iter().map(|item| (item.id().to_owned(), Some(item))).collect())
    }

    pub fn into_vec(self) -> Vec<T> {
        self.0.into_values().flatten().collect()
    }

    pub fn contains(&self, id: &str) -> bool {
        self.get(id).is_some()
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.0.get(id)?.as_ref()
    }

    /// The item's place among all that the list has held.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.0.get_index_of(id)
    }

    /// How many items the list has held.
    pub fn slots(&self) -> usize {
        self.0.len()
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut T> {
        self.0.get_mut(id)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.values().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.values_mut().flatten()
    }

    /// Adds the item, or replaces the one with its id.
    pub fn put(&mut self, item: T) {
        self.0.insert(item.id().to_owned(), Some(item));
    }

    /// Makes the item with this id the first.
    pub fn move_to_front(&mut self, id: &str) {
        if let Some(position) = self.position(id) {
            self.0.move_index(position, 0);
        }
    }

    pub fn remove(&mut self, id: &str) -> Option<T> {
        self.0.get_mut(id)?.take()
    }

    /// Removes the items that match, and returns them.
    pub fn extract(&mut self, matches: impl Fn(&T) -> bool) -> Vec<T> {
        self.0.values_mut().filter_map(|slot| slot.take_if(|item| matches(item))).collect()
    }
}
