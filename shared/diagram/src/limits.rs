//! What a room may hold, and the checks that name what is wrong with one.

mod adoptions;
mod document;
mod values;
mod views;

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{
    Arrow, Delivery, Direction, Edge, Evidence, Group, Kind, Node, Omission, Origin, Role, Shape,
    Side, SourceValues,
};
use prost::Message;

pub use self::adoptions::MAX_ADOPTIONS;
pub(crate) use self::document::CheckEntry;
pub use self::document::{
    MAX_DECISION_ITEMS, MAX_DECISIONS, MAX_FLOWS, MAX_QUANTITY, MAX_SECTION_CHARS, MAX_SECTIONS,
    MAX_STEP_CHARS, MAX_STEPS,
};
pub use self::values::{
    MAX_COORDINATE, MAX_ID_CHARS, MAX_LABEL_CHARS, MAX_PROSE_CHARS, check_coordinate, check_id,
    check_text,
};
use self::values::{check_enum, check_number};
pub use self::views::{MAX_HIDDEN, MAX_VIEWS};
use crate::lists::{self, Delta, Entry, each_entry_list};
use crate::wording::{ends_of, name_of};
use crate::{Error, quote};

/// The most nodes in a room.
pub const MAX_NODES: usize = 2_000;
/// The most edges in a room.
pub const MAX_EDGES: usize = 8_000;
/// The most groups in a room.
pub const MAX_GROUPS: usize = 2_000;
/// The most levels of groups.
pub const MAX_GROUP_DEPTH: usize = 16;
/// The most bytes in an encoded room.
pub const MAX_ROOM_BYTES: usize = 8 << 20;
/// The most entries in all the lists inside a room's elements: points, steps, alternatives and so
/// on. A short one takes many times its bytes in memory, so bytes alone would not bound a room.
const MAX_INNER_ENTRIES: usize = 300_000;
/// The most ops in one change.
pub(crate) const MAX_OPS: usize = 20_000;
/// The most instances of a component.
pub const MAX_REPLICAS: u32 = 1_000_000;
/// The most characters in the key, the source or the file of an origin.
pub const MAX_ORIGIN_CHARS: usize = 4_096;
/// The most omissions in a room: one for each node and edge of a full one.
pub const MAX_OMISSIONS: usize = MAX_NODES + MAX_EDGES;
/// The last line that an origin may name.
const MAX_LINE: u32 = 1_000_000_000;
/// The greatest width or height of a node.
const MAX_NODE_SIZE: f64 = 100_000.0;

/// Checks a whole room: its limits, every value, and that every id names something.
///
/// Positions, sizes and routes may be missing.
pub fn validate(room: &Room) -> Result<(), Error> {
    check_capacity(room)?;
    let mut ids = HashSet::new();
    let nodes = room.nodes.iter().map(|node| &node.id);
    let groups = room.groups.iter().map(|group| &group.id);
    for id in lists::ids(room) {
        check_id("an id", id)?;
        if !ids.insert(id) {
            return Err(Error::Invalid(format!("the id {} is used twice", quote(id))));
        }
    }

    let groups: HashSet<_> = groups.collect();
    let ends: HashSet<_> = nodes.chain(groups.iter().copied()).collect();
    let check_parent = |id: &String| {
        let known = id.is_empty() || groups.contains(id);
        if known { Ok(()) } else { Err(Error::unknown("group", id)) }
    };
    let check_end = |id: &String| {
        if ends.contains(id) { Ok(()) } else { Err(Error::unknown("node or group", id)) }
    };
    for node in &room.nodes {
        let checked = check_node(node).and_then(|()| check_parent(&node.group));
        checked.map_err(|error| error.at(&format!("node {}", quote(&node.id))))?;
    }
    for group in &room.groups {
        let checked = check_group(group).and_then(|()| check_parent(&group.parent));
        checked.map_err(|error| error.at(&format!("group {}", quote(&group.id))))?;
    }
    for edge in &room.edges {
        let checked = check_edge(edge)
            .and_then(|()| check_route(edge))
            .and_then(|()| check_end(&edge.source))
            .and_then(|()| check_end(&edge.target));
        let place = || format!("edge {} {}", quote(&edge.id), ends_of(room, edge));
        checked.map_err(|error| error.at(&place()))?;
    }
    each_entry_list!(check_entries(room)).into_iter().collect::<Result<(), _>>()?;
    check_direction(room.direction)?;
    document::check_references(room)?;
    views::check_references(room)
}

pub(crate) fn check_direction(direction: i32) -> Result<(), Error> {
    check_enum::<Direction>("direction", direction)
}

fn check_entries<D: Delta<Item: CheckEntry + Entry>>(room: &Room) -> Result<(), Error> {
    D::items(room)
        .iter()
        .try_for_each(|entry| entry.check().map_err(|error| error.at(&entry.name())))
}

/// Checks the limits that apply to a room as a whole.
pub(crate) fn check_capacity(room: &Room) -> Result<(), Error> {
    check_count("nodes", &room.nodes, MAX_NODES, |node| quote(&node.label))?;
    check_count("edges", &room.edges, MAX_EDGES, |edge| {
        format!("the one {}", ends_of(room, edge))
    })?;
    check_count("groups", &room.groups, MAX_GROUPS, |group| quote(name_of(room, &group.id)))?;
    check_count("omissions", &room.omissions, MAX_OMISSIONS, Entry::name)?;
    check_count("adoptions", &room.adoptions, MAX_ADOPTIONS, |it| quote(&it.from))?;
    check_capacity_of_document(room)?;
    if inner_entries(room) > MAX_INNER_ENTRIES {
        return Err(Error::Full(format!(
            "the room would be over the limit of {MAX_INNER_ENTRIES} points, steps and other entries"
        )));
    }
    if room.encoded_len() > MAX_ROOM_BYTES {
        let max = MAX_ROOM_BYTES >> 20;
        return Err(Error::Full(format!("the room would be over the limit of {max} MiB")));
    }
    let parents: HashMap<_, _> =
        room.groups.iter().map(|group| (group.id.as_str(), group.parent.as_str())).collect();
    let parent_of = |id: &str| parents.get(id).copied();
    room.groups.iter().try_for_each(|group| check_nesting(&group.id, &group.parent, parent_of))
}

fn inner_entries(room: &Room) -> usize {
    /// A recorded decision holds its texts and lists in place, which makes it this many times larger.
    const DECISION: usize = 5;
    let points = room.edges.iter().map(|edge| edge.points.len());
    let steps = room.flows.iter().map(|flow| flow.steps.len());
    let decided = room.decisions.iter().map(|it| it.alternatives.len() + it.nodes.len());
    let recorded = room.records.iter().map(|record| {
        let decisions =
            record.decisions.iter().map(|it| DECISION + it.alternatives.len() + it.nodes.len());
        let brief = record.brief.iter().flat_map(|it| {
            [
                &it.core_features,
                &it.non_functional,
                &it.constraints,
                &it.assumptions,
                &it.open_questions,
            ]
        });
        let texts = brief.chain([&record.flows, &record.assumptions]).map(Vec::len);
        1 + decisions.chain(texts).sum::<usize>()
    });
    let viewed = room.views.iter().map(|view| view.hidden.len() + view.collapsed.len());
    let aliases = room.adoptions.iter().map(|adoption| adoption.aliases.len());
    points.chain(steps).chain(decided).chain(recorded).chain(viewed).chain(aliases).sum()
}

pub(crate) fn check_capacity_of_document(room: &Room) -> Result<(), Error> {
    check_count("flows", &room.flows, MAX_FLOWS, Entry::name)?;
    check_count("decisions", &room.decisions, MAX_DECISIONS, Entry::name)?;
    check_count("views", &room.views, MAX_VIEWS, Entry::name)?;
    check_count("sections", &room.sections, MAX_SECTIONS, Entry::name)
}

fn check_count<T>(
    things: &str,
    items: &[T],
    max: usize,
    name: impl Fn(&T) -> String,
) -> Result<(), Error> {
    let Some(excess) = items.get(max) else { return Ok(()) };
    let (count, excess) = (items.len(), name(excess));
    Err(Error::Full(format!(
        "the room would have {count} {things}, over the limit of {max}; the first too many is {excess}"
    )))
}

/// Checks that the group `id` may sit in `parent`: not in itself, and not too deep.
pub(crate) fn check_nesting<'a>(
    id: &str,
    parent: &'a str,
    parent_of: impl Fn(&str) -> Option<&'a str>,
) -> Result<(), Error> {
    let mut ancestors: Vec<&str> = Vec::new();
    let mut ancestor = parent;
    while !ancestor.is_empty() {
        if ancestor == id || ancestors.contains(&ancestor) {
            let (group, via) = (quote(ancestor), ancestors.last().map(|inner| quote(inner)));
            let via = via.map(|inner| format!(", by way of {inner}")).unwrap_or_default();
            let cause = format!("the group {group} would be inside itself{via}");
            return Err(Error::Invalid(cause));
        }
        ancestors.push(ancestor);
        if ancestors.len() >= MAX_GROUP_DEPTH {
            let group = quote(id);
            return Err(Error::Full(format!(
                "the group {group} would be nested over the limit of {MAX_GROUP_DEPTH} levels"
            )));
        }
        ancestor = parent_of(ancestor).unwrap_or_default();
    }
    Ok(())
}

// The patterns in the checks below have no `..`, so that a new field cannot go unchecked.

pub(crate) fn check_node(node: &Node) -> Result<(), Error> {
    let Node {
        id: _,
        label,
        kicker,
        role,
        shape,
        responsibility,
        group: _,
        x,
        y,
        width,
        height,
        kind,
        technology,
        replicas,
        origin,
    } = node;
    if label.trim().is_empty() {
        return Err(Error::Invalid("the label is empty".into()));
    }
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_text("the kicker", kicker, MAX_LABEL_CHARS)?;
    check_text("the responsibility", responsibility, MAX_PROSE_CHARS)?;
    check_enum::<Role>("role", *role)?;
    check_enum::<Shape>("shape", *shape)?;
    check_type(*kind, technology, *replicas)?;
    check_origin(origin.as_ref())?;
    check_frame([*x, *y], [*width, *height], MAX_NODE_SIZE)
}

pub(crate) fn check_edge(edge: &Edge) -> Result<(), Error> {
    let Edge {
        id: _,
        source: _,
        target: _,
        label,
        delivery,
        arrow,
        source_side,
        target_side,
        points: _,
        label_box: _,
        origin,
    } = edge;
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_enum::<Delivery>("delivery", *delivery)?;
    check_origin(origin.as_ref())?;
    check_enum::<Arrow>("arrow", *arrow)?;
    check_enum::<Side>("side", *source_side)?;
    check_enum::<Side>("side", *target_side)
}

pub(crate) fn check_group(group: &Group) -> Result<(), Error> {
    let Group { id: _, label, parent: _, x, y, width, height } = group;
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_frame([*x, *y], [*width, *height], 2.0 * MAX_COORDINATE)
}

fn check_type(kind: i32, technology: &str, replicas: Option<u32>) -> Result<(), Error> {
    check_enum::<Kind>("kind", kind)?;
    check_text("the technology", technology, MAX_LABEL_CHARS)?;
    check_number("replicas", replicas.unwrap_or_default().into(), 0.0, MAX_REPLICAS.into())
}

fn check_origin(origin: Option<&Origin>) -> Result<(), Error> {
    let Some(Origin { key, source, file, line, evidence, last_read, hand_drawn: _ }) = origin
    else {
        return Ok(());
    };
    check_text("the origin's key", key, MAX_ORIGIN_CHARS)?;
    check_text("the origin's source", source, MAX_ORIGIN_CHARS)?;
    check_text("the origin's file", file, MAX_ORIGIN_CHARS)?;
    check_number("the origin's line", (*line).into(), 0.0, MAX_LINE.into())?;
    check_enum::<Evidence>("evidence", *evidence)?;
    let checked = last_read.as_ref().map_or(Ok(()), check_source_values);
    checked.map_err(|error| error.at("the values last read"))
}

fn check_source_values(values: &SourceValues) -> Result<(), Error> {
    let SourceValues {
        label,
        kind,
        technology,
        replicas,
        responsibility,
        delivery,
        kicker,
        role,
        shape,
        group,
        arrow,
        from,
        to,
    } = values;
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_text("the responsibility", responsibility, MAX_PROSE_CHARS)?;
    check_type(*kind, technology, *replicas)?;
    check_text("the kicker", kicker, MAX_LABEL_CHARS)?;
    check_enum::<Role>("role", *role)?;
    check_enum::<Shape>("shape", *shape)?;
    check_text("the group", group, MAX_LABEL_CHARS)?;
    check_enum::<Arrow>("arrow", *arrow)?;
    [from, to].into_iter().try_for_each(|end| check_text("an end", end, MAX_ORIGIN_CHARS))?;
    check_enum::<Delivery>("delivery", *delivery)
}

impl CheckEntry for Omission {
    fn check(&self) -> Result<(), Error> {
        let Self { id, source, key, link: _, into } = self;
        check_id("the id", id)?;
        check_text("the source", source, MAX_ORIGIN_CHARS)?;
        check_text("the key", key, MAX_ORIGIN_CHARS)?;
        check_text("the survivor's id", into, MAX_ID_CHARS)
    }
}

fn check_route(edge: &Edge) -> Result<(), Error> {
    let points = edge.points.iter().flat_map(|point| [point.x, point.y]);
    let label = edge.label_box.iter().flat_map(|area| [area.x, area.y, area.width, area.height]);
    points.chain(label).try_for_each(|value| check_coordinate("a point of the route", value))
}

fn check_frame(
    [x, y]: [Option<f64>; 2],
    [width, height]: [Option<f64>; 2],
    max_size: f64,
) -> Result<(), Error> {
    x.map_or(Ok(()), |x| check_coordinate("x", x))?;
    y.map_or(Ok(()), |y| check_coordinate("y", y))?;
    if x.is_some() != y.is_some() {
        let (given, missing) = if x.is_some() { ("x", "y") } else { ("y", "x") };
        let cause =
            format!("{given} is given without {missing}; give both, or neither to have it placed");
        return Err(Error::Invalid(cause));
    }
    width.map_or(Ok(()), |width| check_number("width", width, 1.0, max_size))?;
    height.map_or(Ok(()), |height| check_number("height", height, 1.0, max_size))
}
