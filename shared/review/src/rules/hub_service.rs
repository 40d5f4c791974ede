//! A service is called by four or more services and calls four or more others.
//!
//! It leaves alone gateways, brokers, orchestrators, and services that all others lean on.
//!
//! Source: Arcan's hub-like dependency.

use charrette_proto::design::v1::Severity;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::words::any_of;

pub const RULE: Rule =
    Rule { id: "hub-service", title: "Hub service", severity: Severity::Hint, check };

const LEAST_EACH_WAY: usize = 4;

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let services = design.parts.iter().filter(|it| it.is_business_service());
    services.filter_map(|service| flaw(design, service)).collect()
}

fn flaw(design: &Design<'_>, hub: &Part<'_>) -> Option<Flaw> {
    let callers = design.callers(hub).filter(|it| it.is_business_service()).count();
    let callees = design.callees(hub).filter(|it| it.is_business_service()).count();
    if callers.min(callees) < LEAST_EACH_WAY
        || hub.says(any_of!("orchestrat*, saga, workflow*, router, bff, aggregat*"))
    {
        return None;
    }
    let message = format!(
        "{callers} services call {hub}, and it calls {callees} others. A fault in any of those \
         reaches all its callers, and most changes will touch it."
    );
    let fix = format!(
        "Split {hub} by what its callers use, or let them follow its events instead of calling it."
    );
    Some(Flaw::new([hub], message, fix))
}
