//! Reversing a change with a new one, without destroying what others have built on it.

mod document;
mod entries;
mod later;
mod mark;
mod origin;
mod parts;
mod updates;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::{iter, mem};

use charrette_proto::canvas::v1::{Change, ChangeKind, Room};
use charrette_proto::diagram::v1::Group;

use self::entries::{remove_added, restore as restore_entries};
use self::later::LaterChanges;
pub use self::mark::Mark;
use self::origin::Origin;
use super::mend::{Losses, mend};
use super::warnings::Warnings;
use super::{Layout, Outcome, geometry};
use crate::delta::{self, replay_list};
use crate::document::each_stale;
use crate::fields::{Content, revert};
use crate::lists::{self, Delta, Item, each_entry_list};
use crate::wording::ends_of;
use crate::{Error, count, quote};

/// The undoing of one change by one user.
///
/// Give it the changes that [`Undo::untraced`] and [`Undo::unseen`] ask for, then [`Undo::apply`]
/// it to the room.
#[derive(Clone, Debug)]
pub struct Undo {
    change: Change,
    user: Option<String>,
    client_id: Option<String>,
    origin: Origin,
    later: LaterChanges,
    seen_version: i64,
    has_skipped: bool,
}

/// What an undo needs to know in place of the changes that it skipped.
#[derive(Clone, Debug)]
pub struct Skipped {
    /// The version of the change that is being undone.
    pub after_version: i64,
    /// It needs the marks that others have left on these since.
    pub ids: Vec<String>,
    /// It needs the room as it was at that version.
    pub needs_room: bool,
}

impl Undo {
    /// Starts to undo `change` for `user`, whose own later work does not hold anything back.
    /// With no user, people cannot be told apart, and any later work may be someone else's.
    pub fn new(change: Change, user: Option<&str>) -> Self {
        Self {
            user: user.map(Into::into),
            client_id: None,
            origin: Origin::of(&change),
            later: LaterChanges::default(),
            seen_version: change.version,
            has_skipped: false,
            change,
        }
    }

    /// Counts as the user's own only the changes that came from this client, for a user name that
    /// several people share.
    pub fn with_client(self, client_id: &str) -> Self {
        Self { client_id: Some(client_id.into()), ..self }
    }

    /// The id of an earlier change that it needs to [`trace`](Self::trace), if any.
    ///
    /// An undo stored by version 0.1.0 does not say whether it was a redo, so the changes that it
    /// undid are followed back to the first. Only the description of the new change depends on it.
    pub fn untraced(&self) -> Option<&str> {
        self.origin.untraced()
    }

    /// Takes note of the change that [`Undo::untraced`] named.
    pub fn trace(&mut self, earlier: &Change) {
        self.origin.trace(earlier);
    }

    /// The versions up to `latest` that it has yet to [`observe`](Self::observe), if any.
    ///
    /// Who did what since matters only to removing what was added, and to restoring a node.
    /// Everything else is reversed by comparing values, however long the log is.
    pub fn unseen(&self, latest: i64) -> Option<RangeInclusive<i64>> {
        let Change { nodes, edges, groups, flows, decisions, sections, views, .. } = &self.change;
        let matters = nodes.iter().any(|delta| delta.updated().is_none())
            || adds(edges)
            || adds(groups)
            || adds(flows)
            || adds(decisions)
            || adds(sections)
            || adds(views);
        (matters && self.seen_version < latest).then_some(self.seen_version + 1..=latest)
    }

    /// Takes note of the next later change.
    pub fn observe(&mut self, later: &Change) {
        let is_own = self.user.as_ref() == Some(&later.author)
            && self.client_id.as_ref().is_none_or(|own| *own == later.client_id);
        self.later.observe(later, !is_own);
        self.seen_version = later.version;
    }

    /// Does without the changes up to `version`, for a caller that keeps an index of [`Mark`]s.
    /// [`Undo::skipped`] then says what to look up.
    pub fn skip_to(&mut self, version: i64) {
        self.has_skipped |= version > self.seen_version;
        self.seen_version = self.seen_version.max(version);
    }

    /// What it must recall before it is applied to `room`, if it has skipped anything.
    pub fn skipped(&self, room: &Room) -> Option<Skipped> {
        if !self.has_skipped {
            return None;
        }
        let Change { nodes, edges, groups, flows, decisions, sections, views, version, .. } =
            &self.change;
        let mut ids: Vec<_> = (added_ids(nodes).chain(added_ids(edges)).chain(added_ids(groups)))
            .chain(added_ids(flows).chain(added_ids(decisions)).chain(added_ids(sections)))
            .chain(added_ids(views))
            .collect();
        if adds(nodes) || adds(edges) || adds(groups) || adds(flows) {
            // An addition stays if someone else's flow or view uses it.
            let users = room.flows.iter().map(Item::id).chain(room.views.iter().map(Item::id));
            ids.extend(users.map(str::to_owned));
        }
        if adds(groups) {
            // An added group stays if it holds someone else's work, at any depth.
            let nodes = room.nodes.iter().map(|node| (&node.id, &node.group));
            let members = nodes.chain(room.groups.iter().map(|group| (&group.id, &group.parent)));
            ids.extend(members.filter(|(_, parent)| !parent.is_empty()).map(|(id, _)| id.clone()));
        }
        let needs_room = nodes.iter().any(|delta| delta.removed().is_some());
        Some(Skipped { after_version: *version, ids, needs_room })
    }

    /// Takes note of the marks that [`Undo::skipped`] asked for.
    pub fn recall_marks(&mut self, marks: Vec<Mark>) {
        marks.into_iter().for_each(|mark| self.later.note(mark));
    }

    /// Takes note of the room that [`Undo::skipped`] asked for, beside the one that it was given.
    pub fn recall_room(&mut self, then: &Room, now: &Room) {
        self.later.compare(then, now);
    }

    /// Removes what the change added, restores what it removed and reverses the fields that it
    /// set. The warnings say what had to be left. An undo that changes nothing has no `undoes`.
    pub fn apply(&self, room: &Room, layout: &impl Layout) -> Result<Outcome, Error> {
        let mut after = room.clone();
        let mut warnings = Warnings::default();
        let used = document::used_by_others(room, &self.change, &self.later);
        self.remove_additions(&mut after, &used, &mut warnings);
        each_entry_list!(remove_added(&mut after, &self.change, &self.later, &used, &mut warnings));
        self.restore_removals(&mut after, &mut warnings);
        updates::revert_all(&mut after, &self.change, &mut warnings);
        each_entry_list!(restore_entries(&mut after, &self.change, &mut warnings));
        entries::keep_superseded(room, &mut after, &self.change);
        if let Some(turn) = self.change.direction
            && !revert(&mut after.direction, &turn.before, &turn.after)
        {
            warnings.push("Left the room's direction: changed since.".into());
        }
        self.lift_orphans(&mut after, &mut warnings);
        // Each warning so far names something that was left. Most later ones are side effects.
        let mut partial = warnings.len() > 0;
        partial |= self.remove_dangling_edges(&mut after, &mut warnings) > 0;
        // Undoing the latest change gives a room that was already mended and laid out.
        if room.version != self.change.version {
            partial |= document::keep_grounded(room, &mut after, &mut warnings);
            document::keep_titles_apart(room, &mut after, &mut warnings);
            document::warn_of_rivals(room, &after, &mut warnings);
            mend(room, &mut after, &Losses::default(), &mut warnings);
            each_stale(room, &after, &|_| false, |stale| warnings.push(stale.to_string()));
            self.unplace_overlapping(room, &mut after, &mut warnings);
            layout.settle(&mut after, BTreeMap::new());
        }

        let mut outcome = Outcome::new(room, after, ChangeKind::Undo, warnings)?;
        let change = &mut outcome.change;
        change.partial = partial;
        if !delta::is_empty(change) {
            change.undoes.clone_from(&self.change.id);
        } else if change.warnings.is_empty() {
            change.warnings.push("Nothing was left to undo.".into());
        }
        self.origin.describe(change);
        Ok(outcome)
    }

    /// Removes what the change added, except what others have built on.
    fn remove_additions(&self, room: &mut Room, used: &HashSet<String>, warnings: &mut Warnings) {
        let mut edges = additions(&self.change.edges);
        for edge in &room.edges {
            let Some(added) = edges.get(edge.id()) else { continue };
            if let Some(reason) =
                self.later.reason_to_keep(&edge.id, !edge.same_content(added), used)
            {
                edges.remove(edge.id());
                warnings.push(format!("Kept the connection {}: {reason}.", ends_of(room, edge)));
            }
        }
        room.edges.retain(|edge| !edges.contains_key(edge.id()));

        let linked = self.later.linked_by_others(&room.edges);
        let reason_to_keep = |id: &str, differs: bool| {
            let link = linked.contains(id).then_some("someone else has linked it since");
            self.later.reason_to_keep(id, differs, used).or(link)
        };
        let mut keep = |label: &str, reason: Option<&str>| {
            warnings.extend(reason.map(|reason| format!("Kept {}: {reason}.", quote(label))));
            reason.is_some()
        };

        let nodes = additions(&self.change.nodes);
        room.nodes.retain(|node| match nodes.get(node.id()) {
            Some(&added) => keep(&node.label, reason_to_keep(&node.id, node != added)),
            None => true,
        });

        let groups = additions(&self.change.groups);
        let reason_to_keep =
            |group: &Group, added: &Group| reason_to_keep(&group.id, !group.same_content(added));
        let staying_groups = room.groups.iter().filter(|group| {
            groups.get(group.id()).is_none_or(|added| reason_to_keep(group, added).is_some())
        });
        let members = (room.nodes.iter().map(|node| (&node.id, &node.group)))
            .chain(staying_groups.map(|group| (&group.id, &group.parent)));
        let own_memberships = self.memberships();
        let others_members = members.filter(|&(id, parent)| {
            let is_others = self.later.edited_by_others(id)
                || linked.contains(id.as_str())
                || used.contains(id);
            is_others && !own_memberships.contains(&(id, parent))
        });
        let occupied = with_ancestors(others_members.map(|(_, parent)| parent), &room.groups);
        room.groups.retain(|group| {
            let Some(added) = groups.get(group.id()) else { return true };
            let holds = occupied.contains(&group.id).then_some("it holds someone else's work");
            keep(&group.label, reason_to_keep(group, added).or(holds))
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

    fn restore_removals(&self, room: &mut Room, warnings: &mut Warnings) {
        let taken: HashSet<_> = lists::ids(room).map(str::to_owned).collect();
        restore(&mut room.nodes, &self.change.nodes, &taken);
        restore(&mut room.groups, &self.change.groups, &taken);
        restore(&mut room.edges, &self.change.edges, &taken);

        let nodes = self.change.nodes.iter().filter_map(Delta::removed).map(|n| (&n.id, &n.label));
        let groups = self.change.groups.iter().filter_map(Delta::removed);
        for (id, label) in nodes.chain(groups.map(|group| (&group.id, &group.label))) {
            if taken.contains(id) {
                warnings.push(format!("Did not restore {}: its id is in use.", quote(label)));
            }
        }
    }

    /// Lifts the members of groups that are gone.
    fn lift_orphans(&self, room: &mut Room, warnings: &mut Warnings) {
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
        updates::break_cycles(room, &self.change, warnings);
    }

    /// Removes the edges that have lost an end. Returns how many of them the undo was to restore.
    fn remove_dangling_edges(&self, room: &mut Room, warnings: &mut Warnings) -> usize {
        let nodes = room.nodes.iter().map(|node| &node.id);
        let ends: HashSet<_> = nodes.chain(room.groups.iter().map(|group| &group.id)).collect();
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
        unrestored
    }

    /// Clears the position of a restored node that another now covers, so that layout places it.
    fn unplace_overlapping(&self, before: &Room, room: &mut Room, warnings: &mut Warnings) {
        let restored = self.change.nodes.iter().filter_map(Delta::removed);
        let restored: HashSet<_> = restored.map(|node| &node.id).collect();
        // What the undo itself moves back has not been moved since.
        let moved = before.nodes.iter().filter(|node| self.later.has_moved(node));
        let moved: HashSet<_> = moved.map(|node| &node.id).collect();
        let moved: Vec<_> = (room.nodes.iter())
            .filter(|node| !restored.contains(&node.id) && moved.contains(&node.id))
            .filter_map(geometry::node_frame)
            .collect();
        for node in room.nodes.iter_mut().filter(|node| restored.contains(&node.id)) {
            let Some(frame) = geometry::node_frame(node) else { continue };
            if moved.iter().any(|other| geometry::overlap(other, &frame)) {
                (node.x, node.y) = (None, None);
                let name = quote(&node.label);
                warnings.push(format!("Restored {name} elsewhere: its place has been taken."));
            }
        }
    }
}

fn adds<D: Delta>(deltas: &[D]) -> bool {
    deltas.iter().any(|delta| delta.added().is_some())
}

fn added_ids<D: Delta>(deltas: &[D]) -> impl Iterator<Item = String> {
    deltas.iter().filter_map(|delta| Some(delta.added()?.id().to_owned()))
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
