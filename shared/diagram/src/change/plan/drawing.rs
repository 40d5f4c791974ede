//! A room with part of a plan drawn in it.

mod document;
mod edits;
mod groups;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::end::Target;
use charrette_proto::design::v1::{Component, Connection, End};
use charrette_proto::diagram::v1::{Edge, Group, Node, Shape};

use crate::change::defaults;
use crate::change::editor::Editor;
use crate::change::warnings::Warnings;
use crate::document::Stale;
use crate::graph::{is_async, is_component};
use crate::{Error, limits, look, names, quote};

/// Why a step of a plan was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotDrawn {
    /// The step does not apply to the room as it is now. The rest of the plan still does.
    #[error("{0}")]
    Skipped(String),
    /// The step is malformed.
    #[error(transparent)]
    Refused(#[from] Error),
}

/// A room into which a plan is drawn step by step, without layout.
///
/// [`apply_plan`](crate::change::apply_plan) draws through it. Code that checks a plan takes the
/// same steps and reads the result between them, so that it checks what will be drawn.
#[derive(Debug)]
pub struct Drawing<'a> {
    before: &'a Room,
    plan_id: String,
    editor: Editor,
    /// The node that stands for each component of the plan.
    components: HashMap<String, String>,
    /// The nodes that have or had each [`names::key`].
    by_name: HashMap<String, Vec<String>>,
    /// The [`repeat_key`] of every edge, so that a large plan finds repeats quickly. An edit clears it.
    linked: Option<HashSet<(String, String, bool)>>,
    /// The room after the edits so far, whose titles have followed their renames. An edit clears it.
    edited: OnceCell<Room>,
    /// The node that each moved node should be placed beside.
    beside: BTreeMap<String, String>,
    tidy: bool,
}

impl<'a> Drawing<'a> {
    /// Starts from a copy of `before`. New ids are derived from `plan_id`.
    pub fn new(before: &'a Room, plan_id: &str) -> Self {
        let mut drawing = Self {
            before,
            plan_id: plan_id.to_owned(),
            editor: Editor::new(before.clone(), plan_id),
            components: HashMap::new(),
            by_name: HashMap::new(),
            linked: None,
            edited: OnceCell::new(),
            beside: BTreeMap::new(),
            tidy: false,
        };
        for node in &before.nodes {
            drawing.index_name(&node.label, node.id.clone());
        }
        drawing
    }

    /// The nodes as they are now.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.editor.nodes.iter()
    }

    /// The edges as they are now.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.editor.edges.iter()
    }

    /// The groups as they are now.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.editor.groups.iter()
    }

    /// A copy of the room as it would be if the plan ended here, with its document mended.
    pub fn room(&self) -> Room {
        self.editor.clone().finish(self.before).room
    }

    /// The texts that would name something gone if the plan ended here.
    pub fn stale_prose(&self) -> Vec<Stale> {
        self.editor.clone().finish(self.before).stale_prose(self.before)
    }

    /// The node with this id, unless it has been removed or merged away.
    pub fn node(&self, id: &str) -> Option<&Node> {
        self.editor.nodes.get(id)
    }

    /// The node that `id` has been merged into, or `id` itself.
    pub fn survivor_of<'s>(&'s self, id: &'s str) -> &'s str {
        self.editor.losses.survivor_of(id)
    }

    /// The first component that has this name now.
    pub fn component_named(&self, name: &str) -> Option<&Node> {
        let key = names::key(name);
        (self.by_name.get(&key)?.iter())
            .filter_map(|id| self.node(id))
            .filter(|node| is_component(node) && names::key(&node.label) == key)
            .min_by_key(|node| self.editor.nodes.position(&node.id))
    }

    /// Adds a component and returns its node's id. It is skipped if its name is taken, and then
    /// the plan's references to it mean the component that has the name.
    pub fn add_component(&mut self, component: &Component) -> Result<String, NotDrawn> {
        let Component { id, name, role, kicker, responsibility, group, kind, technology, replicas } =
            component.clone();
        if let Some(existing) = self.component_named(&name).map(|node| node.id.clone()) {
            self.components.entry(id).or_insert(existing);
            return Err(NotDrawn::Skipped(format!("{} is already on the canvas", quote(&name))));
        }
        // No `..Node::default()`, so that a new field has to be given a value here.
        let mut node = Node {
            id: String::new(),
            label: name,
            kicker,
            role,
            shape: Shape::Unspecified.into(),
            responsibility,
            group: self.group_named(&group)?,
            x: None,
            y: None,
            width: None,
            height: None,
            kind,
            technology,
            replicas,
            origin: None,
        };
        limits::check_node(&node)?;
        defaults::fill_node(&mut node);
        if node.kicker.trim().is_empty() {
            node.kicker = look::kicker_of_shape(node.shape()).to_owned();
        }
        let node_id = self.editor.add_node(node)?;
        self.index_name(&component.name, node_id.clone());
        self.components.entry(id).or_insert_with(|| node_id.clone());
        Ok(node_id)
    }

    /// Adds a connection. It is skipped if an end is gone, or if it is a self-loop or a repeat.
    pub fn add_connection(&mut self, connection: &Connection) -> Result<(), NotDrawn> {
        let Connection { from, to, label, delivery } = connection.clone();
        let (source, target) = (self.resolve(from.as_ref())?, self.resolve(to.as_ref())?);
        if source == target {
            return Err(NotDrawn::Skipped("they are one component".into()));
        }
        let linked =
            self.linked.get_or_insert_with(|| self.editor.edges.iter().map(repeat_key).collect());
        let edge = Edge { source, target, label, delivery, ..Edge::default() };
        let key = repeat_key(&edge);
        if linked.contains(&key) {
            return Err(NotDrawn::Skipped("it is already there".into()));
        }
        self.editor.add_edge(edge)?;
        linked.insert(key);
        Ok(())
    }

    /// Whether the plan asked for the whole room to be laid out again.
    pub(super) fn wants_tidy(&self) -> bool {
        self.tidy
    }

    /// The nodes to place beside others, where both still exist.
    pub(super) fn beside(&self) -> BTreeMap<String, String> {
        let mut beside = self.beside.clone();
        beside.retain(|id, other| self.node(id).is_some() && self.node(other).is_some());
        beside
    }

    pub(super) fn finish(self) -> Result<(Room, Warnings), Error> {
        self.editor.finish(self.before).checked(self.before)
    }

    fn index_name(&mut self, name: &str, id: String) {
        self.by_name.entry(names::key(name)).or_default().push(id);
    }

    /// The id of the node that an end now means.
    fn resolve(&self, end: Option<&End>) -> Result<String, NotDrawn> {
        let id = match end.and_then(|end| end.target.as_ref()) {
            Some(Target::NodeId(id)) => Some(id),
            Some(Target::ComponentId(id)) => self.components.get(id),
            None => None,
        };
        let Some(id) = id else {
            return Err(NotDrawn::Skipped(format!("{} is not in the plan", name_of(end))));
        };
        match self.node(self.survivor_of(id)) {
            Some(node) => Ok(node.id.clone()),
            None => Err(NotDrawn::Skipped(gone(&name_of(end)))),
        }
    }
}

pub(super) fn name_of(end: Option<&End>) -> String {
    quote(end.map_or("", |end| match &end.target {
        Some(Target::NodeId(id) | Target::ComponentId(id)) if end.name.is_empty() => id,
        _ => &end.name,
    }))
}

/// A call and a message between the same ends are two links.
fn repeat_key(edge: &Edge) -> (String, String, bool) {
    (edge.source.clone(), edge.target.clone(), is_async(edge))
}

fn gone(name: &str) -> String {
    format!("{name} is no longer on the canvas")
}
