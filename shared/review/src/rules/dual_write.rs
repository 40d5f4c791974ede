//! A service writes its database and publishes an event, as two steps that can part.
//!
//! It leaves alone designs with an outbox or change data capture, work queues, and events that may
//! be lost, such as clicks. All such services are one finding, since one pattern mends them.
//!
//! Source: the Transactional Outbox pattern.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{BrokerUse, Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "dual-write", title: "Write and publish apart", severity: Severity::Hint, check };

static SAFE: Vocabulary =
    vocabulary!("outbox, cdc, change data capture, debezium, event sourc*, event store, reconcil*");
static EVENTS: Vocabulary = vocabulary!("event, events");
static MAY_BE_LOST: Vocabulary = vocabulary!(
    "analytic*, click*, view*, telemetry, metric*, log, logs, tracking, activity, presence, \
     typing, location*, invalidat*"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let services: Vec<_> =
        design.parts_of(Kind::Service).filter(|it| writes_both(design, it)).collect();
    if services.is_empty()
        || design.parts.iter().any(|it| it.says(&SAFE))
        || design.document().has(&SAFE)
    {
        return Vec::new();
    }
    let message = format!(
        "{} {} a database and {} an event as two steps. A crash between them leaves a change that \
         no consumer hears of, or an event for a change that never happened.",
        list(&services),
        verb(services.len(), "writes", "each write"),
        verb(services.len(), "publishes", "publish")
    );
    let fix =
        "Write the event to an outbox table in the same transaction, and have a relay publish it.";
    vec![Flaw::new(services, message, fix.to_owned())]
}

fn carries_events(broker: &Part<'_>) -> bool {
    matches!(broker.kind, Kind::Topic | Kind::Stream)
        || (broker.kind == Kind::Queue && broker.name.has(&EVENTS))
}

fn writes_both(design: &Design<'_>, service: &Part<'_>) -> bool {
    let links = || design.links_from(service).map(|link| (link, design.target(link)));
    links().any(|(link, target)| target.kind == Kind::Database && link.writes())
        && links().any(|(link, target)| {
            carries_events(target)
                && link.broker_use(service) == BrokerUse::Publishes
                && !target.name.has(&MAY_BE_LOST)
                && !link.label.has(&MAY_BE_LOST)
                && !service.name.has(&MAY_BE_LOST)
        })
        && links().all(|(link, _)| !link.label.has(&SAFE))
}
