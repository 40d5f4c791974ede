//! The room as it would be after the part of a plan that has been checked so far.

use std::collections::{BTreeMap, HashMap, HashSet};

use charrette_diagram::names::key;
use charrette_proto::{
    design::v1::{Component, Connection, Edit, End, end::Target},
    diagram::v1::Arrow,
};

use super::Problem;
use crate::{limits::chars, room::RoomView};

/// A component, by its index in the room or in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Existing(usize),
    New(usize),
}

/// A link, old or new. An end that is a note or a group is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: Option<Part>,
    pub to: Option<Part>,
    pub two_way: bool,
}

impl Link {
    /// The links that are on the canvas.
    pub fn all_in(room: &RoomView<'_>) -> impl Iterator<Item = Self> {
        room.links.iter().map(|link| Self {
            from: link.from.map(Part::Existing),
            to: link.to.map(Part::Existing),
            two_way: link.edge.arrow() == Arrow::Both,
        })
    }

    pub fn touches(&self, part: Part) -> bool {
        self.from == Some(part) || self.to == Some(part)
    }

    pub fn leads(&self, from: Part, to: Part) -> bool {
        let ends = (self.from, self.to);
        ends == (Some(from), Some(to)) || (self.two_way && ends == (Some(to), Some(from)))
    }

    pub fn joins(&self, one: Part, other: Part) -> bool {
        self.leads(one, other) || self.leads(other, one)
    }
}

#[derive(Debug)]
pub struct Working<'a> {
    pub room: &'a RoomView<'a>,
    pub links: Vec<Link>,
    pub removed: HashSet<usize>,
    /// The survivor of each merged component.
    pub merged: HashMap<usize, Part>,
    pub renamed: HashMap<usize, String>,
    /// What each drafted id stands for.
    pub ids: HashMap<String, Part>,
    /// What each name that the plan brings in stands for, by [`key`].
    pub names: HashMap<String, Part>,

    pub components: Vec<Component>,
    pub connections: Vec<Connection>,
    /// By their place in the draft.
    pub edits: BTreeMap<usize, Edit>,
    pub problems: Vec<Problem>,
}

impl<'a> Working<'a> {
    pub fn new(room: &'a RoomView<'a>) -> Self {
        Self {
            room,
            links: Link::all_in(room).collect(),
            removed: HashSet::new(),
            merged: HashMap::new(),
            renamed: HashMap::new(),
            ids: HashMap::new(),
            names: HashMap::new(),
            components: Vec::new(),
            connections: Vec::new(),
            edits: BTreeMap::new(),
            problems: Vec::new(),
        }
    }

    /// What a designer means by `text`, trying the least ambiguous reading first.
    pub fn resolve(&self, text: &str) -> Option<Part> {
        let name = key(text);
        let loose_id = || {
            let ids = self.ids.iter().filter(|(id, _)| key(id) == name);
            ids.min_by_key(|(id, _)| *id).map(|(_, part)| *part)
        };
        let mut part = (self.ids.get(text.trim()).copied())
            .or_else(|| self.names.get(&name).copied())
            .or_else(|| self.room.find(text).map(Part::Existing))
            .or_else(loose_id)?;
        while let Part::Existing(index) = part
            && let Some(survivor) = self.merged.get(&index)
        {
            part = *survivor;
        }
        Some(part)
    }

    /// The component that has `name` once the removals and renames so far are made.
    pub fn holder_of(&self, name: &str) -> Option<Part> {
        let name = key(name);
        let keeps_it = |i: &usize| !self.removed.contains(i) && !self.renamed.contains_key(i);
        let existing = || self.room.named(&name).filter(keeps_it).map(Part::Existing);
        self.names.get(&name).copied().or_else(existing)
    }

    pub fn is_removed(&self, part: Part) -> bool {
        matches!(part, Part::Existing(index) if self.removed.contains(&index))
    }

    pub fn name(&self, part: Part) -> String {
        match part {
            Part::Existing(i) => self.renamed.get(&i).unwrap_or(&self.room.components[i].label),
            Part::New(i) => &self.components[i].name,
        }
        .clone()
    }

    /// How to speak of something that a designer named, whether or not it exists.
    pub fn describe(&self, text: &str) -> String {
        match (self.resolve(text), self.label(text)) {
            (Some(part), _) => self.name(part),
            (None, label) if label.is_empty() => "an unknown component".to_owned(),
            (None, label) => label,
        }
    }

    pub fn end(&self, part: Part) -> End {
        let target = match part {
            Part::Existing(index) => Target::NodeId(self.room.components[index].id.clone()),
            Part::New(index) => Target::ComponentId(self.components[index].id.clone()),
        };
        End { target: Some(target), name: self.name(part) }
    }

    /// Drafted text, fit for the canvas. It is empty if it has nothing to tell it from another.
    pub fn label(&self, text: &str) -> String {
        let label = self.room.refs.line(text, chars::LABEL);
        if key(&label).is_empty() { String::new() } else { label }
    }

    /// A group's name as the room or the plan first spelt it.
    pub fn group(&self, name: &str) -> String {
        if let Some(existing) = self.room.group_named(name) {
            return existing.to_owned();
        }
        let name = self.label(name);
        let wanted = key(&name);
        let mut planned = self.components.iter().map(|component| &component.group);
        planned.find(|group| key(group) == wanted).cloned().unwrap_or(name)
    }
}
