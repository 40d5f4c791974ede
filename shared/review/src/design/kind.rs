//! The kind that the rules take a component for.
//!
//! A wrong guess here is a false finding, so this is warier than the catalogue's inference, whose
//! wrong guess is only a wrong shape.

use charrette_catalogue::{
    is_broker, is_store, kind_of_kicker, kind_of_label, kind_of_technology, traits,
};
use charrette_diagram::graph::Graph;
use charrette_diagram::technology;
use charrette_proto::diagram::v1::{Kind, Node, Shape};

use crate::words::{Phrases, Vocabulary, Words, any_of, vocabulary};

/// The noun of a name is within this many words of its start. What follows describes it.
pub const NAME_WORDS: usize = 4;

/// Words that may follow the noun of a name, as in "Redis Cluster" and "MySQL Primary".
static QUALIFIERS: Vocabulary = vocabulary!(
    "cluster, primary, master, leader, secondary, slave, standby, instance*, node, nodes, shard*, \
     pool, tier, layer"
);
/// What certainly runs in someone's hands. "App" and "Web" often name a server.
static CLIENTS: Vocabulary = vocabulary!(
    "browser*, mobile, ios, android, iphone, spa, single page, pwa, desktop, react, vue, angular, \
     flutter, frontend, front end, web client"
);
/// These name a client only alone or with each other: a "Monitoring Client" is an agent.
static PEOPLE: Vocabulary =
    vocabulary!("user, users, customer*, visitor*, client, clients, device*");
pub static ON_SERVER: Vocabulary = Vocabulary::new(|| Phrases::of_names(&traits().runs_on_server));

/// The kind of each component. Unspecified if nothing tells.
pub fn of_all(graph: &Graph<'_>, names: &[Words]) -> Vec<Kind> {
    let guess = |(node, name): (&&Node, _)| match node.kind() {
        Kind::Unspecified => infer(node, name),
        stated => stated,
    };
    let guesses: Vec<_> = graph.components().iter().zip(names).map(guess).collect();
    let settle = |index: usize| {
        let (node, name) = (graph.components()[index], &names[index]);
        let is_called_by = |kinds: &[Kind]| {
            let is = |end: Option<usize>| {
                end.is_some_and(|it| it != index && kinds.contains(&guesses[it]))
            };
            graph.links_of(index).any(|link| is(link.from))
                && !graph.links_of(index).any(|link| is(link.to))
        };
        match guesses[index] {
            kind if kind != Kind::Client || node.kind() == Kind::Client => kind,
            _ if name.has(&ON_SERVER) || is_called_by(&[Kind::LoadBalancer, Kind::Gateway]) => {
                Kind::Service
            }
            _ if !is_named_as_client(node, name)
                || is_called_by(&[Kind::Service, Kind::Worker]) =>
            {
                Kind::Unspecified
            }
            kind => kind,
        }
    };
    (0..guesses.len()).map(settle).collect()
}

fn is_named_as_client(node: &Node, name: &Words) -> bool {
    let label = Words::of([&*node.label]);
    let mut words =
        label.iter().filter(|word| !matches!(*word, "end" | "app" | "apps" | "application"));
    name.has(&CLIENTS)
        || Words::of([&*node.kicker]).has(&PEOPLE)
        || (label.has(&PEOPLE) && words.all(|word| Words::of([word]).has(&PEOPLE)))
}

fn infer(node: &Node, name: &Words) -> Kind {
    // A flowchart's decision is no component, and a route table holds none of the system's data.
    if node.shape() == Shape::Diamond || name.has(any_of!("app store, play store, route table*")) {
        return Kind::Unspecified;
    }
    if name.has(any_of!(
        "parameter store, secret store, secrets store, config store, key store, keystore"
    )) {
        return Kind::Secrets;
    }
    let by_technology = technology::of(node).and_then(kind_of_technology).map(|it| it.to_proto());
    let is_cylinder = node.shape() == Shape::Cylinder;
    let by_name = named(technology::bare_label(node), is_cylinder).map(|kind| refine(kind, name));
    match (by_technology, by_name) {
        // A language says that it is code, and the name says what sort.
        (Some(Kind::Service), Some(named)) => named,
        // "Job Queue (Redis)" is a queue.
        (Some(Kind::Cache), Some(named)) if is_broker(named) => named,
        (Some(kind), _) => kind,
        (None, _) => {
            let by_kicker = kind_of_kicker(&node.kicker).map(|it| it.to_proto());
            let by_ending = || kind_of_label(&node.label).map(|it| it.to_proto());
            if is_cylinder {
                // An import gives every cylinder a database's kicker, so the name comes first.
                let named =
                    by_name.into_iter().chain(technologies(name)).find(|it| holds_data(*it));
                named.or(by_kicker).unwrap_or(Kind::Database)
            } else {
                by_kicker.or(by_name).or_else(by_ending).unwrap_or_default()
            }
        }
    }
}

/// What the other words of a name make of a "service" or an "API".
fn refine(kind: Kind, name: &Words) -> Kind {
    let is_third_party = || matches!(technologies(name).next(), Some(Kind::External | Kind::Model));
    match kind {
        Kind::Service if name.has(any_of!("worker*, consumer*, cron, background")) => Kind::Worker,
        Kind::Service if name.has(any_of!("api gateway, gateway service")) => Kind::Gateway,
        // The "Stripe API" is not the system's own.
        Kind::Service if is_third_party() && !name.has(any_of!("service*")) => Kind::External,
        kind => kind,
    }
}

/// The kinds of the technologies that are words of a name.
pub fn technologies(name: &Words) -> impl Iterator<Item = Kind> {
    name.iter().filter_map(|word| Some(charrette_catalogue::technology(word)?.kind?.to_proto()))
}

/// What a label names. It may go on to describe it: "Order Service Port 3001", "Redis - sessions".
fn named(label: &str, is_cylinder: bool) -> Option<Kind> {
    let kind = |text: &str| kind_of_label(text).map(|it| it.to_proto());
    let head = label.split(['(', '[', ':', ',']).next().unwrap_or_default();
    let mut words: Vec<_> = head.split([' ', '-', '_']).filter(|it| !it.is_empty()).collect();
    let is_qualifier = |word: &mut &str| {
        word.starts_with(|c: char| !c.is_alphabetic())
            || word.len() == 1
            || Words::of([*word]).has(&QUALIFIERS)
    };
    while words.pop_if(is_qualifier).is_some() {}
    let start = (1..=words.len().min(NAME_WORDS)).find_map(|length| {
        let kind = kind(&words[..length].join(" "))?;
        // "Database Migration" is no database, and "Service Mesh" no service.
        let is_code = length > 1 && matches!(kind, Kind::Service | Kind::Worker | Kind::Gateway);
        (if is_cylinder { holds_data(kind) } else { is_code }).then_some((kind, length))
    });
    match start {
        // One more word is still the name, as in "Order Service DB".
        Some((kind, length)) if is_cylinder || words.len() > length + 1 => Some(kind),
        _ => kind(&words.join(" ")).or(start.map(|(kind, _)| kind)),
    }
}

fn holds_data(kind: Kind) -> bool {
    is_store(kind) || is_broker(kind) || matches!(kind, Kind::Secrets | Kind::Observability)
}
