//! Values, as far as they are known before anything is deployed.

use std::{borrow::Cow, rc::Rc};

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{
    limits::BYTES_PER_STEP,
    placeholder::{UNKNOWN, is_placeholder},
};

pub type Map = IndexMap<Rc<str>, Value>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// What an absent key or element gives.
    Missing,
    Null,
    Bool(bool),
    Number(f64),
    /// With a placeholder in it, it is unknown and may be of any type.
    Text(Rc<str>),
    List(Rc<Measured<Vec<Value>>>),
    Map(Rc<Measured<Map>>),
    /// An instance of a local module, by its scope. Its outputs are evaluated on demand.
    Module(usize),
}

/// A collection with the size and depth that it would have if it shared nothing.
#[derive(Debug, PartialEq)]
pub struct Measured<T> {
    size: usize,
    depth: usize,
    pub items: T,
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let items = Vec::from_iter(items);
        let size = 1 + items.iter().map(Self::size).sum::<usize>();
        let depth = 1 + items.iter().map(Self::depth).max().unwrap_or(0);
        Self::List(Rc::new(Measured { size, depth, items }))
    }
}

impl From<Map> for Value {
    fn from(items: Map) -> Self {
        let sizes = items.iter().map(|(key, value)| 1 + key.len() / BYTES_PER_STEP + value.size());
        let size = 1 + sizes.sum::<usize>();
        let depth = 1 + items.values().map(Self::depth).max().unwrap_or(0);
        Self::Map(Rc::new(Measured { size, depth, items }))
    }
}

impl Value {
    pub fn unknown() -> Self {
        String::from(UNKNOWN).into()
    }

    /// An unknown value that refers to everything that these do.
    pub fn derived_from(values: &[Value]) -> Self {
        let mut placeholders = vec![UNKNOWN];
        for text in values.iter().flat_map(Self::texts) {
            placeholders.extend(text.chars().filter(|&c| is_placeholder(c)));
        }
        placeholders.sort_unstable();
        placeholders.dedup();
        String::from_iter(placeholders).into()
    }

    /// What stands for both results of a choice that cannot be decided.
    pub fn either(self, other: Self) -> Self {
        match (self, other) {
            (Self::Missing, value) | (value, Self::Missing) => value,
            (a, b) if a == b => a,
            (Self::List(a), Self::List(b)) => a.items.iter().chain(&b.items).cloned().collect(),
            (Self::Map(a), Self::Map(b)) => {
                let mut both = a.items.clone();
                for (key, value) in &b.items {
                    let slot = both.entry(key.clone()).or_insert(Self::Missing);
                    *slot = slot.clone().either(value.clone());
                }
                both.into()
            }
            (Self::Null, some @ (Self::List(_) | Self::Map(_) | Self::Module(_)))
            | (some @ (Self::List(_) | Self::Map(_) | Self::Module(_)), Self::Null)
            | (some @ Self::Module(_), Self::Module(_)) => some,
            (a, b) => Self::derived_from(&[a, b]),
        }
    }

    /// The steps that it takes to visit all of it.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => 1 + text.len() / BYTES_PER_STEP,
            Self::List(list) => list.size,
            Self::Map(map) => map.size,
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Map(map) => map.depth,
            _ => 0,
        }
    }

    /// Whether its own type and value are known. Its elements may not be.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Missing => false,
            Self::Text(text) => !text.contains(is_placeholder),
            _ => true,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        if let Self::Map(map) = self { map.items.get(key) } else { None }
    }

    /// Its keys and elements. An unknown collection has one of each, which is itself.
    pub fn entries(&self) -> Vec<(Value, Value)> {
        match self {
            Self::List(list) => {
                let indexes = (0..).map(|index: u32| Self::Number(index.into()));
                indexes.zip(list.items.iter().cloned()).collect()
            }
            Self::Map(map) => {
                map.items.iter().map(|(key, it)| (Self::Text(key.clone()), it.clone())).collect()
            }
            Self::Null => Vec::new(),
            Self::Missing => vec![(Self::unknown(), Self::unknown())],
            _ => vec![(Self::unknown(), self.clone())],
        }
    }

    pub fn elements(&self) -> impl Iterator<Item = Value> + use<> {
        self.entries().into_iter().map(|(_, element)| element)
    }

    /// Every text in it, at any depth.
    pub fn texts(&self) -> Vec<&str> {
        let (mut texts, mut pending) = (Vec::new(), vec![self]);
        while let Some(value) = pending.pop() {
            match value {
                Self::Text(text) => texts.push(&**text),
                Self::List(list) => pending.extend(list.items.iter().rev()),
                Self::Map(map) => pending.extend(map.items.values().rev()),
                _ => {}
            }
        }
        texts
    }

    /// How it reads in a template. A collection reads as JSON.
    pub fn render(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Number(number) => number.to_string().into(),
            Self::Missing | Self::Module(_) => String::from(UNKNOWN).into(),
            _ => self.to_json().to_string().into(),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(number) => (*number).into(),
            Self::List(list) => list.items.iter().map(Self::to_json).collect(),
            Self::Map(map) => map.items.iter().map(|(key, it)| (&**key, it.to_json())).collect(),
            _ => self.render().into(),
        }
    }

    /// The list or object that it spells, if it is JSON text.
    pub fn decoded(&self) -> Option<Self> {
        let Self::Text(text) = self else { return None };
        let json = text.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(text))?;
        json.ok().map(Self::from_json)
    }

    fn from_json(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(value),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => text.into(),
            Json::Array(items) => items.into_iter().map(Self::from_json).collect(),
            Json::Object(members) => {
                let members =
                    members.into_iter().map(|(key, it)| (key.into(), Self::from_json(it)));
                Map::from_iter(members).into()
            }
        }
    }

    /// What is at the end of any of the catalogue's paths.
    pub fn select(&self, paths: &[impl AsRef<str>]) -> Vec<Value> {
        let mut found = Vec::new();
        for path in paths {
            self.follow(path.as_ref(), &mut found);
        }
        found
    }

    fn follow(&self, path: &str, found: &mut Vec<Value>) {
        if path.is_empty() {
            return found.push(self.clone());
        }
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        match self {
            Self::List(list) => list.items.iter().for_each(|it| it.follow(path, found)),
            Self::Map(map) if key == "*" => {
                map.items.values().for_each(|it| it.follow(rest, found));
            }
            Self::Map(map) => map.items.get(key).into_iter().for_each(|it| it.follow(rest, found)),
            _ => self.decoded().into_iter().for_each(|it| it.follow(path, found)),
        }
    }
}
