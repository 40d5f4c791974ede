//! A database or search index grows by ten terabytes a year or more, or a cache by one, and the
//! design does not say what is deleted or how it is split.
//!
//! It leaves alone object stores, warehouses and brokers, which are made for it or expire by default.

use charrette_diagram::quantity;
use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::Design;
use crate::load::yearly_growth;
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "unbounded-growth", title: "Growth with no end", severity: Severity::Hint, check };

static BOUNDS: Vocabulary = vocabulary!(
    "retention, retain*, ttl, expir*, evict*, archiv*, purg*, prun*, shard*, partition*, tiered, \
     cold, downsampl*, compact*"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let growing = yearly_growth(design).filter_map(|(id, bytes)| Some((design.part(id)?, bytes)));
    let flaws: Vec<_> = growing
        .filter(|(store, bytes)| match store.kind {
            Kind::Database | Kind::Search => *bytes >= 1e13,
            Kind::Cache => *bytes >= 1e12,
            _ => false,
        })
        .filter(|(store, _)| !store.says(&BOUNDS))
        .map(|(store, bytes)| {
            let message = format!(
                "{store} grows by {} a year, and the design does not say what is deleted or how \
                 it is split.",
                quantity::bytes(bytes)
            );
            let fix = format!(
                "Decide how long {store} keeps its data, and move what is older to an object \
                 store or shard it."
            );
            Flaw::new([store], message, fix)
        })
        .collect();
    if flaws.is_empty() || design.document().has(&BOUNDS) { Vec::new() } else { flaws }
}
