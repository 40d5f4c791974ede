//! The one-line notations that keep the library's files short enough to read.

use std::{fmt::Display, ops::Deref, str::FromStr};

use charrette_designer::draft::{Decision, Delivery};
use serde::{Deserialize, Deserializer, de::Error};

/// A list that is written as one string.
#[derive(Debug)]
pub(super) struct Separated<T, const BY: char>(Vec<T>);
pub(super) type Commas<T> = Separated<T, ','>;
pub(super) type Lines<T> = Separated<T, '\n'>;

impl<T, const BY: char> Default for Separated<T, BY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const BY: char> Deref for Separated<T, BY> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: FromStr<Err: Display>, const BY: char> Deserialize<'de> for Separated<T, BY> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let items = text.split(BY).map(str::trim).filter(|item| !item.is_empty());
        let parse = |item: &str| item.parse().map_err(|e| D::Error::custom(format!("{item}: {e}")));
        items.map(parse).collect::<Result<_, _>>().map(Self)
    }
}

fn cells(row: &str) -> Vec<&str> {
    row.split('|').map(str::trim).collect()
}

/// A component: `Name | type | Responsibility`. Without the last cell, the type's is used.
#[derive(Debug)]
pub(super) struct Part {
    pub name: String,
    pub part_type: String,
    pub does: Option<String>,
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(row: &str) -> Result<Self, Self::Err> {
        let (name, part_type, does) = match cells(row)[..] {
            [name, part_type] => (name, part_type, None),
            [name, part_type, does] => (name, part_type, Some(does.to_owned())),
            _ => return Err("expected `Name | type | Responsibility`"),
        };
        Ok(Self { name: name.to_owned(), part_type: part_type.to_owned(), does })
    }
}

/// A link: `From -> To: label`, or `~>` when it is async. An end is a part's name, or `@type` for
/// the component of that type that suits best.
#[derive(Debug)]
pub(super) struct Wire {
    pub from: String,
    pub to: String,
    pub label: String,
    pub delivery: Delivery,
}

impl FromStr for Wire {
    type Err = &'static str;

    fn from_str(row: &str) -> Result<Self, Self::Err> {
        let (ends, label) = row.split_once(": ").ok_or("expected a label after `: `")?;
        let ((from, to), delivery) = (ends.split_once(" -> ").map(|ends| (ends, Delivery::Sync)))
            .or_else(|| ends.split_once(" ~> ").map(|ends| (ends, Delivery::Async)))
            .ok_or("expected `->` or `~>`")?;
        Ok(Self { from: from.to_owned(), to: to.to_owned(), label: label.to_owned(), delivery })
    }
}

/// A decision: `Title | Choice | Rationale | Alternative; Alternative | Part; Part`. The last
/// cell names the components that it is about.
#[derive(Debug)]
pub(super) struct DecisionRow(pub Decision);

impl FromStr for DecisionRow {
    type Err = &'static str;

    fn from_str(row: &str) -> Result<Self, Self::Err> {
        let [title, choice, rationale, alternatives, parts] = cells(row)[..] else {
            return Err("expected `Title | Choice | Rationale | Alternatives | Parts`");
        };
        Ok(Self(Decision {
            title: title.to_owned(),
            choice: choice.to_owned(),
            rationale: rationale.to_owned(),
            alternatives: alternatives.split("; ").map(str::to_owned).collect(),
            nodes: parts.split("; ").map(str::to_owned).collect(),
            supersedes: String::new(),
        }))
    }
}
