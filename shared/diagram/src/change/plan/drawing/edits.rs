//! A plan's edits to what is already in the room.

use std::slice;

use charrette_proto::canvas::v1::{EdgeUpdate, NodeUpdate};
use charrette_proto::design::v1::edit::r#move::Destination;
use charrette_proto::design::v1::edit::{Action, Move, Relabel};
use charrette_proto::design::v1::{Edit, End};
use charrette_proto::diagram::v1::{Node, Role};

use super::{Drawing, NotDrawn, gone};
use crate::change::geometry;
use crate::fields::Content;
use crate::graph::{is_component, leads, touches};
use crate::{Error, look, quote};

impl Drawing<'_> {
    /// Makes an edit. It is skipped if its target has changed or gone since the plan was made.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), NotDrawn> {
        let action = edit.action.as_ref().ok_or_else(|| missing("action"))?;
        self.linked = None;
        self.edited.take();
        match action {
            Action::Tidy(_) => self.tidy = true,
            Action::Remove(_) => self.editor.remove_node(&self.target(edit)?.id)?,
            Action::Rename(rename) => {
                self.update(edit, |node| node.label = Some(rename.name.clone()))?;
            }
            Action::Kind(set) => self.update(edit, |node| node.kind = Some(set.kind))?,
            Action::Technology(set) => {
                self.update(edit, |node| node.technology = Some(set.technology.clone()))?;
            }
            Action::Describe(set) => {
                self.update(edit, |node| node.responsibility = Some(set.responsibility.clone()))?;
            }
            Action::Replicas(set) => self.update(edit, |node| {
                (node.replicas, node.clear_replicas) = (set.replicas, set.replicas.is_none());
            })?,
            Action::Relabel(relabel) => self.relabel(&self.target(edit)?, relabel)?,
            Action::Drop(drop) => {
                self.drop_part(drop.part.as_ref().ok_or_else(|| missing("part"))?)?;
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

    /// Updates the edit's target in place.
    fn update(&mut self, edit: &Edit, set: impl FnOnce(&mut NodeUpdate)) -> Result<(), NotDrawn> {
        let mut update = NodeUpdate { id: self.target(edit)?.id, ..NodeUpdate::default() };
        set(&mut update);
        self.editor.update_node(&update)?;
        let label = self.editor.node(&update.id)?.label.clone();
        self.index_name(&label, update.id);
        Ok(())
    }

    fn relabel(&mut self, node: &Node, relabel: &Relabel) -> Result<(), NotDrawn> {
        let to = self.resolve(relabel.to.as_ref())?;
        let Some(edge) = self.edges().find(|edge| leads(edge, &node.id, &to)) else {
            return Err(NotDrawn::Skipped("they are no longer connected".into()));
        };
        let (id, label) = (edge.id.clone(), Some(relabel.label.clone()));
        Ok(self.editor.update_edge(&EdgeUpdate { id, label, ..EdgeUpdate::default() })?)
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

/// The shape follows the role, and so does the kicker of an untyped node if nobody chose it. A note stays a note.
fn restyled(node: Node, role: Role) -> NodeUpdate {
    let mut update = NodeUpdate { role: Some(role.into()), ..NodeUpdate::default() };
    if is_component(&node) && !look::default_kicker(&node).is_empty() {
        let own = charrette_catalogue::infer_kind(&node).filter(|kind| kind.role == role);
        update.shape = Some(own.map_or(look::role(role).shape, |kind| kind.shape).into());
    } else if is_component(&node) {
        let chosen = node.kicker != look::kicker_of_shape(node.shape());
        let shape = look::shape_for(role, if chosen { &node.kicker } else { "" });
        update.shape = Some(shape.into());
        update.kicker = (!chosen).then(|| look::kicker_of_shape(shape).to_owned());
    }
    NodeUpdate { id: node.id, ..update }
}

fn missing(part: &str) -> Error {
    Error::Invalid(format!("it has no {part}"))
}
