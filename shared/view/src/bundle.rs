//! Drawing the parallel links of a collapsed group as one.

use std::collections::{HashMap, HashSet};
use std::mem;

use charrette_diagram::graph::is_async;
use charrette_diagram::{count, names};
use charrette_proto::canvas::v1::{Bundle, Room};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge};

/// The longest list of labels that says more than a count.
const MAX_LABEL_CHARS: usize = 36;

/// Joins the edges that run from the same node to the same node, where either is one of `boxes`.
/// The first of them gives its id and its place.
pub fn bundle(room: &mut Room, boxes: &[Bundle]) -> Vec<Bundle> {
    let boxes: HashSet<_> = boxes.iter().map(|it| &it.id).collect();
    let (mut parallel, mut places) = (Vec::<Vec<Edge>>::new(), HashMap::new());
    for edge in mem::take(&mut room.edges) {
        let mut place = parallel.len();
        if boxes.contains(&edge.source) || boxes.contains(&edge.target) {
            place = *places.entry((edge.source.clone(), edge.target.clone())).or_insert(place);
        }
        match parallel.get_mut(place) {
            Some(edges) => edges.push(edge),
            None => parallel.push(vec![edge]),
        }
    }
    let mut bundles = Vec::new();
    for edges in parallel {
        if let [first, _, ..] = &edges[..] {
            let members = edges.iter().map(|edge| edge.id.clone()).collect();
            bundles.push(Bundle { id: first.id.clone(), members });
            room.edges.push(joined(first, &edges));
        } else {
            room.edges.extend(edges);
        }
    }
    bundles
}

fn joined(first: &Edge, edges: &[Edge]) -> Edge {
    let delivery = if edges.iter().all(is_async) { Delivery::Async } else { Delivery::Sync };
    let arrow = if edges.iter().any(|edge| edge.arrow() == Arrow::Both) {
        Arrow::Both
    } else if edges.iter().all(|edge| edge.arrow() == Arrow::None) {
        Arrow::None
    } else {
        Arrow::Forward
    };
    let (delivery, arrow) = (delivery.into(), arrow.into());
    Edge { label: label(edges), delivery, arrow, origin: None, ..first.clone() }
}

/// Their labels, if each has one and they are few and short, and else how many they are.
fn label(edges: &[Edge]) -> String {
    let mut seen = HashSet::new();
    let labels = edges.iter().map(|edge| edge.label.trim());
    let labels: Vec<_> = labels.filter(|label| seen.insert(names::key(label))).collect();
    let list = labels.join(" / ");
    let is_telling =
        !labels.contains(&"") && (labels.len() == 1 || list.chars().count() <= MAX_LABEL_CHARS);
    if is_telling { list } else { count(edges.len(), "link") }
}
