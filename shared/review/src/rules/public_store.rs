//! A database, cache or search index is inside a public subnet or a DMZ.
//!
//! It leaves alone groups that are no network boundary, such as "Public Cloud" and "Public API",
//! and a private boundary inside a public one.
//!
//! Source: AWS Well-Architected, SEC05-BP01.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::short;
use crate::words::{Vocabulary, Words, any_of, vocabulary};

pub const RULE: Rule = Rule {
    id: "public-store",
    title: "Store in a public network",
    severity: Severity::Error,
    check,
};

static PUBLIC: Vocabulary = vocabulary!(
    "public subnet*, public network, public zone, public tier, public vlan, subnet public, dmz, \
     internet facing"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_private =
        |it: &&Part<'_>| matches!(it.kind, Kind::Database | Kind::Cache | Kind::Search);
    design.parts.iter().filter(is_private).filter_map(|store| flaw(design, store)).collect()
}

fn flaw(design: &Design<'_>, store: &Part<'_>) -> Option<Flaw> {
    let groups = design.graph.groups_around(store.node).map(|it| (it, Words::of([&*it.label])));
    let (group, _) = groups
        .take_while(|(_, label)| !label.has(any_of!("private, non public, internal, isolated")))
        .find(|(_, label)| label.has(&PUBLIC) || label.iter().eq(["public"]))?;
    if store.serves_clients() || !store.is_certain() {
        return None;
    }
    let message = format!(
        "{store} is inside {}, so one wrong firewall rule opens its data to the internet.",
        short(&group.label)
    );
    let fix = format!("Move {store} to a private network that only its own services can reach.");
    Some(Flaw::new([store], message, fix))
}
