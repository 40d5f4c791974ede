//! Reversing a change with a new one, without destroying what others have built on it.

mod fields;
mod since;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::{iter, mem};

use charrette_proto::canvas::v1::{Change, ChangeKind, Room};
use charrette_proto::diagram::v1::Group;

use self::since::Since;
use super::{Layout, Outcome, geometry, summary};
use crate::delta::{Delta, Item, replay_list};
use crate::{Error, count, quote};

/// The undoing of one change by one user.
///
/// Show it the changes that [`Undo::unseen`] asks for, then [`Undo::apply`] it to the room.
#[derive(Clone, Debug)]
pub struct Undo {
    change: Change,
    user: Option<String>,
    since: Since,
    seen_version: i64,
}

impl Undo {
    /// Starts to undo `change` for `user`, whose own later work does not hold anything back.
    /// With no user, people cannot be told apart, and any later work may be someone else's.
    pub fn new(change: Change, user: Option<&str>) -> Self {
        let seen_version = change.version;
        Self { change, user: user.map(Into::into), since: Since::default(), seen_version }
    }

    /// The versions up to `latest` that it has yet to [`observe`](Self::observe), if any.
    ///
    /// Who did what since matters only to removing a node or group and to restoring a node.
    /// Everything else is reversed by comparing values, however long the log is.
    pub fn unseen(&self, latest: i64) -> Option<RangeInclusive<i64>> {
        let Change { nodes, groups, .. } = &self.change;
        let matters = nodes.iter().any(|delta| delta.updated().is_none())
            || groups.iter().any(|delta| delta.added().is_some());
        (matters && self.seen_version < latest).then_some(self.seen_version + 1..=latest)
    }

    /// Takes note of the next later change.
    pub fn observe(&mut self, later: &Change) {
        self.since.observe(later, Some(&later.author) != self.user.as_ref());
        self.seen_version = later.version;
    }

    /// Removes what the change added, restores what it removed and reverses the fields that it
    /// set. The warnings say what had to be left.
    pub fn apply(&self, room: &Room, layout: &impl Layout) -> Result<Outcome, Error> {
        let mut after = room.clone();
        let mut warnings = Vec::new();
        self.remove_additions(&mut after, &mut warnings);
        self.restore_removals(&mut after, &mut warnings);
        fields::reverse(&mut after, &self.change, &mut warnings);
        self.repair_references(&mut after, &mut warnings);
        // The latest change reverses to a room that was already laid out.
        if room.version != self.change.version {
            self.make_way(&mut after, &mut warnings);
            layout.settle(&mut after, BTreeMap::new());
        }

        let mut outcome = Outcome::new(room, after, ChangeKind::Undo, warnings)?;
        let Change { nodes, edges, groups, records, warnings, .. } = &mut outcome.change;
        if nodes.len() + edges.len() + groups.len() + records.len() + warnings.len() == 0 {
            warnings.push("Nothing was left to undo.".into());
        }
        outcome.change.undoes.clone_from(&self.change.id);
        outcome.change.summary = self.summary();
        Ok(outcome)
    }

    fn summary(&self) -> String {
        const UNDID: &str = "Undid: ";
        const REDID: &str = "Redid: ";
        let undone = self.change.summary.as_str();
        match undone.strip_prefix(UNDID) {
            Some(original) => format!("{REDID}{original}"),
            None => format!("{UNDID}{}", undone.strip_prefix(REDID).unwrap_or(undone)),
        }
    }

    fn remove_additions(&self, room: &mut Room, warnings: &mut Vec<String>) {
        let edges = additions(&self.change.edges);
        room.edges.retain(|edge| !edges.contains_key(edge.id()));
        let records = additions(&self.change.records);
        room.records.retain(|record| !records.contains_key(record.id()));

        let linked = self.since.linked_by_others(&room.edges);
        let mut keep = |label: &str, reason: Option<&str>| {
            warnings.extend(reason.map(|reason| format!("Kept {}: {reason}.", quote(label))));
            reason.is_some()
        };
        let claim = |id: &str, differs: bool| {
            if differs && self.since.edited_by_others(id) {
                Some("someone else has edited it since")
            } else {
                linked.contains(id).then_some("someone else has linked it since")
            }
        };

        let nodes = additions(&self.change.nodes);
        room.nodes.retain(|node| match nodes.get(node.id()) {
            Some(&added) => keep(&node.label, claim(&node.id, node != added)),
            None => true,
        });

        let groups = additions(&self.change.groups);
        let claim_group =
            |group: &Group| claim(&group.id, !summary::same_group(group, groups.get(group.id())?));
        let leaving =
            |group: &Group| groups.contains_key(group.id()) && claim_group(group).is_none();
        let staying_groups = room.groups.iter().filter(|group| !leaving(group));
        let members = (room.nodes.iter().map(|node| (&node.id, &node.group)))
            .chain(staying_groups.map(|group| (&group.id, &group.parent)));
        let put_there = self.memberships();
        let theirs = members.filter(|&(id, home)| {
            (self.since.edited_by_others(id) || linked.contains(id.as_str()))
                && !put_there.contains(&(id, home))
        });
        let occupied = with_ancestors(theirs.map(|(_, home)| home), &room.groups);
        room.groups.retain(|group| {
            let holds = occupied.contains(&group.id).then_some("it holds someone else's work");
            !groups.contains_key(group.id()) || keep(&group.label, claim_group(group).or(holds))
        });
    }

    /// What the change itself put into which group, and the undo will take out again.
    fn memberships(&self) -> HashSet<(&String, &String)> {
        let nodes = self.change.nodes.iter().filter_map(Delta::updated);
        let groups = self.change.groups.iter().filter_map(Delta::updated);
        (nodes.map(|(_, node)| (&node.id, &node.group)))
            .chain(groups.map(|(_, group)| (&group.id, &group.parent)))
            .collect()
    }

    fn restore_removals(&self, room: &mut Room, warnings: &mut Vec<String>) {
        let nodes = room.nodes.iter().map(|node| node.id.clone());
        let groups = room.groups.iter().map(|group| group.id.clone());
        let edges = room.edges.iter().map(|edge| edge.id.clone());
        let taken: HashSet<_> = nodes.chain(groups).chain(edges).collect();
        let recorded = room.records.iter().map(|record| record.plan_id.clone()).collect();
        restore(&mut room.nodes, &self.change.nodes, &taken);
        restore(&mut room.groups, &self.change.groups, &taken);
        restore(&mut room.edges, &self.change.edges, &taken);
        restore(&mut room.records, &self.change.records, &recorded);

        let nodes = self.change.nodes.iter().filter_map(Delta::removed).map(|n| (&n.id, &n.label));
        let groups = self.change.groups.iter().filter_map(Delta::removed);
        for (id, label) in nodes.chain(groups.map(|group| (&group.id, &group.label))) {
            if taken.contains(id) {
                warnings.push(format!("Did not restore {}: its id is in use.", quote(label)));
            }
        }
    }

    /// Deals with whatever names a node or group that is not there.
    fn repair_references(&self, room: &mut Room, warnings: &mut Vec<String>) {
        let groups: HashSet<_> = room.groups.iter().map(|group| group.id.clone()).collect();
        let members = room.nodes.iter_mut().map(|node| &mut node.group);
        let children = room.groups.iter_mut().map(|group| &mut group.parent);
        let removed_groups = additions(&self.change.groups);
        for parent in members.chain(children) {
            while !parent.is_empty() && !groups.contains(parent) {
                let removed = removed_groups.get(parent.as_str());
                *parent = removed.map(|group| group.parent.clone()).unwrap_or_default();
            }
        }
        fields::break_cycles(room, &self.change, warnings);

        let nodes = room.nodes.iter().map(|node| &node.id);
        let ends: HashSet<_> = nodes.chain(&groups).collect();
        let (edges, dangling): (Vec<_>, Vec<_>) = (mem::take(&mut room.edges).into_iter())
            .partition(|edge| ends.contains(&edge.source) && ends.contains(&edge.target));
        room.edges = edges;

        let restored = self.change.edges.iter().filter_map(Delta::removed);
        let restored: HashSet<_> = restored.map(|edge| &edge.id).collect();
        let unrestored = dangling.iter().filter(|edge| restored.contains(&edge.id)).count();
        for (verb, number) in
            [("Did not restore", unrestored), ("Also removed", dangling.len() - unrestored)]
        {
            if number > 0 {
                let connections = count(number, "connection");
                warnings.push(format!("{verb} {connections}: one end is gone."));
            }
        }
    }

    /// Has a restored node placed afresh if another has taken its spot.
    fn make_way(&self, room: &mut Room, warnings: &mut Vec<String>) {
        let restored = self.change.nodes.iter().filter_map(Delta::removed);
        let restored: HashSet<_> = restored.map(|node| &node.id).collect();
        let arrivals: Vec<_> = (room.nodes.iter())
            .filter(|node| !restored.contains(&node.id) && self.since.has_arrived(node))
            .filter_map(geometry::node_frame)
            .collect();
        for node in room.nodes.iter_mut().filter(|node| restored.contains(&node.id)) {
            let Some(frame) = geometry::node_frame(node) else { continue };
            if arrivals.iter().any(|arrival| geometry::overlap(arrival, &frame)) {
                (node.x, node.y) = (None, None);
                let name = quote(&node.label);
                warnings.push(format!("Restored {name} elsewhere: its place has been taken."));
            }
        }
    }
}

fn additions<D: Delta>(deltas: &[D]) -> HashMap<&str, &D::Item> {
    deltas.iter().filter_map(Delta::added).map(|item| (item.id(), item)).collect()
}

/// These groups and all that enclose them.
fn with_ancestors<'a>(
    ids: impl Iterator<Item = &'a String>,
    groups: &'a [Group],
) -> HashSet<String> {
    let parents: HashMap<_, _> = groups.iter().map(|group| (&group.id, &group.parent)).collect();
    let lineage = |id| iter::successors(Some(id), |id| parents.get(id).copied());
    ids.flat_map(lineage).cloned().collect()
}

fn restore<D: Delta>(items: &mut Vec<D::Item>, deltas: &[D], taken: &HashSet<String>) {
    let free = |delta: &&D| delta.removed().is_some_and(|item| !taken.contains(item.id()));
    replay_list(items, deltas.iter().filter(free).map(Delta::step_back));
}
