//! A database has one replica, though the services that use it have several.
//!
//! It leaves alone caches and indexes, managed stores, an unknown number of replicas, and what
//! `single-replica` reports.
//!
//! Source: AWS Well-Architected, REL11-BP02.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, verb};

pub const RULE: Rule = Rule {
    id: "no-standby",
    title: "Database with no standby",
    severity: Severity::Warning,
    check,
};

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_alone = |it: &&Part<'_>| {
        it.node.replicas == Some(1)
            && !it.is_replica()
            && !it.is_managed()
            && !design.has_standby(it)
    };
    let is_on_flow =
        |it: &Part<'_>| design.flows.iter().any(|flow| flow.needed.contains(&*it.node.id));
    let databases = design.parts_of(Kind::Database).filter(is_alone).filter(|it| !is_on_flow(it));
    databases.filter_map(|database| flaw(design, database)).collect()
}

fn flaw(design: &Design<'_>, database: &Part<'_>) -> Option<Flaw> {
    let users: Vec<_> = design.callers(database).filter(|it| it.node.replicas() > 1).collect();
    if users.is_empty() {
        return None;
    }
    let message = format!(
        "{database} has one replica. {} {} several, but {} no more available than {database} is.",
        list(&users),
        verb(users.len(), "has", "have"),
        verb(users.len(), "is", "are")
    );
    let fix = format!(
        "Run 2 replicas of {database}: a standby in another zone, with automatic failover."
    );
    Some(Flaw::new([database], message, fix))
}
