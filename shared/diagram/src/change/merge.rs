//! Merging nodes without losing their links.

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::Edge;

use super::geometry;
use super::mend::Losses;
use super::table::Table;
use crate::graph::touches;
use crate::{limits, names};

/// The edges as they are once the node `merged` has been merged into `survivor`.
///
/// It is the rule of the `mergeNodes` op and of a plan's merge, for callers that hold no room.
/// The edges must have distinct ids. Those that remain keep their ids and their order.
pub fn merge_edges(edges: Vec<Edge>, merged: &str, survivor: &str) -> Vec<Edge> {
    let mut edges = Table::new(edges);
    hand_over(&mut edges, &HashSet::from([merged]), survivor, &mut Losses::default());
    edges.into_vec()
}

/// Moves the edges of the `merged` nodes to `survivor`.
///
/// An edge between two of these nodes is removed. One that would repeat another is folded into it.
pub(super) fn hand_over(
    edges: &mut Table<Edge>,
    merged: &HashSet<&str>,
    survivor: &str,
    losses: &mut Losses,
) {
    let is_merged = |id: &str| merged.contains(id);
    let handed_over = edges.extract(|edge| is_merged(&edge.source) || is_merged(&edge.target));
    let survivors_own = edges.iter().filter(|edge| touches(edge, survivor));
    let mut ids: HashMap<_, _> =
        survivors_own.map(|edge| (fold_key(edge), edge.id.clone())).collect();
    for mut edge in handed_over {
        let was_loop = edge.source == edge.target;
        for end in [&mut edge.source, &mut edge.target] {
            if is_merged(end) {
                survivor.clone_into(end);
            }
        }
        if edge.source == edge.target && !was_loop {
            losses.removed(edge);
            continue;
        }
        let repeated = ids.get(&fold_key(&edge)).and_then(|id| edges.get_mut(id));
        if let Some(repeated) = repeated
            && append_label(repeated, &edge.label)
        {
            losses.folded(edge, &repeated.id);
        } else {
            geometry::clear_route_and_sides(&mut edge);
            ids.insert(fold_key(&edge), edge.id.clone());
            edges.put(edge);
        }
    }
}

/// What two edges must share to be folded into one.
fn fold_key(edge: &Edge) -> (String, String, i32, i32) {
    (edge.source.clone(), edge.target.clone(), edge.delivery, edge.arrow)
}

/// The label of one link that stands for two. `None` if `own` already says all that `other` does.
pub fn joined_label(own: &str, other: &str) -> Option<String> {
    const SEPARATOR: &str = " / ";
    let said: HashSet<_> = own.split(SEPARATOR).map(names::key).chain([String::new()]).collect();
    let mut parts: Vec<_> =
        other.split(SEPARATOR).filter(|part| !said.contains(&names::key(part))).collect();
    if parts.is_empty() {
        return None;
    }
    if !own.is_empty() {
        parts.insert(0, own);
    }
    Some(parts.join(SEPARATOR))
}

/// Adds `label` to the edge's own, unless it is there. False if the result would be too long.
fn append_label(edge: &mut Edge, label: &str) -> bool {
    let Some(joined) = joined_label(&edge.label, label) else { return true };
    let fits = joined.chars().count() <= limits::MAX_LABEL_CHARS;
    if fits {
        (edge.label, edge.label_box) = (joined, None);
    }
    fits
}
