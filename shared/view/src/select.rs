//! Working out what a view shows.

use std::collections::{BTreeMap, HashSet};

use charrette_diagram::change::Layout;
use charrette_proto::canvas::v1::{Bundle, Room, ViewRoomResponse};
use charrette_proto::design::v1::View;
use charrette_proto::design::v1::view::Subject;

use crate::collapse::Collapsed;
use crate::focus::{Neighbourhood, Path};
use crate::steps::{self, Step};
use crate::tree::Tree;
use crate::{bundle, document, hide, overview, title};

/// What a view shows of a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    /// A valid room. Elements keep their ids, and a collapsed group is a node with the group's id.
    pub room: Room,
    pub view: View,
    /// The nodes that are collapsed groups, each with the nodes that it stands for.
    pub boxes: Vec<Bundle>,
    /// The edges that stand for several.
    pub bundles: Vec<Bundle>,
    /// The ids of the components that are shown only for their links with the subject.
    pub neighbours: Vec<String>,
    /// The steps of a flow's view. Each link's label has the numbers and texts of its own.
    pub steps: Vec<Step>,
}

/// What a resolved view shows of a valid room.
///
/// The smaller room has no positions. A view that leaves the whole room as it is keeps them.
pub fn select(whole: &Room, view: View) -> Shown {
    // Merged as a copy, a view would remove from the original all that it leaves out.
    let unrelated = Room { copied_from: None, adoptions: Vec::new(), ..whole.clone() };
    let mut room = Room { views: Vec::new(), omissions: Vec::new(), ..unrelated };
    let subject = view.subject.as_ref();
    let centre = match subject {
        Some(Subject::Group(id) | Subject::Around(id)) => id.as_str(),
        Some(Subject::Overview(_) | Subject::Flow(_)) | None => "",
    };
    hide::hide(&mut room, &view.hidden().collect::<Vec<_>>(), centre);

    let mut groups: HashSet<_> = view.collapsed.iter().cloned().collect();
    // Collapsing these would leave nothing of the subject to see.
    Tree::of(&room).around(centre).chain([centre]).for_each(|id| _ = groups.remove(id));
    let mut collapsed = Collapsed::default();
    let neighbours = narrow(&mut room, subject, groups, &mut collapsed);

    let Collapsed { mut boxes, inner_edges } = collapsed;
    let drawn: HashSet<_> = room.nodes.iter().map(|node| &node.id).collect();
    boxes.retain(|it| drawn.contains(&it.id));
    let bundles = bundle::bundle(&mut room, &boxes);
    let all = [&boxes[..], &bundles].concat();
    document::narrow(&mut room, subject, &all, &inner_edges, &neighbours);
    let steps = if let Some(Subject::Flow(_)) = subject { steps::of(&room) } else { Vec::new() };
    steps::label_with_texts(&mut room, &steps);

    if subject.is_some() || room.nodes != whole.nodes {
        clear_geometry(&mut room);
    }
    room.title = title::of_room(&whole.title, &view);
    Shown { room, view, boxes, bundles, neighbours, steps }
}

/// Collapses `groups` and those that the subject asks for, and keeps only what the subject shows.
/// Returns the ids of its neighbours.
fn narrow(
    room: &mut Room,
    subject: Option<&Subject>,
    mut groups: HashSet<String>,
    collapsed: &mut Collapsed,
) -> Vec<String> {
    match subject {
        None => collapsed.add(room, &groups),
        Some(Subject::Overview(_)) => {
            groups.extend(overview::groups(room));
            collapsed.add(room, &groups);
            if !collapsed.boxes.is_empty() {
                overview::drop_loose_notes(room);
            }
        }
        Some(Subject::Group(id) | Subject::Around(id)) => {
            groups.extend(Neighbourhood::of(room, id).outer_groups(room));
            collapsed.add(room, &groups);
            return Neighbourhood::of(room, id).narrow(room);
        }
        Some(Subject::Flow(id)) => {
            let path = Path::of(room.flows.iter().find(|flow| flow.id == *id));
            groups.extend(path.outer_groups(room));
            collapsed.add(room, &groups);
            path.narrow(room);
        }
    }
    Vec::new()
}

/// Nodes keep their sizes.
fn clear_geometry(room: &mut Room) {
    for node in &mut room.nodes {
        (node.x, node.y) = (None, None);
    }
    for group in &mut room.groups {
        (group.x, group.y, group.width, group.height) = Default::default();
    }
    for edge in &mut room.edges {
        (edge.points, edge.label_box, edge.source_side, edge.target_side) = Default::default();
    }
}

impl Shown {
    /// Gives the room its geometry.
    pub fn lay_out(&mut self, layout: &impl Layout) {
        layout.settle(&mut self.room, BTreeMap::new());
    }

    /// Leaves only the numbers on a flow's links, for a picture that lists the texts apart.
    pub fn number_steps(&mut self) {
        steps::label_with_numbers(&mut self.room, &self.steps);
    }
}

impl From<Shown> for ViewRoomResponse {
    fn from(Shown { room, view, mut boxes, bundles, neighbours, steps: _ }: Shown) -> Self {
        boxes.extend(bundles);
        Self { room: Some(room), view: Some(view), bundles: boxes, neighbours }
    }
}
