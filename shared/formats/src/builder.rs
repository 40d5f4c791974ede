//! What a reader found, and the steps that make a valid room of it whatever the format.

mod document;

use std::collections::{HashMap, HashSet};

use charrette_diagram::{
    ids::{self, Candidate, Kind},
    limits, look, quote,
};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Edge, Group, Node},
};
use indexmap::IndexSet;
use prost::Message;

use crate::ImportError;

const MAX_WARNINGS: usize = 50;
/// Past this many, warnings are counted without looking for repeats.
const MAX_KEPT_WARNINGS: usize = 20_000;
/// A reader copies an id into all that refers to it, so a small file can describe far more than a
/// room holds. Twice a room, since long ids are yet to be replaced and loose links to be dropped.
const MAX_ADDED_BYTES: usize = 2 * limits::MAX_ROOM_BYTES;

/// What a file held.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// A valid room. It has the file's positions and sizes, and none where the file gave none.
    pub room: Room,
    /// What was left out or repaired, as sentences.
    pub warnings: Vec<String>,
}

/// A room that still has the file's own ids, which may be missing or name nothing.
#[derive(Default)]
pub struct RoomBuilder {
    pub room: Room,
    warnings: IndexSet<String>,
    unkept_warnings: usize,
    added_bytes: usize,
}

impl RoomBuilder {
    pub fn add_node(&mut self, node: Node) -> Result<(), ImportError> {
        self.count(&node).map(|()| self.room.nodes.push(node))
    }

    pub fn add_edge(&mut self, edge: Edge) -> Result<(), ImportError> {
        self.count(&edge).map(|()| self.room.edges.push(edge))
    }

    pub fn add_group(&mut self, group: Group) -> Result<(), ImportError> {
        self.count(&group).map(|()| self.room.groups.push(group))
    }

    fn count(&mut self, element: &impl Message) -> Result<(), ImportError> {
        self.added_bytes += element.encoded_len();
        if self.added_bytes <= MAX_ADDED_BYTES {
            return Ok(());
        }
        let limit = limits::MAX_ROOM_BYTES >> 20;
        let cause = format!("the room would be over the limit of {limit} MiB");
        Err(charrette_diagram::Error::Full(cause).into())
    }

    /// Records what was left out or repaired. A repeated warning is given once.
    pub fn warn(&mut self, warning: impl Into<String>) {
        if self.warnings.len() < MAX_KEPT_WARNINGS {
            self.warnings.insert(warning.into());
        } else {
            self.unkept_warnings += 1;
        }
    }

    /// A warning that starts with the name of its file, if one is given.
    pub fn warn_about(&mut self, file: Option<&str>, warning: String) {
        self.warn(match file {
            Some(file) => format!("{file}: {warning}"),
            None => warning,
        });
    }

    pub fn warn_of_styles(&mut self) {
        self.warn("Colours and styles were left out: a component's role gives its colour.");
    }

    pub fn finish(mut self) -> Result<Imported, ImportError> {
        self.drop_dangling_links();
        self.ungroup_from_missing_groups();
        self.warnings.extend(document::drop_dangling_references(&mut self.room));
        self.assign_ids();
        document::assign_ids(&mut self.room);
        self.fill_kickers();
        limits::check_text("the title", &self.room.title, limits::MAX_LABEL_CHARS)?;
        limits::validate(&self.room)?;

        if self.room.nodes.is_empty() && self.room.groups.is_empty() {
            self.warn("The diagram has no components.");
        }
        let mut warnings: Vec<_> = self.warnings.into_iter().collect();
        if warnings.len() > MAX_WARNINGS {
            let more = warnings.split_off(MAX_WARNINGS - 1).len() + self.unkept_warnings;
            warnings.push(format!("There are {more} more warnings."));
        }
        Ok(Imported { room: self.room, warnings })
    }

    /// A picture made with no server must show a typed node as a room would.
    fn fill_kickers(&mut self) {
        for node in self.room.nodes.iter_mut().filter(|node| node.kicker.is_empty()) {
            node.kicker = look::default_kicker(node).to_owned();
        }
    }

    fn drop_dangling_links(&mut self) {
        let Room { nodes, groups, edges, .. } = &mut self.room;
        let nodes = nodes.iter().map(|node| (&node.id, &node.label));
        let mut labels: HashMap<_, _> =
            nodes.chain(groups.iter().map(|group| (&group.id, &group.label))).collect();
        labels.remove(&String::new());
        edges.retain(|edge| {
            let ends = [&edge.source, &edge.target];
            let attached = ends.iter().all(|end| labels.contains_key(end));
            if !attached {
                let [from, to] = ends.map(|end| match labels.get(end) {
                    Some(label) => quote(label),
                    None if end.is_empty() => "nothing".to_owned(),
                    None => format!("the missing {}", quote(end)),
                });
                self.warnings.insert(format!("A link from {from} to {to} was left out."));
            }
            attached
        });
    }

    fn ungroup_from_missing_groups(&mut self) {
        let Room { nodes, groups, .. } = &mut self.room;
        let known: HashSet<_> = groups.iter().map(|group| group.id.clone()).collect();
        let nodes = nodes.iter_mut().map(|node| &mut node.group);
        for parent in nodes.chain(groups.iter_mut().map(|group| &mut group.parent)) {
            if !parent.is_empty() && !known.contains(parent) {
                let group = quote(&std::mem::take(parent));
                self.warnings
                    .insert(format!("The group {group} is missing; its members were kept."));
            }
        }
    }

    /// Keeps the file's ids where a room allows them. A link also gets a new id if a node or group
    /// has the same one, which other tools allow.
    fn assign_ids(&mut self) {
        let Room { nodes, groups, edges, .. } = &self.room;
        let taken: HashSet<_> = (nodes.iter().map(|node| node.id.clone()))
            .chain(groups.iter().map(|group| group.id.clone()))
            .chain(edges.iter().map(|edge| edge.id.clone()))
            .collect();
        let fresh = |prefix| {
            let ids = (1_usize..).map(move |number| format!("{prefix}{number}"));
            ids.filter(|id| !taken.contains(id))
        };
        let (mut node_ids, mut edge_ids) = (fresh('n'), fresh('e'));
        ids::replace(&mut self.room, |Candidate { id, kind, is_repeat }| {
            let is_allowed = limits::check_id("an id", id).is_ok();
            match kind {
                Kind::Node | Kind::Group if !is_allowed => node_ids.next(),
                Kind::Edge if !is_allowed || is_repeat => edge_ids.next(),
                Kind::Node | Kind::Group | Kind::Edge => None,
            }
        });
    }
}

/// A node's label: the given text, or the id when that is blank.
pub fn label_or_id(label: String, id: &str) -> String {
    if label.trim().is_empty() { id.to_owned() } else { label }
}
