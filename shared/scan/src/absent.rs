//! The files that other files name and a scan was not given.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

/// A set of paths. A path may hold a variable's value, so only its hash is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Absent(BTreeSet<u64>);

impl Absent {
    pub fn contains(&self, path: &str) -> bool {
        self.0.contains(&hash(path))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, path: &str) {
        if !path.is_empty() {
            self.0.insert(hash(path));
        }
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

fn hash(path: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(path)
}
