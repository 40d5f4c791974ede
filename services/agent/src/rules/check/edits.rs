//! Checks a plan's edits and gives them their types.
//!
//! An edit that would change nothing is dropped without a problem, since it is not worth a repair.

mod fields;

use std::collections::HashSet;

use charrette_diagram::{graph::joins, names::key};
use charrette_proto::{
    design::v1::{
        Edit,
        edit::{self, r#move::Destination},
    },
    diagram::v1::Node,
};
use itertools::Itertools;

use super::{
    Problem,
    problem::{EditFault, verb},
    validation::{ComponentIndex, Validation},
};
use crate::{
    designer::draft::{self, Action},
    limits::chars,
    text::clip,
};

/// The typed edit and its description, or nothing if it would change nothing.
type TypedEdit = Result<Option<(edit::Action, String)>, EditFault>;

impl Validation<'_> {
    /// Makes the edits that free a name.
    pub fn remove_and_rename(&mut self, edits: &[draft::Edit]) {
        for (place, edit) in distinct(edits).filter(|(_, edit)| edit.action == Action::Remove) {
            self.make(place, edit, |this, target| this.remove(target));
        }
        let merges = edits.iter().filter(|edit| edit.action == Action::Merge);
        let merging: Vec<_> = merges.filter_map(|edit| self.room.find(&edit.target)).collect();
        for (place, edit) in distinct(edits).filter(|(_, edit)| edit.action == Action::Rename) {
            self.make(place, edit, |this, target| this.rename(target, &edit.value, &merging));
        }
    }

    /// Makes the other edits, in their order. Moves come last, so that none is made for a
    /// component that is merged away, which could leave its new group empty.
    pub fn rearrange(&mut self, edits: &[draft::Edit]) {
        let groups = self.new_groups(edits);
        for (place, edit) in distinct(edits).sorted_by_key(|(_, it)| it.action == Action::Move) {
            let value = edit.value.as_str();
            match edit.action {
                Action::Remove | Action::Rename | Action::Drop => {}
                Action::Merge => self.make(place, edit, |this, at| this.merge(at, value)),
                Action::Restyle => self.make(place, edit, |this, at| this.restyle(at, value)),
                Action::Move => {
                    let is_group = groups.contains(&key(value));
                    self.make(place, edit, |this, at| this.relocate(at, value, is_group));
                }
                Action::Disconnect => self.make(place, edit, |this, at| this.disconnect(at, value)),
                Action::Kind => self.make(place, edit, |this, at| this.set_kind(at, value)),
                Action::Technology => {
                    self.make(place, edit, |this, at| this.set_technology(at, value));
                }
                Action::Describe => {
                    self.make(place, edit, |this, at| this.set_responsibility(at, value));
                }
                Action::Replicas => self.make(place, edit, |this, at| this.set_replicas(at, value)),
                Action::Relabel => {
                    if let Err(fault) = self.relabel(place, edit) {
                        self.flag_edit(edit, fault);
                    }
                }
                Action::Tidy => self.tidy(place),
            }
        }
    }

    /// Checks one edit to a component with `check`, and either draws it or records its problem.
    fn make(
        &mut self,
        place: usize,
        edit: &draft::Edit,
        check: impl FnOnce(&mut Self, usize) -> TypedEdit,
    ) {
        let target = self.target(&edit.target).ok_or(EditFault::UnknownTarget);
        let made = target.and_then(|target| match check(self, target)? {
            Some((action, description)) => self.accept(place, target, action, description),
            None => Ok(()),
        });
        if let Err(fault) = made {
            self.flag_edit(edit, fault);
        }
    }

    pub fn flag_edit(&mut self, edit: &draft::Edit, fault: EditFault) {
        let [target, value] = [&edit.target, &edit.value].map(|text| clip(text, chars::LABEL));
        let names_component = !matches!(edit.action, Action::Relabel | Action::Drop);
        self.problems.push(Problem::BadEdit {
            edit: format!("to {} “{target}” (value “{value}”)", verb(edit.action)),
            action: edit.action,
            target: if names_component { self.describe(&edit.target) } else { target },
            fault,
        });
    }

    fn accept(
        &mut self,
        place: usize,
        target: usize,
        action: edit::Action,
        description: String,
    ) -> Result<(), EditFault> {
        let node = self.room.component(target).clone();
        let node = Node { x: None, y: None, width: None, height: None, ..node };
        let edit = Edit { target: Some(node), description, action: Some(action) };
        self.drawing.edit(&edit)?;
        if let Some(edit::Action::Rename(rename)) = &edit.action {
            self.names.insert(key(&rename.name), ComponentIndex::Existing(target));
        }
        self.edits.insert(place, edit);
        Ok(())
    }

    /// The component on the canvas that `text` names, by ref, by name or by its new name.
    fn target(&self, text: &str) -> Option<usize> {
        self.room.find(text).or_else(|| match self.names.get(&key(text))? {
            ComponentIndex::Existing(index) => Some(*index),
            ComponentIndex::New(_) => None,
        })
    }

    /// The name on the canvas of a target, unless an edit has removed or merged it.
    fn present(&self, target: usize) -> Result<String, EditFault> {
        let node = self.room.component(target);
        self.drawing.node(&node.id).map(|_| node.label.clone()).ok_or(EditFault::Conflict)
    }

    /// The second component of an edit.
    fn other(&self, target: usize, value: &str) -> Result<ComponentIndex, EditFault> {
        match self.resolve(value) {
            None => Err(EditFault::UnknownOther),
            Some(other) if other == ComponentIndex::Existing(target) => {
                Err(EditFault::SameComponent)
            }
            Some(other) if self.is_removed(other) => Err(EditFault::Conflict),
            Some(other) => Ok(other),
        }
    }

    fn remove(&self, target: usize) -> TypedEdit {
        let Ok(name) = self.present(target) else { return Ok(None) };
        Ok(Some((edit::Action::Remove(edit::Remove {}), format!("Remove {name}"))))
    }

    /// The components that are `merging` into others give up their names, and need no new one.
    fn rename(&mut self, target: usize, value: &str, merging: &[usize]) -> TypedEdit {
        let (old, name) = (self.present(target)?, self.label(value));
        let is_free = |holder| matches!(holder, ComponentIndex::Existing(i) if i == target || merging.contains(&i));
        if name.is_empty() {
            return Err(EditFault::NoValue);
        } else if name == old || merging.contains(&target) {
            return Ok(None);
        } else if self.name(ComponentIndex::Existing(target)) != old {
            return Err(EditFault::Conflict);
        } else if !self.holder_of(&name).is_none_or(is_free) {
            return Err(EditFault::NameTaken);
        }
        let description = format!("Rename {old} to {name}");
        Ok(Some((edit::Action::Rename(edit::Rename { name }), description)))
    }

    fn merge(&self, target: usize, value: &str) -> TypedEdit {
        let (name, survivor) = (self.present(target)?, self.other(target, value)?);
        let description = format!("Merge {name} into {}", self.original_name(survivor));
        let merge = edit::Merge { survivor: Some(self.end(survivor)) };
        Ok(Some((edit::Action::Merge(merge), description)))
    }

    /// The keys of the names that mean a new group even if a component has them too: those that
    /// the plan nests, and that of a component which is moved into its own name.
    fn new_groups(&self, edits: &[draft::Edit]) -> HashSet<String> {
        let nested = self.plan.groups.iter().flat_map(|group| [&group.name, &group.parent]);
        let own = edits.iter().filter(|edit| {
            let named = || self.room.graph.named(&edit.value);
            edit.action == Action::Move
                && self.target(&edit.target).is_some_and(|at| named() == Some(at))
        });
        nested.chain(own.map(|edit| &edit.value)).map(|name| key(name)).collect()
    }

    /// `value` is a group, else a component, else a new group.
    fn relocate(&mut self, target: usize, value: &str, is_group: bool) -> TypedEdit {
        let (name, id) = (self.present(target)?, &self.room.component(target).id);
        let mut moves =
            self.edits.values().filter(|it| matches!(it.action, Some(edit::Action::Move(_))));
        if moves.any(|it| it.target.as_ref().is_some_and(|node| node.id == *id)) {
            return Err(EditFault::Conflict);
        }
        let names_component = self.resolve(value).is_some() || self.room.refs.occur_in(value);
        let (destination, description) =
            if names_component && !is_group && self.room.graph.group_named(value).is_none() {
                let beside = self.other(target, value)?;
                let description = format!("Move {name} beside {}", self.original_name(beside));
                (Destination::Beside(self.end(beside)), description)
            } else {
                let group = self.group(value);
                if group.is_empty() {
                    return Err(EditFault::NoValue);
                } else if group == self.room.group_of(self.room.component(target)) {
                    return Ok(None);
                }
                let description = format!("Move {name} into {group}");
                (Destination::Group(group), description)
            };
        Ok(Some((edit::Action::Move(edit::Move { destination: Some(destination) }), description)))
    }

    fn disconnect(&self, target: usize, value: &str) -> TypedEdit {
        let index = ComponentIndex::Existing(target);
        // Removing a component has already taken its links.
        if self.is_removed(index) || self.resolve(value).is_some_and(|end| self.is_removed(end)) {
            return Ok(None);
        }
        let (name, other) = (self.present(target)?, self.other(target, value)?);
        let (one, two) = (self.node_id(index), self.node_id(other));
        if !self.drawing.edges().any(|edge| joins(edge, one, two)) {
            // Both directions go at once, so the mirror of an earlier edit has nothing left to do.
            let was_joined =
                self.room.graph.links_of(target).any(|link| joins(link.edge, one, two));
            return if was_joined { Ok(None) } else { Err(EditFault::NotConnected) };
        }
        let description = format!("Disconnect {name} from {}", self.original_name(other));
        let disconnect = edit::Disconnect { other: Some(self.end(other)) };
        Ok(Some((edit::Action::Disconnect(disconnect), description)))
    }

    fn tidy(&mut self, place: usize) {
        let action = Some(edit::Action::Tidy(edit::Tidy {}));
        let is_empty = self.room.graph.components().is_empty();
        if !is_empty && self.edits.values().all(|edit| edit.action != action) {
            let description = "Lay the whole diagram out again".to_owned();
            self.edits.insert(place, Edit { target: None, description, action });
        }
    }
}

/// A kind may follow a technology, so a kind that is stated has to come after it.
pub fn put_kinds_after_technologies(edits: &mut [draft::Edit]) {
    if let Some(last) = edits.iter().rposition(|edit| edit.action == Action::Technology) {
        edits[..=last].sort_by_key(|edit| edit.action == Action::Kind);
    }
}

/// Each edit with its place in the draft, leaving out repeats.
pub fn distinct(edits: &[draft::Edit]) -> impl Iterator<Item = (usize, &draft::Edit)> {
    edits.iter().enumerate().unique_by(|(_, edit)| (edit.action, &edit.target, &edit.value))
}
