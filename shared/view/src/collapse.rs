//! Drawing a group as one box.

use std::collections::{HashMap, HashSet};
use std::mem;

use charrette_diagram::graph::is_component;
use charrette_diagram::{count, text};
use charrette_proto::canvas::v1::{Bundle, Room};
use charrette_proto::diagram::v1::{Group, Node, Role, Shape};

use crate::title::shorten;
use crate::tree::Tree;

/// Larger than a component, to read as more than one and to leave space for its many links.
const MIN_SIZE: (f64, f64) = (192.0, 96.0);
/// How much of its members' names a box's responsibility lists.
const MAX_LISTED_CHARS: usize = 400;

/// What collapsing has done to a room.
#[derive(Default)]
pub struct Collapsed {
    /// Each box, with the nodes that it stands for.
    pub boxes: Vec<Bundle>,
    /// The edges that had both ends in one box.
    pub inner_edges: HashSet<String>,
}

impl Collapsed {
    /// Replaces each of these groups with a node that has its id and takes over its links. A group
    /// inside another of them goes with that one, and a group with no node stays a frame.
    pub fn add(&mut self, room: &mut Room, groups: &HashSet<String>) {
        if groups.is_empty() {
            return;
        }
        let tree = Tree::of(room);
        let occupied = tree.holding(&room.nodes);
        let is_box = |id: &&str| groups.contains(*id) && occupied.contains(id);
        let box_around = |id: &str| tree.around(id).filter(is_box).last();

        room.edges.retain_mut(|edge| {
            let was_loop = edge.source == edge.target && box_around(&edge.source).is_none();
            for end in [&mut edge.source, &mut edge.target] {
                if let Some(outer) = box_around(end) {
                    outer.clone_into(end);
                }
            }
            let is_inner = edge.source == edge.target && !was_loop;
            self.inner_edges.extend(is_inner.then(|| edge.id.clone()));
            !is_inner
        });

        let mut members: HashMap<&str, Vec<Node>> = HashMap::new();
        for node in mem::take(&mut room.nodes) {
            match box_around(&node.id) {
                Some(outer) => members.entry(outer).or_default().push(node),
                None => room.nodes.push(node),
            }
        }
        room.groups.retain(|group| {
            let Some(members) = members.get(group.id.as_str()) else {
                return box_around(&group.id).is_none();
            };
            room.nodes.push(box_for(group, members));
            let members = members.iter().map(|node| node.id.clone()).collect();
            self.boxes.push(Bundle { id: group.id.clone(), members });
            false
        });
    }
}

fn box_for(group: &Group, members: &[Node]) -> Node {
    let has_components = members.iter().any(is_component);
    let listed = members.iter().filter(|node| is_component(node) || !has_components);
    let names: Vec<_> = listed.map(|node| node.label.as_str()).collect();
    let mut node = Node {
        id: group.id.clone(),
        label: if group.label.trim().is_empty() { "Group".into() } else { group.label.clone() },
        kicker: count(names.len(), if has_components { "component" } else { "note" }),
        responsibility: shorten(&names.join(", "), MAX_LISTED_CHARS),
        group: group.parent.clone(),
        role: Role::Compute.into(),
        shape: Shape::Rectangle.into(),
        ..Node::default()
    };
    let (width, height) = text::node_size(&node);
    (node.width, node.height) = (Some(width.max(MIN_SIZE.0)), Some(height.max(MIN_SIZE.1)));
    node
}
