//! Tests of the review, on designs written in a small notation.

mod acceptance;
mod failure;
mod load;
mod properties;
mod rules;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{Flow, FlowStep};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Node};

/// A room from statements with `;` between them. Each part's id is its name.
///
/// - `Web=client -> API=service: label`, with `~>` for async and `<->` for both ways.
/// - `DB=database *2 @Subnet/VPC #PostgreSQL | responsibility` describes a part.
/// - `flow Pay 500: Web>API, API>DB x2 b100, API>Web` runs over those links, or back along them.
fn design(text: &str) -> Room {
    let mut room = Room::default();
    for statement in text.split(';').map(str::trim).filter(|it| !it.is_empty()) {
        let arrow = [" -> ", " ~> ", " <-> "].into_iter().find(|it| statement.contains(it));
        match (statement.strip_prefix("flow "), arrow) {
            (Some(flow), _) => add_flow(&mut room, flow),
            (None, Some(arrow)) => add_link(&mut room, statement, arrow),
            (None, None) => drop(add_part(&mut room, statement)),
        }
    }
    room
}

fn add_part(room: &mut Room, text: &str) -> String {
    let (text, responsibility) = text.split_once(" | ").unwrap_or((text, ""));
    let (text, technology) = text.split_once(" #").unwrap_or((text, ""));
    let (text, groups) = text.split_once(" @").unwrap_or((text, ""));
    let (text, replicas) = text.split_once(" *").unwrap_or((text, ""));
    let (name, kind) = text.split_once('=').unwrap_or((text, ""));
    let groups: Vec<_> = groups.split('/').chain([""]).collect();
    for pair in groups.windows(2).filter(|pair| !pair[0].is_empty()) {
        if room.groups.iter().all(|group| group.id != pair[0]) {
            let (id, parent) = (pair[0].to_owned(), pair[1].to_owned());
            room.groups.push(Group { label: id.clone(), id, parent, ..Group::default() });
        }
    }
    let mut ids = room.nodes.iter().map(|it| &it.id).chain(room.groups.iter().map(|it| &it.id));
    if !ids.any(|id| id == name) {
        let kind = (!kind.is_empty()).then(|| charrette_catalogue::kind(kind).unwrap().to_proto());
        room.nodes.push(Node {
            id: name.into(),
            label: name.into(),
            kind: kind.unwrap_or_default().into(),
            technology: technology.into(),
            responsibility: responsibility.into(),
            group: groups[0].into(),
            replicas: replicas.parse().ok(),
            ..Node::default()
        });
    }
    name.into()
}

fn add_link(room: &mut Room, text: &str, arrow: &str) {
    let (ends, label) = text.split_once(": ").unwrap_or((text, ""));
    let names: Vec<_> = ends.split(arrow).map(|end| add_part(room, end)).collect();
    for pair in names.windows(2) {
        room.edges.push(Edge {
            id: format!("{}>{}", pair[0], pair[1]),
            source: pair[0].clone(),
            target: pair[1].clone(),
            label: label.into(),
            delivery: if arrow == " ~> " { Delivery::Async } else { Delivery::Sync }.into(),
            arrow: if arrow == " <-> " { Arrow::Both } else { Arrow::Forward }.into(),
            ..Edge::default()
        });
    }
}

fn add_flow(room: &mut Room, text: &str) {
    let (head, steps) = text.split_once(": ").unwrap();
    let (title, rate) = head.split_once(' ').unwrap_or((head, ""));
    let step = |text: &str| {
        let number = |mark| text.split(' ').find_map(|it| it.strip_prefix(mark)?.parse().ok());
        let ends = text.split(' ').next().unwrap();
        let (from, to) = ends.split_once('>').unwrap();
        let reply = room.edges.iter().all(|edge| edge.id != ends);
        let edge = if reply { format!("{to}>{from}") } else { ends.into() };
        assert!(room.edges.iter().any(|it| it.id == edge), "no link for {text}");
        FlowStep { edge, reply, times: number('x'), bytes: number('b'), ..FlowStep::default() }
    };
    let steps = steps.split(", ").map(step).collect();
    let (id, title) = (title.to_owned(), title.to_owned());
    room.flows.push(Flow { id, title, per_second: rate.parse().ok(), steps, ..Flow::default() });
}
