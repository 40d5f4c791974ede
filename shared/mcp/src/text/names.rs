//! What results call a room's parts.

use std::collections::HashMap;

use charrette_diagram::{graph::is_component, names};
use charrette_proto::{canvas::v1::Room, diagram::v1::Kind};
use itertools::Itertools;

use super::shorten;

const MAX_NOTE_CHARS: usize = 30;

/// The names of nodes, groups and flows, by id.
pub struct Names<'a>(HashMap<&'a str, String>);

impl<'a> Names<'a> {
    pub fn of(room: &'a Room) -> Self {
        let components = room.nodes.iter().filter(|node| is_component(node));
        let uses = components.counts_by(|node| names::key(&node.label));
        let nodes = room.nodes.iter().map(|node| {
            let name = if !is_component(node) {
                format!("note \"{}\"", shorten(&node.label, MAX_NOTE_CHARS))
            } else if uses.get(&names::key(&node.label)).is_some_and(|uses| *uses > 1) {
                // A proposal can tell namesakes apart only by their ids.
                format!("{} [id {}]", node.label, node.id)
            } else {
                node.label.clone()
            };
            (node.id.as_str(), name)
        });
        let groups = room.groups.iter().map(|it| (it.id.as_str(), format!("group {}", it.label)));
        let flows = room.flows.iter().map(|flow| (flow.id.as_str(), flow.title.clone()));
        Self(groups.chain(flows).chain(nodes).collect())
    }

    pub fn get(&self, id: &str) -> &str {
        self.0.get(id).map_or("?", String::as_str)
    }

    /// Those of the ids that have a name.
    pub fn all(&self, ids: &[String]) -> Vec<String> {
        ids.iter().filter_map(|id| self.0.get(id.as_str()).cloned()).collect()
    }
}

/// As a proposal writes it, or empty.
pub fn kind(kind: Kind) -> &'static str {
    charrette_catalogue::kind_of(kind).map_or("", |kind| &kind.id)
}

pub fn replicas(replicas: Option<u32>) -> String {
    replicas.map(|count| format!("x{count}")).unwrap_or_default()
}
