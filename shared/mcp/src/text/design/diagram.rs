//! Components by group, each with the links that leave it.

use std::{cmp::Reverse, collections::HashMap};

use charrette_diagram::{
    count,
    graph::{Graph, is_async},
    technology,
};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Edge, Evidence, Node, Origin},
};
use itertools::Itertools;

use super::Detail;
use crate::text::{
    data::Data,
    entry,
    names::{self, Names},
    shorten,
};

const NOTE_OPENING_CHARS: usize = 160;

pub fn write(data: &mut Data, room: &Room, names: &Names<'_>, detail: Detail) {
    let graph = Graph::new(room);
    let mut leaving: HashMap<_, _> = room.edges.iter().into_group_map_by(|edge| &edge.source);
    if !graph.components().is_empty() {
        data.line("Components, and their links (-> sync, ~> async):");
    }
    for (group, members) in by_group(&graph) {
        if !group.is_empty() {
            data.line(&format!("In {group}:"));
        }
        for node in members {
            data.line(&component(node, names, detail));
            for edge in leaving.remove(&node.id).unwrap_or_default() {
                data.line(&format!("  {}", link(edge, names, detail)));
            }
        }
    }
    let others = room.edges.iter().filter(|edge| leaving.contains_key(&edge.source));
    let other = |edge: &Edge| format!("{} {}", names.get(&edge.source), link(edge, names, detail));
    data.list("Links from groups and notes", others.map(other).collect());

    let most = if detail <= Detail::Whole { usize::MAX } else { NOTE_OPENING_CHARS };
    data.list("Notes", graph.notes().map(|note| shorten(&note.label, most)).collect());
}

/// The groups and components that are worth a view of their own.
pub fn outline(data: &mut Data, room: &Room, names: &Names<'_>) {
    let graph = Graph::new(room);
    let groups = by_group(&graph).into_iter().filter(|(group, _)| !group.is_empty());
    let groups =
        groups.map(|(group, members)| entry(&group, &[&count(members.len(), "component")], ""));
    data.list("Groups", groups.collect());

    let degrees = graph.components().iter().enumerate();
    let degrees = degrees.map(|(index, node)| (graph.links_of(index).count(), names.get(&node.id)));
    let busiest = degrees.sorted_by_key(|(links, _)| Reverse(*links));
    let busiest = busiest.map(|(links, name)| entry(name, &[&count(links, "link")], ""));
    data.list("Components with the most links", busiest.collect());
}

/// Each group's path, such as `Region > Private`, with its own components. The ungrouped come first.
fn by_group<'a>(graph: &Graph<'a>) -> Vec<(String, Vec<&'a Node>)> {
    let path = |node: &&Node| {
        let around: Vec<_> = graph.groups_around(node).map(|group| &group.label).collect();
        around.into_iter().rev().join(" > ")
    };
    let groups = graph.components().iter().copied().into_group_map_by(path);
    groups.into_iter().sorted_by(|(one, _), (other, _)| one.cmp(other)).collect()
}

fn component(node: &Node, names: &Names<'_>, detail: Detail) -> String {
    let kind = names::kind(node.kind());
    // An untyped node may say what it is only in its kicker.
    let kicker = if kind.is_empty() { node.kicker.as_str() } else { "" };
    let technology = technology::of(node).unwrap_or(kicker);
    let (replicas, place) = (names::replicas(node.replicas), place(node.origin.as_ref(), detail));
    let responsibility = if detail < Detail::Names { node.responsibility.as_str() } else { "" };
    let head = format!("- {}", names.get(&node.id));
    entry(&head, &[kind, technology, &replicas, &place], responsibility)
}

fn link(edge: &Edge, names: &Names<'_>, detail: Detail) -> String {
    let line = if is_async(edge) { '~' } else { '-' };
    let arrow = match edge.arrow() {
        Arrow::Unspecified | Arrow::Forward => format!("{line}>"),
        Arrow::Both => format!("<{line}>"),
        Arrow::None => format!("{line}{line}"),
    };
    let is_weak = edge.origin.as_ref().is_some_and(|origin| origin.evidence() == Evidence::Weak);
    let facts = [
        if is_weak { "only implied by the files" } else { "" },
        &place(edge.origin.as_ref(), detail),
    ];
    entry(&format!("{arrow} {}", names.get(&edge.target)), &facts, &edge.label)
}

fn place(origin: Option<&Origin>, detail: Detail) -> String {
    match origin.filter(|origin| detail == Detail::Sources && !origin.file.is_empty()) {
        Some(Origin { file, line: 0, .. }) => format!("from {file}"),
        Some(Origin { file, line, .. }) => format!("from {file}:{line}"),
        None => String::new(),
    }
}
