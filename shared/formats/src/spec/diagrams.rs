//! The spec's pictures: one of a small design, and of a large one an overview and one for each group.

use std::collections::HashSet;

use charrette_diagram::{
    count,
    graph::{Graph, is_async},
};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{View, view::Subject},
    diagram::v1::Group,
};
use charrette_view::{Shown, select};

use crate::{
    markdown::{self, heading, join},
    mermaid,
    names::or,
};

/// The most components that one picture shows well: those of the largest plan.
const MAX_IN_ONE_PICTURE: usize = 24;
/// Each picture costs a pass over the room, and may repeat much of it as neighbours.
const MAX_GROUP_PICTURES: usize = 60;
const MAX_BYTES: usize = 4 << 20;

pub fn write(room: &Room) -> String {
    if room.nodes.is_empty() && room.groups.is_empty() {
        return String::new();
    }
    let legend = (room.edges.iter().any(is_async))
        .then(|| "On a dashed arrow, the sender does not wait for an answer.".into());
    if is_large(room) {
        join(legend.into_iter().chain(by_group(room)))
    } else {
        join([chart(room)].into_iter().chain(legend))
    }
}

/// The whole of a large design, so that its spec can be imported as a small one's can.
pub fn source(room: &Room) -> String {
    if !is_large(room) {
        return String::new();
    }
    let about = "The whole design as one Mermaid flowchart. An import of this file reads it.";
    join([about.into(), markdown::mermaid_source(&mermaid::write_captioned(room))])
}

fn is_large(room: &Room) -> bool {
    Graph::new(room).components().len() > MAX_IN_ONE_PICTURE
}

fn chart(room: &Room) -> String {
    markdown::mermaid(&mermaid::write_captioned(room))
}

/// Under a heading, which takes the place of the chart's own title.
fn picture(title: &str, Shown { mut room, boxes, .. }: Shown) -> String {
    room.title.clear();
    let boxes: HashSet<_> = boxes.iter().map(|it| &it.id).collect();
    for node in room.nodes.iter_mut().filter(|node| boxes.contains(&node.id)) {
        node.label = format!("{}\n{}", node.label, node.kicker);
        node.responsibility.clear();
    }
    join([heading(3, title), chart(&room)])
}

fn by_group(whole: &Room) -> Vec<String> {
    let Room { nodes, edges, groups, direction, .. } = whole.clone();
    let room = Room { nodes, edges, groups, direction, ..Room::default() };
    let graph = Graph::new(&room);
    let view = |subject, collapsed| select(&room, View { subject, collapsed, ..View::default() });

    let overview = view(Some(Subject::Overview(true)), Vec::new());
    let mut pending: Vec<_> = overview.boxes.iter().filter_map(|it| graph.group(&it.id)).collect();
    let has_boxes_by_kind = pending.len() < overview.boxes.len();
    let mut pictures = vec![picture("At a glance", overview)];
    if has_boxes_by_kind {
        let title = if pending.is_empty() { "Every component" } else { "Outside the groups" };
        pictures.push(picture(title, view(None, ids(&pending))));
    }

    pending.reverse();
    let (mut drawn, mut bytes) = (0, 0);
    while drawn < MAX_GROUP_PICTURES
        && bytes < MAX_BYTES
        && let Some(group) = pending.pop()
    {
        let parts = parts_drawn_apart(&graph, group);
        let shown = view(Some(Subject::Group(group.id.clone())), ids(&parts));
        let picture = picture(or(&group.label, "Unnamed group"), shown);
        (drawn, bytes) = (drawn + 1, bytes + picture.len());
        pictures.push(picture);
        pending.extend(parts.into_iter().rev());
    }
    if !pending.is_empty() {
        let groups = count(pending.len(), "more group");
        pictures.push(format!(
            "There is no space for pictures of {groups}. The tables list every part."
        ));
    }
    pictures
}

/// The groups directly in one that is too large for a picture. Each gets its own.
fn parts_drawn_apart<'a>(graph: &Graph<'a>, group: &Group) -> Vec<&'a Group> {
    let (mut size, mut occupied) = (0, HashSet::new());
    for node in graph.components() {
        if graph.groups_around(node).any(|around| around.id == group.id) {
            size += 1;
            occupied.extend(graph.groups_around(node).map(|around| &around.id));
        }
    }
    let children = graph.room().groups.iter().filter(|child| child.parent == group.id);
    children.filter(|child| size > MAX_IN_ONE_PICTURE && occupied.contains(&child.id)).collect()
}

fn ids(groups: &[&Group]) -> Vec<String> {
    groups.iter().map(|group| group.id.clone()).collect()
}
