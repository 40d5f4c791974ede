//! A plan's edits to what is already in the room.

use std::slice;

use charrette_proto::canvas::v1::NodeUpdate;
use charrette_proto::design::v1::edit::r#move::Destination;
use charrette_proto::design::v1::edit::{Action, Move};
use charrette_proto::design::v1::{Edit, End};
use charrette_proto::diagram::v1::{Node, Role};

use super::{Drawing, NotDrawn, gone};
use crate::change::geometry;
use crate::fields::Content;
use crate::graph::{is_component, touches};
use crate::{Error, look, quote};

impl Drawing<'_> {
    /// Makes an edit. It is skipped if its target has changed or gone since the plan was made.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), NotDrawn> {
        let action = edit.action.as_ref().ok_or_else(|| missing("action"))?;
        self.linked = None;
        match action {
            Action::Tidy(_) => self.tidy = true,
            Action::Remove(_) => self.editor.remove_node(&self.target(edit)?.id)?,
            Action::Rename(rename) => {
                let id = self.target(edit)?.id;
                let label = Some(rename.name.clone());
                self.editor.update_node(&NodeUpdate {
                    id: id.clone(),
                    label,
                    ..NodeUpdate::default()
                })?;
                self.index_name(&rename.name, id);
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
    fn target(&self, edit: &Edit) -> Result<Node, NotDrawn> {
        let planned = edit.target.as_ref().ok_or_else(|| missing("target"))?;
        let name = quote(&planned.label);
        // Compare with the room before the plan, so that its own earlier edits do not count.
        let found = self.before.nodes.iter().find(|node| node.id == planned.id);
        match found.zip(self.editor.nodes.get(&planned.id)) {
            Some((found, node)) if found.same_content(planned) => Ok(node.clone()),
            Some(_) => {
                Err(NotDrawn::Skipped(format!("{name} has changed since the plan was made")))
            }
            None => Err(NotDrawn::Skipped(gone(&name))),
        }
    }

    fn merge(&mut self, node: Node, survivor: Option<&End>) -> Result<(), NotDrawn> {
        let survivor = self.resolve(survivor)?;
        if survivor == node.id {
            return Err(NotDrawn::Skipped(format!(
                "{} is the survivor itself",
                quote(&node.label)
            )));
        }
        self.editor.merge_nodes(slice::from_ref(&node.id), &survivor)?;
        self.survivors.insert(node.id, survivor);
        Ok(())
    }

    fn relocate(&mut self, mut node: Node, destination: &Destination) -> Result<(), NotDrawn> {
        node.group = match destination {
            Destination::Group(name) => self.group_named(name)?,
            Destination::Beside(end) => {
                let neighbour = self.resolve(Some(end))?;
                if neighbour == node.id {
                    let reason = format!("{} cannot sit beside itself", quote(&node.label));
                    return Err(NotDrawn::Skipped(reason));
                }
                // It joins its neighbour's group, or its own group's frame would stretch over that.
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

    fn disconnect(&mut self, node: &Node, other: Option<&End>) -> Result<(), NotDrawn> {
        let other = self.resolve(other)?;
        if !self.editor.disconnect(&node.id, &other) {
            return Err(NotDrawn::Skipped("they are no longer connected".into()));
        }
        Ok(())
    }
}

/// The shape follows the role, and so does a kicker that nobody chose. A note stays a note.
fn restyled(node: Node, role: Role) -> NodeUpdate {
    let mut update = NodeUpdate { role: Some(role.into()), ..NodeUpdate::default() };
    if is_component(&node) {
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
