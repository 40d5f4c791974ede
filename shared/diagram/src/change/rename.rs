//! Carrying a component's new name into the prose that used its old one.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::DecisionRecord;
use charrette_proto::diagram::v1::Node;

use super::mend::Losses;
use crate::document::{Names, is_accepted};
use crate::graph::is_component;
use crate::limits::{MAX_LABEL_CHARS, MAX_PROSE_CHARS, MAX_SECTION_CHARS, MAX_STEP_CHARS};
use crate::lists::Item;
use crate::{names, technology};

/// Rewrites the names of the components that were renamed or merged between `before` and `room`.
/// A text that would grow too long is left, for `stale_prose` to report.
pub(super) fn follow_in_prose(before: &Room, room: &mut Room, losses: &Losses) {
    let renames = renames(before, room, losses);
    if renames.is_empty() {
        return;
    }
    // A name that has passed to another component means that one in what this change wrote.
    let labels: HashSet<_> = room.nodes.iter().map(|node| names::key(&node.label)).collect();
    let unclaimed = renames.iter().filter(|(old, _)| !labels.contains(&names::key(old)));
    let (for_old, for_new) = (table(renames.iter(), before, room), table(unclaimed, before, room));
    let mut earlier = before.clone();
    let none = HashSet::new();
    let old_texts: HashSet<&str> =
        texts(&mut earlier, &none).map(|(text, _)| text.as_str()).collect();

    let explanations = explanations(before, room, &renames);
    let link_labels: Vec<_> = room.edges.iter().map(|edge| edge.label.clone()).collect();
    for (text, max_chars) in texts(room, &explanations) {
        let names = if old_texts.contains(text.as_str()) { &for_old } else { &for_new };
        if let Cow::Owned(rewritten) = names.rewrite(text)
            && rewritten.chars().count() <= max_chars
        {
            *text = rewritten;
        }
    }
    for (edge, _) in room.edges.iter_mut().zip(link_labels).filter(|(edge, old)| edge.label != *old)
    {
        edge.label_box = None;
    }
}

/// The ids of the change's own decisions that have both an old name and its new one. They explain
/// the change, and "Fold Mailer into Notifier" must not become "Fold Notifier into Notifier".
fn explanations(before: &Room, room: &Room, renames: &[(String, String)]) -> HashSet<String> {
    let mut names = Names::default();
    for name in renames.iter().flat_map(|(old, new)| [old, new]) {
        names.insert(name, name);
    }
    let explains = |decision: &&DecisionRecord| {
        let prose = [&decision.title, &decision.choice, &decision.rationale];
        let found = prose.into_iter().flat_map(|text| names.find(text));
        let found: HashSet<_> = found.map(|(_, name)| *name).collect();
        renames.iter().any(|(old, new)| found.contains(old) && found.contains(new))
    };
    let earlier: HashSet<_> = before.decisions.iter().map(Item::id).collect();
    let own = room.decisions.iter().filter(|decision| !earlier.contains(decision.id()));
    own.filter(explains).map(|decision| decision.id.clone()).collect()
}

/// Each old name with its new one. An old name stays where it still means something: another
/// component or a group that had it too, or a technology that is still in use.
fn renames(before: &Room, room: &Room, losses: &Losses) -> Vec<(String, String)> {
    let now: HashMap<_, _> = room.nodes.iter().map(|node| (node.id(), node)).collect();
    let successor =
        |old: &Node| now.get(old.id()).or(now.get(losses.survivor_of(&old.id))).copied();
    let components = before.nodes.iter().filter(|old| is_component(old));
    let (renamed, unchanged): (Vec<_>, Vec<_>) = components
        .filter_map(|old| Some((old, successor(old)?)))
        .partition(|(old, new)| old.label != new.label);
    if renamed.is_empty() {
        return Vec::new();
    }
    let kept: HashSet<&str> = (unchanged.iter().map(|(old, _)| old.label.as_str()))
        .chain(room.groups.iter().map(|group| group.label.as_str()))
        .chain(room.nodes.iter().filter_map(technology::of))
        .collect();
    let one_line = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ");
    renamed
        .into_iter()
        .flat_map(|(old, new)| {
            [(&*old.label, &*new.label), (technology::bare_label(old), technology::bare_label(new))]
        })
        .filter(|(old, new)| old != new && !kept.contains(old))
        .map(|(old, new)| (old.to_owned(), one_line(new)))
        .collect()
}

/// The renames, and the other names that the room has or had, so that no part of one of those is rewritten.
fn table<'a>(
    renames: impl Iterator<Item = &'a (String, String)>,
    before: &Room,
    room: &Room,
) -> Names<Option<String>> {
    let mut names = Names::default();
    renames.for_each(|(old, new)| names.insert(old, Some(new.clone())));
    let components = room.nodes.iter().chain(&before.nodes).filter(|node| is_component(node));
    let labels =
        components.flat_map(|node| [&node.label, technology::bare_label(node), &node.technology]);
    labels
        .chain(room.groups.iter().map(|group| &*group.label))
        .for_each(|name| names.insert(name, None));
    names
}

/// The texts that describe the design as it is now, each with its limit. A superseded decision is
/// history, and keeps the names of its time, as do the decisions in `except`.
fn texts<'a>(
    room: &'a mut Room,
    except: &'a HashSet<String>,
) -> impl Iterator<Item = (&'a mut String, usize)> {
    let sections = (room.sections.iter_mut())
        .flat_map(|it| [(&mut it.title, MAX_LABEL_CHARS), (&mut it.text, MAX_SECTION_CHARS)]);
    let flows = room.flows.iter_mut().flat_map(|flow| {
        let steps = flow.steps.iter_mut().map(|step| (&mut step.text, MAX_STEP_CHARS));
        steps.chain([(&mut flow.title, MAX_LABEL_CHARS)])
    });
    let current =
        room.decisions.iter_mut().filter(|it| is_accepted(it) && !except.contains(&it.id));
    let decisions = current.flat_map(|it| {
        let prose = it.alternatives.iter_mut().chain([&mut it.choice, &mut it.rationale]);
        prose.map(|text| (text, MAX_PROSE_CHARS)).chain([(&mut it.title, MAX_LABEL_CHARS)])
    });
    let duties = room.nodes.iter_mut().map(|node| (&mut node.responsibility, MAX_PROSE_CHARS));
    let links = room.edges.iter_mut().map(|edge| (&mut edge.label, MAX_LABEL_CHARS));
    sections.chain(flows).chain(decisions).chain(duties).chain(links)
}
