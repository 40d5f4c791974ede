//! The room and the plan as one graph that can be changed. Changing a planned component changes
//! the plan; changing one that is on the canvas records an edit.

mod edit;
mod find;
mod plan;
mod wire;

use charrette_designer::draft::{Component, Decision, Delivery, Edit, Role};
use charrette_diagram::names;

use super::{lexicon::classify, library::PartType};

/// A place in [`Sketch::nodes`]. Removed nodes keep theirs.
pub(super) type Id = usize;

#[derive(Clone)]
pub(super) struct Node {
    /// For a node on the canvas, the id is its ref.
    pub component: Component,
    pub part_type: &'static PartType,
    pub on_canvas: bool,
    pub removed: bool,
    /// Connections on the canvas that the room's summary leaves out.
    unlisted_links: usize,
}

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
    pub flows: Vec<String>,
    pub decisions: Vec<Decision>,
    pub assumptions: Vec<String>,
    pub allow_edits: bool,
    max_links: usize,
}

/// The components that a phrase matches.
pub(super) enum Found {
    One(Id),
    Several(Vec<Id>),
    Nothing,
}

impl Found {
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

    /// The name without the technologies in brackets after it.
    pub fn bare_name(&self, id: Id) -> &str {
        self.name(id).split(" (").next().unwrap_or_default()
    }

    /// What a component is about: "Order" for the Order Service.
    pub fn subject(&self, id: Id) -> &str {
        self.bare_name(id).rsplit_once(' ').map_or(self.bare_name(id), |(subject, _)| subject)
    }

    pub fn named(&self, name: &str) -> Option<Id> {
        let key = names::key(name);
        let exact = self.ids().find(|&id| names::key(self.name(id)) == key);
        exact.or_else(|| self.ids().find(|&id| names::key(self.bare_name(id)) == key))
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

    /// Whether it can take another link without passing the limit.
    pub fn can_link(&self, id: Id) -> bool {
        self.degree(id) < self.max_links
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
            kicker: part_type.kicker().to_owned(),
            responsibility: does.unwrap_or(&part_type.does).to_owned(),
            ..Component::default()
        };
        self.nodes.push(Node { part_type, ..Node::planned(component) });
        self.nodes.len() - 1
    }

    /// Plans a link, unless it is a self-loop or is there already.
    pub fn link(&mut self, from: Id, to: Id, label: &str, delivery: Delivery) {
        if from != to && !self.leads(from, to) {
            self.links.push(Link::planned(from, to, label, delivery));
        }
    }

    /// Records a decision, replacing any earlier one with the same title.
    pub fn decide(&mut self, decision: Decision) {
        match self.decisions.iter_mut().find(|earlier| earlier.title == decision.title) {
            Some(earlier) => *earlier = decision,
            None => self.decisions.push(decision),
        }
    }
}

impl Link {
    fn planned(from: Id, to: Id, label: &str, delivery: Delivery) -> Self {
        Self { from, to, label: label.to_owned(), delivery, on_canvas: false, two_way: false }
    }
}

impl Node {
    pub fn role(&self) -> Role {
        self.component.role.unwrap_or_else(|| self.part_type.role())
    }

    fn planned(component: Component) -> Self {
        let part_type =
            classify(&component.name, &component.kicker, component.role.unwrap_or_default());
        Self { component, part_type, on_canvas: false, removed: false, unlisted_links: 0 }
    }
}
