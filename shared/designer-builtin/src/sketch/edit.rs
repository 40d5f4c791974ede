//! Changes to components that are already in a sketch.

use charrette_designer::draft::{Action, Edit, Role};
use charrette_diagram::change::merge_edges;
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge};

use super::{Id, Link, Sketch};
use crate::library::PartType;

impl Sketch {
    /// Records the edit if its target is on the canvas.
    fn record(&mut self, action: Action, target: Id, value: &str) {
        if self.nodes[target].on_canvas {
            let target = self.nodes[target].component.id.clone();
            let superseded = |earlier: &Edit| match action {
                Action::Remove | Action::Merge => true,
                Action::Disconnect => false,
                _ => earlier.action == action,
            };
            self.edits.retain(|earlier| earlier.target != target || !superseded(earlier));
            self.edits.push(Edit { action, target, value: value.to_owned() });
        }
    }

    /// Takes a node out, with its links and the decisions that rest on it.
    fn forget(&mut self, id: Id, heir: Option<Id>) {
        self.withdraw_from_decisions(id, heir);
        self.links.retain(|link| link.from != id && link.to != id);
        self.nodes[id].removed = true;
    }

    pub fn remove(&mut self, id: Id) {
        self.record(Action::Remove, id, "");
        self.forget(id, None);
    }

    /// Removes a node and mends the plan around it: what only it used goes too, and what it fed
    /// is fed by its own source. Components on the canvas are left as they are.
    pub fn remove_and_mend(&mut self, id: Id) {
        let sources: Vec<_> = self.links_into(id).map(|link| link.from).collect();
        let onward: Vec<_> = self.links_from(id).cloned().collect();
        let owns = self.nodes[id].role() == Role::Compute;
        self.remove(id);
        for link in onward {
            let node = &self.nodes[link.to];
            if node.on_canvas || self.links_into(link.to).next().is_some() {
                continue;
            }
            let is_accessory = matches!(node.role(), Role::Data | Role::Output);
            if owns && is_accessory && self.degree(link.to) == 0 {
                self.remove(link.to);
            } else if let Some(&source) = sources.first() {
                self.link(source, link.to, &link.label, link.delivery);
            }
        }
        for source in sources {
            let node = &self.nodes[source];
            let is_dead_end = self.links_from(source).next().is_none();
            if !node.on_canvas && node.role() == Role::Messaging && is_dead_end {
                self.remove(source);
            }
        }
    }

    pub fn rename(&mut self, id: Id, name: &str) {
        if self.name(id) == name {
            return;
        }
        self.record(Action::Rename, id, name);
        self.rename_in_prose(id, name);
        name.clone_into(&mut self.nodes[id].component.name);
        self.nodes[id].alias = None;
    }

    pub fn set_technology(&mut self, id: Id, technology: &str) {
        self.nodes[id].has_default = false;
        if self.nodes[id].component.technology != technology {
            self.record(Action::Technology, id, technology);
            technology.clone_into(&mut self.nodes[id].component.technology);
        }
    }

    /// Removes a node and hands its links to the survivor.
    pub fn merge(&mut self, id: Id, survivor: Id) {
        self.record(Action::Merge, id, &self.reference(survivor));
        // The canvas hands over only the links of a node that it has. The rest are planned again.
        let on_canvas = self.nodes[id].on_canvas;
        let touches = |link: &Link| link.from == id || link.to == id;
        let (drawn, planned): (Vec<_>, Vec<_>) = (self.links.drain(..))
            .partition(|link| link.on_canvas && (on_canvas || !touches(link)));
        self.forget(id, Some(survivor));
        self.hand_over_steps(id, survivor);

        let edges = drawn.iter().enumerate().map(|(index, link)| edge(index, link)).collect();
        let edges = merge_edges(edges, &id.to_string(), &survivor.to_string());
        let moved = |end| if end == id { survivor } else { end };
        for (index, link) in drawn.into_iter().enumerate() {
            if let Some(edge) = edges.iter().find(|edge| edge.id == index.to_string()) {
                let (from, to) = (moved(link.from), moved(link.to));
                self.links.push(Link { from, to, label: edge.label.clone(), ..link });
            }
        }
        // The survivor's own links go first, so that a repeat keeps its label, then inbound ones.
        let (mut handed_over, own): (Vec<_>, Vec<_>) = planned.into_iter().partition(touches);
        handed_over.sort_by_key(|link| link.to != id);
        for link in own.into_iter().chain(handed_over) {
            self.link(moved(link.from), moved(link.to), &link.label, link.delivery);
        }
    }

    /// Removes the links between two nodes, in both directions.
    pub fn disconnect(&mut self, a: Id, b: Id) {
        let joins = |link: &Link| [(a, b), (b, a)].contains(&(link.from, link.to));
        if self.links.iter().any(|link| joins(link) && link.on_canvas) {
            self.record(Action::Disconnect, a, &self.reference(b));
        }
        self.links.retain(|link| !joins(link));
    }

    pub fn set_replicas(&mut self, id: Id, replicas: u32) {
        self.record(Action::Replicas, id, &replicas.to_string());
        self.nodes[id].component.replicas = replicas;
    }

    /// Gives a planned node another type.
    pub fn retype(&mut self, id: Id, part_type: &'static PartType) {
        let node = &mut self.nodes[id];
        (node.part_type, node.component.role) = (part_type, Some(part_type.role()));
        part_type.kind().clone_into(&mut node.component.kind);
    }

    pub fn restyle(&mut self, id: Id, role: Role) {
        self.record(Action::Restyle, id, role.word());
        self.nodes[id].component.role = Some(role);
    }

    pub fn move_into(&mut self, id: Id, group: &str) {
        self.record(Action::Move, id, group);
        group.clone_into(&mut self.nodes[id].component.group);
    }

    pub fn move_beside(&mut self, id: Id, other: Id) {
        self.record(Action::Move, id, &self.reference(other));
    }

    pub fn tidy(&mut self) {
        if self.has_canvas() && self.edits.iter().all(|edit| edit.action != Action::Tidy) {
            let (target, value) = Default::default();
            self.edits.push(Edit { action: Action::Tidy, target, value });
        }
    }
}

/// A link as the canvas's rules take it, with indices for ids.
fn edge(index: usize, link: &Link) -> Edge {
    Edge {
        id: index.to_string(),
        source: link.from.to_string(),
        target: link.to.to_string(),
        label: link.label.clone(),
        delivery: Delivery::from(link.delivery).into(),
        arrow: if link.two_way { Arrow::Both } else { Arrow::Forward }.into(),
        ..Edge::default()
    }
}
