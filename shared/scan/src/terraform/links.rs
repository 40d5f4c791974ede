//! Who calls whom: what wiring, permissions and settings claim, and which claims are drawn.

mod permissions;
mod settings;
mod wiring;

use std::collections::HashSet;

use charrette_catalogue::terraform::Rule;
use charrette_proto::diagram::v1::{Delivery, Evidence, Kind};

pub use self::permissions::ApiCall;
use super::{
    evaluate::Resource,
    graph::{Graph, Id},
    value::Value,
};
use crate::system::{Link, Place};

/// Why a link is claimed. An earlier reason says more about direction and purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Wiring,
    Consumes,
    MayUse,
    MayRead,
    Setting,
    /// A setting spells the target's name.
    Name,
}

/// That some components call some others.
#[derive(Debug)]
struct Claim<'a> {
    from: Vec<Id>,
    to: Vec<Id>,
    reason: Reason,
    /// It may hold for only some of the pairs, as when they share a role.
    is_vague: bool,
    label: &'a str,
    is_async: bool,
    place: &'a Place,
}

/// The links of a graph, and those of its components to services that have no resource.
pub fn links(graph: &Graph) -> (Vec<Link>, Vec<ApiCall>) {
    let mut permissions = permissions::Permissions::new(graph);
    let mut claims = Vec::new();
    for id in graph.ids() {
        let owners = graph.components(id);
        for arguments in &graph.resource(id).instances {
            if !graph.budget.spend(1 + owners.len()) {
                break;
            }
            let instance = Instance { resource: graph.resource(id), arguments, owners: &owners };
            wiring::claim(graph, &instance, &mut claims);
            settings::claim(graph, &instance, &mut claims);
            permissions.claim(&instance, &mut claims);
        }
    }
    (accept(graph, claims), permissions.api_calls)
}

/// One instance of a resource, with the components that it is or belongs to.
struct Instance<'a, 'b> {
    resource: &'a Resource,
    arguments: &'a Value,
    owners: &'b [Id],
}

fn accept(graph: &Graph, mut claims: Vec<Claim>) -> Vec<Link> {
    claims.sort_by_key(|claim| (claim.is_vague, claim.reason));
    let carries_messages = |id| carries_messages(graph.resource(id).rule);
    let (mut links, mut drawn) = (Vec::new(), HashSet::new());
    for claim in claims {
        if !graph.budget.spend(claim.from.len() * claim.to.len()) {
            break;
        }
        let pairs = claim.from.iter().flat_map(|&from| claim.to.iter().map(move |&to| (from, to)));
        // A consumer also has its queue's address, and often the right to send to it.
        let is_drawn = |drawn: &HashSet<_>, (from, to)| {
            drawn.contains(&(from, to))
                || claim.reason != Reason::Wiring
                    && carries_messages(to)
                    && drawn.contains(&(to, from))
        };
        // One known link is enough to explain a vague claim.
        if claim.is_vague && pairs.clone().any(|pair| is_drawn(&drawn, pair)) {
            continue;
        }
        for (from, to) in pairs {
            if from == to || is_drawn(&drawn, (from, to)) || !graph.budget.spend(16) {
                continue;
            }
            drawn.insert((from, to));
            let is_async = claim.is_async || carries_messages(from) || carries_messages(to);
            let is_weak = claim.is_vague || claim.reason == Reason::Name;
            links.push(Link {
                from: graph.address(from).to_owned(),
                to: graph.address(to).to_owned(),
                label: claim.label.to_owned(),
                delivery: if is_async { Delivery::Async } else { Delivery::Sync },
                evidence: if is_weak { Evidence::Weak } else { Evidence::Direct },
                place: claim.place.clone(),
            });
        }
    }
    links
}

fn kind(rule: &Rule) -> Kind {
    rule.kind.map_or(Kind::Unspecified, |kind| kind.to_proto())
}

fn carries_messages(rule: &Rule) -> bool {
    matches!(kind(rule), Kind::Queue | Kind::Topic | Kind::Stream)
}

fn is_store(rule: &Rule) -> bool {
    carries_messages(rule)
        || matches!(
            kind(rule),
            Kind::Database | Kind::Cache | Kind::Search | Kind::ObjectStore | Kind::Warehouse
        )
}

fn runs_code(rule: &Rule) -> bool {
    matches!(kind(rule), Kind::Service | Kind::Function | Kind::Worker | Kind::Job)
}
