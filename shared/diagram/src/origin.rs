//! What a room remembers of its sources: the values last read, and what people took out.

use std::collections::HashSet;

use charrette_proto::diagram::v1::{Edge, Node, Omission, Origin, SourceValues};
use sha2::{Digest, Sha256};

use crate::limits::{MAX_LABEL_CHARS, MAX_ORIGIN_CHARS};

/// The sources that a scan, and an import of each format that it reads, have if nobody names one.
pub const SCAN_SOURCES: [&str; 5] = ["scan", "compose", "kubernetes", "terraform", "otlp"];

/// Whether an element was read from a deployment's files, and not from a drawing, which gives no line.
pub fn is_scanned(origin: &Origin) -> bool {
    origin.line > 0 || SCAN_SOURCES.contains(&&*origin.source)
}

/// What a scan last read for an element, if one found it.
pub fn last_scanned(origin: Option<&Origin>) -> Option<&SourceValues> {
    origin.filter(|origin| is_scanned(origin))?.last_read.as_ref()
}

/// Whether a node's responsibility is a scan's, such as "Runs shop/api:1", and so is not prose.
pub(crate) fn has_scanned_responsibility(node: &Node) -> bool {
    last_scanned(node.origin.as_ref()).is_some_and(|it| it.responsibility == node.responsibility)
}

/// The same for an edge's label.
pub(crate) fn has_scanned_label(edge: &Edge) -> bool {
    last_scanned(edge.origin.as_ref()).is_some_and(|it| it.label == edge.label)
}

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
