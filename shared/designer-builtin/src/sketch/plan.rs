//! From a room and a plan to a sketch, and back.

use charrette_designer::{
    Context, ExistingLink, LinkEnd,
    draft::{Action, Component, Connection, Document, Edit, Graph, Plan},
};
use charrette_proto::diagram::v1::Arrow;
use itertools::Itertools;

use super::{Id, Link, Node, Sketch};

impl Sketch {
    /// The room as it is.
    pub fn of_room(context: &Context) -> Self {
        let mut sketch = Self {
            allow_edits: context.allow_edits,
            caps: context.caps,
            drawn_flows: context.room.flows.clone(),
            ..Self::default()
        };
        for existing in &context.room.components {
            let component = Component {
                id: existing.reference.clone(),
                name: existing.name.clone(),
                role: Some(existing.role),
                kind: existing.kind.clone(),
                technology: existing.technology.clone(),
                replicas: existing.replicas.unwrap_or_default(),
                kicker: existing.kicker.clone(),
                responsibility: existing.responsibility.clone(),
                group: existing.group.clone(),
            };
            sketch.nodes.push(Node::drawn(component));
        }
        context.room.connections.iter().for_each(|link| sketch.load_drawn(link));
        for (id, existing) in context.room.components.iter().enumerate() {
            let unlisted = existing.connection_count.saturating_sub(sketch.degree(id));
            sketch.nodes[id].unlisted_links = unlisted;
        }
        sketch
    }

    /// The room as it will be once the undrawn plan is drawn.
    pub fn of(context: &Context) -> Self {
        let mut sketch = Self::of_room(context);
        if let Some(plan) = &context.undrawn_plan {
            sketch.nodes.extend(plan.graph.components.iter().cloned().map(Node::planned));
            plan.graph.edits.iter().for_each(|edit| sketch.replay(edit));
            plan.graph.connections.iter().for_each(|link| sketch.load_planned(link));
            sketch.load_document(&plan.document);
            sketch.title.clone_from(&plan.title);
            sketch.groups.clone_from(&plan.graph.groups);
            sketch.assumptions.clone_from(&plan.assumptions);
            sketch.recall_defaults();
        }
        sketch
    }

    fn end(&self, end: &str) -> Option<Id> {
        self.ids().find(|&id| self.nodes[id].component.id == end).or_else(|| self.named(end))
    }

    /// Loads a link between components. One to a group or a note counts only as unlisted.
    fn load_drawn(&mut self, link: &ExistingLink) {
        if let (LinkEnd::Component(from), LinkEnd::Component(to)) = (&link.from, &link.to)
            && let (Some(from), Some(to)) = (self.end(from), self.end(to))
        {
            let plain = Link::planned(from, to, &link.label, link.delivery);
            self.links.push(Link { on_canvas: true, two_way: link.arrow == Arrow::Both, ..plain });
        }
    }

    fn load_planned(&mut self, Connection { from, to, label, delivery }: &Connection) {
        if let (Some(from), Some(to)) = (self.end(from), self.end(to)) {
            self.link_as_stated(from, to, label, *delivery);
        }
    }

    fn load_document(&mut self, document: &Document) {
        let Document { mut flows, mut decisions, sections } = document.clone();
        let steps = flows.iter_mut().flat_map(|flow| &mut flow.steps);
        let ends = steps.flat_map(|step| [&mut step.from, &mut step.to]);
        for end in ends.chain(decisions.iter_mut().flat_map(|decision| &mut decision.nodes)) {
            if let Some(id) = self.end(end) {
                *end = self.reference(id);
            }
        }
        (self.flows, self.decisions, self.sections) = (flows, decisions, sections);
    }

    fn replay(&mut self, edit: &Edit) {
        match (edit.action, self.end(&edit.target), self.end(&edit.value)) {
            (Action::Remove, Some(target), _) => self.remove(target),
            (Action::Rename, Some(target), _) => self.rename(target, &edit.value),
            (Action::Technology, Some(target), _) => self.set_technology(target, &edit.value),
            (Action::Merge, Some(target), Some(survivor)) => self.merge(target, survivor),
            (Action::Disconnect, Some(target), Some(other)) => self.disconnect(target, other),
            _ => self.edits.push(edit.clone()),
        }
    }

    /// What is new or edited.
    pub fn graph(&self) -> Graph {
        let connection = |link: &Link| Connection {
            from: self.nodes[link.from].component.id.clone(),
            to: self.nodes[link.to].component.id.clone(),
            label: link.label.clone(),
            delivery: link.delivery,
        };
        Graph {
            components: self.planned().map(|id| self.nodes[id].component.clone()).collect(),
            connections: self.links.iter().filter(|link| !link.on_canvas).map(connection).collect(),
            edits: self.edits.clone(),
            groups: self.groups.clone(),
        }
    }

    pub fn into_plan(self, summary: String) -> Plan {
        let graph = self.graph();
        let flows = self.final_flows();
        // A first design that is only links is named after its main path.
        let main_path = flows.first().filter(|_| self.title.is_empty() && !self.has_canvas());
        let title = main_path.map_or(self.title, |flow| flow.title.clone());
        let document = Document { flows, decisions: self.decisions, sections: self.sections };
        let assumptions = self.assumptions.into_iter().unique().collect();
        Plan { title, summary, graph, document, assumptions }
    }
}
