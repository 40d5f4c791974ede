//! One request waits on ten or more calls over the same link.
//!
//! It leaves alone steps that nobody waits for, a client's own requests, caches and object stores,
//! and calls that are said to be batched or parallel.

use charrette_diagram::quantity;
use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::Design;
use crate::wording::short;
use crate::words::{Vocabulary, Words, vocabulary};

pub const RULE: Rule = Rule {
    id: "chatty-call",
    title: "Many calls for one request",
    severity: Severity::Hint,
    check,
};

const LEAST_TIMES: f64 = 10.0;
static TOGETHER: Vocabulary =
    vocabulary!("batch*, bulk, parallel, concurrent*, pipelin*, fan*, scatter*, multi*");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let steps =
        design.flows.iter().flat_map(|it| it.forward_steps().map(move |step| (it.flow, step)));
    let repeated = steps.filter(|(_, it)| {
        it.is_awaited
            && it.times() >= LEAST_TIMES
            && !Words::of([&*it.step.text, &it.edge.label]).has(&TOGETHER)
    });
    let calls = repeated.filter_map(|(flow, it)| {
        Some((design.part(&it.edge.source)?, design.part(&it.edge.target)?, flow, it.times()))
    });
    calls
        .filter(|(caller, callee, ..)| {
            caller.kind == Kind::Service
                && design.answers_requests(caller)
                && matches!(callee.kind, Kind::Service | Kind::Database | Kind::External)
        })
        .unique_by(|(caller, callee, ..)| (caller.index, callee.index))
        .map(|(caller, callee, flow, times)| {
            let message = format!(
                "In the flow “{}”, {caller} calls {callee} {} times for one request, and each \
                 round trip adds to the wait.",
                short(&flow.title),
                quantity::number(times)
            );
            Flaw::new(
                [caller, callee],
                message,
                format!("Ask {callee} for all of it in one batched call."),
            )
        })
        .collect()
}
