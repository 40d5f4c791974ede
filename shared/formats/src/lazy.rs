//! JSON lists and objects whose entries are made as they are written.
//!
//! A large room's entries, held together as `serde_json::Value`s, would take many times its size.

use serde::{Serialize, Serializer};

/// The list of what the function yields.
pub struct List<F>(pub F);

/// The object of the names and values that the function yields.
pub struct Object<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0())
    }
}

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0())
    }
}
