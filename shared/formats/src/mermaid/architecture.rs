//! From an `architecture-beta` diagram to a room.

use std::collections::HashMap;

use charrette_diagram::quote;
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Kind, Node};
use merman_core::{
    RenderSemanticModel,
    diagrams::architecture::{
        ArchitectureRenderEdge, ArchitectureRenderNode, ArchitectureRenderNodeType,
    },
};

use super::{cost, icon, junctions, label, parser};
use crate::{
    ImportError,
    builder::{RoomBuilder, label_or_id},
    deadline::Deadline,
};

pub fn read(
    source: &str,
    deadline: Deadline,
    builder: &mut RoomBuilder,
) -> Result<(), ImportError> {
    cost::check(source)?;
    let Some(RenderSemanticModel::Architecture(model)) = parser::run(source, deadline)? else {
        return Err(ImportError::new("this is not a Mermaid architecture diagram"));
    };
    if model.title.is_some() {
        builder.room.title = text(&model.title);
    }
    for group in &model.groups {
        builder.add_group(Group {
            id: group.id.clone(),
            label: label_or_id(text(&group.title), &group.id),
            parent: group.in_group.clone().unwrap_or_default(),
            ..Group::default()
        })?;
    }
    for parsed in &model.nodes {
        let node = node(parsed, builder);
        builder.add_node(node)?;
    }
    let groups: HashMap<_, _> = model
        .nodes
        .iter()
        .filter_map(|it| Some((it.id.as_str(), it.in_group.as_deref()?)))
        .collect();
    model.edges.iter().try_for_each(|parsed| builder.add_edge(edge(parsed, &groups)))?;
    let junctions =
        model.nodes.iter().filter(|node| node.node_type == ArchitectureRenderNodeType::Junction);
    junctions::join(junctions.map(|node| node.id.clone()), deadline, builder)
}

fn text(parsed: &Option<String>) -> String {
    label::read(parsed.as_deref().unwrap_or_default(), None)
}

fn node(parsed: &ArchitectureRenderNode, builder: &mut RoomBuilder) -> Node {
    // Text may stand in the place of an icon.
    let (label, kicker) = match (text(&parsed.title), text(&parsed.icon_text)) {
        (title, icon_text) if title.is_empty() => (icon_text, title),
        both => both,
    };
    let mut node = Node {
        id: parsed.id.clone(),
        label: label_or_id(label, &parsed.id),
        kicker,
        group: parsed.in_group.clone().unwrap_or_default(),
        ..Node::default()
    };
    let name = parsed.icon.as_deref();
    if !name.is_some_and(|name| icon::apply(name, &mut node)) {
        icon::set_kind(&mut node, Kind::Unspecified);
        if let Some(name) = name {
            builder.warn(format!("The unknown icon {} was left out.", quote(name)));
        }
    }
    node
}

/// The sides that a link names are how Mermaid places nodes, so they do not bind our layout.
fn edge(parsed: &ArchitectureRenderEdge, groups: &HashMap<&str, &str>) -> Edge {
    let end = |id: &str, on_group: Option<bool>| {
        groups.get(id).filter(|_| on_group == Some(true)).map_or(id, |group| group).to_owned()
    };
    let (left, right) =
        (end(&parsed.lhs_id, parsed.lhs_group), end(&parsed.rhs_id, parsed.rhs_group));
    let (source, target, arrow) =
        match (parsed.lhs_into == Some(true), parsed.rhs_into == Some(true)) {
            (false, false) => (left, right, Arrow::None),
            (false, true) => (left, right, Arrow::Forward),
            (true, false) => (right, left, Arrow::Forward),
            (true, true) => (left, right, Arrow::Both),
        };
    Edge {
        source,
        target,
        label: text(&parsed.title),
        delivery: Delivery::Sync.into(),
        arrow: arrow.into(),
        ..Edge::default()
    }
}
