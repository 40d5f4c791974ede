//! Making a change out of a room's new contents, worked out elsewhere.

use std::collections::{BTreeMap, HashMap};

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::diagram::v1::{Edge, Node};

use super::mend::{self, Losses, Mended};
use super::warnings::Warnings;
use super::{Layout, Outcome, defaults, geometry, rename, summary};
use crate::lists::Item;
use crate::{Error, limits};

/// Takes `room` to `revised`, a copy of it with elements added, edited and removed.
///
/// As after ops, defaults are filled in, sizes follow text, the document is mended and what is new
/// is placed. Unlike ops, it is not a person's doing, so what it removes is not an omission.
pub fn revise(
    room: &Room,
    mut revised: Room,
    warnings: Vec<String>,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    let nodes: HashMap<_, _> = room.nodes.iter().map(|node| (node.id(), node)).collect();
    for node in &mut revised.nodes {
        complete_node(nodes.get(node.id()).copied(), node);
    }
    let mut edges: HashMap<_, _> = room.edges.iter().map(|edge| (edge.id(), edge)).collect();
    for edge in &mut revised.edges {
        complete_edge(edges.remove(edge.id()), edge);
    }
    revised.decisions.iter_mut().for_each(defaults::fill_decision);

    let (mut losses, mut warnings) = (Losses::default(), Warnings::from(warnings));
    edges.into_values().for_each(|edge| losses.removed(edge.clone()));
    mend::mend(room, &mut revised, &losses, &mut warnings);
    limits::validate(&revised)?;
    rename::follow_in_prose(room, &mut revised, &losses, &mut warnings);
    let (mut after, warnings) = Mended { room: revised, warnings, losses }.checked(room)?;
    layout.settle(&mut after, BTreeMap::new());

    let mut outcome = Outcome::new(room, after, ChangeKind::Import, warnings)?;
    outcome.change.summary = summary::describe(&outcome.room, &outcome.change, false);
    Ok(outcome)
}

fn complete_node(old: Option<&Node>, node: &mut Node) {
    let is_untouched = |old: &Node| *old == Node { origin: old.origin.clone(), ..node.clone() };
    if old.is_some_and(is_untouched) {
        return;
    }
    defaults::fill_node(node);
    if let Some(old) = old.filter(|old| geometry::is_fitted(old)) {
        geometry::refit(old, node);
    }
}

fn complete_edge(old: Option<&Edge>, edge: &mut Edge) {
    let Some(old) = old else { return defaults::fill_edge(edge) };
    if (&old.source, &old.target) != (&edge.source, &edge.target) {
        geometry::clear_route_and_sides(edge);
    } else if old.label != edge.label {
        edge.label_box = None;
    }
}
