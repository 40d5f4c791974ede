//! Checks the groups that a plan puts inside others.

use std::{
    collections::{HashMap, HashSet},
    iter::successors,
};

use charrette_diagram::{limits::MAX_GROUP_DEPTH, names::key};
use charrette_proto::design::v1::PlannedGroup;

use super::{Problem, problem::GroupFault, validation::Validation};
use crate::designer::draft;

impl Validation<'_> {
    /// A parent need not be listed: one that holds only other groups has nowhere else to be named.
    pub fn add_groups(&mut self, groups: &[draft::Group]) {
        for draft in groups.iter().filter(|group| !key(&group.parent).is_empty()) {
            let (name, parent) = (self.group(&draft.name), self.group(&draft.parent));
            let group = PlannedGroup { name, parent };
            if let Err(fault) = self.add_group(&group, self.room.refs.occur_in(&draft.parent)) {
                self.flag_group(group, fault);
            }
        }
    }

    fn add_group(&mut self, group: &PlannedGroup, parent_is_ref: bool) -> Result<(), GroupFault> {
        if parent_is_ref || group.parent.is_empty() {
            return Err(GroupFault::UnknownParent);
        } else if group.name.is_empty() {
            return Err(GroupFault::Nameless);
        }
        self.drawing.add_group(group)?;
        let is_new = self.room.graph.group_named(&group.name).is_none();
        if is_new && !self.plan.groups.contains(group) {
            self.plan.groups.push(group.clone());
        }
        Ok(())
    }

    /// Takes out the nested groups that hold no component, once every component has its place.
    pub fn flag_empty_groups(&mut self) {
        let groups: HashMap<_, _> = self.drawing.groups().map(|it| (it.id.as_str(), it)).collect();
        let around = |id: &str| {
            successors(groups.get(id), |group| groups.get(&*group.parent)).take(MAX_GROUP_DEPTH)
        };
        let in_use: HashSet<_> =
            self.drawing.nodes().flat_map(|node| around(&node.group)).map(|it| &it.label).collect();
        let empty: Vec<_> =
            self.plan.groups.extract_if(.., |it| !in_use.contains(&it.name)).collect();
        empty.into_iter().for_each(|group| self.flag_group(group, GroupFault::Empty));
    }

    fn flag_group(&mut self, PlannedGroup { name, parent }: PlannedGroup, fault: GroupFault) {
        self.problems.push(Problem::BadGroup { name, parent, fault });
    }
}
