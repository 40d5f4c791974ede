//! Tests through rooms written as JSON, with the real layout.

mod check;
mod compare;
mod merge;
mod merge_properties;
mod properties;
mod update;

use charrette_diagram::change::{Outcome, apply_ops};
use charrette_diagram::limits;
use charrette_diagram::origin::{values_of_edge, values_of_node};
use charrette_layout::Automatic;
use charrette_proto::canvas::v1::{Op, Room};
use charrette_proto::diagram::v1::{Evidence, Node, Origin};
use serde_json::{Value, from_value, json};

fn room(json: Value) -> Room {
    from_value(json).unwrap()
}

/// A room as a scan of `source` gives it: with origins, and with its links numbered.
fn read_from(source: &str, mut room: Room) -> Room {
    let origin = |key: String, line: usize, last_read| Origin {
        key,
        source: source.into(),
        file: "compose.yaml".into(),
        line: line as u32,
        evidence: Evidence::Direct.into(),
        last_read: Some(last_read),
        ..Origin::default()
    };
    for (node, line) in room.nodes.iter_mut().zip(1..) {
        node.origin = Some(origin(node.id.clone(), line, values_of_node(node, &node.group)));
    }
    for (edge, line) in room.edges.iter_mut().zip(1..) {
        let key = format!("{} -> {}", edge.source, edge.target);
        (edge.id, edge.origin) =
            (format!("e{line}"), Some(origin(key, line, values_of_edge(edge))));
    }
    room
}

/// A room from words such as `web>api api>db cache`. An id is also a label.
fn drawn(words: &str) -> Room {
    let (mut ids, mut edges) = (Vec::new(), Vec::new());
    for word in words.split_whitespace() {
        let edge = |(from, to)| json!({"id": word, "source": from, "target": to});
        edges.extend(word.split_once('>').map(edge));
        for id in word.split('>') {
            ids.extend((!ids.contains(&id)).then_some(id));
        }
    }
    let nodes: Vec<_> = ids.iter().map(|id| json!({"id": id, "label": id})).collect();
    room(json!({"nodes": nodes, "edges": edges}))
}

fn scanned(words: &str) -> Room {
    read_from("scan", drawn(words))
}

fn updated(room: &Room, read: &Room) -> Outcome {
    let outcome = crate::update(room, read, Vec::new(), &Automatic).unwrap();
    limits::validate(&outcome.room).unwrap();
    outcome
}

/// A room that holds a scan and nothing else.
fn from_scan(words: &str) -> Room {
    updated(&Room::default(), &scanned(words)).room
}

fn edited(room: &Room, ops: Value) -> Room {
    let ops: Vec<Op> = from_value(ops).unwrap();
    apply_ops(room, &ops, &room.version.to_string(), &Automatic).unwrap().room
}

fn node<'a>(room: &'a Room, id: &str) -> &'a Node {
    room.nodes.iter().find(|node| node.id == id).unwrap()
}

fn ids(room: &Room) -> String {
    room.nodes.iter().map(|node| &*node.id).collect::<Vec<_>>().join(" ")
}

fn links(room: &Room) -> String {
    let links = room.edges.iter().map(|edge| format!("{}>{}", edge.source, edge.target));
    links.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_up_to_date(room: &Room, read: &Room) {
    let outcome = updated(room, read);
    assert_eq!(outcome.change.summary, "Already up to date.");
    assert_eq!(outcome.room, *room);
    let findings = crate::check(room, read);
    assert!(!findings.iter().any(|finding| finding.status.is_drift()), "{findings:?}");
}
