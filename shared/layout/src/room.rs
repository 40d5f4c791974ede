//! Reads a [`Scene`] out of a room and writes it back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::mem::take;

use charrette_diagram::look;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{self as diagram, Direction, Group, Node, Shape, Side};

use crate::Hints;
use crate::geometry::{Axis, Face, Point, Rect, Size};
use crate::route::end_faces;
use crate::scene::{Body, Kind, Link, Scene};
use crate::{bundles, dimensions};

/// Numbers beyond this, like those that are not finite, count as missing.
const LARGEST: f64 = 1e12;
const EMPTY_GROUP_CONTENT: Size = Size { x: 160.0, y: 64.0 };

/// Moves the room's routes into a scene. Also returns the hints as pairs of bodies.
pub fn read(room: &mut Room, hints: &Hints) -> (Scene, Vec<[usize; 2]>) {
    let flow = match room.direction() {
        Direction::Unspecified | Direction::Right => Axis::X,
        Direction::Down => Axis::Y,
    };
    let Room { nodes, edges, groups, .. } = room;
    let node_count = nodes.len();
    let ids = nodes.iter().map(|node| &node.id).chain(groups.iter().map(|group| &group.id));
    let indices: HashMap<&str, usize> = ids.map(String::as_str).zip(0..).collect();
    let find = |id: &str| indices.get(id).copied();
    let find_group = |id: &str| if id.is_empty() { None } else { find(id) };

    let parent_ids = nodes.iter().map(|node| &node.group).chain(groups.iter().map(|g| &g.parent));
    let mut parents: Vec<_> =
        parent_ids.map(|id| find_group(id).filter(|&group| group >= node_count)).collect();
    let inside_out = order_groups(&mut parents, node_count);
    let mut has_members = vec![false; parents.len()];
    for &parent in parents.iter().flatten() {
        has_members[parent] = true;
    }
    let mut bodies = Vec::with_capacity(parents.len());
    // Deriving a shape is the slowest part of reading a node, and few kickers differ.
    let mut shapes = BTreeMap::new();
    for (node, &parent) in nodes.iter().zip(&parents) {
        let shape =
            shapes.entry((node.shape, node.role, node.kind, &node.technology, &node.kicker));
        bodies.push(read_node(node, *shape.or_insert_with(|| look::shape_of(node)), parent));
    }
    for (group, index) in groups.iter().zip(node_count..) {
        bodies.push(read_group(group, parents[index], has_members[index]));
    }

    let mut links = Vec::with_capacity(edges.len());
    for (index, edge) in edges.iter_mut().enumerate() {
        let (mut points, label_box) = (take(&mut edge.points), edge.label_box.take());
        let (Some(source), Some(target)) = (find(&edge.source), find(&edge.target)) else {
            continue;
        };
        let sides = [edge.source_side(), edge.target_side()];
        let wishes = sides.map(|side| Face::from_side(side).filter(|_| points.is_empty()));
        if !points.iter().all(|point| usable(point.x) && usable(point.y)) {
            points.clear();
        }
        let mut link = Link::new(index, [source, target], points);
        link.wishes = wishes;
        link.label = dimensions::label_size(&edge.label);
        link.label_box = label_box
            .and_then(|b| rect([b.x, b.y, b.width, b.height].map(Some)))
            .filter(|_| link.label.is_some());
        links.push(link);
    }

    bundles::assign(&mut links, edges, node_count);

    let beside = hints.beside.iter().filter_map(|(id, other)| Some([find(id)?, find(other)?]));
    (
        Scene { bodies, node_count, groups: inside_out, links, flow, notes: Vec::new() },
        beside.collect(),
    )
}

/// Lists the groups from the inside out, cutting any cycle of parents.
fn order_groups(parents: &mut [Option<usize>], first: usize) -> Vec<usize> {
    let mut order = Vec::new();
    for group in first..parents.len() {
        let chain = std::iter::successors(parents[group], |&ancestor| parents[ancestor]);
        if chain.take(parents.len() - first).any(|ancestor| ancestor == group) {
            parents[group] = None;
        }
        order.push(group);
    }
    order.sort_by_cached_key(|&group| {
        Reverse(std::iter::successors(Some(group), |&ancestor| parents[ancestor]).count())
    });
    order
}

fn usable(number: f64) -> bool {
    number.abs() <= LARGEST
}

fn point(x: Option<f64>, y: Option<f64>) -> Option<Point> {
    Some(Point { x: x.filter(|&x| usable(x))?, y: y.filter(|&y| usable(y))? })
}

fn extent(length: Option<f64>) -> Option<f64> {
    length.filter(|&length| length > 0.0 && usable(length))
}

fn rect([x, y, width, height]: [Option<f64>; 4]) -> Option<Rect> {
    Some(Rect::new(point(x, y)?, Size { x: extent(width)?, y: extent(height)? }))
}

fn read_node(node: &Node, shape: Shape, parent: Option<usize>) -> Body {
    let size = match (extent(node.width), extent(node.height)) {
        (Some(x), Some(y)) => Size { x, y },
        (width, height) => {
            let fitted = dimensions::node_size(node);
            Size { x: width.unwrap_or(fitted.x), y: height.unwrap_or(fitted.y) }
        }
    };
    let corner = point(node.x, node.y);
    let rect = Rect::new(corner.unwrap_or_default(), size);
    Body { kind: Kind::Node(shape), size, rect, placed: corner.is_some(), parent }
}

fn read_group(group: &Group, parent: Option<usize>, has_members: bool) -> Body {
    let title = dimensions::title_size(&group.label);
    let least =
        dimensions::frame_around(Rect::new(Point::default(), EMPTY_GROUP_CONTENT), title).size();
    let size = Size {
        x: extent(group.width).unwrap_or(least.x),
        y: extent(group.height).unwrap_or(least.y),
    };
    let corner = point(group.x, group.y);
    let rect = Rect::new(corner.unwrap_or_default(), size);
    if has_members {
        let kind = Kind::Group { title, home: corner.map(|_| rect) };
        Body { kind, size, rect, placed: false, parent }
    } else {
        Body { kind: Kind::EmptyGroup { title }, size, rect, placed: corner.is_some(), parent }
    }
}

/// Stores positions, frames, routes, sides and label boxes in the room that the scene came from.
pub fn write(mut scene: Scene, room: &mut Room) {
    let frame = |body: &Body| {
        let size = if body.is_block() { body.size } else { body.rect.size() };
        [body.rect.x.low, body.rect.y.low, size.x, size.y].map(Some)
    };
    for (node, body) in room.nodes.iter_mut().zip(&scene.bodies) {
        [node.x, node.y, node.width, node.height] = frame(body);
    }
    for (group, body) in room.groups.iter_mut().zip(&scene.bodies[scene.node_count..]) {
        [group.x, group.y, group.width, group.height] = frame(body);
    }
    for link in &mut scene.links {
        let edge = &mut room.edges[link.edge];
        let [source, target] = end_faces(&scene.bodies, link);
        edge.set_source_side(source.map_or(Side::Unspecified, Face::side));
        edge.set_target_side(target.map_or(Side::Unspecified, Face::side));
        edge.points = link.replace_route(Vec::new());
        edge.label_box = link.label_box.zip(link.label).map(|(rect, size)| diagram::Box {
            x: rect.x.low,
            y: rect.y.low,
            width: size.x,
            height: size.y,
        });
    }
}
