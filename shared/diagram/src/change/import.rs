//! Adding a diagram from a file or a template to a room.

use std::collections::{BTreeMap, HashMap, HashSet};

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::diagram::v1::{Box as Frame, Point};

use super::editor::{Editor, fill_edge_defaults, fill_node_defaults};
use super::{Layout, Outcome, geometry, summary};
use crate::{Error, limits};

/// The space between what is in the room and a diagram that had to move aside.
const GAP: f64 = 160.0;

/// Adds `diagram` to the room, with the `warnings` from reading it.
///
/// It keeps its ids, except that those which are taken or unfit are derived from `seed`. It keeps
/// its positions too, unless it would land on something: then it moves aside as a whole.
pub fn import(
    room: &Room,
    mut diagram: Room,
    mut warnings: Vec<String>,
    seed: &str,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    let mut editor = Editor::new(room.clone(), seed);
    assign_ids(&mut diagram, &mut editor);
    limits::validate(&diagram)?;
    diagram.nodes.iter_mut().for_each(fill_node_defaults);
    diagram.edges.iter_mut().for_each(fill_edge_defaults);
    if let Some(by) = offset_to_free_space(room, &diagram) {
        shift(&mut diagram, by);
        limits::validate(&diagram).map_err(|error| error.at("beside what is in the room"))?;
        warnings.push("The diagram was moved aside, clear of what is already in the room.".into());
    }

    let mut after = editor.finish()?;
    after.nodes.append(&mut diagram.nodes);
    after.edges.append(&mut diagram.edges);
    after.groups.append(&mut diagram.groups);
    let mut recorded: HashSet<_> = room.records.iter().map(|r| r.plan_id.clone()).collect();
    diagram.records.retain(|record| recorded.insert(record.plan_id.clone()));
    after.records.append(&mut diagram.records);
    limits::check_capacity(&after)?;
    layout.settle(&mut after, BTreeMap::new());

    let mut outcome = Outcome::new(room, after, ChangeKind::Import, warnings)?;
    let added = summary::additions(&outcome.change);
    outcome.change.summary = format!("Imported {}.", added.as_deref().unwrap_or("nothing"));
    Ok(outcome)
}

/// Replaces the ids that the room cannot take, and every mention of them.
fn assign_ids(diagram: &mut Room, editor: &mut Editor) {
    let nodes = diagram.nodes.iter_mut().map(|node| (&mut node.id, 'n'));
    let groups = diagram.groups.iter_mut().map(|group| (&mut group.id, 'g'));
    let edges = diagram.edges.iter_mut().map(|edge| (&mut edge.id, 'e'));
    let mut seen = HashSet::new();
    let mut renamed = HashMap::new();
    for (id, prefix) in nodes.chain(groups).chain(edges) {
        // Mentions of a repeated id mean its first holder.
        let first = !id.is_empty() && seen.insert(id.clone());
        if !first || editor.is_taken(id) || limits::check_id("the id", id).is_err() {
            let old = std::mem::replace(id, editor.new_id(prefix));
            if first {
                renamed.insert(old, id.clone());
            }
        }
    }

    let members = diagram.nodes.iter_mut().map(|node| &mut node.group);
    let children = diagram.groups.iter_mut().map(|group| &mut group.parent);
    let ends = diagram.edges.iter_mut().flat_map(|edge| [&mut edge.source, &mut edge.target]);
    for mention in members.chain(children).chain(ends) {
        if let Some(id) = renamed.get(mention) {
            mention.clone_from(id);
        }
    }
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
