//! The rules. Each is a file that says what it finds, what it leaves alone, and its source.

mod analytics_on_primary;
mod bypassed_gateway;
mod cache_without_source;
mod chatty_call;
mod dangling_queue;
mod dual_write;
mod even_quorum;
mod exposed_store;
mod hub_service;
mod large_payload;
mod long_sync_chain;
mod no_dead_letters;
mod no_gateway;
mod no_standby;
mod public_store;
mod shared_database;
mod single_replica;
mod single_zone;
mod slow_work_inline;
mod sync_cycle;
mod third_party_inline;
mod unbalanced_replicas;
mod unbounded_growth;
mod unconnected;
mod write_to_replica;

use charrette_proto::design::v1::{Finding, Severity};
use itertools::Itertools;

use crate::design::{Design, Part};

/// Every rule, the most severe first.
pub static RULES: &[Rule] = &[
    exposed_store::RULE,
    public_store::RULE,
    sync_cycle::RULE,
    dangling_queue::RULE,
    write_to_replica::RULE,
    shared_database::RULE,
    single_replica::RULE,
    no_standby::RULE,
    single_zone::RULE,
    even_quorum::RULE,
    slow_work_inline::RULE,
    long_sync_chain::RULE,
    no_gateway::RULE,
    bypassed_gateway::RULE,
    cache_without_source::RULE,
    large_payload::RULE,
    unconnected::RULE,
    third_party_inline::RULE,
    dual_write::RULE,
    no_dead_letters::RULE,
    unbalanced_replicas::RULE,
    analytics_on_primary::RULE,
    chatty_call::RULE,
    unbounded_growth::RULE,
    hub_service::RULE,
];

/// One thing that a review looks for.
#[derive(Debug)]
pub struct Rule {
    /// It never changes, since decisions and scripts name it.
    pub id: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    check: fn(&Design<'_>) -> Vec<Flaw>,
}

/// What a rule says about one place in a design.
struct Flaw {
    ids: Vec<String>,
    message: String,
    fix: String,
}

impl Flaw {
    fn new<'a>(
        parts: impl IntoIterator<Item = &'a Part<'a>>,
        message: String,
        fix: String,
    ) -> Self {
        Self {
            ids: parts.into_iter().unique().map(|part| part.node.id.clone()).collect(),
            message,
            fix,
        }
    }
}

/// Every finding, accepted or not, in the order of the rules.
pub fn check(design: &Design<'_>) -> Vec<Finding> {
    let findings = |rule: &'static Rule| {
        (rule.check)(design).into_iter().map(|Flaw { ids, message, fix }| Finding {
            rule: rule.id.to_owned(),
            title: rule.title.to_owned(),
            severity: rule.severity.into(),
            message,
            fix,
            ids,
            accepted_by: String::new(),
        })
    };
    RULES.iter().flat_map(findings).collect()
}
