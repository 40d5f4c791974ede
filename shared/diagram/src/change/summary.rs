//! A change as a sentence for people.

use charrette_proto::canvas::v1::{Change, DecisionDelta};
use charrette_proto::diagram::v1::{Direction, Group, Node};

use crate::document::is_accepted;
use crate::fields::Content;
use crate::graph::is_note;
use crate::lists::{Delta, Entry};
use crate::{count, quote};

/// Says what the deltas did, leaving out the frames and routes that merely followed.
pub(super) fn describe(change: &Change, tidied: bool) -> String {
    let updates = || change.nodes.iter().filter_map(Delta::updated);
    let mut edited: Vec<_> = updates().filter(|(old, new)| !old.same_content(new)).collect();
    let is_renamed = |(old, new): &(&Node, &Node)| old.label != new.label;
    let lone_rename = match edited.iter().filter(|it| is_renamed(it)).count() {
        1 => edited.extract_if(.., |it| is_renamed(it)).next(),
        _ => None,
    };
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
    let relinked = relinked.filter(|(old, new)| !old.same_content(new)).count();
    let regrouped = change.groups.iter().filter_map(Delta::updated);
    let regrouped: Vec<_> = regrouped.filter(|(old, new)| !old.same_content(new)).collect();
    let (moved, resized): (Vec<_>, Vec<_>) = updates()
        .filter(|(old, new)| old.same_content(new) && !tidied)
        .partition(|(old, new)| (old.width, old.height) == (new.width, new.height));

    let mut clauses = Vec::new();
    let mut say = |verb: &str, things: Option<String>| {
        clauses.extend(things.map(|things| format!("{verb} {things}")));
    };
    say("added", additions(change));
    say("removed", removals(change));
    say(
        "renamed",
        lone_rename.map(|(old, new)| format!("{} to {}", quote(&old.label), quote(&new.label))),
    );
    say("edited", things(newer(&edited), relinked, newer(&regrouped), &rewritten));
    say("superseded", entries(newer(&superseded).into_iter(), "decision"));
    say("moved", things(newer(&moved), 0, Vec::new(), &[]));
    say("resized", things(newer(&resized), 0, Vec::new(), &[]));
    let turned = change.direction.map_or("", |delta| match delta.after() {
        Direction::Down => " from top to bottom",
        Direction::Right | Direction::Unspecified => " from left to right",
    });
    say("tidied", tidied.then(|| format!("the layout{turned}")));

    let mut sentence = clauses.join("; ");
    let Some(initial) = sentence.get_mut(..1) else { return describe_minor(change) };
    initial.make_ascii_uppercase();
    sentence + "."
}

/// What a change added, as in "9 components and 8 connections".
pub(super) fn additions(change: &Change) -> Option<String> {
    things(
        change.nodes.iter().filter_map(Delta::added).collect(),
        change.edges.iter().filter_map(Delta::added).count(),
        change.groups.iter().filter_map(Delta::added).collect(),
        &[
            entries(change.flows.iter().filter_map(Delta::added), "flow"),
            entries(change.decisions.iter().filter_map(Delta::added), "decision"),
            entries(change.sections.iter().filter_map(Delta::added), "section"),
            entries(change.views.iter().filter_map(Delta::added), "view"),
        ],
    )
}

fn removals(change: &Change) -> Option<String> {
    things(
        change.nodes.iter().filter_map(Delta::removed).collect(),
        change.edges.iter().filter_map(Delta::removed).count(),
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
fn describe_minor(change: &Change) -> String {
    if !change.groups.is_empty() {
        format!("Adjusted {}.", count(change.groups.len(), "group"))
    } else if !change.edges.is_empty() {
        format!("Rerouted {}.", count(change.edges.len(), "connection"))
    } else if !change.records.is_empty() {
        "Recorded a plan's reasoning.".to_owned()
    } else if !change.omissions.is_empty() {
        "Changed what updates leave out.".to_owned()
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

/// Names a lone node or group, counts the rest, and ends with the parts of the `document`.
fn things(
    nodes: Vec<&Node>,
    edges: usize,
    groups: Vec<&Group>,
    document: &[Option<String>],
) -> Option<String> {
    let counted = |number: usize, noun: &str| (number > 0).then(|| count(number, noun));
    let mut parts = Vec::new();
    if let [node] = nodes[..] {
        parts.push(quote(&node.label));
    } else {
        let notes = nodes.iter().filter(|node| is_note(node)).count();
        parts.extend(counted(nodes.len() - notes, "component"));
        parts.extend(counted(notes, "note"));
    }
    parts.extend(counted(edges, "connection"));
    parts.extend(match groups[..] {
        [group] if !group.label.is_empty() => Some(format!("the group {}", quote(&group.label))),
        _ => counted(groups.len(), "group"),
    });
    parts.extend(document.iter().flatten().cloned());
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}
