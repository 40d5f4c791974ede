//! Telling a source's values from a person's, and renewing the source's.

use std::collections::HashMap;

use charrette_diagram::change::{fill_edge, fill_node};
use charrette_diagram::origin::identity;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node, Origin, SourceValues};

use super::additions::Additions;
use crate::labels::Labels;
use crate::reading::Reading;

/// Gives what is in both the source's new values, in each field that nobody has edited.
pub fn follow(reading: &Reading, additions: &Additions, ends: &Ends, room: &mut Room) {
    let nodes: HashMap<_, _> =
        reading.matching.nodes.both().map(|(old, new)| (&old.id, new)).collect();
    for node in &mut room.nodes {
        if let Some(read) = nodes.get(&node.id)
            && let Some(last) = renew(&mut node.origin, read.origin.as_ref())
        {
            follow_node(node, &last, read);
        }
    }
    let edges: HashMap<_, _> =
        reading.matching.edges.both().map(|(old, new)| (&old.id, new)).collect();
    for edge in &mut room.edges {
        let Some(read) = edges.get(&edge.id) else { continue };
        let moved = ends.moved(edge);
        let Some(last) = renew(&mut edge.origin, read.origin.as_ref()) else { continue };
        follow_edge(edge, &last, read);
        let ends = [(&mut edge.source, &read.source), (&mut edge.target, &read.target)];
        for ((end, read), is_moved) in ends.into_iter().zip(moved) {
            if let Some(id) = additions.id(read).filter(|_| !is_moved) {
                id.clone_into(end);
            }
        }
    }
}

/// Takes the new origin, unless the element is another source's. Returns the values last read.
fn renew(origin: &mut Option<Origin>, read: Option<&Origin>) -> Option<SourceValues> {
    let read = read?;
    if origin.as_ref().is_some_and(|own| own.source != read.source) {
        return None;
    }
    let hand_drawn = origin.as_ref().is_none_or(|own| own.hand_drawn);
    origin.replace(Origin { hand_drawn, ..read.clone() })?.last_read
}

/// For each field: if `$now` is as it `$was`, and the source now says otherwise, sets it in `$own`.
macro_rules! follow {
    ($own:ident, $now:ident, $was:ident, $read:ident: $($field:ident),+) => {
        $(if $now.$field == $was.$field && $read.$field != $was.$field {
            $own.$field = $read.$field;
        })+
    };
}

fn follow_node(own: &mut Node, last: &SourceValues, read: &Node) {
    let [now, was, read] = [own.clone(), node_as_read(last), read.clone()].map(filled_node);
    follow!(own, now, was, read: label, kind, technology, replicas, responsibility, kicker);
    // A look that a person's choice of kind gave is theirs too.
    if now.kind == was.kind {
        follow!(own, now, was, read: role, shape);
    }
}

fn follow_edge(own: &mut Edge, last: &SourceValues, read: &Edge) {
    let [now, was, read] = [own.clone(), edge_as_read(last), read.clone()].map(filled_edge);
    follow!(own, now, was, read: label, delivery, arrow);
}

/// Whether a person has changed what a node says. Its place, group and look do not count.
pub fn is_edited(node: &Node, origin: &Origin) -> bool {
    origin.last_read.as_ref().is_some_and(|last| {
        (&node.label, node.kind, &node.technology, node.replicas, &node.responsibility)
            != (&last.label, last.kind, &last.technology, last.replicas, &last.responsibility)
    })
}

/// Whether a person has drawn, edited, regrouped, removed or written anything in a room.
pub fn has_hand_edits(room: &Room) -> bool {
    let (ends, labels) = (Ends::of(room), Labels::of(room));
    let is_regrouped = |node: &Node, origin: &Origin| {
        origin.last_read.as_ref().is_some_and(|last| last.group != labels.whole(&node.group))
    };
    let has_node = room.nodes.iter().any(|node| {
        let origin = node.origin.as_ref();
        origin.is_none_or(|it| it.hand_drawn || is_edited(node, it) || is_regrouped(node, it))
    });
    let has_edge = (room.edges.iter()).any(|edge| {
        edge.origin.as_ref().is_none_or(|it| it.hand_drawn || ends.is_edited(edge, it))
    });
    let others = room.omissions.len()
        + room.flows.len()
        + room.decisions.len()
        + room.sections.len()
        + room.views.len();
    has_node || has_edge || others > 0
}

/// The node of the room that each key of a source stands for.
pub struct Ends<'a>(HashMap<(&'a str, &'a str), &'a str>);

impl<'a> Ends<'a> {
    pub fn of(room: &'a Room) -> Self {
        let merged = room.omissions.iter().filter(|it| !it.link);
        let drawn =
            room.nodes.iter().filter_map(|it| Some((identity(it.origin.as_ref())?, &*it.id)));
        Self(merged.map(|it| ((&*it.source, &*it.key), &*it.into)).chain(drawn.rev()).collect())
    }

    /// Whether a person has given an edge another label, delivery or end.
    pub fn is_edited(&self, edge: &Edge, origin: &Origin) -> bool {
        let is_reworded = origin.last_read.as_ref().is_some_and(|last| {
            let [now, was] = [edge.clone(), edge_as_read(last)].map(filled_edge);
            (now.label, now.delivery) != (was.label, was.delivery)
        });
        is_reworded || self.moved(edge).contains(&true)
    }

    /// Whether a person has moved the edge's source, and its target, to another node.
    fn moved(&self, edge: &Edge) -> [bool; 2] {
        let Some(Origin { source, last_read: Some(last), .. }) = &edge.origin else {
            return [false; 2];
        };
        [(&last.from, &edge.source), (&last.to, &edge.target)].map(|(key, end)| {
            self.0.get(&(source.as_str(), key.as_str())).is_some_and(|id| id != end)
        })
    }
}

fn node_as_read(last: &SourceValues) -> Node {
    let SourceValues {
        label, kind, technology, replicas, responsibility, kicker, role, shape, ..
    } = last.clone();
    Node {
        label,
        kind,
        technology,
        replicas,
        responsibility,
        kicker,
        role,
        shape,
        ..Node::default()
    }
}

fn edge_as_read(last: &SourceValues) -> Edge {
    Edge {
        label: last.label.clone(),
        delivery: last.delivery,
        arrow: last.arrow,
        ..Edge::default()
    }
}

fn filled_node(mut node: Node) -> Node {
    fill_node(&mut node);
    node
}

fn filled_edge(mut edge: Edge) -> Edge {
    fill_edge(&mut edge);
    edge
}
