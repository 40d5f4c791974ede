//! Joins the library's patterns to a sketch.

use std::cmp::Reverse;

use charrette_catalogue::kind_of;
use charrette_designer::draft::{Component, Decision, Delivery, Role};
use charrette_proto::diagram::v1 as diagram;
use itertools::Itertools;

use super::{Id, Node, Sketch};
use crate::{
    ids,
    library::{PartType, Pattern, Trait, part_type},
    rows::{DecisionRow, Wire},
    typing::classify,
    words::stems,
};

/// The share of a flow's runs that take a step marked "on a miss".
const MISSES: f64 = 0.1;

impl Sketch {
    /// Adds a pattern. `near` holds stems from the names of the components to join it to.
    pub fn apply(&mut self, pattern: &Pattern, near: &[String]) {
        let hints = pattern.hints.iter().flat_map(|hint| stems(hint));
        let near: Vec<_> = near.iter().cloned().chain(hints).collect();
        let first_new = self.nodes.len();
        if let Some(template) = pattern.template.as_deref().and_then(charrette_templates::find) {
            self.copy(template);
        }
        // A part that the sketch has already is used instead: by its name, or as an anchor.
        let mut ends = Vec::new();
        let can_stand_in = |name: &&String| {
            let found = self.named(name).zip(pattern.parts.first());
            found.is_some_and(|(id, part)| self.nodes[id].part_type.id() == part.part_type)
        };
        let reused = pattern.reuses.as_ref().filter(can_stand_in);
        let replaced = pattern.parts.first().zip(reused);
        ends.extend(replaced.map(|(part, name)| (&part.name, name.clone())));
        for part in pattern.parts.iter().skip(ends.len()) {
            let part_type = part_type(&part.part_type);
            let is_there = self.of_type(part_type).any(|id| self.nodes[id].on_canvas);
            if part_type.is(Trait::Shared) && is_there && self.named(&part.name).is_none() {
                ends.push((&part.name, format!("@{}", part_type.id())));
            } else if self.named(&part.name).is_none() {
                self.add(&part.name, part_type, part.does.as_deref());
            }
        }
        let own: Vec<_> = (first_new..self.nodes.len()).collect();
        // A reused component has its incoming links already.
        let is_needed = |wire: &&Wire| replaced.is_none_or(|(part, _)| wire.to != part.name);
        let end = |name: &String| {
            ends.iter().find(|(part, _)| *part == name).map_or(name, |(_, end)| end).clone()
        };
        let mut placed = Vec::new();
        for wire in pattern.links.iter().filter(is_needed) {
            let (from, to, label) = (end(&wire.from), end(&wire.to), wire.label.clone());
            let joined = self.wire(&Wire { from, to, label, delivery: wire.delivery }, &own, &near);
            placed.extend(
                joined.into_iter().flat_map(|(from, to)| [(&wire.from, from), (&wire.to, to)]),
            );
        }
        self.document(pattern, &placed);
        self.assumptions.extend(pattern.assumptions.iter().cloned());
    }

    /// Adds a pattern's flows and decisions. `placed` holds the node that each end of its links became.
    fn document(&mut self, pattern: &Pattern, placed: &[(&String, Id)]) {
        let node = |sketch: &Self, name: &String| {
            let known = placed.iter().find(|(end, _)| *end == name);
            known.map(|(_, id)| *id).or_else(|| sketch.named(name))
        };
        for flow in &pattern.flows {
            let steps = flow.steps.iter().filter_map(|step| {
                Some(self.step(node(self, &step.from)?, node(self, &step.to)?, &step.label))
            });
            let mut steps = steps.collect_vec();
            for step in steps.iter_mut().filter(|step| step.text.ends_with("on a miss")) {
                step.times = MISSES;
                let percent = MISSES * 100.0;
                self.assumptions
                    .push(format!("In “{}”, {percent}% of reads miss the cache", flow.title));
            }
            self.add_flow(&flow.title, steps);
        }
        for DecisionRow(decision) in pattern.decisions.iter() {
            let about: Vec<_> = decision.nodes.iter().filter_map(|name| node(self, name)).collect();
            self.decide(decision.clone(), about);
        }
    }

    fn copy(&mut self, template: &charrette_templates::Template) {
        let room = &template.room;
        let mut place = |node: &diagram::Node| {
            self.named(&node.label).unwrap_or_else(|| {
                let id = self.add(&node.label, part_type(ids::SERVICE), None);
                let group = room.groups.iter().find(|group| group.id == node.group);
                let mut component = Component {
                    kind: kind_of(node.kind()).map(|kind| kind.id.clone()).unwrap_or_default(),
                    technology: node.technology.clone(),
                    role: Some(node.role().into()),
                    kicker: node.kicker.clone(),
                    responsibility: node.responsibility.clone(),
                    group: group.map(|group| group.label.clone()).unwrap_or_default(),
                    ..self.nodes[id].component.clone()
                };
                // The kicker helps to find the kind, and is then left to follow the technology.
                component.kind = classify(&component).kind().to_owned();
                component.kicker.clear();
                self.nodes[id] = Node::planned(component);
                self.nodes[id].has_default = !node.technology.is_empty();
                id
            })
        };
        let ids: Vec<_> = room.nodes.iter().map(|node| (&node.id, place(node))).collect();
        let end = |end: &String| ids.iter().find(|(id, _)| *id == end).map(|(_, id)| *id);
        let ends = |edge: &diagram::Edge| end(&edge.source).zip(end(&edge.target));
        for edge in &room.edges {
            let Some((from, to)) = ends(edge) else { continue };
            self.link(from, to, &edge.label, edge.delivery().into());
        }
        for flow in &room.flows {
            let steps = flow.steps.iter().filter_map(|step| {
                let (from, to) = ends(room.edges.iter().find(|edge| edge.id == step.edge)?)?;
                let (from, to) = if step.reply { (to, from) } else { (from, to) };
                Some(self.step(from, to, &step.text))
            });
            self.add_flow(&flow.title, steps.collect());
        }
        for record in &room.decisions {
            let decision = Decision {
                title: record.title.clone(),
                choice: record.choice.clone(),
                rationale: record.rationale.clone(),
                alternatives: record.alternatives.clone(),
                ..Decision::default()
            };
            self.decide(decision, record.nodes.iter().filter_map(end));
        }
    }

    /// Adds a link of a pattern whose new nodes are `own`, and returns its ends.
    fn wire(&mut self, wire: &Wire, own: &[Id], near: &[String]) -> Option<(Id, Id)> {
        let mut end = |end: &str| match end.strip_prefix('@') {
            Some(id) => self.anchor(part_type(id), own, near),
            None if end == "*" => own.last().copied(),
            None => self.named(end),
        };
        let (from, to) = end(&wire.from).zip(end(&wire.to))?;
        let label = if wire.label == "events" { self.events_of(from) } else { None };
        self.link(from, to, label.as_ref().unwrap_or(&wire.label), wire.delivery);
        Some((from, to))
    }

    /// What a node emits, if that can be said: "order events" for the Order Service and its bus.
    fn events_of(&self, id: Id) -> Option<String> {
        if self.nodes[id].part_type.role() == Role::Messaging {
            let feed = self.links_into(id).exactly_one().ok()?;
            return feed.label.ends_with("events").then(|| feed.label.clone());
        }
        let subject = self.bare_name(id).strip_suffix(" Service")?;
        Some(format!("{} events", subject.to_lowercase()))
    }

    /// Joins a node to the sketch in the way that its type usually is.
    pub fn attach(&mut self, id: Id, near: &[String]) {
        let gateway = self.of_type(part_type(ids::GATEWAY)).next();
        match gateway.filter(|_| self.nodes[id].part_type.is(Trait::Front)) {
            Some(gateway) => self.put_in_front(id, gateway),
            None => self.attach_apart_from(id, &[], near),
        }
    }

    fn put_in_front(&mut self, id: Id, gateway: Id) {
        for link in self.links_into(gateway).cloned().collect::<Vec<_>>() {
            if self.allow_edits || !link.on_canvas {
                self.disconnect(link.from, gateway);
                self.reroute(link.from, id, gateway);
            }
            self.link(link.from, id, &link.label, link.delivery);
        }
        self.link(id, gateway, "forwards", Delivery::Sync);
    }

    fn attach_apart_from(&mut self, id: Id, others: &[Id], near: &[String]) {
        let own = [others, &[id]].concat();
        for wire in self.nodes[id].part_type.links.iter() {
            // A client that is added for a new gateway needs no gateway of its own.
            let is_served = wire.from == "*"
                && others
                    .last()
                    .is_some_and(|&other| self.nodes[other].part_type.role() == Role::Entry);
            if !is_served {
                self.wire(wire, &own, near);
            }
        }
    }

    /// The best node of exactly this type, other than a pattern's `own`.
    fn best(&self, part_type: &'static PartType, own: &[Id], near: &[String]) -> Option<Id> {
        let closeness = |id: Id| {
            let subject = stems(self.subject(id));
            near.iter().position(|stem| subject.contains(stem)).map(Reverse)
        };
        let others = self.of_type(part_type).filter(|id| !own.contains(id));
        others.max_by_key(|&id| (closeness(id), Reverse(id)))
    }

    /// A node that can stand for this type. It is added if there is none.
    pub fn anchor(
        &mut self,
        part_type: &'static PartType,
        own: &[Id],
        near: &[String],
    ) -> Option<Id> {
        let found = part_type.and_alike().find_map(|part_type| self.best(part_type, own, near));
        // A new anchor may need anchors of its own, in a cycle. This ends the recursion.
        let is_cycle = own.iter().filter(|&&id| self.nodes[id].part_type == part_type).count() > 2;
        if found.is_some() || is_cycle {
            return found;
        }
        let id = self.add(&part_type.name, part_type, None);
        self.attach_apart_from(id, own, near);
        Some(id)
    }

    /// Joins every planned island to the canvas, or else to the first planned node.
    pub fn join_islands(&mut self) {
        loop {
            let on_canvas = self.ids().filter(|&id| self.nodes[id].on_canvas);
            let mut reached: Vec<_> = on_canvas.chain(self.ids().take(1)).collect();
            let mut next = 0;
            while let Some(&id) = reached.get(next) {
                let new: Vec<_> = self.neighbours(id).filter(|it| !reached.contains(it)).collect();
                reached.extend(new);
                next += 1;
            }
            let Some(stray) = self.ids().find(|id| !reached.contains(id)) else { return };
            let is_unfit = |id: &Id| self.nodes[*id].role() != Role::Compute;
            let Some(host) = reached.into_iter().min_by_key(is_unfit) else { return };
            match self.nodes[stray].role() {
                Role::Entry => self.link(stray, host, "requests", Delivery::Sync),
                Role::Messaging => self.link(host, stray, "events", Delivery::Async),
                Role::Data => self.link(host, stray, "reads, writes", Delivery::Sync),
                Role::Compute | Role::Output => self.link(host, stray, "calls", Delivery::Sync),
            }
        }
    }
}
