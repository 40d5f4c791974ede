//! A cache or search index holds the only copy of its data: nothing that it is linked with, however
//! indirectly, keeps any.
//!
//! It leaves alone sessions, counters, locks and logs. A cache needs no link of its own to the
//! database, since its users fill it.
//!
//! Source: AWS Well-Architected, REL09-BP01.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule = Rule {
    id: "cache-without-source",
    title: "Cache with no source",
    severity: Severity::Warning,
    check,
};

static DISPOSABLE: Vocabulary = vocabulary!(
    "session*, lock*, counter*, count*, rate, limit*, presence, online, token*, queue*, pub sub, \
     pubsub, broker, cart*, leaderboard*, log, logs, logging, metric*, trace*, temporar*, \
     ephemeral, ttl, expir*, persist*, durab*, aof, dedup*, idempoten*"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    // Whatever is no plain code or proxy may hold the data, and so may what is unknown.
    let may_hold_data = |part: &&Part<'_>| {
        let holds_none = matches!(part.kind, Kind::Client | Kind::Cache | Kind::Search);
        design.is_linked_by_group(part) || !(holds_none || part.is_compute() || part.is_proxy())
    };
    let mut has_source = vec![false; design.parts.len()];
    let mut waiting: Vec<_> = design.parts.iter().filter(may_hold_data).collect();
    while let Some(part) = waiting.pop() {
        if !std::mem::replace(&mut has_source[part.index], true) {
            waiting.extend(design.neighbours(part));
        }
    }

    let is_copy = |part: &&Part<'_>| match part.kind {
        // Redis is often chosen as the store itself, and then it is not called a cache.
        Kind::Cache => part.node.label.to_lowercase().contains("cache"),
        kind => kind == Kind::Search,
    };
    let copies = design
        .parts
        .iter()
        .filter(is_copy)
        .filter(|it| !has_source[it.index] && !it.says(&DISPOSABLE));
    let is_kept = |it: &&Part<'_>| {
        design.links_to(it).next().is_some()
            && design.links_to(it).all(|link| !link.label.has(&DISPOSABLE))
    };
    copies.filter(is_kept).map(flaw).collect()
}

fn flaw(copy: &Part<'_>) -> Flaw {
    let message = format!(
        "Nothing that is linked with {copy} keeps its data, so what it evicts or loses cannot be \
         rebuilt."
    );
    Flaw::new([copy], message, format!("Add the database that {copy} is filled from."))
}
