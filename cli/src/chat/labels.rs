//! What people know nodes and groups by.

use std::collections::HashMap;

use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Group, Node},
};

/// Labels by id.
pub struct Labels<'a>(HashMap<&'a str, &'a str>);

impl<'a> Labels<'a> {
    pub fn of(room: &'a Room) -> Self {
        Self(HashMap::new()).with(&room.nodes, &room.groups)
    }

    /// Adds these, in place of any with the same ids.
    pub fn with(mut self, nodes: &'a [Node], groups: &'a [Group]) -> Self {
        self.0.extend(nodes.iter().map(|node| (node.id.as_str(), node.label.as_str())));
        self.0.extend(groups.iter().map(|group| (group.id.as_str(), group.label.as_str())));
        self
    }

    /// Empty for an unknown id.
    pub fn get(&self, id: &str) -> &'a str {
        self.0.get(id).copied().unwrap_or_default()
    }
}
