//! A scanned system as a room.

use std::collections::HashMap;

use charrette_diagram::{limits, look};
use charrette_proto::diagram::v1::{Arrow, Edge, Evidence, Group, Node, Origin};
use charrette_scan::{Component, Place, System};

use crate::{ImportError, builder::RoomBuilder, origin};

/// A component's id is its key, so it is the same in every scan.
pub fn build(system: System) -> Result<RoomBuilder, ImportError> {
    if let Some(fatal) = system.warnings.iter().find(|warning| warning.is_fatal) {
        return Err(charrette_diagram::Error::Full(fatal.message.clone()).into());
    }
    let mut builder = RoomBuilder::default();
    builder.room.title = system.title;
    system.warnings.iter().for_each(|warning| builder.warn(warning.to_string()));

    let mut groups = HashMap::new();
    for component in system.components {
        let label = &component.group;
        if !label.is_empty() && !groups.contains_key(label) {
            let id = format!("group:{label}");
            groups.insert(label.clone(), id.clone());
            builder.add_group(Group { id, label: label.clone(), ..Group::default() })?;
        }
        let group = groups.get(label).cloned().unwrap_or_default();
        builder.add_node(Node { group, ..node(component) })?;
    }
    for link in system.links {
        builder.add_edge(Edge {
            origin: Some(found(&link.place, link.evidence)),
            source: link.from,
            target: link.to,
            label: cut(link.label),
            delivery: link.delivery.into(),
            arrow: Arrow::Forward.into(),
            ..Edge::default()
        })?;
    }
    Ok(builder)
}

fn node(component: Component) -> Node {
    let image = charrette_catalogue::image(&component.image)
        .filter(|image| image.kind.to_proto() == component.kind);
    let kind = charrette_catalogue::kind_of(component.kind);
    let (role, sort) = match (image, kind) {
        (Some(image), _) => (image.role, image.kicker),
        (None, Some(kind)) => (kind.role, kind.kicker.as_str()),
        (None, None) => Default::default(),
    };
    let technology = component.technology;
    Node {
        id: component.key,
        label: component.name,
        kind: component.kind.into(),
        kicker: if technology.is_empty() { sort.to_owned() } else { technology.clone() },
        technology,
        role: role.into(),
        shape: look::shape_for(role, sort).into(),
        responsibility: component.responsibility,
        replicas: component.replicas,
        origin: Some(found(&component.place, Evidence::Direct)),
        ..Node::default()
    }
}

fn found(place: &Place, evidence: Evidence) -> Origin {
    Origin { line: place.line, evidence: evidence.into(), ..origin::in_file(&place.file) }
}

fn cut(label: String) -> String {
    label.chars().take(limits::MAX_LABEL_CHARS).collect()
}
