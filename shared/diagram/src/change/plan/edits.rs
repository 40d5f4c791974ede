//! A plan's edits to what is already in the room.

use std::slice;

use charrette_proto::canvas::v1::NodeUpdate;
use charrette_proto::design::v1::edit::r#move::Destination;
use charrette_proto::design::v1::edit::{Action, Move};
use charrette_proto::design::v1::end::Target;
use charrette_proto::design::v1::{Edit, End};
use charrette_proto::diagram::v1::{Node, Role, Shape};

use super::{Drawing, gone};
use crate::change::editor::touches;
use crate::change::geometry;
use crate::change::summary::same_node;
use crate::{Error, look, quote};

/// Why an edit was not applied.
enum Halt {
    /// The room has moved on since the plan was made. The rest of the plan still applies.
    Skipped(String),
    /// The plan is malformed.
    Refused(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Whether an edit names a component of the plan, and so has to wait until those are drawn.
pub(super) fn needs_components(edit: &Edit) -> bool {
    let other = match &edit.action {
        Some(Action::Merge(merge)) => merge.survivor.as_ref(),
        Some(Action::Disconnect(disconnect)) => disconnect.other.as_ref(),
        Some(Action::Move(Move { destination: Some(Destination::Beside(end)) })) => Some(end),
        _ => None,
    };
    matches!(other, Some(End { target: Some(Target::ComponentId(_)), .. }))
}

impl Drawing<'_> {
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<(), Error> {
        match self.try_edit(edit) {
            Ok(()) => self.tally.edits += 1,
            Err(Halt::Skipped(reason)) => {
                let what = match edit.description.trim().trim_end_matches('.') {
                    "" => "an edit".to_owned(),
                    description => format!("the edit {}", quote(description)),
                };
                self.warnings.push(format!("Skipped {what}: {reason}."));
            }
            Err(Halt::Refused(error)) => return Err(error.at("an edit")),
        }
        Ok(())
    }

    fn try_edit(&mut self, edit: &Edit) -> Result<(), Halt> {
        let action = edit.action.as_ref().ok_or_else(|| missing("action"))?;
        match action {
            Action::Tidy(_) => self.tidy = true,
            Action::Remove(_) => self.editor.remove_node(&self.target(edit)?.id)?,
            Action::Rename(rename) => {
                let (id, label) = (self.target(edit)?.id, Some(rename.name.clone()));
                self.editor.update_node(&NodeUpdate { id, label, ..NodeUpdate::default() })?;
            }
            Action::Restyle(restyle) => {
                self.editor.update_node(&restyled(self.target(edit)?, restyle.role()))?;
            }
            Action::Merge(merge) => self.merge(self.target(edit)?, merge.survivor.as_ref())?,
            Action::Move(Move { destination }) => {
                let destination = destination.as_ref().ok_or_else(|| missing("destination"))?;
                self.relocate(self.target(edit)?, destination)?;
            }
            Action::Disconnect(disconnect) => {
                self.disconnect(&self.target(edit)?, disconnect.other.as_ref())?;
            }
        }
        Ok(())
    }

    /// The node to edit, if it is still the one that the user approved an edit to.
    fn target(&self, edit: &Edit) -> Result<Node, Halt> {
        let planned = edit.target.as_ref().ok_or_else(|| missing("target"))?;
        let name = quote(&planned.label);
        // The plan's own earlier edits are no surprise, so compare with the room before them.
        let found = self.before.nodes.iter().find(|node| node.id == planned.id);
        match found.zip(self.editor.nodes.get(&planned.id)) {
            Some((found, node)) if same_node(found, planned) => Ok(node.clone()),
            Some(_) => Err(Halt::Skipped(format!("{name} has changed since the plan was made"))),
            None => Err(Halt::Skipped(gone(&name))),
        }
    }

    fn other(&self, end: Option<&End>) -> Result<String, Halt> {
        self.resolve(end).map_err(Halt::Skipped)
    }

    fn merge(&mut self, node: Node, survivor: Option<&End>) -> Result<(), Halt> {
        let survivor = self.other(survivor)?;
        if survivor == node.id {
            return Err(Halt::Skipped(format!("{} is the survivor itself", quote(&node.label))));
        }
        self.editor.merge_nodes(slice::from_ref(&node.id), &survivor)?;
        self.survivors.insert(node.id, survivor);
        Ok(())
    }

    fn relocate(&mut self, mut node: Node, destination: &Destination) -> Result<(), Halt> {
        node.group = match destination {
            Destination::Group(name) => self.group_named(name)?,
            Destination::Beside(end) => {
                let neighbour = self.other(Some(end))?;
                if neighbour == node.id {
                    let reason = format!("{} cannot sit beside itself", quote(&node.label));
                    return Err(Halt::Skipped(reason));
                }
                // In any other group, it would drag that group's frame over its neighbour's.
                let group = self.editor.node(&neighbour)?.group.clone();
                self.beside.insert(node.id.clone(), neighbour);
                group
            }
        };
        let links = self.editor.edges.iter_mut().filter(|edge| touches(edge, &node.id));
        links.for_each(geometry::clear_route_and_sides);
        self.editor.nodes.put(Node { x: None, y: None, ..node });
        Ok(())
    }

    fn disconnect(&mut self, node: &Node, other: Option<&End>) -> Result<(), Halt> {
        let other = self.other(other)?;
        let removed = self.editor.edges.extract(|edge| {
            let ends = (&edge.source, &edge.target);
            ends == (&node.id, &other) || ends == (&other, &node.id)
        });
        if removed.is_empty() {
            return Err(Halt::Skipped("they are no longer connected".into()));
        }
        Ok(())
    }
}

/// The shape follows the role, and so does a kicker that nobody chose. A note stays a note.
fn restyled(node: Node, role: Role) -> NodeUpdate {
    let mut update = NodeUpdate { role: Some(role.into()), ..NodeUpdate::default() };
    if node.shape() != Shape::Text {
        let chosen = node.kicker != look::default_kicker(node.shape());
        let shape = look::shape_for(role, if chosen { &node.kicker } else { "" });
        update.shape = Some(shape.into());
        update.kicker = (!chosen).then(|| look::default_kicker(shape).to_owned());
    }
    NodeUpdate { id: node.id, ..update }
}

fn missing(part: &str) -> Error {
    Error::Invalid(format!("it has no {part}"))
}
