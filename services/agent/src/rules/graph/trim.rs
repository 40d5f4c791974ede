//! Cuts a graph's lists to their limits.

use std::collections::HashSet;

use charrette_diagram::names::key;
use itertools::Itertools;

use crate::{
    designer::draft::{Action, Component, Graph},
    limits,
    room::RoomView,
};

/// Trims `graph`, and says what was left out.
pub fn trim(graph: &mut Graph, room: &RoomView<'_>) -> Vec<String> {
    let mut cuts = Vec::new();
    if graph.components.len() > limits::COMPONENTS {
        let cut = graph.components.split_off(limits::COMPONENTS);
        let (cut_names, kept_names) = (names(&cut), names(&graph.components));
        let is_cut = |end: &str| {
            let name = key(end);
            cut_names.contains(&name) && !kept_names.contains(&name) && room.find(end).is_none()
        };
        graph.connections.retain(|link| !is_cut(&link.from) && !is_cut(&link.to));
        graph.edits.retain(|edit| {
            !matches!(edit.action, Action::Merge | Action::Move) || !is_cut(&edit.value)
        });
        cuts.push(format!(
            "A plan holds {} components, so these were left out with their connections: {}.",
            limits::COMPONENTS,
            cut.iter().map(|component| &component.name).join(", ")
        ));
    }
    cuts.extend(truncate(&mut graph.connections, limits::CONNECTIONS, "connections"));
    cuts.extend(truncate(&mut graph.edits, limits::EDITS, "edits"));
    cuts
}

fn names(components: &[Component]) -> HashSet<String> {
    components.iter().flat_map(|component| [key(&component.id), key(&component.name)]).collect()
}

fn truncate<T>(items: &mut Vec<T>, limit: usize, what: &str) -> Option<String> {
    let proposed = items.len();
    items.truncate(limit);
    (proposed > limit)
        .then(|| format!("A plan holds {limit} {what}; the rest of the {proposed} were left out."))
}
