//! One component, with what can be told about it.

use std::fmt;
use std::hash::{Hash, Hasher};

use charrette_catalogue::traits;
use charrette_diagram::graph::Graph;
use charrette_proto::diagram::v1::{Kind, Node, Origin, Shape};

use super::kind;
use crate::wording::short;
use crate::words::{Phrases, Vocabulary, Words, any_of, vocabulary};

/// Words that tell copies of one thing apart, as in "Web Server 2" and "API (eu-west)".
#[rustfmt::skip]
const COPY_WORDS: [&str; 24] = [
    "n", "primary", "secondary", "standby", "active", "passive", "blue", "green", "canary", "stable",
    "az", "zone", "region", "us", "eu", "east", "west", "north", "south", "central", "instance",
    "node", "pod", "replica",
];

/// Names of parts that serve the whole system and have no kind that says so.
static SUPPORT_WORDS: Vocabulary = vocabulary!(
    "monitor*, logging, logs, tracing, telemetry, alert*, alarm*, iam, role, policy, \
     certificate*, cert, dns, vpc, nat, internet gateway, firewall, waf, config*, registry, \
     discovery, zookeeper, backup*, cloud trail, cloudtrail, legend, ci, cd, admin server, \
     metrics, terraform, lock table, ecr, acr, gcr"
);

/// It prints as its name.
#[derive(Debug)]
pub struct Part<'a> {
    pub index: usize,
    pub node: &'a Node,
    /// Stated or inferred. Unspecified if nothing tells.
    pub kind: Kind,
    /// Its label, kicker and technology.
    pub name: Words,
    pub responsibility: Words,
    /// Its label without the words that tell copies apart. Copies of one thing share it.
    pub stem: String,
}

impl<'a> Part<'a> {
    pub fn all(graph: &Graph<'a>) -> Vec<Self> {
        let nodes = graph.components();
        let names: Vec<_> =
            nodes.iter().map(|it| Words::of([&*it.label, &it.kicker, &it.technology])).collect();
        let kinds = kind::of_all(graph, &names);
        let part = |(index, name): (usize, Words)| {
            let node = nodes[index];
            let responsibility = Words::of([&*node.responsibility]);
            Self { index, node, kind: kinds[index], name, responsibility, stem: stem(&node.label) }
        };
        names.into_iter().enumerate().map(part).collect()
    }

    /// Whether its name or its responsibility has one of the phrases.
    pub fn says(&self, phrases: &Phrases) -> bool {
        self.name.has(phrases) || self.responsibility.has(phrases)
    }

    /// The start of its label, with its kicker and technology. The rest of a label is a caption.
    pub fn short_name(&self) -> Words {
        let label = self.node.label.split_whitespace().take(kind::NAME_WORDS);
        Words::of(label.chain([&*self.node.kicker, &self.node.technology]))
    }

    pub fn is_broker(&self) -> bool {
        charrette_catalogue::is_broker(self.kind)
    }

    pub fn is_store(&self) -> bool {
        charrette_catalogue::is_store(self.kind)
    }

    /// Whether it runs the system's own code.
    pub fn is_compute(&self) -> bool {
        matches!(self.kind, Kind::Service | Kind::Function | Kind::Worker | Kind::Job)
    }

    /// Whether it passes requests on.
    pub fn is_proxy(&self) -> bool {
        matches!(self.kind, Kind::Cdn | Kind::LoadBalancer | Kind::Gateway)
    }

    /// An arrow that leaves a store or a broker is data on its way, however it is drawn.
    pub fn makes_calls(&self) -> bool {
        !self.is_store() && !self.is_broker()
    }

    /// Whether it is a service of the product, and neither a way in nor one that all lean on.
    pub fn is_business_service(&self) -> bool {
        self.kind == Kind::Service
            && !self.name.has(any_of!(
                "config*, discovery, registry, eureka, consul, admin server, metrics, monitor*, \
                 tracing, telemetry, metrics, logging, mesh, sidecar, proxy, flag*, auth*, \
                 identity, oauth*, client, frontend, ui, web, gateway, nginx, sso, uaa, \
                 kubernetes, kube*, dns"
            ))
    }

    /// Whether it is a copy of a database that only answers reads or waits to take over.
    pub fn is_replica(&self) -> bool {
        self.name
            .has(any_of!("replica*, standby, secondary, slave*, follower*, read only, readonly"))
            && !self.name.has(any_of!("primary, master, leader, replica set, replicated"))
    }

    pub fn is_dead_letter_queue(&self) -> bool {
        self.name.has(any_of!("dead letter*, deadletter*, dlq*, dlx, poison, parking lot"))
    }

    /// Whether it serves the whole system, so that pictures often leave its links out.
    pub fn supports_others(&self) -> bool {
        matches!(self.kind, Kind::Observability | Kind::Identity | Kind::Secrets)
            || self.name.has(&SUPPORT_WORDS)
    }

    /// Whether it is a client of the people who run the system.
    pub fn is_operator(&self) -> bool {
        self.name.has(any_of!(
            "admin*, dba, operator*, ops, analyst*, developer*, engineer*, scientist*, cli"
        ))
    }

    /// Whether it is an app that is deployed or makes its pages on a server, and so more than a client.
    pub fn runs_on_server(&self) -> bool {
        is_scanned(&self.node.origin)
            || self.name.has(&kind::ON_SERVER)
            || self.responsibility.has(any_of!("server side, server rendered"))
    }

    pub fn is_managed(&self) -> bool {
        static NAMES: Vocabulary = Vocabulary::new(|| Phrases::of_names(&traits().managed));
        matches!(self.kind, Kind::Cdn | Kind::Function | Kind::External) || self.name.has(&NAMES)
    }

    /// Whether it is a ready-made product that keeps its own tables.
    pub fn has_own_schema(&self) -> bool {
        static NAMES: Vocabulary = Vocabulary::new(|| Phrases::of_names(&traits().own_schema));
        self.name.has(&NAMES)
    }

    /// Whether a person or a model gave it its kind.
    pub fn is_typed(&self) -> bool {
        self.node.kind() != Kind::Unspecified && !is_scanned(&self.node.origin)
    }

    /// Whether it is sure to be the store or broker that it seems. An "Online Store" and a "Live
    /// Stream" are not.
    pub fn is_certain(&self) -> bool {
        self.node.kind() != Kind::Unspecified
            || self.node.shape() == Shape::Cylinder
            || self.name.has(any_of!("db, dbs, database*, queue*, topic*, message broker"))
            || kind::technologies(&self.name).any(|kind| kind == self.kind)
    }

    pub fn needs_quorum(&self) -> bool {
        static NAMES: Vocabulary = Vocabulary::new(|| Phrases::of_names(&traits().quorum));
        self.name.has(&NAMES)
    }

    /// Whether it is a store or broker that clients may reach, or the library for one.
    pub fn serves_clients(&self) -> bool {
        static NAMES: Vocabulary = Vocabulary::new(|| Phrases::of_names(&traits().serves_clients));
        self.name.has(&NAMES)
    }
}

/// Whether an element was read from a deployment's files.
pub fn is_scanned(origin: &Option<Origin>) -> bool {
    origin.as_ref().is_some_and(charrette_diagram::origin::is_scanned)
}

fn stem(label: &str) -> String {
    let is_copy_word =
        |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) || COPY_WORDS.contains(word);
    let words = Words::of([label]);
    let kept = words.iter().filter(|word| !is_copy_word(word));
    let stem: String =
        kept.map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit())).collect();
    // "A" and "B" are no copies of each other.
    if stem.is_empty() { label.to_owned() } else { stem }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&short(&self.node.label))
    }
}

impl PartialEq for Part<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Part<'_> {}

impl Hash for Part<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}
