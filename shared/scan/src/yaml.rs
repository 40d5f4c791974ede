//! YAML as a tree whose nodes know their file and line.

mod cause;
mod parse;

use std::rc::Rc;

use indexmap::IndexMap;

pub use cause::cause;
pub use parse::{Duplicates, documents};

use crate::system::Place;

/// The memory that a node and its key take besides their text.
const NODE_BYTES: usize = 112;

/// Cheap to clone. A value in a mapping has the line of its key.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    pub place: Place,
    pub tag: Tag,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    /// Any scalar, as it is written: `010` and `no` are names too.
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<Mapping>),
}

#[derive(Debug)]
pub struct Mapping {
    /// In the order of the file.
    entries: Box<[(Rc<str>, Node)]>,
    /// Their indexes, in the order of their keys.
    sorted: Box<[usize]>,
}

/// Compose's tags, which say how a value is laid over an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tag {
    #[default]
    None,
    Reset,
    Override,
}

pub type Entries = IndexMap<Rc<str>, Node>;

impl Node {
    /// The value at a path of keys, such as `spec.template`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| node.get(key))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(map) = &self.value else { return None };
        let found = map.sorted.binary_search_by_key(&key, |&index| &map.entries[index].0).ok()?;
        Some(&map.entries[map.sorted[found]].1)
    }

    pub fn as_text(&self) -> Option<&Rc<str>> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The scalar that this is, or nothing.
    pub fn text(&self) -> &str {
        self.as_text().map_or("", |text| text)
    }

    pub fn text_at(&self, path: &str) -> &str {
        self.at(path).map_or("", Self::text)
    }

    /// A list's items. A lone value counts as a list of one, as most settings allow.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            Value::Text(_) | Value::Map(_) => std::slice::from_ref(self),
        }
    }

    pub fn items_at(&self, path: &str) -> &[Self] {
        self.at(path).map_or(&[], Self::items)
    }

    pub fn entries(&self) -> &[(Rc<str>, Self)] {
        if let Value::Map(map) = &self.value { &map.entries } else { &[] }
    }

    pub fn entries_at(&self, path: &str) -> &[(Rc<str>, Self)] {
        self.at(path).map_or(&[], Self::entries)
    }

    pub fn to_entries(&self) -> Entries {
        self.entries().iter().cloned().collect()
    }

    /// Another value in the same place.
    pub fn with(&self, value: impl Into<Value>) -> Self {
        Self { value: value.into(), place: self.place.clone(), tag: self.tag }
    }

    /// Roughly the memory that a copy would take, and so the work of reading all of it.
    pub fn bytes(&self) -> usize {
        NODE_BYTES
            + match &self.value {
                Value::Null => 0,
                Value::Text(text) => text.len(),
                Value::List(items) => items.iter().map(Self::bytes).sum(),
                Value::Map(map) => map.entries.iter().map(|(key, it)| key.len() + it.bytes()).sum(),
            }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec<Node>> for Value {
    fn from(items: Vec<Node>) -> Self {
        Self::List(items.into())
    }
}

impl From<Entries> for Value {
    fn from(entries: Entries) -> Self {
        let entries: Box<[_]> = entries.into_iter().collect();
        let mut sorted: Box<[_]> = (0..entries.len()).collect();
        sorted.sort_unstable_by_key(|&index| &entries[index].0);
        Self::Map(Rc::new(Mapping { entries, sorted }))
    }
}
