//! A client calls a service that has several replicas, with nothing to choose between them.
//!
//! It leaves alone calls between services, which a platform or mesh balances; managed runtimes;
//! designs that draw no balancer at all; and what `bypassed-gateway` reports.
//!
//! Source: microSecEnD's rule R03.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::list;
use crate::words::any_of;

pub const RULE: Rule = Rule {
    id: "unbalanced-replicas",
    title: "Replicas with no balancer",
    severity: Severity::Hint,
    check,
};

fn check(design: &Design<'_>) -> Vec<Flaw> {
    if design.parts_of(Kind::LoadBalancer).next().is_none() {
        return Vec::new();
    }
    let services =
        design.parts_of(Kind::Service).filter(|it| it.node.replicas() > 1 && !it.is_managed());
    services.filter_map(|service| flaw(design, service)).collect()
}

fn flaw(design: &Design<'_>, service: &Part<'_>) -> Option<Flaw> {
    let clients: Vec<_> = design
        .callers(service)
        .filter(|it| it.kind == Kind::Client && !it.runs_on_server())
        .collect();
    if clients.is_empty()
        || design.callers(service).any(Part::is_proxy)
        || service.says(any_of!("balanc*"))
    {
        return None;
    }
    let message = format!(
        "{service} has {} replicas, and nothing spreads the calls from {} over them or steers \
         round one that is down.",
        service.node.replicas(),
        list(&clients)
    );
    let fix = format!("Put a load balancer with health checks in front of {service}.");
    Some(Flaw::new([service], message, fix))
}
