//! The links that a resource sets up, such as a subscription or a listener.

use indexmap::IndexSet;

use super::{Claim, Instance, Reason, is_store};
use crate::{
    system::Place,
    terraform::graph::{Graph, Id},
};

pub(super) fn claim<'a>(
    graph: &Graph<'a>,
    instance: &Instance<'a, '_>,
    claims: &mut Vec<Claim<'a>>,
) {
    for link in &instance.resource.rule.links {
        let targets = ends(graph, instance, &link.to, link.firewall);
        for (mut from, from_place) in ends(graph, instance, &link.from, link.firewall) {
            if link.firewall {
                from.retain(|&id| !is_store(graph.resource(id).rule));
            }
            for (to, to_place) in &targets {
                if !graph.budget.spend(1 + from.len() + to.len()) {
                    return;
                }
                claims.push(Claim {
                    from: from.clone(),
                    to: to.clone(),
                    reason: Reason::Wiring,
                    is_vague: link.weak || link.firewall,
                    label: &link.label,
                    is_async: link.is_async,
                    place: to_place.or(from_place).unwrap_or(&instance.resource.place),
                });
            }
        }
    }
}

/// The components behind each resource that one end names.
fn ends<'a>(
    graph: &Graph<'a>,
    instance: &Instance,
    paths: &[String],
    is_firewall: bool,
) -> IndexSet<(Vec<Id>, Option<&'a Place>)> {
    let mut ends = IndexSet::new();
    if paths.is_empty() {
        ends.insert((instance.owners.to_vec(), None));
    }
    // Only a firewall rule means the owners of the identities that it names.
    let mentions = graph.mentions(&instance.arguments.select(paths), |named, _| !named.identity);
    let mentions = mentions.iter().filter(|it| is_firewall || !graph.resource(it.id).rule.identity);
    ends.extend(mentions.map(|it| (graph.components(it.id), it.place)));
    ends.retain(|(components, _)| !components.is_empty());
    ends
}
