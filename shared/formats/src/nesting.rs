//! Groups as draw.io and React Flow have them: parents first, and positions relative to them.

use std::{collections::HashMap, iter};

use charrette_diagram::limits::MAX_GROUP_DEPTH;
use charrette_proto::{canvas::v1::Room, diagram::v1::Group};

pub struct Nesting<'a> {
    groups: &'a [Group],
    by_id: HashMap<&'a str, &'a Group>,
}

impl<'a> Nesting<'a> {
    pub fn of(room: &'a Room) -> Self {
        let by_id = room.groups.iter().map(|group| (group.id.as_str(), group)).collect();
        Self { groups: &room.groups, by_id }
    }

    /// The groups, each after its parent and otherwise in the room's order.
    pub fn outermost_first(&self) -> impl Iterator<Item = &'a Group> + use<'a> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_cached_key(|group| self.lineage(&group.id).len());
        groups.into_iter()
    }

    /// The id of a group and those of the groups around it, innermost first.
    pub fn lineage(&self, id: &str) -> Vec<&'a str> {
        let find = |id: &str| self.by_id.get(id).copied();
        let groups = iter::successors(find(id), |group| find(&group.parent));
        groups.take(MAX_GROUP_DEPTH).map(|group| group.id.as_str()).collect()
    }

    /// A position as seen from the top left corner of a group, if there is one.
    pub fn relative(&self, group: &str, x: f64, y: f64) -> (f64, f64) {
        self.by_id.get(group).map_or((x, y), |group| (x - group.x(), y - group.y()))
    }
}
