//! Checks a plan's edits and gives them their types.
//!
//! An edit that would change nothing is dropped without a problem, since it is not worth a repair.

use charrette_diagram::names::key;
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
    working::{Link, Part, Working},
};
use crate::{
    designer::draft::{self, Action},
    limits::chars,
    text::clip,
};

/// The typed edit and its description, or nothing if it would change nothing.
type Made = Result<Option<(edit::Action, String)>, EditFault>;

impl Working<'_> {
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

    fn make(&mut self, place: usize, edit: &draft::Edit, f: impl FnOnce(&mut Self, usize) -> Made) {
        let renamed = || match self.names.get(&key(&edit.target)) {
            Some(Part::Existing(index)) => Some(*index),
            Some(Part::New(_)) | None => None,
        };
        let target = self.room.find(&edit.target).or_else(renamed).ok_or(EditFault::UnknownTarget);
        match target.and_then(|target| Ok((target, f(self, target)?))) {
            Ok((target, Some((action, description)))) => {
                let node = self.room.components[target].clone();
                let target = Some(Node { x: None, y: None, width: None, height: None, ..node });
                self.edits.insert(place, Edit { target, description, action: Some(action) });
            }
            Ok((_, None)) => {}
            Err(fault) => {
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
    }

    /// The name of a target that no edit has taken away, as it is on the canvas.
    fn present(&self, target: usize) -> Result<String, EditFault> {
        if self.removed.contains(&target) || self.merged.contains_key(&target) {
            return Err(EditFault::Conflict);
        }
        Ok(self.room.components[target].label.clone())
    }

    /// A name as the user can still see it, whatever the plan renames.
    fn name_today(&self, part: Part) -> &str {
        match part {
            Part::Existing(index) => &self.room.components[index].label,
            Part::New(index) => &self.components[index].name,
        }
    }

    /// The second component of an edit.
    fn other(&self, target: usize, value: &str) -> Result<Part, EditFault> {
        match self.resolve(value) {
            None => Err(EditFault::UnknownOther),
            Some(other) if other == Part::Existing(target) => Err(EditFault::SameComponent),
            Some(other) if self.is_removed(other) => Err(EditFault::Conflict),
            Some(other) => Ok(other),
        }
    }

    fn remove(&mut self, target: usize) -> Made {
        let Ok(name) = self.present(target) else { return Ok(None) };
        self.removed.insert(target);
        self.links.retain(|link| !link.touches(Part::Existing(target)));
        Ok(Some((edit::Action::Remove(edit::Remove {}), format!("Remove {name}"))))
    }

    /// The components that are `merging` into others give up their names, and need no new one.
    fn rename(&mut self, target: usize, value: &str, merging: &[usize]) -> Made {
        let (old, name) = (self.present(target)?, self.label(value));
        let is_free =
            |holder| matches!(holder, Part::Existing(i) if i == target || merging.contains(&i));
        if name.is_empty() {
            return Err(EditFault::NoValue);
        } else if name == old || merging.contains(&target) {
            return Ok(None);
        } else if self.renamed.contains_key(&target) {
            return Err(EditFault::Conflict);
        } else if !self.holder_of(&name).is_none_or(is_free) {
            return Err(EditFault::NameTaken);
        }
        self.names.insert(key(&name), Part::Existing(target));
        self.renamed.insert(target, name.clone());
        let description = format!("Rename {old} to {name}");
        Ok(Some((edit::Action::Rename(edit::Rename { name }), description)))
    }

    fn merge(&mut self, target: usize, value: &str) -> Made {
        let (name, survivor) = (self.present(target)?, self.other(target, value)?);
        let gone = Part::Existing(target);
        self.merged.insert(target, survivor);

        let (moved, kept) = self.links.iter().partition::<Vec<_>, _>(|link| link.touches(gone));
        self.links = kept;
        let hand_over = |end| if end == Some(gone) { Some(survivor) } else { end };
        for mut link in moved {
            (link.from, link.to) = (hand_over(link.from), hand_over(link.to));
            if link.from != link.to && !self.links.contains(&link) {
                self.links.push(link);
            }
        }
        let description = format!("Merge {name} into {}", self.name_today(survivor));
        let merge = edit::Merge { survivor: Some(self.end(survivor)) };
        Ok(Some((edit::Action::Merge(merge), description)))
    }

    fn restyle(&self, target: usize, value: &str) -> Made {
        let name = self.present(target)?;
        let role = draft::Role::from_word(value).ok_or(EditFault::UnknownRole)?;
        let restyle = edit::Restyle { role: diagram::Role::from(role).into() };
        let description = format!("Change the role of {name} to {}", role.word());
        let changes = role != self.room.components[target].role().into();
        Ok(changes.then_some((edit::Action::Restyle(restyle), description)))
    }

    /// `value` is a group of the room, else a component, else a new group.
    fn relocate(&self, target: usize, value: &str) -> Made {
        let name = self.present(target)?;
        let names_component = self.resolve(value).is_some() || self.room.refs.occur_in(value);
        let (destination, description) =
            if names_component && self.room.group_named(value).is_none() {
                let beside = self.other(target, value)?;
                let description = format!("Move {name} beside {}", self.name_today(beside));
                (Destination::Beside(self.end(beside)), description)
            } else {
                let group = self.group(value);
                if group.is_empty() {
                    return Err(EditFault::NoValue);
                } else if group == self.room.group_of(self.room.components[target]) {
                    return Ok(None);
                }
                let description = format!("Move {name} into {group}");
                (Destination::Group(group), description)
            };
        Ok(Some((edit::Action::Move(edit::Move { destination: Some(destination) }), description)))
    }

    fn disconnect(&mut self, target: usize, value: &str) -> Made {
        let part = Part::Existing(target);
        // Removing a component has already taken its links.
        if self.is_removed(part) || self.resolve(value).is_some_and(|end| self.is_removed(end)) {
            return Ok(None);
        }
        let (name, other) = (self.present(target)?, self.other(target, value)?);
        let before = self.links.len();
        self.links.retain(|link| !link.joins(part, other));
        if self.links.len() == before {
            // Both directions go at once, so the mirror of an earlier edit has nothing left to do.
            let was_joined = Link::all_in(self.room).any(|link| link.joins(part, other));
            return if was_joined { Ok(None) } else { Err(EditFault::NotConnected) };
        }
        let description = format!("Disconnect {name} from {}", self.name_today(other));
        let disconnect = edit::Disconnect { other: Some(self.end(other)) };
        Ok(Some((edit::Action::Disconnect(disconnect), description)))
    }

    fn tidy(&mut self, place: usize) {
        let action = Some(edit::Action::Tidy(edit::Tidy {}));
        let is_empty = self.room.components.is_empty();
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
