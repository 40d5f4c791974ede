//! JSON of no fixed shape, which stays text until a part of it is asked for.
//!
//! Other applications keep their own data in these files, and a `serde_json::Value` of it can be
//! a hundred times the size of its text.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Number, value::RawValue};

/// Any value. The default is `null`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub struct Loose<'a>(#[serde(borrow)] Option<&'a RawValue>);

/// The fields of an object.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Fields<'a>(#[serde(borrow)] IndexMap<String, Loose<'a>>);

impl<'a> Loose<'a> {
    /// The value as it is written, unless it is `null`.
    pub fn json(self) -> Option<&'a str> {
        self.0.map(RawValue::get)
    }

    pub fn is_null(self) -> bool {
        self.0.is_none()
    }

    pub fn is_container(self) -> bool {
        self.json().is_some_and(|json| json.starts_with(['[', '{']))
    }

    /// None, unless it is an object.
    pub fn fields(self) -> Fields<'a> {
        self.parse('{').unwrap_or_default()
    }

    /// None, unless it is a list.
    pub fn items(self) -> Vec<Self> {
        self.parse('[').unwrap_or_default()
    }

    /// A string or a number as text. Anything else is empty.
    pub fn text(self) -> String {
        let number = || serde_json::from_str::<Number>(self.json()?).ok();
        self.parse('"').or_else(|| Some(number()?.to_string())).unwrap_or_default()
    }

    /// A string's text, or any other value but `null` as it is written.
    pub fn shown(self) -> Option<String> {
        self.parse('"').or_else(|| self.json().map(str::to_owned))
    }

    fn parse<T: Deserialize<'a>>(self, opening: char) -> Option<T> {
        serde_json::from_str(self.json().filter(|json| json.starts_with(opening))?).ok()
    }
}

impl<'a> Fields<'a> {
    /// `null` if there is no such field.
    pub fn get(&self, name: &str) -> Loose<'a> {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
