//! A request waits on a system that someone else runs, and the design does not say what happens
//! when that is slow.
//!
//! It leaves alone calls from workers, payments and sign-in, which cannot be put off, trackers,
//! sketches in which every arrow is solid, and designs that speak of a timeout or a fallback.
//!
//! Sources: AWS Well-Architected, REL05-BP01 and BP05; microFreshener's wobbly interaction.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::slow_work_inline::is_slow;
use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule = Rule {
    id: "third-party-inline",
    title: "Request waits on a third party",
    severity: Severity::Hint,
    check,
};

static GUARDS: Vocabulary = vocabulary!(
    "timeout*, time out, times out, deadline*, fallback*, fall back, falls back, circuit, \
     breaker*, degrad*"
);
static CANNOT_WAIT: Vocabulary = vocabulary!(
    "pay*, psp, card*, bank*, stripe, adyen, braintree, acquirer*, checkout, login, sign in, \
     auth*, oauth*, sso, identity, \
     analytics, mixpanel, segment, amplitude, posthog"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let externals =
        design.parts_of(Kind::External).filter(|it| !it.name.has(&CANNOT_WAIT) && !is_slow(it));
    let flaws: Vec<_> = externals.filter_map(|external| flaw(design, external)).collect();
    if flaws.is_empty() || design.document().has(&GUARDS) { Vec::new() } else { flaws }
}

fn flaw(design: &Design<'_>, external: &Part<'_>) -> Option<Flaw> {
    let calls = design
        .calls_to(external)
        .filter(|it| !it.label.has(&GUARDS) && !it.label.has(&CANNOT_WAIT));
    let callers = calls.map(|link| design.source(link)).unique();
    let callers: Vec<_> = callers
        .filter(|it| {
            it.is_compute()
                && design.says_who_waits(it)
                && design.only_answers_requests(it)
                && !it.says(&GUARDS)
        })
        .collect();
    if callers.is_empty() {
        return None;
    }
    let message = format!(
        "{} {} on {external} while answering a request, so those requests hang whenever that \
         third party is slow.",
        list(&callers),
        verb(callers.len(), "waits", "wait")
    );
    let fix = format!(
        "Give the call to {external} a timeout and a fallback, such as a cached answer, and say \
         so in its label."
    );
    Some(Flaw::new(callers.into_iter().chain([external]), message, fix))
}
