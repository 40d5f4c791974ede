//! A room under edit. Every step is checked, so the diagram is well formed after each one.
//! The document catches up with it at the end, when it is known what took the place of what.

mod document;
mod views;

use std::collections::HashSet;
use std::mem;

use charrette_proto::canvas::v1::{EdgeUpdate, GroupUpdate, NodeUpdate, Room};
use charrette_proto::design::v1::{DecisionRecord, Flow, Section, View};
use charrette_proto::diagram::v1::{Edge, Group, Node, Point};
use sha2::{Digest, Sha256};

use super::mend::{self, Losses, Mended};
use super::table::Table;
use super::warnings::Warnings;
use super::{Layout, defaults, geometry, merge, omit, rename};
use crate::fields::Content;
use crate::graph::{joins, touches};
use crate::ids::Kind;
use crate::{Error, limits, quote};

#[derive(Clone, Debug)]
pub(super) struct Editor {
    pub nodes: Table<Node>,
    pub edges: Table<Edge>,
    pub groups: Table<Group>,
    pub flows: Table<Flow>,
    pub decisions: Table<DecisionRecord>,
    pub sections: Table<Section>,
    pub views: Table<View>,
    pub losses: Losses,
    /// The room without the lists above.
    rest: Room,
    /// The suffix of generated ids, which differs from one change to the next.
    id_tag: u32,
    ids_made: usize,
}

impl Editor {
    /// The same `seed` and steps give the same ids.
    pub fn new(mut room: Room, seed: &str) -> Self {
        let digest = Sha256::digest(seed);
        Self {
            nodes: Table::new(mem::take(&mut room.nodes)),
            edges: Table::new(mem::take(&mut room.edges)),
            groups: Table::new(mem::take(&mut room.groups)),
            flows: Table::new(mem::take(&mut room.flows)),
            decisions: Table::new(mem::take(&mut room.decisions)),
            sections: Table::new(mem::take(&mut room.sections)),
            views: Table::new(mem::take(&mut room.views)),
            losses: Losses::default(),
            rest: room,
            id_tag: u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]),
            ids_made: 0,
        }
    }

    /// The edited room with its document mended. `before` is the room that the editor began with.
    pub fn finish(mut self, before: &Room) -> Mended {
        let losses = mem::take(&mut self.losses);
        let mut room = self.into_room();
        let mut warnings = Warnings::default();
        mend::mend(before, &mut room, &losses, &mut warnings);
        rename::follow_in_prose(before, &mut room, &losses, &mut warnings);
        omit::remember(before, &mut room, &losses, &mut warnings);
        Mended { room, warnings, losses }
    }

    /// Lays the whole room out again, if it is within the limits.
    pub fn tidy(&mut self, layout: &impl Layout) -> Result<(), Error> {
        let mut room = self.clone().into_room();
        limits::check_capacity(&room)?;
        layout.tidy(&mut room);
        self.nodes = Table::new(room.nodes);
        self.edges = Table::new(room.edges);
        self.groups = Table::new(room.groups);
        Ok(())
    }

    fn into_room(self) -> Room {
        Room {
            nodes: self.nodes.into_vec(),
            edges: self.edges.into_vec(),
            groups: self.groups.into_vec(),
            flows: self.flows.into_vec(),
            decisions: self.decisions.into_vec(),
            sections: self.sections.into_vec(),
            views: self.views.into_vec(),
            ..self.rest
        }
    }

    pub fn is_taken(&self, id: &str) -> bool {
        self.nodes.contains(id)
            || self.edges.contains(id)
            || self.groups.contains(id)
            || self.flows.contains(id)
            || self.decisions.contains(id)
            || self.sections.contains(id)
            || self.views.contains(id)
    }

    pub fn new_id(&mut self, prefix: char) -> String {
        loop {
            self.ids_made += 1;
            let id = format!("{prefix}{}-{:08x}", self.ids_made, self.id_tag);
            if !self.is_taken(&id) {
                return id;
            }
        }
    }

    pub fn node(&self, id: &str) -> Result<&Node, Error> {
        self.nodes.get(id).ok_or_else(|| Error::unknown("node", id))
    }

    /// Adds a node and returns its id.
    pub fn add_node(&mut self, mut node: Node) -> Result<String, Error> {
        let id = self.claim_id(&mut node.id, Kind::Node.prefix())?;
        self.put_node(node)?;
        Ok(id)
    }

    pub fn update_node(&mut self, update: &NodeUpdate) -> Result<(), Error> {
        let old = self.node(&update.id)?;
        let mut node = old.clone();
        if update.clear_replicas && update.replicas.is_some() {
            return Err(Error::Invalid("replicas are both set and cleared".into()));
        }
        node.update_content(update);
        limits::check_node(&node)?;
        if update.kind.is_none() {
            defaults::follow_technology(old, &mut node);
        }
        defaults::follow(old, &mut node);
        let resized = update.width.is_some() || update.height.is_some();
        if node != *old && !resized && geometry::is_fitted(old) {
            defaults::fill_node(&mut node);
            geometry::refit(old, &mut node);
        }
        (node.x, node.y) = (update.x.or(node.x), update.y.or(node.y));
        (node.width, node.height) = (update.width.or(node.width), update.height.or(node.height));
        self.put_node(node)
    }

    pub fn remove_node(&mut self, id: &str) -> Result<(), Error> {
        self.nodes.remove(id).ok_or_else(|| Error::unknown("node", id))?;
        self.remove_edges(|edge| touches(edge, id));
        Ok(())
    }

    /// Removes the nodes `ids` and hands their edges to `survivor`.
    pub fn merge_nodes(&mut self, ids: &[String], survivor: &str) -> Result<(), Error> {
        self.node(survivor)?;
        let mut merged = HashSet::new();
        for id in ids.iter().filter(|id| *id != survivor) {
            self.node(id)?;
            merged.insert(id.as_str());
        }
        if merged.is_empty() {
            return Err(Error::Invalid("a merge needs a node other than the survivor".into()));
        }
        for id in &merged {
            self.nodes.remove(id);
            self.losses.merged(id, survivor);
        }
        merge::hand_over(&mut self.edges, &merged, survivor, &mut self.losses);
        Ok(())
    }

    /// Removes the edges between two nodes, in both directions. Returns whether there were any.
    pub fn disconnect(&mut self, one: &str, other: &str) -> bool {
        self.remove_edges(|edge| joins(edge, one, other))
    }

    pub fn add_edge(&mut self, mut edge: Edge) -> Result<(), Error> {
        self.claim_id(&mut edge.id, Kind::Edge.prefix())?;
        self.put_edge(edge)
    }

    pub fn update_edge(&mut self, update: &EdgeUpdate) -> Result<(), Error> {
        let old = self.edges.get(&update.id).ok_or_else(|| Error::unknown("edge", &update.id))?;
        let mut edge = old.clone();
        edge.update_content(update);
        if (&edge.source, &edge.target) != (&old.source, &old.target) {
            geometry::clear_route_and_sides(&mut edge);
        }
        edge.source_side = update.source_side.unwrap_or(edge.source_side);
        edge.target_side = update.target_side.unwrap_or(edge.target_side);
        if (edge.source_side, edge.target_side) != (old.source_side, old.target_side) {
            geometry::clear_route(&mut edge);
        }
        if edge.label != old.label {
            edge.label_box = None;
        }
        self.put_edge(edge)
    }

    pub fn remove_edge(&mut self, id: &str) -> Result<(), Error> {
        let edge = self.edges.remove(id).ok_or_else(|| Error::unknown("edge", id))?;
        self.losses.removed(edge);
        Ok(())
    }

    /// Returns whether any matched.
    fn remove_edges(&mut self, matches: impl Fn(&Edge) -> bool) -> bool {
        let removed = self.edges.extract(matches);
        let any = !removed.is_empty();
        removed.into_iter().for_each(|edge| self.losses.removed(edge));
        any
    }

    /// Adds a group and returns its id.
    pub fn add_group(&mut self, mut group: Group) -> Result<String, Error> {
        let id = self.claim_id(&mut group.id, Kind::Group.prefix())?;
        self.put_group(group)?;
        Ok(id)
    }

    pub fn update_group(&mut self, update: &GroupUpdate) -> Result<(), Error> {
        let old = self.groups.get(&update.id).ok_or_else(|| Error::unknown("group", &update.id))?;
        let distance = |from: Option<f64>, to: Option<f64>| Some(to? - from?);
        let by = Point {
            x: distance(old.x, update.x).unwrap_or_default(),
            y: distance(old.y, update.y).unwrap_or_default(),
        };
        let mut group = old.clone();
        group.update_content(update);
        (group.x, group.y) = (update.x.or(group.x), update.y.or(group.y));
        group.width = update.width.or(group.width);
        group.height = update.height.or(group.height);
        self.put_group(group)?;
        if by == Point::default() { Ok(()) } else { self.shift_members(&update.id, by) }
    }

    pub fn remove_group(&mut self, id: &str) -> Result<(), Error> {
        let removed = self.groups.remove(id).ok_or_else(|| Error::unknown("group", id))?;
        let nodes = self.nodes.iter_mut().map(|node| &mut node.group);
        let groups = self.groups.iter_mut().map(|group| &mut group.parent);
        for parent in nodes.chain(groups).filter(|parent| *parent == id) {
            parent.clone_from(&removed.parent);
        }
        self.remove_edges(|edge| touches(edge, id));
        Ok(())
    }

    pub fn remove_omission(&mut self, id: &str) -> Result<(), Error> {
        let index = self.rest.omissions.iter().position(|omission| omission.id == id);
        self.rest.omissions.remove(index.ok_or_else(|| Error::unknown("omission", id))?);
        Ok(())
    }

    /// Generates the id if it is empty, and checks it if it is not.
    fn claim_id(&mut self, id: &mut String, prefix: char) -> Result<String, Error> {
        if id.is_empty() {
            *id = self.new_id(prefix);
        }
        limits::check_id("the id", id)?;
        if self.is_taken(id) {
            return Err(Error::Invalid(format!("the id {} is already in use", quote(id))));
        }
        Ok(id.clone())
    }

    fn put_node(&mut self, mut node: Node) -> Result<(), Error> {
        limits::check_node(&node)?;
        self.check_parent(&node.group)?;
        defaults::fill_node(&mut node);
        self.nodes.put(node);
        Ok(())
    }

    fn put_edge(&mut self, mut edge: Edge) -> Result<(), Error> {
        limits::check_edge(&edge)?;
        for end in [&edge.source, &edge.target] {
            if !self.nodes.contains(end) && !self.groups.contains(end) {
                return Err(Error::unknown("node or group", end));
            }
        }
        defaults::fill_edge(&mut edge);
        self.edges.put(edge);
        Ok(())
    }

    fn put_group(&mut self, group: Group) -> Result<(), Error> {
        limits::check_group(&group)?;
        limits::check_nesting(&group.id, &group.parent, |id| self.parent_of(id))?;
        self.check_parent(&group.parent)?;
        self.groups.put(group);
        Ok(())
    }

    fn check_parent(&self, id: &str) -> Result<(), Error> {
        let known = id.is_empty() || self.groups.contains(id);
        if known { Ok(()) } else { Err(Error::unknown("group", id)) }
    }

    fn parent_of(&self, id: &str) -> Option<&str> {
        self.groups.get(id).map(|group| group.parent.as_str())
    }

    /// Moves everything inside a group, and the routes that stay inside it.
    fn shift_members(&mut self, id: &str, by: Point) -> Result<(), Error> {
        let mut moved = HashSet::from([id.to_owned()]);
        loop {
            let known = moved.len();
            for group in self.groups.iter_mut() {
                if moved.contains(&group.parent) && moved.insert(group.id.clone()) {
                    geometry::shift(&mut group.x, &mut group.y, by);
                }
            }
            if moved.len() == known {
                break;
            }
        }
        for node in self.nodes.iter_mut() {
            if moved.contains(&node.group) {
                geometry::shift(&mut node.x, &mut node.y, by);
                limits::check_node(node).map_err(|error| error.at("a member of the group"))?;
                moved.insert(node.id.clone());
            }
        }
        for edge in self.edges.iter_mut() {
            if moved.contains(&edge.source) && moved.contains(&edge.target) {
                geometry::shift_route(edge, by);
            }
        }
        Ok(())
    }
}
