//! What a room may hold, and the checks that name what is wrong with one.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{Brief, Decision, DesignRecord};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Node, Role, Shape, Side};
use prost::Message;

use crate::lists::{Delta, each_entry_list};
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
/// The most ops in one change.
pub(crate) const MAX_OPS: usize = 20_000;
/// The most characters in a label, a kicker or a title.
pub const MAX_LABEL_CHARS: usize = 500;
/// The most characters in a responsibility or any other prose.
const MAX_PROSE_CHARS: usize = 32_000;
/// The most characters in an id.
pub const MAX_ID_CHARS: usize = 128;
/// How far a position may be from the origin, on each axis.
pub const MAX_COORDINATE: f64 = 10_000_000.0;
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
    let edges = room.edges.iter().map(|edge| &edge.id);
    for id in nodes.clone().chain(groups.clone()).chain(edges) {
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
    each_entry_list!(check_entries(room)).into_iter().collect()
}

fn check_entries<D: Delta<Item: CheckEntry>>(room: &Room) -> Result<(), Error> {
    D::items(room).iter().try_for_each(CheckEntry::check)
}

/// Checks text that may be empty. `name` says what it is, as in "the title".
pub fn check_text(name: &str, text: &str, max_chars: usize) -> Result<(), Error> {
    if text.len() > max_chars && text.chars().nth(max_chars).is_some() {
        return Err(Error::Invalid(format!("{name} is over the limit of {max_chars} characters")));
    }
    if text.contains('\0') {
        return Err(Error::Invalid(format!("{name} contains a NUL character")));
    }
    Ok(())
}

/// Checks an id: it is short, not empty, and free of control characters.
pub fn check_id(name: &str, id: &str) -> Result<(), Error> {
    check_text(name, id, MAX_ID_CHARS)?;
    if id.is_empty() {
        return Err(Error::Invalid(format!("{name} is empty")));
    }
    if id.contains(char::is_control) {
        return Err(Error::Invalid(format!("{name} contains a control character")));
    }
    Ok(())
}

/// Checks one axis of a position.
pub fn check_coordinate(name: &str, value: f64) -> Result<(), Error> {
    check_number(name, value, -MAX_COORDINATE, MAX_COORDINATE)
}

/// Checks the limits that apply to a room as a whole.
pub(crate) fn check_capacity(room: &Room) -> Result<(), Error> {
    check_count("nodes", &room.nodes, MAX_NODES, |node| quote(&node.label))?;
    check_count("edges", &room.edges, MAX_EDGES, |edge| {
        format!("the one {}", ends_of(room, edge))
    })?;
    check_count("groups", &room.groups, MAX_GROUPS, |group| quote(name_of(room, &group.id)))?;
    if room.encoded_len() > MAX_ROOM_BYTES {
        let max = MAX_ROOM_BYTES >> 20;
        return Err(Error::Full(format!("the room would be over the limit of {max} MiB")));
    }
    let parents: HashMap<_, _> =
        room.groups.iter().map(|group| (group.id.as_str(), group.parent.as_str())).collect();
    let parent_of = |id: &str| parents.get(id).copied();
    room.groups.iter().try_for_each(|group| check_nesting(&group.id, &group.parent, parent_of))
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
    let Node { id: _, label, kicker, role, shape, responsibility, group: _, x, y, width, height } =
        node;
    if label.trim().is_empty() {
        return Err(Error::Invalid("the label is empty".into()));
    }
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_text("the kicker", kicker, MAX_LABEL_CHARS)?;
    check_text("the responsibility", responsibility, MAX_PROSE_CHARS)?;
    check_enum::<Role>("role", *role)?;
    check_enum::<Shape>("shape", *shape)?;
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
    } = edge;
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_enum::<Delivery>("delivery", *delivery)?;
    check_enum::<Arrow>("arrow", *arrow)?;
    check_enum::<Side>("side", *source_side)?;
    check_enum::<Side>("side", *target_side)
}

pub(crate) fn check_group(group: &Group) -> Result<(), Error> {
    let Group { id: _, label, parent: _, x, y, width, height } = group;
    check_text("the label", label, MAX_LABEL_CHARS)?;
    check_frame([*x, *y], [*width, *height], 2.0 * MAX_COORDINATE)
}

/// The limits on an entry of a list that is not drawn.
pub(crate) trait CheckEntry {
    fn check(&self) -> Result<(), Error>;
}

impl CheckEntry for DesignRecord {
    fn check(&self) -> Result<(), Error> {
        let Self { plan_id, brief, summary, flows, decisions, assumptions } = self;
        check_id("the plan's id", plan_id)?;
        (brief.iter().flat_map(brief_texts))
            .chain(decisions.iter().flat_map(decision_texts))
            .chain([summary])
            .chain(flows)
            .chain(assumptions)
            .try_for_each(|text| check_text("a text of the plan or brief", text, MAX_PROSE_CHARS))
    }
}

fn brief_texts(brief: &Brief) -> impl Iterator<Item = &String> {
    let Brief {
        goal,
        scale,
        core_features,
        non_functional,
        constraints,
        assumptions,
        open_questions,
    } = brief;
    let lists = [core_features, non_functional, constraints, assumptions, open_questions];
    [goal, scale].into_iter().chain(lists.into_iter().flatten())
}

fn decision_texts(decision: &Decision) -> impl Iterator<Item = &String> {
    let Decision { title, choice, rationale, alternatives } = decision;
    [title, choice, rationale].into_iter().chain(alternatives)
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

fn check_number(name: &str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    if !value.is_finite() {
        return Err(Error::Invalid(format!("{name} is not a finite number")));
    }
    if !(min..=max).contains(&value) {
        return Err(Error::Invalid(format!("{name} must be between {min} and {max}")));
    }
    Ok(())
}

fn check_enum<E: TryFrom<i32>>(name: &str, value: i32) -> Result<(), Error> {
    match E::try_from(value) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::Invalid(format!("{value} is not a known {name}"))),
    }
}
