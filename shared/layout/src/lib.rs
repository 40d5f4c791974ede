//! Deterministic placement and orthogonal routing for rooms.
//!
//! Both entry points are pure and use only the CPU, so async callers run them on a blocking thread.

use std::collections::{BTreeMap, HashMap};

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Box as Frame, Point, Side};

/// Wishes about where [`settle`] puts nodes that have no position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Maps a node's id to the id of the node that it should sit beside.
    pub beside: BTreeMap<String, String>,
}

/// Lays the whole room out afresh, keeping only the sizes of its nodes.
pub fn tidy(room: &mut Room) {
    for node in &mut room.nodes {
        (node.x, node.y) = (None, None);
    }
    settle(room, &Hints::default());
}

/// Places the nodes that have no position, fits group frames and routes edges.
pub fn settle(room: &mut Room, _hints: &Hints) {
    let mut right =
        room.nodes.iter().filter_map(|n| Some(n.x? + n.width? + 80.0)).fold(0.0, f64::max);
    let mut boxes = HashMap::new();
    for node in &mut room.nodes {
        let (width, height) = (*node.width.get_or_insert(160.0), *node.height.get_or_insert(64.0));
        if node.x.is_none() || node.y.is_none() {
            (node.x, node.y) = (Some(right), Some(0.0));
            right += width + 80.0;
        }
        let frame = Frame { x: node.x(), y: node.y(), width, height };
        boxes.insert(node.id.clone(), frame);
    }
    for group in &mut room.groups {
        let members = || room.nodes.iter().filter(|node| node.group == group.id);
        let x = members().map(|n| n.x() - 24.0).reduce(f64::min).unwrap_or(group.x());
        let y = members().map(|n| n.y() - 40.0).reduce(f64::min).unwrap_or(group.y());
        let width = members().map(|n| n.x() + n.width() + 24.0 - x).fold(160.0, f64::max);
        let height = members().map(|n| n.y() + n.height() + 24.0 - y).fold(64.0, f64::max);
        (group.x, group.y) = (Some(x), Some(y));
        (group.width, group.height) = (Some(width), Some(height));
        boxes.insert(group.id.clone(), Frame { x, y, width, height });
    }
    for edge in &mut room.edges {
        let (Some(from), Some(to)) = (boxes.get(&edge.source), boxes.get(&edge.target)) else {
            continue;
        };
        let start = Point { x: from.x + from.width, y: from.y + from.height / 2.0 };
        let end = Point { x: to.x, y: to.y + to.height / 2.0 };
        let x = (start.x + end.x) / 2.0;
        edge.points = vec![start, Point { x, ..start }, Point { x, ..end }, end];
        edge.set_source_side(Side::Right);
        edge.set_target_side(Side::Left);
    }
}
