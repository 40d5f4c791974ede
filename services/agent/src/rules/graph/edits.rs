//! Checks a plan's edits and gives them their types.
//!
//! An edit that would change nothing is dropped without a problem, since it is not worth a repair.

use charrette_diagram::{graph::joins, names::key};
use charrette_proto::{
    design::v1::{
        Edit,
        edit::{self, r#move::Destination},
    },
    diagram::v1::{self as diagram, Node},
};
use itertools::Itertools;

use super::{
    Problem,
    problem::EditFault,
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
            self.make(place, edit, Self::remove);
        }
        let merges = edits.iter().filter(|edit| edit.action == Action::Merge);
        let merging: Vec<_> = merges.filter_map(|edit| self.room.find(&edit.target)).collect();
        for (place, edit) in distinct(edits).filter(|(_, edit)| edit.action == Action::Rename) {
            self.make(place, edit, |this, target| this.rename(target, &edit.value, &merging));
        }
    }

    /// Makes the other edits, in their order.
    pub fn rearrange(&mut self, edits: &[draft::Edit]) {
        for (place, edit) in distinct(edits) {
            let value = edit.value.as_str();
            match edit.action {
                Action::Remove | Action::Rename => {}
                Action::Merge => self.make(place, edit, |this, at| this.merge(at, value)),
                Action::Restyle => self.make(place, edit, |this, at| this.restyle(at, value)),
                Action::Move => self.make(place, edit, |this, at| this.relocate(at, value)),
                Action::Disconnect => self.make(place, edit, |this, at| this.disconnect(at, value)),
                Action::Tidy => self.tidy(place),
            }
        }
    }

    /// Checks one edit with `check`, and either draws it or records its problem.
    fn make(
        &mut self,
        place: usize,
        edit: &draft::Edit,
        check: impl FnOnce(&Self, usize) -> TypedEdit,
    ) {
        if let Err(fault) = self.try_make(place, edit, check) {
            let verb = verb(edit.action);
            let [target, value] = [&edit.target, &edit.value].map(|t| clip(t, chars::LABEL));
            self.problems.push(Problem::BadEdit {
                edit: format!("{verb} (target “{target}”, value “{value}”)"),
                verb,
                target: self.describe(&edit.target),
                fault,
            });
        }
    }

    fn try_make(
        &mut self,
        place: usize,
        draft: &draft::Edit,
        check: impl FnOnce(&Self, usize) -> TypedEdit,
    ) -> Result<(), EditFault> {
        let target = self.target(&draft.target).ok_or(EditFault::UnknownTarget)?;
        let Some((action, description)) = check(self, target)? else { return Ok(()) };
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
    fn rename(&self, target: usize, value: &str, merging: &[usize]) -> TypedEdit {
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

    fn restyle(&self, target: usize, value: &str) -> TypedEdit {
        let name = self.present(target)?;
        let role = draft::Role::from_word(value).ok_or(EditFault::UnknownRole)?;
        let restyle = edit::Restyle { role: diagram::Role::from(role).into() };
        let description = format!("Change the role of {name} to {}", role.word());
        let changes = role != self.room.component(target).role().into();
        Ok(changes.then_some((edit::Action::Restyle(restyle), description)))
    }

    /// `value` is a group of the room, else a component, else a new group.
    fn relocate(&self, target: usize, value: &str) -> TypedEdit {
        let name = self.present(target)?;
        let names_component = self.resolve(value).is_some() || self.room.refs.occur_in(value);
        let (destination, description) =
            if names_component && self.room.graph.group_named(value).is_none() {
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

/// Each edit with its place in the draft, leaving out repeats.
fn distinct(edits: &[draft::Edit]) -> impl Iterator<Item = (usize, &draft::Edit)> {
    edits.iter().enumerate().unique_by(|(_, edit)| (edit.action, &edit.target, &edit.value))
}

const fn verb(action: Action) -> &'static str {
    match action {
        Action::Remove => "remove",
        Action::Rename => "rename",
        Action::Merge => "merge",
        Action::Restyle => "restyle",
        Action::Move => "move",
        Action::Disconnect => "disconnect",
        Action::Tidy => "tidy",
    }
}
