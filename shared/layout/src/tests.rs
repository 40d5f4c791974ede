//! Tests of the two entry points, which judge only the rooms that come out.

mod defects;
mod direction;
mod fit;
mod fresh;
mod growth;
mod hubs;
mod notes;
mod properties;
mod routing;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Direction, Edge, Group, Node};

use self::defects::area;
use crate::geometry::{Point, Rect};
use crate::{Hints, settle};

/// Adds what a sketch such as `"a>b b>c lone"` names to a room. New nodes are 160 by 64.
fn add(room: &mut Room, sketch: &str) {
    for word in sketch.split_whitespace() {
        for id in word.split('>') {
            if !room.nodes.iter().any(|node| node.id == id)
                && !room.groups.iter().any(|g| g.id == id)
            {
                let (width, height) = (Some(160.0), Some(64.0));
                room.nodes.push(Node {
                    id: id.into(),
                    label: id.into(),
                    width,
                    height,
                    ..Node::default()
                });
            }
        }
        if let Some((source, target)) = word.split_once('>') {
            room.edges.push(Edge {
                id: word.into(),
                source: source.into(),
                target: target.into(),
                ..Edge::default()
            });
        }
    }
}

fn sketch(text: &str) -> Room {
    let mut room = Room::default();
    add(&mut room, text);
    room
}

/// Puts nodes and groups in a group, which is created if need be.
fn enclose(room: &mut Room, id: &str, members: &str) {
    if !room.groups.iter().any(|group| group.id == id) {
        room.groups.push(Group { id: id.into(), label: id.into(), ..Group::default() });
    }
    for member in members.split_whitespace() {
        match room.groups.iter_mut().find(|group| group.id == member) {
            Some(group) => group.parent = id.into(),
            None => node(room, member).group = id.into(),
        }
    }
}

fn node<'a>(room: &'a mut Room, id: &str) -> &'a mut Node {
    room.nodes.iter_mut().find(|node| node.id == id).unwrap()
}

fn put(room: &mut Room, id: &str, x: f64, y: f64) {
    let node = node(room, id);
    (node.x, node.y) = (Some(x), Some(y));
}

fn settled(mut room: Room) -> Room {
    settle(&mut room, &Hints::default());
    room
}

/// The room laid out from left to right, and from top to bottom.
fn both_ways(room: &Room) -> [Room; 2] {
    [Direction::Right, Direction::Down]
        .map(|way| settled(Room { direction: way.into(), ..room.clone() }))
}

fn centre(room: &Room, id: &str) -> Point {
    area(room, id).centre()
}

fn distance(a: Rect, b: Rect) -> f64 {
    a.x.gap(b.x).max(a.y.gap(b.y))
}

#[track_caller]
fn assert_clean(room: &Room) {
    assert_eq!(defects::all(room), Vec::<String>::new());
}
