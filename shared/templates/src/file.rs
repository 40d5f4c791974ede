//! The format of a template file.

use charrette_diagram::names;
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: String,
    description: String,
    /// `source -> target: label`. `~>` is async, and a leading `<` makes a link two-way.
    links: Vec<String>,
    nodes: Vec<NodeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeEntry {
    id: String,
    label: String,
    role: String,
    kicker: String,
    /// The label of the boundary around the node.
    group: Option<String>,
    responsibility: String,
}

pub(crate) fn read(id: &'static str, source: &str) -> Result<Template, FileError> {
    let file: File = toml::from_str(source)?;
    let mut room = Room { title: file.title.clone(), ..Room::default() };
    for entry in file.nodes {
        let role = Role::from_str_name(&format!("ROLE_{}", entry.role.to_uppercase()))
            .ok_or(FileError::Role(entry.role))?;
        let group = entry.group.map(|label| group_id(&mut room.groups, label));
        room.nodes.push(Node {
            id: entry.id,
            label: entry.label,
            kicker: entry.kicker,
            role: role.into(),
            responsibility: entry.responsibility,
            group: group.unwrap_or_default(),
            ..Node::default()
        });
    }
    for link in file.links {
        room.edges.push(edge(&link).ok_or(FileError::Link(link))?);
    }
    Ok(Template { id, title: file.title, description: file.description, room })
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
