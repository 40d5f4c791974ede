//! A client calls a service directly, though a gateway stands in front of that service.
//!
//! It leaves alone sockets, uploads, sign-in services and operators' own tools.
//!
//! Source: Threagile, `unguarded-access-from-internet`.

use std::collections::HashMap;

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::no_gateway::{LONG_LIVED, services_called};
use super::{Flaw, Rule};
use crate::design::{Design, Part};

pub const RULE: Rule =
    Rule { id: "bypassed-gateway", title: "Gateway bypassed", severity: Severity::Warning, check };

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let gateways = design.parts_of(Kind::Gateway).filter(|it| !it.name.has(&LONG_LIVED));
    let behind: HashMap<_, _> =
        gateways.flat_map(|gateway| design.callees(gateway).map(move |it| (it, gateway))).collect();
    let mut flaws = Vec::new();
    for client in
        design.parts_of(Kind::Client).filter(|it| !it.runs_on_server() && !it.is_operator())
    {
        for service in services_called(design, client) {
            flaws.extend(behind.get(service).map(|gateway| flaw(client, service, gateway)));
        }
    }
    flaws
}

fn flaw(client: &Part<'_>, service: &Part<'_>, gateway: &Part<'_>) -> Flaw {
    let message = format!(
        "{client} calls {service} directly, past {gateway}, so those requests miss the gateway's \
         sign-in and rate limits."
    );
    let fix = format!(
        "Send those calls through {gateway}, and let {service} take requests from it alone."
    );
    Flaw::new([client, service, gateway], message, fix)
}
