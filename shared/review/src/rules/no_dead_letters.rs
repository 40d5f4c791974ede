//! A work queue has nowhere to put a message that keeps failing, though another queue does.
//!
//! It leaves alone topics and streams, and designs that draw no dead-letter queue at all, where
//! nothing can be told from a missing one.
//!
//! Source: AWS Well-Architected, REL05-BP04.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::list;
use crate::words::any_of;

pub const RULE: Rule =
    Rule { id: "no-dead-letters", title: "No dead-letter path", severity: Severity::Hint, check };

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let Some(example) = design.parts.iter().find(|it| it.is_dead_letter_queue()) else {
        return Vec::new();
    };
    let mut is_covered = vec![false; design.parts.len()];
    for dead_letters in design.parts.iter().filter(|it| it.is_dead_letter_queue()) {
        design.neighbours(dead_letters).for_each(|it| is_covered[it.index] = true);
    }
    let has_path = |queue: &Part<'_>| {
        is_covered[queue.index] || design.neighbours(queue).any(|it| is_covered[it.index])
    };
    let queues = design.parts_of(Kind::Queue).filter(|it| !it.says(any_of!("dead letter*, dlq*")));
    let queues: Vec<_> =
        queues.filter(|it| design.neighbours(it).next().is_some() && !has_path(it)).collect();
    if queues.is_empty() || !is_covered.contains(&true) {
        return Vec::new();
    }
    let names = list(&queues);
    let message = format!(
        "The design has {example}, but no such path from {names}. A message that always fails \
         there is retried for ever, or dropped unseen."
    );
    vec![Flaw::new(queues, message, format!("Give {names} a retry limit and a dead-letter queue."))]
}
