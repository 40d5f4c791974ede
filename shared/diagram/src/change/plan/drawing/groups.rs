//! The boundaries that a plan names.

use std::collections::HashSet;

use charrette_proto::canvas::v1::GroupUpdate;
use charrette_proto::design::v1::PlannedGroup;
use charrette_proto::diagram::v1::Group;

use super::{Drawing, NotDrawn};
use crate::graph::touches;
use crate::{Error, limits, names, quote};

impl Drawing<'_> {
    /// Puts a new boundary inside another, adding either if it is missing. It is skipped if the
    /// boundary already has its place, or would be inside itself or nested too deep.
    pub fn add_group(&mut self, planned: &PlannedGroup) -> Result<(), NotDrawn> {
        let id = self.group_named(&planned.name)?;
        let parent = self.group_named(&planned.parent)?;
        let Some(group) = self.editor.groups.get(&id) else {
            return Err(Error::Invalid("it has no name".into()).into());
        };
        if parent.is_empty() || group.parent == parent {
            return Ok(());
        }
        if !group.parent.is_empty() || self.before.groups.iter().any(|old| old.id == id) {
            return Err(NotDrawn::Skipped("it already has another place".into()));
        }
        let parent_of = |child: &str| match child == id {
            true => Some(parent.as_str()),
            false => self.editor.groups.get(child).map(|group| group.parent.as_str()),
        };
        // The boundaries inside it go deeper with it.
        let nesting = self.groups().try_for_each(|group| {
            limits::check_nesting(&group.id, parent_of(&group.id).unwrap_or_default(), parent_of)
        });
        let reason = match nesting {
            Ok(()) => {
                let update = GroupUpdate { id, parent: Some(parent), ..GroupUpdate::default() };
                return Ok(self.editor.update_group(&update)?);
            }
            Err(Error::Full(_)) => format!("groups nest at most {} deep", limits::MAX_GROUP_DEPTH),
            Err(Error::Invalid(_) | Error::UnknownId(_)) => "it would be inside itself".into(),
        };
        Err(NotDrawn::Skipped(reason))
    }

    /// The id of the group with this name, which is added if there is none. Empty for no name.
    pub(super) fn group_named(&mut self, name: &str) -> Result<String, Error> {
        let key = names::key(name);
        if key.is_empty() {
            return Ok(String::new());
        }
        if let Some(group) = self.editor.groups.iter().find(|g| names::key(&g.label) == key) {
            return Ok(group.id.clone());
        }
        self.editor.add_group(Group { label: name.trim().to_owned(), ..Group::default() })
    }

    /// Removes the groups whose last member the plan took away, and those that it added and left
    /// empty, which would be bare frames. Returns a warning for each of the latter.
    pub(in crate::change) fn remove_empty_groups(&mut self) -> Result<Vec<String>, Error> {
        let parents = self.before.nodes.iter().map(|node| &node.group);
        let old: HashSet<_> = self.before.groups.iter().map(|group| &group.id).collect();
        let added = self.groups().map(|group| &group.id).filter(|id| !old.contains(id));
        let mut candidates: Vec<_> = parents.chain(added).cloned().collect();
        let mut warnings = Vec::new();
        candidates.sort_unstable();
        candidates.dedup();
        while let Some(id) = candidates.pop() {
            let Some(group) = self.editor.groups.get(&id) else { continue };
            let in_use = self.editor.nodes.iter().any(|node| node.group == id)
                || self.editor.groups.iter().any(|child| child.parent == id)
                || self.editor.edges.iter().any(|edge| touches(edge, &id));
            if !in_use {
                if !old.contains(&id) {
                    let name = quote(&group.label);
                    warnings.push(format!("Left out the group {name}: nothing is in it."));
                }
                // A boundary that was empty before the plan is the user's to keep.
                if old.contains(&id) || !old.contains(&group.parent) {
                    candidates.push(group.parent.clone());
                }
                self.editor.remove_group(&id)?;
            }
        }
        Ok(warnings)
    }
}
