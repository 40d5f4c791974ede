//! Joins the library's patterns to a sketch without passing the limit on connections.

use std::cmp::Reverse;

use charrette_designer::draft::{Component, Delivery, Role};
use charrette_proto::diagram::v1 as diagram;
use itertools::Itertools;

use super::{Id, Node, Sketch};
use crate::{
    library::{Kind, Pattern, Trait, kind},
    rows::Wire,
    words::stems,
};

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
        let reused = pattern
            .reuses
            .as_ref()
            .filter(|name| self.named(name).is_some_and(|id| self.can_link(id)));
        let replaced = pattern.parts.first().zip(reused);
        ends.extend(replaced.map(|(part, name)| (&part.name, name.clone())));
        for part in pattern.parts.iter().skip(ends.len()) {
            let kind = kind(&part.kind);
            let is_there = self.of_kind(kind).any(|id| self.nodes[id].on_canvas);
            if kind.is(Trait::Shared) && is_there && self.named(&part.name).is_none() {
                ends.push((&part.name, format!("@{}", kind.id)));
            } else if self.named(&part.name).is_none() {
                self.add(&part.name, kind, part.does.as_deref());
            }
        }
        let own: Vec<_> = (first_new..self.nodes.len()).collect();
        // What is reused is fed already.
        let is_needed = |wire: &&Wire| replaced.is_none_or(|(part, _)| wire.to != part.name);
        for wire in pattern.links.iter().filter(is_needed) {
            let end = |name: &String| {
                ends.iter().find(|(part, _)| *part == name).map_or(name, |(_, end)| end).clone()
            };
            let (from, to, label) = (end(&wire.from), end(&wire.to), wire.label.clone());
            self.wire(&Wire { from, to, label, delivery: wire.delivery }, &own, &near);
        }
        self.flows.extend(pattern.flows.iter().cloned());
        pattern.decisions.iter().for_each(|row| self.decide(row.0.clone()));
        self.assumptions.extend(pattern.assumptions.iter().cloned());
    }

    fn copy(&mut self, template: &charrette_templates::Template) {
        let (room, first_new) = (&template.room, self.nodes.len());
        let mut place = |node: &diagram::Node| {
            self.named(&node.label).unwrap_or_else(|| {
                let id = self.add(&node.label, kind("service"), None);
                let group = room.groups.iter().find(|group| group.id == node.group);
                self.nodes[id] = Node::planned(Component {
                    role: node.role().into(),
                    kicker: node.kicker.clone(),
                    responsibility: node.responsibility.clone(),
                    group: group.map(|group| group.label.clone()).unwrap_or_default(),
                    ..self.nodes[id].component.clone()
                });
                id
            })
        };
        let ids: Vec<_> = room.nodes.iter().map(|node| (&node.id, place(node))).collect();
        let end = |end: &String| ids.iter().find(|(id, _)| *id == end).map(|(_, id)| *id);
        for edge in &room.edges {
            let (Some(from), Some(to)) = (end(&edge.source), end(&edge.target)) else { continue };
            if [from, to].iter().all(|&id| id >= first_new || self.can_link(id)) {
                self.link(from, to, &edge.label, edge.delivery().into());
            }
        }
    }

    /// Adds a link of a pattern whose new nodes are `own`.
    fn wire(&mut self, wire: &Wire, own: &[Id], near: &[String]) {
        let mut end = |end: &str| match end.strip_prefix('@') {
            Some(id) => self.anchor(kind(id), own, near),
            None if end == "*" => own.last().copied(),
            None => self.named(end).filter(|id| own.contains(id) || self.can_link(*id)),
        };
        if let (Some(from), Some(to)) = (end(&wire.from), end(&wire.to)) {
            let label = if wire.label == "events" { self.events_of(from) } else { None };
            self.link(from, to, label.as_ref().unwrap_or(&wire.label), wire.delivery);
        }
    }

    /// What a node emits, if that can be said: "order events" for the Order Service and its bus.
    fn events_of(&self, id: Id) -> Option<String> {
        if self.nodes[id].kind.role == Role::Messaging {
            let feed = self.links_into(id).exactly_one().ok()?;
            return feed.label.ends_with("events").then(|| feed.label.clone());
        }
        let subject = self.bare_name(id).strip_suffix(" Service")?;
        Some(format!("{} events", subject.to_lowercase()))
    }

    /// Joins a node to the sketch in the way that its kind usually is.
    pub fn attach(&mut self, id: Id, near: &[String]) {
        let gateway = self.of_kind(kind("gateway")).next();
        match gateway.filter(|_| self.nodes[id].kind.is(Trait::Front)) {
            Some(gateway) => self.put_in_front(id, gateway),
            None => self.attach_apart_from(id, &[], near),
        }
    }

    fn put_in_front(&mut self, id: Id, gateway: Id) {
        for link in self.links_into(gateway).take(1).cloned().collect::<Vec<_>>() {
            if self.allow_edits || !link.on_canvas {
                self.disconnect(link.from, gateway);
            }
            self.link(link.from, id, &link.label, link.delivery);
        }
        self.link(id, gateway, "forwards", Delivery::Sync);
    }

    fn attach_apart_from(&mut self, id: Id, others: &[Id], near: &[String]) {
        let own = [others, &[id]].concat();
        for wire in self.nodes[id].kind.links.iter() {
            // A client that is added for a new gateway needs no gateway of its own.
            let is_served = wire.from == "*"
                && others.last().is_some_and(|&other| self.nodes[other].kind.role == Role::Entry);
            if !is_served {
                self.wire(wire, &own, near);
            }
        }
    }

    /// The best node of exactly this kind that can take a link.
    fn vacant(&self, kind: &'static Kind, own: &[Id], near: &[String]) -> Option<Id> {
        let closeness = |id: Id| {
            let subject = stems(self.subject(id));
            near.iter().position(|stem| subject.contains(stem)).map(Reverse)
        };
        let free = self.of_kind(kind).filter(|id| !own.contains(id) && self.can_link(*id));
        free.max_by_key(|&id| (closeness(id), Reverse(id)))
    }

    /// A node that can take a link in the place of this kind. It is added if there is none.
    pub fn anchor(&mut self, kind: &'static Kind, own: &[Id], near: &[String]) -> Option<Id> {
        if let Some(id) = self.vacant(kind, own, near) {
            return Some(id);
        }
        let full = self.of_kind(kind).find(|id| !own.contains(id));
        let spare = kind.spares.iter().find(|name| self.named(name).is_none());
        if let Some(id) = full.zip(spare).and_then(|(full, name)| self.branch(full, name)) {
            return Some(id);
        }
        let name = match (full, spare) {
            (Some(full), Some(spare)) => {
                let (full, limit) = (self.bare_name(full), self.max_links);
                self.assumptions.push(format!(
                    "{full} is kept to {limit} connections, so {spare} takes the rest"
                ));
                spare
            }
            _ => {
                let alike = kind.and_alike().find_map(|kind| self.vacant(kind, own, near));
                // Kinds lean on each other, so a chain of new anchors has to stop somewhere.
                let is_underway = own.iter().filter(|&&id| self.nodes[id].kind == kind).count() > 2;
                if alike.is_some() || is_underway {
                    return alike;
                }
                &kind.name
            }
        };
        let id = self.add(name, kind, None);
        self.attach_apart_from(id, own, near);
        Some(id)
    }

    /// Makes room on a full bus by moving its last planned consumer to a topic that it feeds.
    fn branch(&mut self, bus: Id, name: &str) -> Option<Id> {
        let kind = Some(self.nodes[bus].kind).filter(|kind| kind.role == Role::Messaging)?;
        let moved = self.links.iter().rposition(|link| {
            link.from == bus && !link.on_canvas && self.nodes[link.to].kind != kind
        })?;
        let topic = self.add(name, kind, Some("Passes events on to further consumers"));
        self.links[moved].from = topic;
        self.link(bus, topic, "fans out", Delivery::Async);
        Some(topic)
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
            let is_full = |id: &Id| !self.can_link(*id);
            let Some(stray) = self.ids().filter(|id| !reached.contains(id)).min_by_key(is_full)
            else {
                return;
            };
            let fitness = |id: &Id| (is_full(id), self.nodes[*id].component.role != Role::Compute);
            let Some(host) = reached.into_iter().min_by_key(fitness) else { return };
            match self.nodes[stray].component.role {
                Role::Entry => self.link(stray, host, "requests", Delivery::Sync),
                Role::Messaging => self.link(host, stray, "events", Delivery::Async),
                Role::Data => self.link(host, stray, "reads, writes", Delivery::Sync),
                Role::Compute | Role::Output => self.link(host, stray, "calls", Delivery::Sync),
            }
        }
    }
}
