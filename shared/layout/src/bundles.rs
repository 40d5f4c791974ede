//! Finds the hubs, and which of their edges may share a trunk.

use std::collections::BTreeMap;

use charrette_proto::diagram::v1::{Delivery, Edge};

use crate::scene::Link;

/// A hub has at least this many edges, and this many times the average. Where most nodes are as
/// busy, trunks only add bends and crossings.
const HUB: usize = 10;
const TIMES_THE_AVERAGE: usize = 3;
/// Fewer edges than this are clearer on their own.
const SMALLEST_BUNDLE: usize = 6;

/// A bundle's edges all leave one hub or all enter it, and are drawn alike. So a trunk has one
/// direction and one style, and no two branches seem joined to each other.
pub fn assign(links: &mut [Link], edges: &[Edge], node_count: usize) {
    let mut degrees = vec![0; node_count];
    for &end in links.iter().flat_map(|link| &link.ends).filter(|&&end| end < node_count) {
        degrees[end] += 1;
    }
    let least = HUB.max(TIMES_THE_AVERAGE * 2 * links.len() / node_count.max(1));
    let mut bundles = BTreeMap::<_, Vec<usize>>::new();
    for (index, link) in links.iter().enumerate().filter(|(_, link)| !link.is_loop()) {
        let edge = &edges[link.edge];
        for (end, &body) in link.ends.iter().enumerate() {
            if degrees.get(body).is_some_and(|&degree| degree >= least)
                && link.wishes[end].is_none()
            {
                let style = (edge.delivery() == Delivery::Async, edge.arrow);
                bundles.entry((body, end, style)).or_default().push(index);
            }
        }
    }
    bundles.retain(|_, members| members.len() >= SMALLEST_BUNDLE);
    for (bundle, ((_, end, _), members)) in bundles.into_iter().enumerate() {
        members.into_iter().for_each(|link| links[link].bundles[end] = Some(bundle));
    }
}
