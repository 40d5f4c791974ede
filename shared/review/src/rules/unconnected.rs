//! A component has no link.
//!
//! It leaves alone notes and captions; a member of a group that has a link, or in which nothing has
//! one; a copy of a linked component; what serves everything, such as monitoring; what a scan found,
//! since files hide some calls; and a picture that leaves many links out.
//!
//! Source: Structurizr's disconnected element.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part, is_scanned};
use crate::wording::{list, verb};
use crate::words::any_of;

pub const RULE: Rule =
    Rule { id: "unconnected", title: "Unconnected component", severity: Severity::Warning, check };

/// More than this many are one finding, since they have one cause.
const MAX_SEPARATE: usize = 2;

fn check(design: &Design<'_>) -> Vec<Flaw> {
    if design.graph.links().is_empty() || design.is_sparse() {
        return Vec::new();
    }
    let loose = design.loose_parts().filter(|it| needs_link(it) && !is_shown_by_others(design, it));
    let loose: Vec<_> = loose.collect();
    if loose.len() > MAX_SEPARATE {
        vec![flaw(&loose)]
    } else {
        loose.chunks(1).map(flaw).collect()
    }
}

fn is_linked(design: &Design<'_>, index: usize) -> bool {
    design.graph.links_of(index).next().is_some()
}

fn needs_link(part: &Part<'_>) -> bool {
    let is_excused = part.supports_others()
        || part.kind == Kind::Job
        || is_scanned(&part.node.origin)
        || part.name.has(any_of!("future, planned, optional, todo, later, deprecated"));
    !is_excused && (part.is_typed() || is_plainly_a_component(part))
}

/// Untyped pictures show clients, caches, replicas and hosting for context, and captions in boxes.
fn is_plainly_a_component(part: &Part<'_>) -> bool {
    let label = &part.node.label;
    match part.kind {
        Kind::Service | Kind::Worker | Kind::Function => true,
        Kind::Database | Kind::Queue | Kind::Topic | Kind::Stream => {
            part.is_certain() && !part.is_replica()
        }
        Kind::Unspecified => {
            let is_name = label.len() > 2 && part.name.iter().count() <= 2;
            is_name
                && part.node.group.is_empty()
                && charrette_catalogue::technology(label).is_none()
        }
        _ => false,
    }
}

/// Whether it is in a panel that has no links, or is one member of something whose links are drawn.
fn is_shown_by_others(design: &Design<'_>, part: &Part<'_>) -> bool {
    let members =
        if part.node.group.is_empty() { &[] } else { design.graph.members(&part.node.group) };
    let mut linked = members.iter().filter(|&&it| is_linked(design, it)).peekable();
    let is_in_panel = members.len() > 1 && linked.peek().is_none();
    let is_alike = |&other: &usize| {
        part.node.kind() == Kind::Unspecified
            && design.parts[other].name.iter().next() == part.name.iter().next()
    };
    is_in_panel
        || linked.any(is_alike)
        || design.copies(part).any(|copy| is_linked(design, copy.index))
}

fn flaw(parts: &[&Part<'_>]) -> Flaw {
    let (names, them) = (list(parts), verb(parts.len(), "it", "them"));
    let message = format!(
        "{names} {} no link. Either the design leaves out who uses {them}, or nothing needs \
         {them}.",
        verb(parts.len(), "has", "have")
    );
    Flaw::new(
        parts.iter().copied(),
        message,
        format!("Connect {names} to what uses {them}, or remove {them}."),
    )
}
