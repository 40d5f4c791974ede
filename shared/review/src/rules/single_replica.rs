//! A flow cannot run without a component that has one replica.
//!
//! It leaves alone an unknown number of replicas, managed services, clients and jobs, and a
//! component whose standby is drawn.
//!
//! Source: AWS Well-Architected, REL11-BP02.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use indexmap::IndexMap;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, short, verb};

pub const RULE: Rule = Rule {
    id: "single-replica",
    title: "Single point of failure",
    severity: Severity::Warning,
    check,
};

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let mut flows: IndexMap<_, Vec<_>> = IndexMap::new();
    for trace in &design.flows {
        let needed = trace.needed.iter().filter_map(|id| design.part(id));
        for part in needed.filter(|part| part.node.replicas == Some(1)) {
            flows.entry(part).or_default().push(trace.flow.title.as_str());
        }
    }
    flows.retain(|part, _| {
        !matches!(part.kind, Kind::Client | Kind::Job | Kind::Worker)
            && !part.is_managed()
            && !design.has_standby(part)
    });
    flows.into_iter().map(|(part, titles)| flaw(part, &titles)).collect()
}

fn flaw(part: &Part<'_>, flows: &[&str]) -> Flaw {
    let message = format!(
        "{part} has one replica, and {} {} {} whenever it fails or restarts.",
        verb(flows.len(), "the flow", "the flows"),
        list(flows.iter().map(|title| format!("“{}”", short(title)))),
        verb(flows.len(), "stops", "stop")
    );
    let fix = if part.needs_quorum() || part.is_broker() {
        format!("Run 3 replicas of {part}, in different zones.")
    } else if part.is_store() {
        format!("Run 2 replicas of {part}: a standby in another zone, with automatic failover.")
    } else {
        format!("Run at least 2 replicas of {part}, in different zones.")
    };
    Flaw::new([part], message, fix)
}
