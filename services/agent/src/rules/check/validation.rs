//! The state of a check: the steps accepted so far, and the room with them drawn.

use std::collections::{BTreeMap, HashMap};

use charrette_diagram::{change::Drawing, names::key, quote};
use charrette_proto::design::v1::{Edit, End, Plan, end::Target};

use super::Problem;
use crate::{limits::chars, room::RoomView, text::clip};

/// A component, by its index in the room or in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ComponentIndex {
    Existing(usize),
    New(usize),
}

#[derive(Debug)]
pub struct Validation<'a> {
    pub room: &'a RoomView<'a>,
    pub allow_edits: bool,
    /// The room after the accepted steps, made by the code that the canvas draws plans with.
    pub drawing: Drawing<'a>,
    /// The id in `drawing` of each of the plan's components.
    pub node_ids: Vec<String>,
    /// What each drafted id stands for.
    pub ids: HashMap<String, ComponentIndex>,
    /// What each name that the plan brings in stands for, by [`key`].
    pub names: HashMap<String, ComponentIndex>,
    /// Each new group's name as the plan first spelt it, by [`key`].
    group_names: HashMap<String, String>,
    /// The ends of the plan's connections.
    pub linked: Vec<ComponentIndex>,

    /// Without its edits, until the last step.
    pub plan: Plan,
    /// By their place in the draft.
    pub edits: BTreeMap<usize, Edit>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
    pub lost_flows: Vec<String>,
    pub wants_edits: bool,
}

impl<'a> Validation<'a> {
    pub fn new(room: &'a RoomView<'a>, allow_edits: bool) -> Self {
        Self {
            room,
            allow_edits,
            drawing: Drawing::new(room.graph.room(), ""),
            node_ids: Vec::new(),
            ids: HashMap::new(),
            names: HashMap::new(),
            group_names: HashMap::new(),
            linked: Vec::new(),
            plan: Plan::default(),
            edits: BTreeMap::new(),
            problems: Vec::new(),
            notes: Vec::new(),
            lost_flows: Vec::new(),
            wants_edits: false,
        }
    }

    /// The id of a component's node in the drawing.
    pub fn node_id(&self, index: ComponentIndex) -> &str {
        match index {
            ComponentIndex::Existing(index) => &self.room.component(index).id,
            ComponentIndex::New(index) => &self.node_ids[index],
        }
    }

    fn index_of(&self, node_id: &str) -> Option<ComponentIndex> {
        let new = || self.node_ids.iter().position(|id| id == node_id).map(ComponentIndex::New);
        self.room.graph.index_of(node_id).map(ComponentIndex::Existing).or_else(new)
    }

    /// The component that `text` names: by id, planned name, ref or name, then by loosely spelt id.
    pub fn resolve(&self, text: &str) -> Option<ComponentIndex> {
        let name = key(text);
        let loose_id = || {
            let ids = self.ids.iter().filter(|(id, _)| key(id) == name);
            ids.min_by_key(|(id, _)| *id).map(|(_, index)| *index)
        };
        let index = (self.ids.get(text.trim()).copied())
            .or_else(|| self.names.get(&name).copied())
            .or_else(|| self.room.find(text).map(ComponentIndex::Existing))
            .or_else(loose_id)?;
        self.index_of(self.drawing.survivor_of(self.node_id(index)))
    }

    /// The component that has `name` once the steps so far are made.
    pub fn holder_of(&self, name: &str) -> Option<ComponentIndex> {
        let drawn = || self.index_of(&self.drawing.component_named(name)?.id);
        self.names.get(&key(name)).copied().or_else(drawn)
    }

    /// Whether an edit has removed the component, as opposed to merging it into another.
    pub fn is_removed(&self, index: ComponentIndex) -> bool {
        self.drawing.node(self.drawing.survivor_of(self.node_id(index))).is_none()
    }

    /// A component's name after the plan's renames.
    pub fn name(&self, index: ComponentIndex) -> String {
        match self.drawing.node(self.node_id(index)) {
            Some(node) => node.label.clone(),
            None => self.original_name(index).to_owned(),
        }
    }

    /// A component's name before the plan's renames, which is the one that the user sees.
    pub fn original_name(&self, index: ComponentIndex) -> &str {
        match index {
            ComponentIndex::Existing(index) => &self.room.component(index).label,
            ComponentIndex::New(index) => &self.plan.components[index].name,
        }
    }

    /// The name to use in a message for what a designer wrote, whether or not it exists.
    pub fn describe(&self, text: &str) -> String {
        match (self.resolve(text), self.room.refs.line(text, chars::LABEL)) {
            (Some(index), _) => self.name(index),
            (None, label) if key(&label).is_empty() => "an unknown component".to_owned(),
            (None, label) => label,
        }
    }

    pub fn end(&self, index: ComponentIndex) -> End {
        let target = match index {
            ComponentIndex::Existing(index) => {
                Target::NodeId(self.room.component(index).id.clone())
            }
            ComponentIndex::New(index) => {
                Target::ComponentId(self.plan.components[index].id.clone())
            }
        };
        End { target: Some(target), name: self.name(index) }
    }

    /// Drafted text on one line and without refs. A cut is noted.
    pub fn line(&mut self, text: &str, max: usize) -> String {
        self.fit(&self.room.refs.line(text, usize::MAX), max)
    }

    /// Like [`Self::line`], but keeps line breaks.
    pub fn prose(&mut self, text: &str, max: usize) -> String {
        self.fit(&self.room.refs.prose(text, usize::MAX), max)
    }

    /// The distinct items that say anything, each as a [`Self::line`].
    pub fn lines(&mut self, items: &[String], max: usize) -> Vec<String> {
        let lines = self.room.refs.lines(items, usize::MAX, usize::MAX);
        lines.iter().map(|line| self.fit(line, max)).collect()
    }

    fn fit(&mut self, text: &str, max: usize) -> String {
        let kept = clip(text, max);
        if kept != text {
            self.notes.push(format!("The text {} was cut to {max} characters.", quote(text)));
        }
        kept
    }

    /// Drafted text, fit for the canvas. It is empty if it has only spaces, hyphens and underscores.
    pub fn label(&mut self, text: &str) -> String {
        let label = self.line(text, chars::LABEL);
        if key(&label).is_empty() { String::new() } else { label }
    }

    /// A group's name as the room or the plan first spelt it.
    pub fn group(&mut self, name: &str) -> String {
        if let Some(existing) = self.room.graph.group_named(name) {
            return existing.label.clone();
        }
        let name = self.label(name);
        self.group_names.entry(key(&name)).or_insert(name).clone()
    }
}
