//! Drawing what is new in the source.

use std::collections::{HashMap, HashSet};
use std::iter;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Group, Node};

use crate::ids::Ids;
use crate::labels::Labels;
use crate::reading::Reading;

/// The elements to add, and the id that each element of the source has in the room.
pub struct Additions<'a> {
    reading: &'a Reading<'a>,
    groups: Vec<&'a Group>,
    new_ids: HashMap<&'a str, String>,
    /// The parent of each group of the source.
    parents: HashMap<&'a str, &'a str>,
    /// For a group of the source, the room's group around the first of its members that is drawn.
    homes: HashMap<&'a str, &'a str>,
}

impl<'a> Additions<'a> {
    pub fn new(reading: &'a Reading<'a>) -> Self {
        let Reading { room, read, matching, new_nodes, new_edges, .. } = reading;
        let parents = read.groups.iter().map(|group| (&*group.id, &*group.parent)).collect();
        let mut homes = HashMap::new();
        for (drawn, node) in matching.nodes.both() {
            for group in lineage(&parents, &node.group) {
                homes.entry(group).or_insert(&*drawn.group);
            }
        }

        // A group whose members are drawn without it stays away: how they are grouped is the room's.
        let ends = new_edges.iter().flat_map(|edge| [&edge.source, &edge.target]);
        let used = new_nodes.iter().map(|node| &node.group).chain(ends);
        let used: HashSet<_> = used.flat_map(|id| lineage(&parents, id)).collect();
        let is_first = reading.is_first();
        let groups: Vec<_> = (matching.groups.added())
            .filter(|group| {
                !homes.contains_key(&*group.id) && (is_first || used.contains(&*group.id))
            })
            .collect();

        let mut ids = Ids::of(room);
        let wanted = (new_nodes.iter().map(|node| &node.id))
            .chain(groups.iter().map(|group| &group.id))
            .chain(new_edges.iter().map(|edge| &edge.id));
        let new_ids = wanted.map(|id| (id.as_str(), ids.claim(id))).collect();
        Self { reading, groups, new_ids, parents, homes }
    }

    /// The id in the updated room of a node, edge or group of the source, unless it is left out.
    pub fn id(&self, id: &str) -> Option<&str> {
        self.reading.matching.old_id(id).or_else(|| self.new_ids.get(id).map(String::as_str))
    }

    pub fn draw(&self, room: &mut Room, warnings: &mut Vec<String>) {
        // The source's positions mean nothing beside what is there already.
        let is_placed = room.nodes.is_empty() && room.groups.is_empty();
        let at = |coordinate: Option<f64>| coordinate.filter(|_| is_placed);
        let id = |id: &str| self.id(id).unwrap_or_default().to_owned();
        room.groups.extend(self.groups.iter().map(|&group| Group {
            id: id(&group.id),
            parent: self.home(&group.parent),
            x: at(group.x),
            y: at(group.y),
            ..group.clone()
        }));
        room.nodes.extend(self.reading.new_nodes.iter().map(|&node| Node {
            id: id(&node.id),
            group: self.home(&node.group),
            x: at(node.x),
            y: at(node.y),
            ..node.clone()
        }));

        let labels = Labels::of(self.reading.read);
        for &edge in &self.reading.new_edges {
            let (source, target) = (id(&edge.source), id(&edge.target));
            if source.is_empty() || target.is_empty() {
                let link = labels.name(edge).phrase;
                warnings.push(format!("Left out {link}: the room lacks the group at its end."));
                continue;
            }
            let mut edge = Edge { id: id(&edge.id), source, target, ..edge.clone() };
            if !is_placed {
                (edge.points, edge.label_box, edge.source_side, edge.target_side) =
                    Default::default();
            }
            room.edges.push(edge);
        }
    }

    /// The room's group for a new member of this group of the source.
    fn home(&self, group: &'a str) -> String {
        let home = |group| self.id(group).or_else(|| self.homes.get(group).copied());
        lineage(&self.parents, group).find_map(home).unwrap_or_default().to_owned()
    }
}

/// A group, its parent and so on. Nothing, if `id` is not a group's.
fn lineage<'a>(parents: &HashMap<&'a str, &'a str>, id: &'a str) -> impl Iterator<Item = &'a str> {
    let groups = iter::successors(Some(id), |id| parents.get(id).copied());
    groups.take_while(|id| parents.contains_key(id))
}
