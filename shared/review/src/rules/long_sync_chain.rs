//! A request passes through more than three services, each waiting for the next.
//!
//! Proxies do not count, nor do services that all others lean on, such as sign-in. A service is in
//! one finding at most, and circles are left to `sync-cycle`. A scan, or a sketch in which every
//! arrow is solid, does not show which calls one request makes.
//!
//! Source: AWS Well-Architected, REL04-BP02.

use charrette_proto::design::v1::Severity;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part, strongly_connected};

pub const RULE: Rule = Rule {
    id: "long-sync-chain",
    title: "Long chain of calls",
    severity: Severity::Warning,
    check,
};

const MAX_SERVICES: usize = 3;
const SHOWN: usize = 8;

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let callees = |part: &Part<'_>| {
        let is_on_path = part.is_business_service()
            && design.answers_requests(part)
            && design.says_who_waits(part);
        let calls = design.calls_from(part).filter(|it| is_on_path && it.is_directed());
        calls.filter(|it| design.target(it).is_business_service()).map(|it| it.to).collect()
    };
    let callees: Vec<Vec<_>> = design.parts.iter().map(callees).collect();
    let outside_cycles = strongly_connected(&callees).into_iter().filter(|set| set.len() == 1);
    let callers_first: Vec<_> = outside_cycles.flatten().collect();

    // For each service, the length of the longest chain from it, and the next service on that.
    let mut chains = vec![(0, None); callees.len()];
    for &service in callers_first.iter().rev() {
        let next = callees[service].iter().copied().filter(|&it| chains[it].0 > 0);
        let next = next.min_by_key(|&it| std::cmp::Reverse(chains[it].0));
        chains[service] = (1 + next.map_or(0, |it| chains[it].0), next);
    }

    // Chains that join share a cause, so a service is in one finding at most.
    let mut reported = vec![false; callees.len()];
    let mut flaws = Vec::new();
    for start in (0..chains.len()).sorted_by_key(|&it| std::cmp::Reverse(chains[it].0)) {
        let chain = || std::iter::successors(Some(start), |&it| chains[it].1);
        if chains[start].0 > MAX_SERVICES && chain().all(|it| !reported[it]) {
            chain().for_each(|it| reported[it] = true);
            flaws.push(flaw(chain().map(|it| &design.parts[it]).collect()));
        }
    }
    flaws
}

fn flaw(chain: Vec<&Part<'_>>) -> Flaw {
    let rest = if chain.len() > SHOWN { " → …" } else { "" };
    let message = format!(
        "A request waits on {} services in a row: {}{rest}. Their delays add up, and it fails if \
         any one of them does.",
        chain.len(),
        chain.iter().take(SHOWN).join(" → ")
    );
    let fix = "Make the later steps events, or keep a copy of the data that they supply nearer to the \
         start.";
    Flaw::new(chain, message, fix.to_owned())
}
