//! What a room remembers of its sources: the values last read, and what people took out.

use std::collections::HashSet;

use charrette_proto::diagram::v1::{Edge, Node, Omission, Origin, SourceValues};
use sha2::{Digest, Sha256};

use crate::limits::{MAX_LABEL_CHARS, MAX_ORIGIN_CHARS};

/// What a source says of a node, which is in the group with the label `group`.
pub fn values_of_node(node: &Node, group: &str) -> SourceValues {
    SourceValues {
        label: node.label.clone(),
        kind: node.kind,
        technology: node.technology.clone(),
        replicas: node.replicas,
        responsibility: node.responsibility.clone(),
        kicker: node.kicker.clone(),
        role: node.role,
        shape: node.shape,
        group: group.chars().take(MAX_LABEL_CHARS).collect(),
        ..SourceValues::default()
    }
}

/// What a source says of an edge that still has the source's ids.
pub fn values_of_edge(edge: &Edge) -> SourceValues {
    let end = |id: &str| id.chars().take(MAX_ORIGIN_CHARS).collect();
    SourceValues {
        label: edge.label.clone(),
        delivery: edge.delivery,
        arrow: edge.arrow,
        from: end(&edge.source),
        to: end(&edge.target),
        ..SourceValues::default()
    }
}

/// The source and key that identify an element, if it has them.
pub fn identity(origin: Option<&Origin>) -> Option<(&str, &str)> {
    origin.filter(|origin| !origin.key.is_empty()).map(|origin| (&*origin.source, &*origin.key))
}

/// Gives each omission the id that its contents call for, and drops repeats.
pub fn identify(omissions: &mut Vec<Omission>) {
    let mut seen = HashSet::new();
    omissions.retain_mut(|omission| {
        let sort = if omission.link { "link" } else { "node" };
        let digest = Sha256::digest([sort, &omission.source, &omission.key].join("\0"));
        let hex = digest[..8].iter().map(|byte| format!("{byte:02x}"));
        omission.id = format!("o{}", hex.collect::<String>());
        seen.insert(omission.id.clone())
    });
}
