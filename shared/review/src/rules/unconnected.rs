//! A component has no link.
//!
//! It leaves alone notes; a member of a group that has a link, or in which nothing has one; a copy
//! of a linked component; what serves everything, such as monitoring; and a picture that leaves
//! most links out.
//!
//! Source: Structurizr's disconnected element.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};

pub const RULE: Rule =
    Rule { id: "unconnected", title: "Unconnected component", severity: Severity::Warning, check };

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_linked = |index: usize| design.graph.links_of(index).next().is_some();
    let loose =
        design.parts.iter().filter(|it| !is_linked(it.index) && !design.is_linked_by_group(it));
    let loose: Vec<_> = loose.collect();
    let leaves_links_out = loose.len() > 2 && loose.len() * 3 > design.parts.len();
    if design.graph.links().is_empty() || leaves_links_out {
        return Vec::new();
    }
    let is_in_panel = |part: &Part<'_>| {
        let members = design.graph.members(&part.node.group);
        !part.node.group.is_empty() && members.len() > 1 && !members.iter().any(|&it| is_linked(it))
    };
    let has_linked_copy = |part: &Part<'_>| design.copies(part).any(|copy| is_linked(copy.index));
    let is_excused = |part: &Part<'_>| {
        part.supports_others()
            || part.kind == Kind::Job
            || is_in_panel(part)
            || has_linked_copy(part)
    };
    loose.into_iter().filter(|part| !is_excused(part)).map(flaw).collect()
}

fn flaw(part: &Part<'_>) -> Flaw {
    let message =
        format!("{part} has no link. Either the design lacks one, or nothing needs {part}.");
    Flaw::new([part], message, format!("Connect {part} to what uses it, or remove it."))
}
