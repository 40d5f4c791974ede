//! The kind that the rules take a component for.
//!
//! A wrong guess here is a false finding, so this is warier than the catalogue's inference, whose
//! wrong guess is only a wrong shape.

use std::sync::LazyLock;

use charrette_catalogue::{infer_kind, kind_of_label, kind_of_technology, traits};
use charrette_diagram::graph::Graph;
use charrette_diagram::technology;
use charrette_proto::diagram::v1::{Kind, Node, Shape};

use crate::words::{Names, Words};

/// Words that may follow the noun of a name, as in "Redis Cluster" and "MySQL Primary".
const QUALIFIERS: &str = "cluster, primary, master, leader, secondary, slave, standby, instance, \
    instances, node, nodes, shard, shards, pool, tier, layer, a, b, c";

/// What certainly runs in someone's hands. "App", "Web" and "Frontend" often name a server.
const CLIENT_WORDS: &str = "browser*, mobile, ios, android, iphone, spa, single page, pwa, desktop, \
    user, users, customer, customers, visitor*, client, clients, react, vue, angular, flutter, \
    device*, sensor*, internet";

pub static ON_SERVER: LazyLock<Names> = LazyLock::new(|| Names::new(&traits().runs_on_server));

/// Unspecified if nothing tells.
pub fn of(graph: &Graph<'_>, index: usize, name: &Words) -> Kind {
    let node = graph.components()[index];
    match node.kind() {
        Kind::Unspecified => match infer(node, name) {
            Kind::Client if name.has_name(&ON_SERVER) || is_behind_proxy(graph, index) => {
                Kind::Service
            }
            Kind::Client if !name.has(CLIENT_WORDS) => Kind::Unspecified,
            kind => kind,
        },
        stated => stated,
    }
}

fn infer(node: &Node, name: &Words) -> Kind {
    // A flowchart's decision is no component, whatever it asks about.
    if node.shape() == Shape::Diamond {
        return Kind::Unspecified;
    }
    let label = technology::bare_label(node);
    let by_name = kind_of_label(label).or_else(|| kind_of_label(&head(label)));
    let by_technology = technology::of(node).and_then(kind_of_technology);
    let kind = by_technology.or_else(|| infer_kind(node)).or(by_name).map(|it| it.to_proto());
    match (kind, by_name.map(|it| it.to_proto())) {
        // A language says that it is code, and the name says what sort.
        (Some(Kind::Service), Some(named)) if by_technology.is_some() => named,
        // "Job Queue (Redis)" is a queue, and "Orders DB (Redis)" a database.
        (Some(Kind::Cache), Some(named @ (Kind::Queue | Kind::Topic | Kind::Stream))) => named,
        // An "App Store" or a "Route Table" holds none of the system's data.
        (Some(Kind::Database), _)
            if name.has("app store, play store, route table, routing table") =>
        {
            Kind::Unspecified
        }
        (Some(kind), _) => kind,
        (None, _) if node.shape() == Shape::Cylinder => Kind::Database,
        (None, _) => Kind::Unspecified,
    }
}

/// A label up to its first bracket or colon, without the qualifiers and numbers at its end.
fn head(label: &str) -> String {
    let label = label.split(['(', '[', ':']).next().unwrap_or_default();
    let mut words: Vec<_> = label.split([' ', '-', '_']).filter(|it| !it.is_empty()).collect();
    let is_qualifier = |word: &mut &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || c == '#')
            || QUALIFIERS.split(", ").any(|known| known.eq_ignore_ascii_case(word))
    };
    while words.pop_if(is_qualifier).is_some() {}
    words.join(" ")
}

/// Whether a proxy sends it requests and gets none from it.
fn is_behind_proxy(graph: &Graph<'_>, index: usize) -> bool {
    let is_proxy = |other: Option<usize>| {
        let kind = other.and_then(|other| infer_kind(graph.components()[other]));
        kind.is_some_and(|it| matches!(it.to_proto(), Kind::LoadBalancer | Kind::Gateway))
    };
    graph.links_of(index).any(|link| link.to == Some(index) && is_proxy(link.from))
        && !graph.links_of(index).any(|link| link.from == Some(index) && is_proxy(link.to))
}
