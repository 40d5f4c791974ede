//! The room and the plan as one graph that can be changed. Changing a planned component changes
//! the plan; changing one that is on the canvas records an edit.

mod decisions;
mod defaults;
mod edit;
mod find;
mod flows;
mod node;
mod plan;
mod wire;

use charrette_designer::{
    Caps, Written,
    draft::{Component, Decision, Delivery, Edit, Flow, Group, Section},
};
use charrette_diagram::names;

pub(super) use self::{
    decisions::take_back,
    node::{Node, known_technologies, technology_field},
};
use super::library::PartType;

/// A place in [`Sketch::nodes`]. Removed nodes keep theirs.
pub(super) type Id = usize;

#[derive(Clone)]
pub(super) struct Link {
    pub from: Id,
    pub to: Id,
    pub label: String,
    pub delivery: Delivery,
    pub on_canvas: bool,
    /// Always false for a planned link.
    pub two_way: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sketch {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub edits: Vec<Edit>,
    /// Some steps may have lost their links: see [`Sketch::final_flows`].
    flows: Vec<Flow>,
    pub decisions: Vec<Decision>,
    pub assumptions: Vec<String>,
    /// The system's name.
    pub title: String,
    /// The designer writes neither of these, but a plan that it revises may have them.
    groups: Vec<Group>,
    sections: Vec<Section>,
    pub drawn_flows: Vec<Written<Flow>>,
    pub allow_edits: bool,
    pub caps: Caps,
}

/// The components that a phrase matches.
pub(super) enum Found {
    One(Id),
    Several(Vec<Id>),
    Nothing,
}

impl Found {
    pub fn all(&self) -> Vec<Id> {
        match self {
            Self::One(id) => vec![*id],
            Self::Several(ids) => ids.clone(),
            Self::Nothing => Vec::new(),
        }
    }

    pub fn first(&self) -> Option<Id> {
        match self {
            Self::One(id) => Some(*id),
            Self::Several(ids) => ids.first().copied(),
            Self::Nothing => None,
        }
    }
}

impl Sketch {
    /// The nodes that have not been removed.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + '_ {
        (0..self.nodes.len()).filter(|&id| !self.nodes[id].removed)
    }

    pub fn planned(&self) -> impl DoubleEndedIterator<Item = Id> + '_ {
        self.ids().filter(|&id| !self.nodes[id].on_canvas)
    }

    pub fn of_type(
        &self,
        part_type: &'static PartType,
    ) -> impl DoubleEndedIterator<Item = Id> + '_ {
        self.ids().filter(move |&id| self.nodes[id].part_type == part_type)
    }

    pub fn has_canvas(&self) -> bool {
        self.nodes.iter().any(|node| node.on_canvas)
    }

    pub fn name(&self, id: Id) -> &str {
        &self.nodes[id].component.name
    }

    /// How the plan names a node.
    pub fn reference(&self, id: Id) -> String {
        self.nodes[id].component.id.clone()
    }

    /// The node that the plan names so, removed or not.
    fn place(&self, reference: &str) -> Option<Id> {
        self.nodes.iter().position(|node| node.component.id == reference)
    }

    /// The name, less any technology that had no other place to be written.
    pub fn bare_name(&self, id: Id) -> &str {
        self.nodes[id].alias.as_deref().unwrap_or(self.name(id))
    }

    /// What a component is about: "Order" for the Order Service.
    pub fn subject(&self, id: Id) -> &str {
        self.bare_name(id).rsplit_once(' ').map_or(self.bare_name(id), |(subject, _)| subject)
    }

    pub fn named(&self, name: &str) -> Option<Id> {
        let key = names::key(name);
        let has_alias =
            |id: &Id| self.nodes[*id].alias.as_deref().is_some_and(|it| names::key(it) == key);
        self.ids()
            .find(|&id| names::key(self.name(id)) == key)
            .or_else(|| self.ids().find(has_alias))
    }

    pub fn links_into(&self, id: Id) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| link.to == id)
    }

    pub fn links_from(&self, id: Id) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| link.from == id)
    }

    pub fn leads(&self, from: Id, to: Id) -> bool {
        self.links_from(from).any(|link| link.to == to)
            || self.links_into(from).any(|link| link.two_way && link.from == to)
    }

    pub fn neighbours(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        self.links_into(id).map(|link| link.from).chain(self.links_from(id).map(|link| link.to))
    }

    pub fn degree(&self, id: Id) -> usize {
        self.neighbours(id).count() + self.nodes[id].unlisted_links
    }

    /// Whether the plan adds no more than one plan may.
    pub fn fits(&self) -> bool {
        let connections = self.links.iter().filter(|link| !link.on_canvas).count();
        self.planned().count() <= self.caps.components && connections <= self.caps.connections
    }

    /// Plans a component. A name that is taken gets a number.
    pub fn add(&mut self, name: &str, part_type: &'static PartType, does: Option<&str>) -> Id {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let name = names.find(|name| self.named(name).is_none()).unwrap_or_default();
        let mut ids = (self.nodes.len() + 1..).map(|number| format!("part-{number}"));
        let id = ids.find(|id| self.nodes.iter().all(|node| node.component.id != *id));
        let component = Component {
            id: id.unwrap_or_default(),
            name,
            role: Some(part_type.role()),
            kind: part_type.kind().to_owned(),
            responsibility: does.unwrap_or(&part_type.does).to_owned(),
            ..Component::default()
        };
        self.nodes.push(Node::new(component, part_type));
        self.nodes.len() - 1
    }

    /// Plans a link that someone stated, unless one that is there says the same. Beside another, it
    /// is for the agent's checks to draw both or to join their labels.
    pub fn link_as_stated(&mut self, from: Id, to: Id, label: &str, delivery: Delivery) {
        let says_same =
            |link: &Link| link.to == to && link.label == label && link.delivery == delivery;
        if from != to && !self.links_from(from).any(says_same) {
            self.links.push(Link::planned(from, to, label, delivery));
        }
    }

    /// Plans a link, unless it is a self-loop or is there already.
    pub fn link(&mut self, from: Id, to: Id, label: &str, delivery: Delivery) {
        if from != to && !self.leads(from, to) {
            self.links.push(Link::planned(from, to, label, delivery));
        }
    }
}

impl Link {
    fn planned(from: Id, to: Id, label: &str, delivery: Delivery) -> Self {
        Self { from, to, label: label.to_owned(), delivery, on_canvas: false, two_way: false }
    }
}
