//! From a C4 diagram of any level to a room.

mod element;
mod statement;

use std::collections::HashSet;

use charrette_diagram::{limits::MAX_GROUP_DEPTH, quote};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Flow, FlowStep},
    diagram::v1::{Arrow, Delivery, Edge, Group},
};

use self::statement::{Call, Statement};
use super::{cost, label};
use crate::{
    ImportError,
    builder::{RoomBuilder, label_or_id},
    deadline::Deadline,
    names::or,
    source::{line_at, pattern},
};

pub fn read(
    source: &str,
    deadline: Deadline,
    builder: &mut RoomBuilder,
) -> Result<(), ImportError> {
    let refusal = |at: usize, cause: &str| ImportError::at(line_at(source, at), cause);
    let statements = statement::parse(source)?;
    let mut statements = statements.iter().peekable();
    // The id and the offset of each boundary that is not yet closed.
    let mut open: Vec<(String, usize)> = Vec::new();
    while let Some(statement) = statements.next() {
        deadline.check()?;
        match statement {
            Statement::Title(title) => builder.room.title = label::read(title, None),
            Statement::Close(at) => {
                open.pop().ok_or_else(|| refusal(*at, "this `}` closes no boundary"))?;
            }
            Statement::Call(call) => {
                let is_close = |next: &&Statement| matches!(next, Statement::Close(_));
                let has_members = call.opens && statements.next_if(is_close).is_none();
                let parent = open.last().map(|(id, _)| id.clone()).unwrap_or_default();
                if has_members || call.name.ends_with("Boundary") {
                    add_boundary(call, parent, builder)?;
                } else if let Some(mut node) = element::node(call) {
                    node.group = parent;
                    builder.add_node(node)?;
                } else if call.name.starts_with("Rel") || call.name.starts_with("BiRel") {
                    add_relation(call, builder)?;
                } else if pattern!("^(?:Update|Add.*Tag|Lay_|LAYOUT_|SHOW_|HIDE_)")
                    .is_match(call.name)
                {
                    builder.warn_of_styles();
                } else {
                    return Err(refusal(call.at, &format!("C4 has no {}", quote(call.name))));
                }
                if call.has("link") || call.has("sprite") || call.has("tags") {
                    builder.warn("Web links, sprites and tags were left out.");
                }
                if has_members {
                    open.push((call.text(0, "alias"), call.at));
                }
                if open.len() > MAX_GROUP_DEPTH {
                    return Err(cost::over(
                        source,
                        call.at,
                        MAX_GROUP_DEPTH,
                        "levels of boundaries",
                    ));
                }
            }
        }
    }
    if let Some(&(_, at)) = open.last() {
        return Err(refusal(at, "this boundary has no closing `}`"));
    }
    separate_aliases(builder);
    if source.trim_start().starts_with("C4Dynamic") {
        add_flow(&mut builder.room);
    }
    Ok(())
}

fn add_boundary(call: &Call, parent: String, builder: &mut RoomBuilder) -> Result<(), ImportError> {
    if !call.text(2, "type").is_empty() || !call.text(3, "descr").is_empty() {
        builder.warn(
            "The types and descriptions of boundaries were left out: a group has only a name.",
        );
    }
    let id = call.text(0, "alias");
    let label = label_or_id(call.text(1, "label"), &id);
    builder.add_group(Group { id, label, parent, ..Group::default() })
}

fn add_relation(call: &Call, builder: &mut RoomBuilder) -> Result<(), ImportError> {
    let first = usize::from(call.name.starts_with("RelIndex"));
    let text = |position: usize, name| call.text(first + position, name);
    let (from, to) = (text(0, "from"), text(1, "to"));
    let (source, target) = if call.name.contains("_Back") { (to, from) } else { (from, to) };
    let label = match (text(2, "label"), text(3, "techn")) {
        (label, technology) if label.is_empty() || technology.is_empty() => label + &technology,
        (label, technology) => format!("{label} [{technology}]"),
    };
    if !text(4, "descr").is_empty() {
        builder.warn("The descriptions of relations were left out: a link has only a label.");
    }
    builder.add_edge(Edge {
        source,
        target,
        label,
        delivery: Delivery::Sync.into(),
        arrow: if call.name.starts_with("BiRel") { Arrow::Both } else { Arrow::Forward }.into(),
        ..Edge::default()
    })
}

/// As in Mermaid, the last declaration of an alias counts, and a boundary may share an element's.
fn separate_aliases(builder: &mut RoomBuilder) {
    let Room { nodes, groups, .. } = &mut builder.room;
    let mut repeated = keep_last(nodes, |node| &node.id);
    repeated.extend(keep_last(groups, |group| &group.id));

    let elements: HashSet<_> = nodes.iter().map(|node| node.id.clone()).collect();
    let members = nodes.iter_mut().map(|node| &mut node.group);
    let boundaries = members.chain(groups.iter_mut().flat_map(|it| [&mut it.id, &mut it.parent]));
    for id in boundaries.filter(|id| !id.is_empty() && elements.contains(*id)) {
        id.push_str(" (boundary)");
    }
    for id in repeated {
        builder.warn(format!("{} is declared more than once, and the last was read.", quote(&id)));
    }
}

/// Removes each item whose id a later one has, and gives those ids.
fn keep_last<T>(items: &mut Vec<T>, id: fn(&T) -> &String) -> Vec<String> {
    let mut seen = HashSet::new();
    items.reverse();
    let repeats = items.extract_if(.., |item| !seen.insert(id(item).clone()));
    let repeated = repeats.map(|item| id(&item).clone()).collect();
    items.reverse();
    repeated
}

/// A dynamic diagram's relations are the steps of one flow, in written order.
fn add_flow(room: &mut Room) {
    let mut steps = Vec::new();
    for (edge, number) in room.edges.iter_mut().zip(1..) {
        edge.id = format!("step {number}");
        steps.push(FlowStep {
            edge: edge.id.clone(),
            text: edge.label.clone(),
            ..FlowStep::default()
        });
    }
    if !steps.is_empty() {
        room.flows.push(Flow {
            title: or(&room.title, "Main flow").to_owned(),
            steps,
            ..Flow::default()
        });
    }
}
