//! A queue, topic or stream has no producer, or no consumer.
//!
//! It leaves alone dead-letter queues, topics that notify people, consumers that are drawn pointing
//! at the broker, links that do not say which of the two they are, and pictures with few links.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{BrokerUse, Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule = Rule {
    id: "dangling-queue",
    title: "Queue with a missing end",
    severity: Severity::Error,
    check,
};

/// Their readers are people, or are not part of a design.
static READ_ELSEWHERE: Vocabulary =
    vocabulary!("alert*, alarm*, notification*, notif*, sns, audit*, archive*, firehose");

/// A timer or the cloud itself sends to these.
static FED_ELSEWHERE: Vocabulary = vocabulary!("eventbridge, event grid, schedul*, cron");
/// One program both writes and reads these.
static PRIVATE: Vocabulary = vocabulary!("history, offset*, changelog, internal, config*");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    if design.is_sparse() {
        return Vec::new();
    }
    let brokers = design.parts.iter().filter(|it| it.is_broker() && !design.is_linked_by_group(it));
    let brokers = brokers.filter(|it| it.is_typed() || (it.is_certain() && !it.name.has(&PRIVATE)));
    // One of several brokers in a cluster may have its links drawn on another.
    let brokers =
        brokers.filter(|it| !it.is_dead_letter_queue() && design.copies(it).next().is_none());
    brokers.filter_map(|broker| flaw(design, broker)).collect()
}

fn flaw(design: &Design<'_>, broker: &Part<'_>) -> Option<Flaw> {
    if design.graph.links_of(broker.index).any(|link| link.from.and(link.to).is_none()) {
        return None;
    }
    let (mut producers, mut consumers) = (Vec::new(), Vec::new());
    for link in design.links_to(broker) {
        match link.broker_use(design.source(link)) {
            BrokerUse::Publishes => producers.push(design.source(link)),
            BrokerUse::Consumes => consumers.push(design.source(link)),
            // Whichever it is, a broker with one link lacks the other.
            BrokerUse::Either if design.neighbours(broker).count() == 1 => {
                producers.push(design.source(link));
            }
            BrokerUse::Either | BrokerUse::Unknown => return None,
        }
    }
    for link in design.links_from(broker) {
        let target = design.target(link);
        if !link.is_directed() {
            return None;
        } else if !target.is_dead_letter_queue()
            && (target.kind == Kind::Worker || !target.supports_others())
        {
            consumers.push(target);
        }
    }
    let [producers, consumers] =
        [producers, consumers].map(|it| it.into_iter().unique().collect_vec());
    let (message, fix) = match (producers.len(), consumers.len()) {
        (count @ 1.., 0) if !broker.name.has(&READ_ELSEWHERE) => (
            format!(
                "{} {} to {broker}, and nothing reads from it. Its messages pile up or expire, \
                 and the work is never done.",
                list(producers),
                verb(count, "sends", "send")
            ),
            format!("Connect the consumer of {broker}, or remove it."),
        ),
        (0, count @ 1..) if !broker.name.has(&FED_ELSEWHERE) => (
            format!(
                "{} {} from {broker}, and nothing sends to it, so that work never starts.",
                list(consumers),
                verb(count, "reads", "read")
            ),
            format!("Connect the producer of {broker}, or remove it."),
        ),
        _ => return None,
    };
    Some(Flaw::new([broker], message, fix))
}
