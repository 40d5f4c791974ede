//! A step puts a megabyte or more into a database, a cache or a broker.
//!
//! It leaves alone object stores and warehouses, and batches of small records.
//!
//! Source: the Claim Check pattern.

use charrette_diagram::quantity;
use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::Design;
use crate::wording::short;
use crate::words::{Words, any_of};

pub const RULE: Rule =
    Rule { id: "large-payload", title: "Large payload", severity: Severity::Warning, check };

const MAX_BYTES: f64 = 1e6;

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let steps =
        design.flows.iter().flat_map(|it| it.forward_steps().map(move |step| (it.flow, step)));
    let large = steps.filter(|(_, it)| {
        it.step.bytes() >= MAX_BYTES
            && !Words::of([&*it.step.text, &it.edge.label])
                .has(any_of!("batch*, bulk, rows, records"))
    });
    let large =
        large.filter_map(|(flow, it)| Some((design.part(&it.edge.target)?, flow, it.step.bytes())));
    large
        .filter(|(store, ..)| {
            matches!(store.kind, Kind::Database | Kind::Cache) || store.is_broker()
        })
        .unique_by(|(store, ..)| store.index)
        .map(|(store, flow, bytes)| {
            let message = format!(
                "The flow “{}” puts {} into {store} each time. Values that large crowd out its \
                 memory, slow its replication, and may be over its limit.",
                short(&flow.title),
                quantity::bytes(bytes)
            );
            let fix = format!("Keep the content in an object store, and only its key in {store}.");
            Flaw::new([store], message, fix)
        })
        .collect()
}
