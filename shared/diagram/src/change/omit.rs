//! Remembering the scanned and imported parts that a change took away, so that they stay away.

use std::collections::HashSet;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Omission;

use super::mend::Losses;
use super::warnings::Warnings;
use crate::count;
use crate::limits::MAX_OMISSIONS;
use crate::lists::Item;
use crate::origin::{identify, identity};

pub(super) fn remember(before: &Room, room: &mut Room, losses: &Losses, warnings: &mut Warnings) {
    for omission in &mut room.omissions {
        omission.into = losses.survivor_of(&omission.into).to_owned();
    }
    let mut new = taken_away(before, room, losses);
    if new.is_empty() {
        return;
    }
    identify(&mut new);
    let ids: HashSet<_> = new.iter().map(Item::id).collect();
    room.omissions.retain(|old| !ids.contains(old.id()));
    room.omissions.append(&mut new);

    let excess = room.omissions.len().saturating_sub(MAX_OMISSIONS);
    if excess > 0 {
        room.omissions.drain(..excess);
        warnings.push(format!(
            "Forgot the oldest {}: a room keeps {MAX_OMISSIONS}. An update may draw them again.",
            count(excess, "omission")
        ));
    }
}

fn taken_away(before: &Room, room: &Room, losses: &Losses) -> Vec<Omission> {
    let has_origins = before.nodes.iter().any(|node| node.origin.is_some())
        || before.edges.iter().any(|edge| edge.origin.is_some());
    if !has_origins {
        return Vec::new();
    }
    let omission = |(source, key): (&str, &str)| Omission {
        source: source.to_owned(),
        key: key.to_owned(),
        ..Omission::default()
    };
    let nodes: HashSet<_> = room.nodes.iter().map(Item::id).collect();
    let edges: HashSet<_> = room.edges.iter().map(Item::id).collect();
    let survivor = |id| Some(losses.survivor_of(id)).filter(|id| nodes.contains(id));

    let (mut omissions, mut removed) = (Vec::new(), HashSet::new());
    for node in before.nodes.iter().filter(|node| !nodes.contains(node.id())) {
        let Some(identity) = identity(node.origin.as_ref()) else { continue };
        let into = survivor(&node.id);
        removed.extend(into.is_none().then_some(node.id()));
        omissions.push(Omission { into: into.unwrap_or_default().into(), ..omission(identity) });
    }
    // A link that went with an omitted end needs no entry, and comes back if that end does.
    let links = (before.edges.iter())
        .filter(|edge| !edges.contains(edge.id()))
        .filter(|edge| !removed.contains(&*edge.source) && !removed.contains(&*edge.target))
        .filter_map(|edge| identity(edge.origin.as_ref()));
    omissions.extend(links.map(|identity| Omission { link: true, ..omission(identity) }));
    omissions
}
