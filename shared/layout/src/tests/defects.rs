//! Finds what is wrong with a drawing by comparing everything with everything.

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Side};

use super::distance;
use crate::geometry::{Point, Rect, Size, segments};

/// The rectangle of a node or group.
pub fn area(room: &Room, id: &str) -> Rect {
    let nodes = room.nodes.iter().filter(|n| n.id == id).map(|n| [n.x, n.y, n.width, n.height]);
    let groups = room.groups.iter().filter(|g| g.id == id).map(|g| [g.x, g.y, g.width, g.height]);
    let [x, y, width, height] = nodes.chain(groups).next().unwrap().map(Option::unwrap);
    Rect::new(Point { x, y }, Size { x: width, y: height })
}

pub fn all(room: &Room) -> Vec<String> {
    [crowding, loose_routes, collisions, leaky_frames, intruders, covered_labels]
        .iter()
        .flat_map(|find| find(room))
        .collect()
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(index, a)| items[..index].iter().map(move |b| (a, b)))
}

fn node_areas(room: &Room) -> Vec<(&String, Rect)> {
    room.nodes.iter().map(|node| (&node.id, area(room, &node.id))).collect()
}

pub fn crowding(room: &Room) -> Vec<String> {
    pairs(&node_areas(room))
        .filter(|(a, b)| distance(a.1, b.1) < 20.0)
        .map(|(a, b)| format!("{} crowds {}", a.0, b.0))
        .collect()
}

/// Routes that are not orthogonal, or do not end on the sides that their edges name.
pub fn loose_routes(room: &Room) -> Vec<String> {
    let is_on = |point: Option<&Point>, id: &str, side: Side| {
        let (Some(point), Rect { x, y }) = (point, area(room, id)) else { return false };
        match side {
            Side::Top => (point.y - y.low).abs() < 0.6 && x.contains(point.x),
            Side::Bottom => (point.y - y.high).abs() < 0.6 && x.contains(point.x),
            Side::Left => (point.x - x.low).abs() < 0.6 && y.contains(point.y),
            Side::Right => (point.x - x.high).abs() < 0.6 && y.contains(point.y),
            Side::Unspecified => false,
        }
    };
    let is_sound = |edge: &&Edge| {
        edge.points.len() >= 2
            && edge.points.array_windows().all(|[a, b]| (a.x == b.x) != (a.y == b.y))
            && is_on(edge.points.first(), &edge.source, edge.source_side())
            && is_on(edge.points.last(), &edge.target, edge.target_side())
    };
    room.edges
        .iter()
        .filter(|edge| !is_sound(edge))
        .map(|edge| format!("loose: {edge:?}"))
        .collect()
}

/// Routes that touch a node, or run along a route with which they share no end.
pub fn collisions(room: &Room) -> Vec<String> {
    let mut found = Vec::new();
    for (id, rect) in node_areas(room) {
        for edge in &room.edges {
            let margin = if edge.source == *id || edge.target == *id { -2.0 } else { 1.0 };
            if segments(&edge.points).any(|segment| segment.enters(rect.grown(margin))) {
                found.push(format!("{} touches {id}", edge.id));
            }
        }
    }
    for (a, b) in pairs(&room.edges) {
        let related =
            [&a.source, &a.target].iter().any(|&end| *end == b.source || *end == b.target);
        let together = segments(&a.points).any(|ours| {
            segments(&b.points).any(|theirs| {
                ours.axis == theirs.axis
                    && (ours.at - theirs.at).abs() < 2.0
                    && ours.span.overlaps(theirs.span)
            })
        });
        if together && !related {
            found.push(format!("{} runs along {}", a.id, b.id));
        }
    }
    found
}

/// Every node and group, with the id of the group that it is in.
fn memberships(room: &Room) -> Vec<(&String, &String)> {
    let nodes = room.nodes.iter().map(|node| (&node.id, &node.group));
    nodes.chain(room.groups.iter().map(|group| (&group.id, &group.parent))).collect()
}

pub fn leaky_frames(room: &Room) -> Vec<String> {
    let is_inside =
        |id, group| area(room, id).grown(8.0).union(area(room, group)) == area(room, group);
    memberships(room)
        .into_iter()
        .filter(|&(id, group)| !group.is_empty() && !is_inside(id, group))
        .map(|(id, group)| format!("{id} is outside {group}"))
        .collect()
}

/// Siblings that overlap. With no leaky frame, that covers every stranger in a group.
pub fn intruders(room: &Room) -> Vec<String> {
    pairs(&memberships(room))
        .filter(|(a, b)| a.1 == b.1 && area(room, a.0).overlaps(area(room, b.0)))
        .map(|(a, b)| format!("{} overlaps {}", a.0, b.0))
        .collect()
}

pub fn label_area(edge: &Edge) -> Option<Rect> {
    edge.label_box.map(|b| Rect::new(Point { x: b.x, y: b.y }, Size { x: b.width, y: b.height }))
}

pub fn covered_labels(room: &Room) -> Vec<String> {
    let labelled = room.edges.iter().filter(|edge| !edge.label.is_empty());
    let labels: Vec<_> = labelled.map(|edge| (&edge.id, label_area(edge).unwrap())).collect();
    let nodes = node_areas(room);
    let with_nodes = labels.iter().flat_map(|label| nodes.iter().map(move |node| (label, node)));
    pairs(&labels)
        .chain(with_nodes)
        .filter(|(a, b)| a.1.overlaps(b.1))
        .map(|(a, b)| format!("the label of {} covers {}", a.0, b.0))
        .collect()
}
