//! Adding a diagram from a file or a template to a room.

mod document;

use std::collections::{BTreeMap, HashSet};

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::diagram::v1::{Box as Frame, Point};

use super::editor::Editor;
use super::{Layout, Outcome, defaults, geometry, summary};
use crate::ids::{self, Candidate};
use crate::lists::{Delta, Item, each_entry_list};
use crate::{Error, limits};

/// The space between what is in the room and a diagram that had to move aside.
const GAP: f64 = 160.0;

/// Adds `diagram` to the room, with the `warnings` from reading it.
///
/// It keeps its ids, except that those which are taken or unfit are derived from `seed`. It keeps
/// its positions too, unless it would land on something: then it moves aside as a whole. An empty
/// room takes its direction.
pub fn import(
    room: &Room,
    mut diagram: Room,
    mut warnings: Vec<String>,
    seed: &str,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    limits::check_capacity_of_document(&diagram)?;
    let mut editor = Editor::new(room.clone(), seed);
    ids::replace(&mut diagram, |Candidate { id, kind, is_repeat }| {
        let is_usable =
            !is_repeat && !editor.is_taken(id) && limits::check_id("the id", id).is_ok();
        (!is_usable).then(|| editor.new_id(kind.prefix()))
    });
    document::make_way(room, &mut diagram, &mut editor, &mut warnings);
    limits::validate(&diagram)?;
    diagram.decisions.iter_mut().for_each(defaults::fill_decision);
    diagram.nodes.iter_mut().for_each(defaults::fill_node);
    diagram.edges.iter_mut().for_each(defaults::fill_edge);
    if let Some(by) = offset_to_free_space(room, &diagram) {
        shift(&mut diagram, by);
        limits::validate(&diagram).map_err(|error| error.at("beside what is in the room"))?;
        warnings.push("The diagram was moved aside, clear of what is already in the room.".into());
    }

    let mut after = room.clone();
    if room.nodes.is_empty() && room.groups.is_empty() {
        after.direction = diagram.direction;
    }
    after.nodes.append(&mut diagram.nodes);
    after.edges.append(&mut diagram.edges);
    after.groups.append(&mut diagram.groups);
    each_entry_list!(append_entries(&mut after, &mut diagram));
    limits::check_capacity(&after)?;
    layout.settle(&mut after, BTreeMap::new());

    let mut outcome = Outcome::new(room, after, ChangeKind::Import, warnings.into())?;
    let added = summary::additions(&outcome.room, &outcome.change);
    outcome.change.summary = format!("Imported {}.", added.as_deref().unwrap_or("nothing"));
    Ok(outcome)
}

/// Moves the diagram's entries to the room, except those whose id the room's list already has.
fn append_entries<D: Delta>(room: &mut Room, diagram: &mut Room) {
    let mut ids: HashSet<_> = D::items(room).iter().map(|entry| entry.id().to_owned()).collect();
    let entries = D::items_mut(diagram).drain(..);
    D::items_mut(room).extend(entries.filter(|entry| ids.insert(entry.id().to_owned())));
}

/// How far the diagram must move to be clear of the room, if it must.
fn offset_to_free_space(room: &Room, diagram: &Room) -> Option<Point> {
    let incoming = frames(diagram).reduce(geometry::union)?;
    if !frames(room).any(|frame| geometry::overlap(&frame, &incoming)) {
        return None;
    }
    let taken = frames(room).reduce(geometry::union)?;
    // Going past the longer side keeps the whole picture compact.
    let (x, y) = if taken.width > taken.height {
        (taken.x, taken.y + taken.height + GAP)
    } else {
        (taken.x + taken.width + GAP, taken.y)
    };
    Some(Point { x: (x - incoming.x).round(), y: (y - incoming.y).round() })
}

fn frames(room: &Room) -> impl Iterator<Item = Frame> {
    let nodes = room.nodes.iter().filter_map(geometry::node_frame);
    nodes.chain(room.groups.iter().filter_map(geometry::group_frame))
}

fn shift(diagram: &mut Room, by: Point) {
    for node in &mut diagram.nodes {
        geometry::shift(&mut node.x, &mut node.y, by);
    }
    for group in &mut diagram.groups {
        geometry::shift(&mut group.x, &mut group.y, by);
    }
    for edge in &mut diagram.edges {
        geometry::shift_route(edge, by);
    }
}
