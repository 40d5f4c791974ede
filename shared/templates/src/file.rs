//! The format of a template file.

use charrette_catalogue::Kind;
use charrette_diagram::document::OVERVIEW;
use charrette_diagram::graph::joins;
use charrette_diagram::{look, names};
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus, Flow, FlowStep, Section};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Node, Role};
use serde::Deserialize;

use crate::{Room, Template};

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
    #[error("unknown role {0:?}")]
    Role(String),
    #[error("{0:?} is not of the form \"source -> target: label\"")]
    Link(String),
    #[error("{0:?} is not of the form \"sender -> receiver: text\", or runs over no link")]
    Step(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: String,
    description: String,
    /// Markdown.
    overview: String,
    /// `source -> target: label`. `~>` is async, and a leading `<` makes a link two-way.
    links: Vec<String>,
    nodes: Vec<NodeEntry>,
    flows: Vec<FlowEntry>,
    decisions: Vec<DecisionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeEntry {
    id: String,
    label: String,
    kind: &'static Kind,
    technology: Option<String>,
    /// By default, the kind's.
    role: Option<String>,
    /// By default, the technology, else the kind.
    kicker: Option<String>,
    /// The label of the boundary around the node.
    group: Option<String>,
    responsibility: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FlowEntry {
    title: String,
    /// `sender -> receiver: text`. A step that runs against its link is a reply.
    steps: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionEntry {
    title: String,
    choice: String,
    rationale: String,
    alternatives: Vec<String>,
    nodes: Vec<String>,
}

pub(crate) fn read(id: &'static str, source: &str) -> Result<Template, FileError> {
    let file: File = toml::from_str(source)?;
    let mut room = Room { title: file.title.clone(), ..Room::default() };
    for entry in file.nodes {
        room.nodes.push(node(entry, &mut room.groups)?);
    }
    for link in file.links {
        room.edges.push(edge(&link).ok_or(FileError::Link(link))?);
    }

    // No person wrote this document, so a plan may replace its parts as it does a plan's.
    let plan_id = format!("template-{id}");
    for (FlowEntry { title, steps }, number) in file.flows.into_iter().zip(1..) {
        let steps =
            steps.into_iter().map(|line| step(&line, &room.edges).ok_or(FileError::Step(line)));
        let (id, steps) = (format!("flow-{number}"), steps.collect::<Result<_, _>>()?);
        room.flows.push(Flow { id, title, per_second: None, steps, plan_id: plan_id.clone() });
    }
    room.decisions = file
        .decisions
        .into_iter()
        .zip(1..)
        .map(|(entry, number)| decision(entry, number))
        .collect();
    room.sections.push(Section {
        id: "section-overview".to_owned(),
        title: OVERVIEW.to_owned(),
        text: file.overview,
        plan_id,
    });
    Ok(Template { id, title: file.title, description: file.description, room })
}

fn node(entry: NodeEntry, groups: &mut Vec<Group>) -> Result<Node, FileError> {
    let role = match entry.role {
        Some(role) => Role::from_str_name(&format!("ROLE_{}", role.to_uppercase()))
            .ok_or(FileError::Role(role))?,
        None => entry.kind.role,
    };
    let mut node = Node {
        id: entry.id,
        label: entry.label,
        kind: entry.kind.to_proto().into(),
        technology: entry.technology.unwrap_or_default(),
        role: role.into(),
        responsibility: entry.responsibility,
        group: entry.group.map(|label| group_id(groups, label)).unwrap_or_default(),
        ..Node::default()
    };
    node.kicker = entry.kicker.unwrap_or_else(|| look::default_kicker(&node).to_owned());
    // A part that is drawn in another role than its kind's, such as a source, has that role's shape.
    if role != entry.kind.role {
        node.set_shape(look::shape_for(role, &node.kicker));
    }
    Ok(node)
}

fn step(line: &str, edges: &[Edge]) -> Option<FlowStep> {
    let (ends, text) = line.split_once(": ")?;
    let (sender, receiver) = ends.split_once(" -> ")?;
    let links = edges.iter().filter(|edge| joins(edge, sender, receiver));
    let edge = links.min_by_key(|edge| edge.source != sender)?;
    Some(FlowStep {
        edge: edge.id.clone(),
        reply: edge.source != sender,
        text: text.to_owned(),
        ..FlowStep::default()
    })
}

fn decision(entry: DecisionEntry, number: usize) -> DecisionRecord {
    let DecisionEntry { title, choice, rationale, alternatives, nodes } = entry;
    DecisionRecord {
        id: format!("decision-{number}"),
        title,
        choice,
        rationale,
        alternatives,
        nodes,
        status: DecisionStatus::Accepted.into(),
        ..DecisionRecord::default()
    }
}

/// The id of the group with this label, which is added when it is new.
fn group_id(groups: &mut Vec<Group>, label: String) -> String {
    let id = format!("group-{}", names::key(&label).replace(' ', "-"));
    if groups.iter().all(|group| group.id != id) {
        groups.push(Group { id: id.clone(), label, ..Group::default() });
    }
    id
}

fn edge(link: &str) -> Option<Edge> {
    let (ends, label) = link.split_once(": ")?;
    let [source, arrow, target] = ends.split(' ').collect::<Vec<_>>().try_into().ok()?;
    let (delivery, arrow) = match arrow {
        "->" => (Delivery::Sync, Arrow::Forward),
        "~>" => (Delivery::Async, Arrow::Forward),
        "<->" => (Delivery::Sync, Arrow::Both),
        "<~>" => (Delivery::Async, Arrow::Both),
        _ => return None,
    };
    Some(Edge {
        id: format!("{source}-to-{target}"),
        source: source.to_owned(),
        target: target.to_owned(),
        label: label.to_owned(),
        delivery: delivery.into(),
        arrow: arrow.into(),
        ..Edge::default()
    })
}
