//! Every replica of a component is in one availability zone.
//!
//! It leaves alone designs that draw no zones, managed services, and a component that has a copy
//! or a standby in another zone.
//!
//! Source: AWS Well-Architected, REL10-BP01.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Group;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::short;
use crate::words::{Words, any_of};

pub const RULE: Rule = Rule {
    id: "single-zone",
    title: "All replicas in one zone",
    severity: Severity::Warning,
    check,
};

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let replicated = design.parts.iter().filter(|part| part.node.replicas() > 1);
    replicated.filter_map(|part| flaw(design, part)).collect()
}

fn flaw(design: &Design<'_>, part: &Part<'_>) -> Option<Flaw> {
    let zone = design.graph.groups_around(part.node).find(|group| is_zone(group))?;
    if part.is_managed() || design.has_standby(part) {
        return None;
    }
    let message = format!(
        "All {} replicas of {part} are in {}, so they fail together when that zone does.",
        part.node.replicas(),
        short(&zone.label)
    );
    Some(Flaw::new([part], message, format!("Spread {part} over at least two zones.")))
}

fn is_zone(group: &Group) -> bool {
    let label = Words::of([&*group.label]);
    // As in `eu-west-1a`.
    let is_zone_id = |word: &str| matches!(word.as_bytes(), [b'1'..=b'9', b'a'..=b'f']);
    let is_named = label.has(any_of!(
        "availability zone, az, az1, az2, az3, zone a, zone b, zone c, zone 1, zone 2, \
                 zone 3"
    ));
    (is_named || label.iter().next_back().is_some_and(is_zone_id))
        && !label.has(any_of!("multi*, across, and"))
}
