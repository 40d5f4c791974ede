//! A change as a sentence for people.

use charrette_proto::canvas::v1::{Change, DecisionDelta, Room};
use charrette_proto::diagram::v1::{Direction, Edge, Group, Node};

use crate::document::is_accepted;
use crate::fields::Content;
use crate::graph::is_note;
use crate::lists::{Delta, Entry};
use crate::wording::link_name;
use crate::{count, quote};

/// Up to this many things of a kind are named. More are counted.
const NAMED: usize = 2;

/// Says what the deltas did, leaving out the frames and routes that merely followed. `room` is
/// the room after them.
pub(super) fn describe(room: &Room, change: &Change, tidied: bool) -> String {
    let updates = || change.nodes.iter().filter_map(Delta::updated);
    let mut edited: Vec<_> = updates().filter(|(old, new)| !old.same_content(new)).collect();
    let is_renamed = |(old, new): &(&Node, &Node)| old.label != new.label;
    let lone_rename = match edited.iter().filter(|it| is_renamed(it)).count() {
        1 => edited.extract_if(.., |it| is_renamed(it)).next(),
        _ => None,
    };
    let is_only_regrouped = |(old, new): &mut (&Node, &Node)| {
        new.same_content(&Node { group: new.group.clone(), ..(*old).clone() })
    };
    let regrouped_nodes: Vec<_> = edited.extract_if(.., is_only_regrouped).collect();
    let (superseded, redecided): (Vec<_>, Vec<_>) = (change.decisions.iter())
        .filter_map(DecisionDelta::updated)
        .partition(|(old, new)| is_accepted(old) && !is_accepted(new));
    let rewritten = [
        entries(change.flows.iter().filter_map(|it| Some(it.updated()?.1)), "flow"),
        entries(newer(&redecided).into_iter(), "decision"),
        entries(change.sections.iter().filter_map(|it| Some(it.updated()?.1)), "section"),
        entries(change.views.iter().filter_map(|it| Some(it.updated()?.1)), "view"),
    ];
    let relinked = change.edges.iter().filter_map(Delta::updated);
    let relinked: Vec<_> = relinked.filter(|(old, new)| !old.same_content(new)).collect();
    let regrouped = change.groups.iter().filter_map(Delta::updated);
    let regrouped: Vec<_> = regrouped.filter(|(old, new)| !old.same_content(new)).collect();
    let (moved, resized): (Vec<_>, Vec<_>) = updates()
        .filter(|(old, new)| old.same_content(new) && !tidied)
        .partition(|(old, new)| (old.width, old.height) == (new.width, new.height));

    let mut clauses = Vec::new();
    let mut say = |verb: &str, things: Option<String>| {
        clauses.extend(things.map(|things| format!("{verb} {things}")));
    };
    say("added", additions(room, change));
    say("removed", removals(room, change));
    say(
        "renamed",
        lone_rename.map(|(old, new)| format!("{} to {}", quote(&old.label), quote(&new.label))),
    );
    say("edited", things(room, newer(&edited), newer(&relinked), newer(&regrouped), &rewritten));
    say("regrouped", things(room, newer(&regrouped_nodes), Vec::new(), Vec::new(), &[]));
    say("superseded", entries(newer(&superseded).into_iter(), "decision"));
    say("moved", things(room, newer(&moved), Vec::new(), Vec::new(), &[]));
    say("resized", things(room, newer(&resized), Vec::new(), Vec::new(), &[]));
    let turned = change.direction.map_or("", |delta| match delta.after() {
        Direction::Down => " from top to bottom",
        Direction::Right | Direction::Unspecified => " from left to right",
    });
    say("tidied", tidied.then(|| format!("the layout{turned}")));

    let mut sentence = clauses.join("; ");
    let Some(initial) = sentence.get_mut(..1) else { return describe_minor(room, change) };
    initial.make_ascii_uppercase();
    sentence + "."
}

/// What a change added, as in "9 components and 8 connections".
pub(super) fn additions(room: &Room, change: &Change) -> Option<String> {
    things(
        room,
        change.nodes.iter().filter_map(Delta::added).collect(),
        change.edges.iter().filter_map(Delta::added).collect(),
        change.groups.iter().filter_map(Delta::added).collect(),
        &[
            entries(change.flows.iter().filter_map(Delta::added), "flow"),
            entries(change.decisions.iter().filter_map(Delta::added), "decision"),
            entries(change.sections.iter().filter_map(Delta::added), "section"),
            entries(change.views.iter().filter_map(Delta::added), "view"),
        ],
    )
}

fn removals(room: &Room, change: &Change) -> Option<String> {
    things(
        room,
        change.nodes.iter().filter_map(Delta::removed).collect(),
        change.edges.iter().filter_map(Delta::removed).collect(),
        change.groups.iter().filter_map(Delta::removed).collect(),
        &[
            entries(change.flows.iter().filter_map(Delta::removed), "flow"),
            entries(change.decisions.iter().filter_map(Delta::removed), "decision"),
            entries(change.sections.iter().filter_map(Delta::removed), "section"),
            entries(change.views.iter().filter_map(Delta::removed), "view"),
        ],
    )
}

/// The summary of a change that no clause of [`describe`] covers.
fn describe_minor(room: &Room, change: &Change) -> String {
    let groups = change.groups.iter().filter_map(|delta| delta.after.as_ref()).collect();
    let edges = change.edges.iter().filter_map(|delta| delta.after.as_ref()).collect();
    if let Some(groups) = things(room, Vec::new(), Vec::new(), groups, &[]) {
        format!("Adjusted {groups}.")
    } else if let Some(edges) = things(room, Vec::new(), edges, Vec::new(), &[]) {
        format!("Rerouted {edges}.")
    } else if !change.records.is_empty() {
        "Recorded a plan's reasoning.".to_owned()
    } else if !change.omissions.is_empty() {
        "Changed what updates leave out.".to_owned()
    } else if !change.adoptions.is_empty() {
        "Recorded what was adopted.".to_owned()
    } else {
        "Changed nothing.".to_owned()
    }
}

fn newer<'a, T>(updates: &[(&T, &'a T)]) -> Vec<&'a T> {
    updates.iter().map(|&(_, new)| new).collect()
}

/// Names a lone flow, decision, section or view, and counts several.
fn entries<'a, T: Entry + 'a>(entries: impl Iterator<Item = &'a T>, noun: &str) -> Option<String> {
    match entries.collect::<Vec<_>>()[..] {
        [] => None,
        [entry] => Some(entry.name()),
        ref several => Some(count(several.len(), noun)),
    }
}

/// Names a few nodes, edges or groups, counts more, and ends with the parts of the `document`.
fn things(
    room: &Room,
    nodes: Vec<&Node>,
    edges: Vec<&Edge>,
    groups: Vec<&Group>,
    document: &[Option<String>],
) -> Option<String> {
    let counted = |number: usize, noun: &str| (number > 0).then(|| count(number, noun));
    let mut parts = Vec::new();
    if nodes.len() <= NAMED {
        parts.extend(nodes.iter().map(|node| quote(&node.label)));
    } else {
        let notes = nodes.iter().filter(|node| is_note(node)).count();
        parts.extend(counted(nodes.len() - notes, "component"));
        parts.extend(counted(notes, "note"));
    }
    // Edges that come or go with a node or a group would only repeat its name.
    if edges.len() <= NAMED && nodes.is_empty() && groups.is_empty() {
        parts.extend(edges.iter().map(|edge| format!("the link {}", link_name(room, edge))));
    } else {
        parts.extend(counted(edges.len(), "connection"));
    }
    if groups.len() <= NAMED && groups.iter().all(|group| !group.label.is_empty()) {
        parts.extend(groups.iter().map(|group| format!("the group {}", quote(&group.label))));
    } else {
        parts.extend(counted(groups.len(), "group"));
    }
    parts.extend(document.iter().flatten().cloned());
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}
