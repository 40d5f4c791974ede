//! A client calls a service directly, though a gateway stands in front of that service.
//!
//! It leaves alone sockets, uploads, sign-in services and operators' own tools.
//!
//! Source: Threagile, `unguarded-access-from-internet`.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::no_gateway::services_called;
use super::{Flaw, Rule};
use crate::design::{Design, Part};

pub const RULE: Rule =
    Rule { id: "bypassed-gateway", title: "Gateway bypassed", severity: Severity::Warning, check };

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let clients =
        design.parts_of(Kind::Client).filter(|it| !it.runs_on_server() && !it.is_operator());
    let flaws = |client| {
        services_called(design, client).into_iter().filter_map(move |it| flaw(design, client, it))
    };
    clients.flat_map(flaws).collect()
}

fn flaw(design: &Design<'_>, client: &Part<'_>, service: &Part<'_>) -> Option<Flaw> {
    let gateway = design.callers(service).find(|it| it.kind == Kind::Gateway)?;
    let message = format!(
        "{client} calls {service} directly, past {gateway}, so those requests miss the gateway's \
         sign-in and rate limits."
    );
    let fix = format!(
        "Send those calls through {gateway}, and let {service} take requests from it alone."
    );
    Some(Flaw::new([client, service, gateway], message, fix))
}
