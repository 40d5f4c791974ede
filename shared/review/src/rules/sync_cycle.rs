//! Services call each other in a circle, and each waits for the answer.
//!
//! It leaves alone replies drawn as arrows, two-way arrows, webhooks, replication, and circles that
//! pass through anything but the system's own services.
//!
//! Source: Arcan's cyclic dependency.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part, strongly_connected};
use crate::wording::list;
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "sync-cycle", title: "Circular calls", severity: Severity::Error, check };

/// An untyped part that only its language shows to be code may be a page that is pushed updates.
static BACKENDS: Vocabulary =
    vocabulary!("service*, microservice*, svc, api, backend, lambda, function*");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_service = |part: &Part<'_>| {
        matches!(part.kind, Kind::Service | Kind::Function)
            && (part.is_typed() || part.name.has(&BACKENDS))
    };
    let callees = |part: &Part<'_>| {
        let calls =
            design.calls_from(part).filter(|it| it.is_directed() && is_service(design.target(it)));
        calls.filter(|_| is_service(part)).map(|link| link.to).collect()
    };
    let callees: Vec<_> = design.parts.iter().map(callees).collect();
    let cycles = strongly_connected(&callees).into_iter().filter(|members| members.len() > 1);
    let cycles =
        cycles.map(|members| members.into_iter().map(|index| &design.parts[index]).collect_vec());
    // Copies of one service that talk to each other are a cluster.
    cycles.filter(|members| !members.iter().map(|it| &it.stem).all_equal()).map(flaw).collect()
}

fn flaw(members: Vec<&Part<'_>>) -> Flaw {
    let message = format!(
        "{} call each other in a circle, each waiting for the answer. When one slows down the \
         others run out of connections waiting for it, and none can be restarted or released alone.",
        list(&members)
    );
    let fix = "Make one direction an event that nobody waits for, or move what they share into \
               one of them.";
    Flaw::new(members, message, fix.to_owned())
}
